/** Turns a request to remove documents or notes into the records that do it. */

import { rememberedColumns } from "../documents/input-record.js";
import { BETWEEN_VALUES, joinNotes, type NoteText, notesOf } from "../documents/notes.js";
import { MedsemError } from "../errors.js";
import type { ColumnOptions } from "../formats/corpus/options.js";
import type { CorpusRecord } from "../formats/records.js";
import type { StoredDocument } from "../model/counts.js";
import type { Model } from "../model/model.js";
import { checkOptionNames } from "../options.js";
import { counted, fold, listed, quoted } from "../wording.js";

/** What to remove: everything that any of the three selects. */
export interface Removal {
  /** Documents, by their ids. In a grouped model each is a whole group, such as a patient. */
  ids?: readonly string[];
  /** Single notes of a grouped model, by their ids. Where several groups use the same one, name the `document` too. */
  notes?: readonly (string | { id: string; document?: string })[];
  /** The documents, or a group's notes, that have in each of these columns the value or one of the values. A column must have been kept, or have given the ids. */
  where?: Readonly<Record<string, string | readonly string[]>>;
}

export interface RemovalPlan {
  records: CorpusRecord[];
  /** The numbers of the documents that go whole. */
  numbers: Set<number>;
  /** The ids of all that goes, documents and notes alike. */
  ids: Set<string>;
  /** Notes taken out of groups that stay. */
  notes: number;
}

type Condition = [column: string, values: readonly string[]];

/** Refuses the whole request if a part of it selects nothing, since a mistyped id would leave its text in the model. */
export async function planRemoval(model: Model, removal: Removal): Promise<RemovalPlan> {
  checkOptionNames("A removal", removal, ["ids", "notes", "where"]);
  const selection = new Selection(removal, model);
  const place = { file: model.folder };
  const plan: RemovalPlan = { records: [], numbers: new Set(), ids: new Set(), notes: 0 };
  const shrinking = new Map<number, boolean[]>();
  for await (const documents of model.text.scanAll([])) {
    for (const document of documents) {
      const notes = notesOf(document);
      const goes = selection.among(document, notes);
      if (!goes.includes(true)) continue;
      for (const [at, { id }] of notes.entries()) if (goes[at]) plan.ids.add(id);
      if (goes.includes(false)) shrinking.set(document.number, goes);
      else {
        plan.ids.add(document.id);
        plan.numbers.add(document.number);
        plan.records.push({ deletedId: document.id, place });
      }
    }
  }
  selection.checkAllFound();
  for await (const documents of model.text.scan([...shrinking.keys()])) {
    for (const document of documents) {
      const goes = shrinking.get(document.number) as boolean[];
      const kept = notesOf(document).filter((_, at) => !goes[at]);
      plan.notes += goes.length - kept.length;
      plan.records.push({ ...joinNotes(document.id, kept, place), place });
    }
  }
  return plan;
}

class Selection {
  readonly #folder: string;
  readonly #named: ColumnOptions;
  /** Whether each id has been found. */
  readonly #ids: Map<string, boolean>;
  /** By a note's id: the group that was named with it, and the groups in which it was found. */
  readonly #notes = new Map<string, { document?: string; foundIn: Set<string> }[]>();
  readonly #conditions: Condition[];
  /** For each condition, the values that have selected something. */
  readonly #foundValues: Set<string>[];
  readonly #columns = new Set<string>();
  /** Ids that were given as those of documents, and are those of notes. */
  readonly #idsOfNotes = new Set<string>();

  constructor({ ids = [], notes = [], where = {} }: Removal, model: Model) {
    this.#folder = model.folder;
    this.#named = rememberedColumns(model.manifest.inputs) ?? {};
    if (![ids, notes].every(Array.isArray) || ids.some((id) => typeof id !== "string"))
      throw new MedsemError("bad-option", 'Give ids and notes as arrays of strings, as in { ids: ["17"] }.');
    this.#ids = new Map(ids.map((id) => [id, false]));
    for (const note of notes) {
      const { id, document } = typeof note === "string" ? { id: note, document: undefined } : note;
      this.#notes.set(id, [...(this.#notes.get(id) ?? []), { document, foundIn: new Set() }]);
    }
    this.#conditions = Object.entries(where).map(([column, values]) => [column, [values].flat()]);
    this.#foundValues = this.#conditions.map(() => new Set());
    if (ids.length + notes.length + this.#conditions.length === 0)
      throw new MedsemError("bad-option", "Say what to remove, with --id, --note or --where.");
  }

  /** Whether each of a document's notes is selected. */
  among(document: StoredDocument, notes: readonly NoteText[]): boolean[] {
    const isNamed = this.#ids.has(document.id);
    if (isNamed) this.#ids.set(document.id, true);
    return notes.map((note) => {
      if (document.notes && this.#ids.has(note.id)) this.#idsOfNotes.add(note.id);
      const asked = this.#notes.get(note.id)?.filter((one) => (one.document ?? document.id) === document.id);
      for (const { foundIn } of asked ?? []) foundIn.add(document.id);
      return this.#meetsConditions(document, note) || isNamed || Boolean(asked?.length);
    });
  }

  checkAllFound(): void {
    const missing = [...this.#ids].filter(([, found]) => !found).map(([id]) => id);
    if (missing.length > 0) {
      const others = missing.length > 1 ? `, nor ${counted(missing.length - 1, "other")} of those given` : "";
      const advice = this.#idsOfNotes.has(missing[0])
        ? "A note of a group has it: to remove that, use --note."
        : "Ids must match exactly.";
      throw this.#refusal("not-found", `no document has the id ${quoted(missing[0])}${others}. ${advice}`);
    }
    for (const [id, asked] of this.#notes) {
      for (const { document, foundIn } of asked) {
        const of = document === undefined ? "" : ` of ${quoted(document)}`;
        if (foundIn.size === 0) throw this.#refusal("not-found", `no note${of} has the id ${quoted(id)}.`);
        if (foundIn.size > 1) {
          const message = `${counted(foundIn.size, "group")} have a note with the id ${quoted(id)}. Say whose with --of.`;
          throw this.#refusal("bad-option", message);
        }
      }
    }
    this.#checkConditions();
  }

  #checkConditions(): void {
    const unknown = this.#conditions.find(([column]) => ![...this.#columns].some(isNamed(column)));
    if (unknown) {
      const kept = this.#columns.size > 0 ? `only ${listed([...this.#columns].map(quoted), "and")}` : "none";
      const message = `the model has no column ${quoted(unknown[0])}: it keeps ${kept}.`;
      throw this.#refusal("bad-option", message);
    }
    for (const [at, [column, values]] of this.#conditions.entries()) {
      const absent = values.find((value) => !this.#foundValues[at].has(value));
      if (absent === undefined) continue;
      const rest = this.#conditions.length > 1 ? ", along with the other columns' values" : "";
      throw this.#refusal("not-found", `no document has ${quoted(absent)} in ${quoted(column)}${rest}.`);
    }
  }

  #meetsConditions(document: StoredDocument, note: NoteText): boolean {
    if (this.#conditions.length === 0) return false;
    const { groupBy, idColumn } = this.#named;
    const columns = {
      ...(groupBy && { [groupBy]: document.id }),
      ...(idColumn && { [idColumn]: note.id }),
      ...note.columns,
    };
    const names = Object.keys(columns);
    for (const name of names) this.#columns.add(name);
    const held = this.#conditions.map(([column]) => columns[names.find(isNamed(column)) ?? ""]?.trim());
    const exact = this.#conditions.map(([, values], at) => values.includes(held[at]));
    if (exact.every(Boolean)) {
      for (const [at, value] of held.entries()) this.#foundValues[at].add(value);
      return true;
    }
    const isAmongValues = ([, values]: Condition, at: number): boolean =>
      exact[at] || Boolean(held[at]?.split(BETWEEN_VALUES).some((value) => values.includes(value)));
    if (!this.#ids.has(document.id) && this.#conditions.every(isAmongValues)) {
      const message = `${quoted(document.id)} has this value among others, and does not record which of its text goes with it. Add --id to remove it whole.`;
      throw this.#refusal("bad-option", message);
    }
    return false;
  }

  #refusal(code: "not-found" | "bad-option", message: string): MedsemError {
    return new MedsemError(code, `${message} Nothing was removed.`, { file: this.#folder });
  }
}

function isNamed(column: string): (name: string) => boolean {
  return (name) => fold(name) === fold(column);
}

/** A sheet on which a reviewer judges synonyms, and the new dictionary rows that the accepted ones make. */

import { MedsemError, type Warn } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { readColumns } from "../formats/table/read.js";
import type { Cell } from "../formats/table/write.js";
import { markExample } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { resolveTerms, type Term } from "../model/terms.js";
import { counted, fold, quoted, tidy } from "../wording.js";
import type { Synonyms } from "./synonyms.js";

/** Another name that a reviewer has accepted for a term. */
export interface AcceptedSynonym {
  term: string;
  /** The id of the term's concept, where the term alone may name several. */
  id?: string;
  synonym: string;
}

export interface DictionaryRow {
  id: string;
  term: string;
  /** The concept's types, between bars. */
  type: string;
}

const YES = ["yes", "y", "same", "x", "1", "true"];
const NOT_YES = ["", "no", "n", "0", "false", "unsure", "u", "?"];

/** The header, then a row for each synonym, with an empty column for the verdicts. */
export function reviewSheet({ terms }: Synonyms): Cell[][] {
  return [
    ["term", "id", "synonym", "verdict", "score", "documents", "caution", "evidence", "example"],
    ...terms.flatMap(({ input, term, synonyms }) =>
      synonyms.map(({ text, score, documents, caution, evidence, example }) => [
        input,
        term.match === "concept" ? term.id : "",
        text,
        "",
        Number(score.toFixed(3)),
        documents,
        caution ?? "",
        evidence.map(({ text }) => text).join("; "),
        example ? markExample(example) : "",
      ]),
    ),
  ];
}

/**
 * The rows of a filled-in sheet whose verdict is yes.
 *
 * @example
 * const rows = await dictionaryRows(model, await readReview("review.xlsx"));
 */
export async function readReview(file: string, options: ReadOptions = {}): Promise<AcceptedSynonym[]> {
  const rows = await readColumns(file, {
    ...options,
    required: { term: ["term"], synonym: ["synonym"], verdict: ["verdict"] },
    optional: { id: ["id"] },
  });
  const accepted = rows.flatMap(({ place, values: { term, id, synonym, verdict } }) => {
    const typed = fold(verdict).replace(/^([01])[.,]0+$/, "$1");
    if (NOT_YES.includes(typed)) return [];
    if (!YES.includes(typed))
      throw new MedsemError("bad-input", `${quoted(verdict)} is no verdict. Write yes, no or unsure.`, place);
    if (!term || !synonym)
      throw new MedsemError("bad-input", `The row has no ${term ? "synonym" : "term"}. Fill it in.`, place);
    return [id ? { term, id, synonym } : { term, synonym }];
  });
  if (accepted.length > 0) return accepted;
  const message =
    "No synonym is accepted. Write yes in the verdict column beside each true one, and save the file.";
  throw new MedsemError("bad-input", message, { file });
}

/**
 * Accepted synonyms as rows to add to the model's dictionary. Names that it has already are left out. A term that
 * is no concept joins that of its first listed synonym, or else becomes one, with an id such as `LOCAL:chest-tightness`.
 *
 * @example
 * await dictionaryRows(model, [{ term: "asthma", synonym: "reactive airway disease" }]);
 * // [{ id: "MESH:D001249", term: "reactive airway disease", type: "disease" }]
 */
export async function dictionaryRows(
  model: Model,
  accepted: readonly AcceptedSynonym[],
  { onWarning }: { onWarning?: Warn } = {},
): Promise<DictionaryRow[]> {
  const { dictionary } = model;
  const terms = await resolveTerms(
    model,
    accepted.map(({ term, id }) => ({ term, id })),
  );
  const names = await resolveTerms(
    model,
    accepted.map(({ synonym }) => synonym),
  );
  /** By a name's key, the concept that the rows give it to. */
  const given = new Map<string, string>();
  for (const [at, { key }] of terms.entries())
    if (isListed(names[at].term) && !given.has(key)) given.set(key, names[at].term.id);
  const rows = new Map<string, DictionaryRow>();
  let known = 0;
  for (const [at, { key, term }] of terms.entries()) {
    const name = names[at];
    const id =
      term.match === "concept" ? term.id : (given.get(key) ?? `LOCAL:${term.id.replaceAll(" ", "-")}`);
    const concept = dictionary.byExactId(id);
    const type = concept < 0 ? "" : dictionary.types(concept).join("|");
    const add = (text: string): void => {
      if (!rows.has(`${id} ${fold(text)}`)) rows.set(`${id} ${fold(text)}`, { id, term: tidy(text), type });
    };
    if (term.match !== "concept") {
      given.set(key, id);
      add(term.input);
    }
    if (isListed(name.term)) {
      if (name.term.id === id || name.term.alternatives?.some((other) => other.id === id)) {
        if (term.match === "concept") known++;
        continue;
      }
      onWarning?.(
        `${quoted(name.term.input)} will name both ${quoted(term.name)} and ${quoted(name.term.name)}.`,
      );
    }
    if (!given.has(name.key)) given.set(name.key, id);
    add(name.term.input);
  }
  if (known > 0) onWarning?.(`Left out ${counted(known, "name")} that the dictionary has already.`);
  return [...rows.values()];
}

function isListed({ match, caseDiffers }: Term): boolean {
  return match === "concept" && !caseDiffers;
}

/** The header, then the rows, as `index --dictionary` reads them. */
export function dictionaryTable(rows: readonly DictionaryRow[]): string[][] {
  return [["id", "term", "type"], ...rows.map(({ id, term, type }) => [id, term, type])];
}

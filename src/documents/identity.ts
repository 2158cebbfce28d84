/** The one way in which a document gets its id. No two documents of an input share one, unless one revises the other. */

import { crc32 } from "node:zlib";
import type { Place, Warn } from "../errors.js";
import { badInput } from "../formats/input/bad-records.js";
import { detached } from "../formats/input/detached.js";
import type { Deletion, Row } from "../formats/records.js";
import { counted, quoted } from "../wording.js";
import type { InputName, InputRecord } from "./input-record.js";
import { SeenIds } from "./seen-ids.js";

export interface IdentityOptions {
  /** By what messages call each input. */
  names: ReadonlyMap<string, InputName>;
  /** The inputs of the model that is added to. */
  earlier: readonly InputRecord[];
  /** Keeps memory from growing with the input: an id is compared with the first and the latest only. */
  bounded: boolean;
  onWarning?: Warn;
}

/** What happened to the ids of the input in hand. */
interface Tally {
  file: string;
  /** The position of the last record before it. */
  base: number;
  /** The line of the last record without an id, and how many such it has. */
  line?: number;
  onLine: number;
  copies: number;
  renamed: number;
  example?: [id: string, renamed: string];
  versions: Map<string, number>;
}

/** In place of the hash of a record that a later one may revise. */
const REVISABLE = 0;

export class Identities {
  readonly #options: IdentityOptions;
  readonly #seen: SeenIds;
  readonly #versions: Map<string, number>;
  /** The names of the model's inputs whose ids restart. While there are any, an id alone identifies no document. */
  readonly #restarting: string[];
  #position: number = 0;
  #tally?: Tally;

  constructor(options: IdentityOptions) {
    this.#options = options;
    this.#seen = new SeenIds(options.bounded);
    this.#versions = new Map(options.earlier.flatMap(({ versions = {} }) => Object.entries(versions)));
    this.#restarting = options.earlier.filter(({ sharedIds }) => sharedIds).map(({ file }) => file);
  }

  /** The id of a record that has none of its own, such as `notes.csv:2`. */
  labelOf({ file, line }: Place): string {
    return `${this.#options.names.get(file)?.name}:${line}`;
  }

  /** Gives a record its id. False if it is to be left out; throws if its input repeats its id. */
  admit(record: Row | Deletion): boolean {
    const tally = this.#tallyOf(record.place.file);
    if ("deletedId" in record) return this.#admitDeletion(record);
    if (record.id === undefined) this.#label(record, tally);
    const id = detached(record.id as string);
    record.id = id;
    // A note's id need differ only from the others of its group, and `joinRows` sees to that.
    if (record.group !== undefined || record.part) return true;
    const { version, anonymous } = record;
    if (version !== undefined && !this.#isCurrent(id, version, tally)) return false;
    const content = version === undefined ? this.#contentOf(record) : REVISABLE;
    if (this.#restarting.length > 0 && version === undefined && !anonymous) {
      const { earlier, unchanged, path } = this.#options.names.get(tally.file) as InputName;
      if (earlier?.sharedIds && unchanged) {
        tally.copies++;
        return false;
      }
      const isFull = id === path || this.#restarting.some((name) => id.startsWith(`${name}#`));
      if (!isFull && (!earlier || earlier.sharedIds)) return this.#rename(record, content, tally);
    }
    const seen = this.#see(id, record, content, tally);
    if (seen === undefined || (seen === REVISABLE && content === REVISABLE)) return true;
    if (seen !== content) return this.#rename(record, content, tally);
    tally.copies++;
    return false;
  }

  /** Call when an input has been read. Tells what happened to its ids, and gives what a model must store of that. */
  finish(file: string): Pick<InputRecord, "sharedIds" | "versions"> & { anonymous: boolean } {
    const { onLine, copies, renamed, example, versions } = this.#tallyOf(file);
    const { onWarning } = this.#options;
    if (copies > 0)
      onWarning?.(
        `${file}: Left out ${counted(copies, "document")} that came before with the same id and text.`,
      );
    if (example) {
      onWarning?.(
        `${file}: Ids are repeated from one file to the next. To keep every document, ${counted(renamed, "id")} of this one got its name: ${quoted(example[0])} is ${quoted(example[1])}.`,
      );
    }
    return {
      anonymous: onLine > 0,
      ...(renamed > 0 && { sharedIds: true }),
      ...(versions.size > 0 && { versions: Object.fromEntries(versions) }),
    };
  }

  #tallyOf(file: string): Tally {
    if (this.#tally?.file !== file) {
      this.#tally = { file, base: this.#position, onLine: 0, copies: 0, renamed: 0, versions: new Map() };
    }
    return this.#tally;
  }

  #label(row: Row, tally: Tally): void {
    // A JSON list may have all its records on one line.
    tally.onLine = row.place.line === tally.line ? tally.onLine + 1 : 1;
    tally.line = row.place.line;
    row.id = this.labelOf(row.place) + (tally.onLine > 1 ? `.${tally.onLine}` : "");
    row.anonymous = true;
  }

  /** Notes an id. If an earlier input had it, gives the hash of that document. */
  #see(id: string, { place, id: written }: Row, content: number, { base }: Tally): number | undefined {
    this.#position = Math.max(this.#position, base + (place.line ?? 1));
    const seen = this.#seen.findOrAdd(id, content, base + (place.line ?? 1));
    if (!seen || seen.position <= base || content === REVISABLE) return seen?.content;
    const advice = "Give each document its own id, or join their rows with --group-by or --order-column.";
    throw badInput(
      `The id ${quoted(written ?? "")} is repeated from line ${seen.position - base}. ${advice}`,
      place,
    );
  }

  #rename(row: Row, content: number, tally: Tally): boolean {
    let id = row.id as string;
    let seen: number | undefined;
    do {
      id = `${this.#options.names.get(tally.file)?.name}#${id}`;
      seen = this.#see(id, row, content, tally);
    } while (seen !== undefined && (seen !== REVISABLE || content !== REVISABLE));
    tally.renamed++;
    tally.example ??= [row.id as string, id];
    row.id = id;
    return true;
  }

  /** Within one input every repeat is an error, so there is nothing to compare. */
  #contentOf({ text, date, columns, anonymous }: Row): number {
    if (this.#options.names.size === 1 || anonymous) return 1;
    return crc32(text, date || columns ? crc32(JSON.stringify([date, columns])) : 0) || 1;
  }

  #isCurrent(id: string, version: number, { versions }: Tally): boolean {
    if (version < (this.#versions.get(id) ?? 1)) return false;
    if (version > 1) for (const map of [this.#versions, versions]) map.set(id, version);
    return true;
  }

  #admitDeletion({ deletedId, version = Infinity }: Deletion): boolean {
    if (version < (this.#versions.get(deletedId) ?? 1)) return false;
    // A document from a table may have the same number by chance.
    return (
      (this.#seen.findOrAdd(deletedId, REVISABLE, this.#position + 1)?.content ?? REVISABLE) === REVISABLE
    );
  }
}

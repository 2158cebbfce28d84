import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { documentTooLong, LIMITS, overLimit } from "../limits.js";
import type { CorpusRecord, SourceDocument } from "../records.js";

/** Half of what one Map can hold. */
const IDS_PER_MAP = 2 ** 23;
/** With `recentIdsOnly`, a repeat is caught if it comes within this many documents. */
const RECENT_IDS = 50_000;
const TOKEN = new RegExp(`[\\p{L}\\p{N}]{1,${LIMITS.tokenCharacters + 1}}`, "gu");

export function checkText(text: string, place: Place): void {
  if (text.length > LIMITS.documentCharacters) throw documentTooLong(place);
  if (text.length <= LIMITS.tokenCharacters) return;
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.length > LIMITS.tokenCharacters) {
      throw overLimit(
        "A word",
        LIMITS.tokenCharacters,
        "characters",
        "Remove encoded data or sequences from the text.",
        place,
      );
    }
  }
}

/** Holds the documents of one file to the limits and, if `uniqueIds`, to one document an id. */
export class DocumentCheck {
  readonly #linesById: Map<string, number>[] = [new Map()];
  readonly #bad: BadRecords;
  readonly #uniqueIds: boolean;
  readonly #recentIdsOnly: boolean;

  constructor(bad: BadRecords, uniqueIds: boolean, recentIdsOnly: boolean = false) {
    this.#recentIdsOnly = recentIdsOnly;
    this.#bad = bad;
    this.#uniqueIds = uniqueIds;
  }

  passes(record: CorpusRecord): boolean {
    try {
      if ("text" in record) this.#check(record);
      return true;
    } catch (error) {
      this.#bad.add(error);
      return false;
    }
  }

  #check(document: SourceDocument): void {
    const { id, text, place } = document;
    checkText(text, place);
    if (id === undefined) return;
    if (id.length > LIMITS.idCharacters) {
      throw overLimit(
        "The id",
        LIMITS.idCharacters,
        "characters",
        "Check which column holds the ids.",
        place,
      );
    }
    document.id = detached(id);
    if (!this.#uniqueIds) return;
    for (const lines of this.#linesById) {
      const line = lines.get(document.id);
      if (line === undefined) continue;
      const advice = "Give each document its own id, or join them with --group-by.";
      throw badInput(`The id ${quoted(id)} is repeated from line ${line}. ${advice}`, place);
    }
    if (this.#linesById[0].size === (this.#recentIdsOnly ? RECENT_IDS : IDS_PER_MAP))
      this.#linesById.unshift(new Map());
    if (this.#recentIdsOnly && this.#linesById.length > 2) this.#linesById.pop();
    this.#linesById[0].set(document.id, place.line ?? 0);
  }
}

import { quoted } from "../../wording.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { documentTooLong, LIMITS, overLimit } from "../limits.js";
import type { CorpusRecord, SourceDocument } from "../records.js";

/** Half of what one Map can hold. */
const IDS_PER_MAP = 2 ** 23;
/** From this length V8 makes a slice a view, which keeps the text that it was cut from in memory. */
const SHORTEST_VIEW = 13;

/** Holds the documents of one file to the limits and, if `uniqueIds`, to one document an id. */
export class DocumentCheck {
  private readonly linesById = [new Map<string, number>()];

  constructor(
    private readonly bad: BadRecords,
    private readonly uniqueIds: boolean,
  ) {}

  passes(record: CorpusRecord): boolean {
    try {
      if ("text" in record) this.check(record);
      return true;
    } catch (error) {
      this.bad.add(error);
      return false;
    }
  }

  private check(document: SourceDocument): void {
    const { id, text, place } = document;
    if (text.length > LIMITS.documentCharacters) throw documentTooLong(place);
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
    document.id = id.length < SHORTEST_VIEW ? id : Buffer.from(id).toString();
    if (!this.uniqueIds) return;
    for (const lines of this.linesById) {
      const line = lines.get(document.id);
      if (line === undefined) continue;
      const advice = "Give each document its own id, or join them with --group-by.";
      throw badInput(`The id ${quoted(id)} is repeated from line ${line}. ${advice}`, place);
    }
    if (this.linesById[0].size === IDS_PER_MAP) this.linesById.unshift(new Map());
    this.linesById[0].set(document.id, place.line ?? 0);
  }
}

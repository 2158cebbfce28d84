import type { Place } from "../../errors.js";
import { BadRecords } from "../input/bad-records.js";
import { documentTooLong, LIMITS, overLimit } from "../limits.js";
import type { Deletion, Row } from "../records.js";
import type { CorpusOptions } from "./options.js";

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

/** Whether a record is within the limits and is admitted. A bad one is reported. */
export function passes(record: Row | Deletion, bad: BadRecords, { admit }: CorpusOptions): boolean {
  try {
    if ("text" in record) {
      checkText(record.text, record.place);
      if (Math.max(record.id?.length ?? 0, record.group?.length ?? 0) > LIMITS.idCharacters) {
        throw overLimit(
          "The id",
          LIMITS.idCharacters,
          "characters",
          "Check which column holds the ids.",
          record.place,
        );
      }
    }
    return admit?.(record) ?? true;
  } catch (error) {
    bad.add(error);
    return false;
  }
}

/** The records of one input that pass. Returns how many were not bad. */
export async function* checkedRecords(
  file: string,
  options: CorpusOptions,
  read: (bad: BadRecords) => AsyncIterable<(Row | Deletion)[]>,
): AsyncGenerator<(Row | Deletion)[], number> {
  const bad = new BadRecords(file, options);
  let good = 0;
  for await (const records of read(bad)) {
    options.signal?.throwIfAborted();
    const badBefore = bad.count;
    const passed = records.filter((record) => passes(record, bad, options));
    good += records.length - (bad.count - badBefore);
    if (passed.length > 0) yield passed;
  }
  bad.finish(good);
  return good;
}

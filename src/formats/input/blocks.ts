import type { Place } from "../../errors.js";
import { LIMITS, recordTooLong } from "../limits.js";
import type { BadRecords } from "./bad-records.js";
import { isBlank, parseLines } from "./lines.js";
import type { Input } from "./open.js";

/**
 * Reads a format whose records span lines. A block runs from one line for which `starts` holds to the next,
 * and what comes before the first is a block too. `parse` throws on a bad record, and gives nothing to pass one over.
 */
export function mapBlocks<Item>(
  input: Input,
  bad: BadRecords,
  starts: (text: string) => boolean,
  parse: (lines: string[], place: Required<Place>) => Item | undefined,
): AsyncGenerator<Item[]> {
  return parseLines(input, (emit) => {
    let lines: string[] = [];
    let place = { file: input.file, line: 1 };
    let size = 0;
    function end(): void {
      try {
        if (size > LIMITS.recordCharacters) throw recordTooLong(place);
        const item = lines.length > 0 ? parse(lines, place) : undefined;
        if (item !== undefined) emit(item);
      } catch (error) {
        bad.add(error);
      }
      lines = [];
      size = 0;
    }
    function line(text: string, number: number): void {
      if (starts(text)) end();
      if (size === 0 && isBlank(text)) return;
      if (size === 0) place = { file: input.file, line: number };
      size += text.length + 1;
      if (size <= LIMITS.recordCharacters) lines.push(text);
      else if (!bad.skipping) throw recordTooLong(place);
    }
    return { line, end };
  });
}

import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import type { Input } from "../input/open.js";
import type { SourceDocument } from "../records.js";

export const SMART_START: RegExp = /^\.I(\s|$)/;
const FIELD = /^\.([A-Z])(?:\s+|$)/;

/** The `.I` records of SMART and OHSUMED: the title and the abstract, under the MEDLINE id if there is one. */
export function readSmart(input: Input, bad: BadRecords): AsyncIterable<SourceDocument[]> {
  return mapBlocks(input, bad, (text) => SMART_START.test(text), parseRecord);
}

function parseRecord(lines: string[], place: Place): SourceDocument {
  if (!SMART_START.test(lines[0])) throw badInput('A record must start with ".I" and its number.', place);
  const fields: Partial<Record<string, string[]>> = {};
  let current: string[] = [];
  for (const text of lines) {
    const marker = FIELD.exec(text);
    if (marker) {
      current = fields[marker[1]] ?? [];
      fields[marker[1]] = current;
    }
    current.push(marker ? text.slice(marker[0].length) : text);
  }
  const field = (name: string) =>
    (fields[name] ?? [])
      .map((line) => line.trimEnd())
      .join("\n")
      .trim();
  const id = field("U") || field("I");
  if (!/^\S+$/.test(id))
    throw badInput('The record has no id. Write one after ".I", and ".W" above its text.', place);
  // A blank line keeps a title from being read as the first line of the abstract.
  const text = [field("T"), field("W")].filter(Boolean).join("\n\n");
  return { id, text, place };
}

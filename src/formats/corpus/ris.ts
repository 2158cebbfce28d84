import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import type { Input } from "../input/open.js";
import type { Row } from "../records.js";
import { citationText } from "./citation.js";

const RIS_START = /^TY\s{1,2}[-–—]\s/;
const TAGGED = /^([A-Z][A-Z\d])\s{1,2}[-–—](\s|$)/;

/** The citations that reference managers and literature databases export. */
export function readRis(input: Input, bad: BadRecords): AsyncIterable<Row[]> {
  return mapBlocks(input, bad, (text) => RIS_START.test(text), parseCitation);
}

function parseCitation(lines: string[], place: Place): Row | undefined {
  // Some databases write a few lines about the export above its first citation.
  if (!RIS_START.test(lines[0])) return undefined;
  const fields: Partial<Record<string, string[]>> = {};
  let values: string[] = [];
  for (const text of lines) {
    const tagged = TAGGED.exec(text);
    if (!tagged) {
      values.push(`${values.pop()} ${text.trim()}`.trim());
      continue;
    }
    if (fields.ER)
      throw badInput(
        'A citation follows this one without its "TY  - " line. Export the citations again.',
        place,
      );
    values = fields[tagged[1]] ?? [];
    fields[tagged[1]] = values;
    values.push(text.slice(tagged[0].length).trim());
  }
  if (!fields.ER)
    throw badInput('The citation does not end in "ER  - ". Check that the file is whole.', place);
  const text = citationText({
    titles: [fields.TI?.[0], fields.T1?.[0], fields.TT?.[0], fields.BT?.[0]],
    abstract: fields.AB ?? [],
    otherAbstract: fields.N2 ?? [],
  });
  return { id: fields.AN?.[0] || undefined, text, place };
}

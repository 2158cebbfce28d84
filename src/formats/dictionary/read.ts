import { BadRecords, badInput } from "../input/bad-records.js";
import { type Input, type Source, streamInput } from "../input/open.js";
import type { DictionaryEntry } from "../records.js";
import type { DictionaryOptions } from "./options.js";
import { readTermTable } from "./table.js";

export type { DictionaryOptions } from "./options.js";

/** Streams a dictionary's terms in batches. */
export function readDictionary(
  source: Source,
  options: DictionaryOptions = {},
): AsyncIterable<DictionaryEntry[]> {
  return streamInput(source, options, (input) => readEntries(input, options));
}

async function* readEntries(input: Input, options: DictionaryOptions): AsyncGenerator<DictionaryEntry[]> {
  const bad = new BadRecords(input.file, options);
  let count = 0;
  for await (const entries of readTermTable(input, bad, options)) {
    count += entries.length;
    if (entries.length > 0) yield entries;
  }
  bad.finish(count);
  if (count === 0) throw badInput("The file holds no term.", { file: input.file });
}

import { BadRecords, badInput } from "../input/bad-records.js";
import { headText } from "../input/lines.js";
import { type Input, type Source, streamInput } from "../input/open.js";
import type { DictionaryEntry } from "./entry.js";
import type { DictionaryOptions, DictionaryReader } from "./options.js";

export type { DictionaryOptions } from "./options.js";

/** Streams the terms of a table, MRCONSO.RRF, MeSH's XML or an OBO file, in batches. */
export function readDictionary(
  source: Source,
  options: DictionaryOptions = {},
): AsyncIterable<DictionaryEntry[]> {
  return streamInput(source, options, (input) => readEntries(input, options));
}

async function* readEntries(input: Input, options: DictionaryOptions): AsyncGenerator<DictionaryEntry[]> {
  const read = await chooseReader(input);
  const bad = new BadRecords(input.file, options);
  let count = 0;
  for await (const entries of read(input, bad, options)) {
    count += entries.length;
    if (entries.length > 0) yield entries;
  }
  bad.finish(count);
  if (count > 0) return;
  const filtered = [options.languages, options.sources, options.types].some((chosen) => chosen?.length);
  const message = filtered
    ? "No term is of the chosen languages, sources and types. Check their spelling."
    : "The file holds no usable term. A dictionary is a table of id and term, MRCONSO.RRF with English rows, MeSH's XML or OBO.";
  throw badInput(message, { file: input.file });
}

async function chooseReader(input: Input): Promise<DictionaryReader> {
  const { file, extension } = input;
  const head = headText(input);
  if (/^C\w+\|T\d{3}\|[AB]/.test(head))
    throw badInput("MRSTY.RRF holds no terms. Name MRCONSO.RRF, and keep this file beside it.", { file });
  if (/\.RRF\.a[b-z](\.gz)?$/i.test(file))
    throw badInput("Name only the first part, .aa: the others are found beside it.", { file });
  if (extension === ".rrf" || /^\w+\|[A-Z]{3}\|[PS]\|/.test(head))
    return (await import("./umls.js")).readUmls;
  if (extension === ".obo" || /^(format-version:|\[Term\])/m.test(head))
    return (await import("./obo.js")).readObo;
  if (/^<(\?xml|!|\w+RecordSet)/.test(head)) return (await import("./mesh.js")).readMesh;
  return (await import("./table.js")).readTermTable;
}

import { BadRecords, badInput } from "../input/bad-records.js";
import { headText } from "../input/lines.js";
import { type Input, type Source, streamInput } from "../input/open.js";
import type { DictionaryEntry, DictionaryRecord } from "./entry.js";
import { isCodeList, readCodeList } from "./icd.js";
import type { DictionaryOptions, DictionaryReader } from "./options.js";

export type { DictionaryOptions } from "./options.js";

/** Streams the terms and parents of a dictionary in any format, in batches. */
export function readDictionaryRecords(
  source: Source,
  options: DictionaryOptions = {},
): AsyncIterable<DictionaryRecord[]> {
  const filtered = [options.languages, options.sources, options.types].some((chosen) => chosen?.length);
  const ifEmpty = filtered
    ? "No term is of the chosen languages, sources and types. Check their spelling."
    : "The file holds no usable term. A dictionary is a table of id and term, MRCONSO.RRF with English rows, SNOMED CT's descriptions, OMOP's CONCEPT, MeSH's XML or OBO.";
  return readRecords(source, options, chooseReader, ifEmpty);
}

/** Its terms alone. */
export async function* readDictionary(
  source: Source,
  options: DictionaryOptions = {},
): AsyncGenerator<DictionaryEntry[]> {
  for await (const records of readDictionaryRecords(source, options))
    yield records.filter((record) => "term" in record);
}

/** Streams a table of id and parent. */
export function readParents(
  source: Source,
  options: DictionaryOptions = {},
): AsyncIterable<DictionaryRecord[]> {
  const choose = async (): Promise<DictionaryReader> => (await import("./table.js")).readParentTable;
  return readRecords(
    source,
    { ...options, types: [] },
    choose,
    'The file holds no link. Give it the columns "id" and "parent".',
  );
}

async function* readRecords(
  source: Source,
  options: DictionaryOptions,
  choose: (input: Input) => Promise<DictionaryReader>,
  ifEmpty: string,
): AsyncGenerator<DictionaryRecord[]> {
  yield* streamInput(source, options, async function* (input) {
    const read = await choose(input);
    const bad = new BadRecords(input.file, options);
    let count = 0;
    for await (const records of read(input, bad, options)) {
      // Links are kept whatever the type, since they may lead through a concept that is left out.
      count += options.types?.length ? records.filter((record) => "term" in record).length : records.length;
      if (records.length > 0) yield records;
    }
    bad.finish(count);
    if (count === 0) throw badInput(ifEmpty, { file: input.file });
  });
}

async function chooseReader(input: Input): Promise<DictionaryReader> {
  const { file, extension } = input;
  const head = headText(input);
  const companion = /^C\w+\|T\d{3}\|[AB][\d.]*\|/.test(head)
    ? "MRSTY.RRF"
    : /^C\w+\|\w*\|S?[ACD]UI\|/.test(head) && "MRREL.RRF";
  if (companion)
    throw badInput(`${companion} holds no terms. Name MRCONSO.RRF, and keep this file beside it.`, { file });
  if (/\.RRF\.a[b-z](\.gz)?$/i.test(file))
    throw badInput("Name only the first part, .aa: the others are found beside it.", { file });
  if (/^id\teffectiveTime\tactive\tmoduleId\t(?!conceptId)/.test(head))
    throw badInput(
      "This file of SNOMED CT holds no terms. Name the release's folder, or its sct2_Description file.",
      { file },
    );
  if (extension === ".rrf" || /^\w+\|[A-Z]{3}\|[PS]\|/.test(head))
    return (await import("./umls.js")).readUmls;
  if (extension === ".obo" || /^(format-version:|\[Term\])/m.test(head))
    return (await import("./obo.js")).readObo;
  if (/^<(\?xml|!|\w+RecordSet)/.test(head)) return (await import("./mesh.js")).readMesh;
  return isCodeList(head) ? readCodeList : (await import("./table.js")).readTermTable;
}

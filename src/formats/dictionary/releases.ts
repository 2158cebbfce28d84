/** UMLS, SNOMED CT and OMOP come as several files. One holds the concepts, and the others are found beside it. */

import { readdir, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { compareText } from "../../numeric/order.js";
import { BadRecords, badInput } from "../input/bad-records.js";
import { streamInput } from "../input/open.js";
import { openTable } from "../table/read.js";
import type { DictionaryOptions } from "./options.js";

const RELEASES: readonly { main: RegExp; others: RegExp }[] = [
  { main: /^MRCONSO\.RRF(\.aa)?(\.gz)?$/i, others: /\.RRF(\.a[a-z])?(\.gz)?$/i },
  { main: /^x?sct2_Description/i, others: /^x?(sct2|der2)_/i },
  {
    main: /^CONCEPT\.\w+(\.gz)?$/i,
    others: /^(CONCEPT_[A-Z4]+|DOMAIN|DRUG_STRENGTH|RELATIONSHIP|VOCABULARY)\.\w+(\.gz)?$/i,
  },
];
const OTHER_DICTIONARY =
  /^(?!\.|~\$|readme|licen[cs]e).*\.(csv|tsv|txt|bsv|psv|obo|xml|xlsx|parquet|rrf)(\.gz)?$/i;

/** The files to read: a folder's dictionaries in its place, and none that is read as part of another. */
export async function dictionaryFiles(paths: readonly string[]): Promise<string[][]> {
  const named = await Promise.all(
    paths.map(async (path) =>
      (await stat(path).catch(() => undefined))?.isDirectory() ? inFolder(path) : [path],
    ),
  );
  const all = named.flat();
  return named.map((files) => files.filter((file) => !all.some((main) => isPartOf(main, file))));
}

function isPartOf(main: string, file: string): boolean {
  return (
    resolve(dirname(main)) === resolve(dirname(file)) &&
    RELEASES.some(
      (release) =>
        release.main.test(basename(main)) &&
        release.others.test(basename(file)) &&
        !release.main.test(basename(file)),
    )
  );
}

/** The folder's own files, and the main files of a release at any depth. Of SNOMED CT's three views, the snapshot. */
async function inFolder(folder: string): Promise<string[]> {
  const names = (await readdir(folder, { recursive: true })).sort(compareText);
  const isMain = (name: string): boolean => RELEASES.some(({ main }) => main.test(basename(name)));
  const hasSnapshot = names.some((name) => isMain(name) && /Snapshot/.test(name));
  const mains = names.filter(
    (name) => isMain(name) && !(hasSnapshot && /_(Full|Delta)|_\w+(Full|Delta)-/.test(basename(name))),
  );
  const others = names.filter(
    (name) =>
      name === basename(name) &&
      !isMain(name) &&
      OTHER_DICTIONARY.test(name) &&
      !(mains.length > 0 && /\.(txt|xml)$/i.test(name) && !/^(desc|supp)/i.test(name)),
  );
  if (mains.length + others.length === 0)
    throw badInput("The folder holds no dictionary. Unpack the release, or name the file itself.", {
      file: folder,
    });
  return [...mains, ...others].map((name) => join(folder, name));
}

/** The paths of the files in the same folder whose names match, in order. */
export async function filesBeside(file: string, pattern: RegExp): Promise<string[]> {
  const names = await readdir(dirname(file)).catch(() => []);
  return names
    .filter((name) => pattern.test(name))
    .sort(compareText)
    .map((name) => join(dirname(file), name));
}

/** Streams the named columns of a large table, trimmed and in the order of `names`. */
export function readCells(
  path: string,
  names: readonly string[],
  options: DictionaryOptions,
): AsyncGenerator<string[][]> {
  return streamInput(path, options, async function* (input) {
    const table = await openTable(input, { ...options, names });
    const columns = names.map((name) => table.require([name]));
    const bad = new BadRecords(input.file, options);
    let count = 0;
    for await (const rows of table.batches(columns, bad)) {
      count += rows.length;
      yield rows.map(({ cells }) => columns.map((column) => cells[column].trim()));
    }
    bad.finish(count);
  });
}

/** Finds the files that the user's paths name. */

import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { basename, dirname, join, normalize, resolve, sep } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { MedsemError } from "../../errors.js";
import { MANIFEST_FILE } from "../../package.js";
import { badInput } from "../input/bad-records.js";
import { fail } from "../input/open.js";

export interface CorpusFile {
  path: string;
  /** Undefined for a pipe, which can be read only once. */
  size?: number;
  /** Its id, should the file be one document. */
  id?: string;
  /** The folder, as the user named it, in which the file was found. */
  folder?: string;
}

/** What systems and office programs leave in folders. */
const SYSTEM_FILE = /^(\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$)|~$/i;
/** What Spark and its like leave beside the parts of a table. */
const MARKER_FILE = /^_(SUCCESS|(started|committed)_\w+|(common_)?metadata|temporary)$|\.crc$|_\$folder\$$/;
/** Tables whose log decides which of their parts are live. */
const LOGGED_TABLES: [log: RegExp, name: string][] = [
  [/^_delta_log$/, "a Delta table"],
  [/^\.hoodie$/, "a Hudi table"],
  [/\.metadata\.json$/, "an Iceberg table"],
  [/^_spark_metadata$/, "the output of a Spark stream"],
];

/** The files of each input, in an order that is the same on every system. A file that is named twice is listed once. */
export async function listInputs(paths: readonly string[]): Promise<CorpusFile[][]> {
  const seen = new Set<string>();
  const names = distinctNames(paths);
  const listings: CorpusFile[][] = [];
  for (const path of paths) {
    const files = await listFiles(path, names.get(path) as string);
    listings.push(files.filter((file) => !seen.has(resolve(file.path)) && seen.add(resolve(file.path))));
  }
  return listings.filter((files) => files.length > 0);
}

/** For each path its last part, after as many of its folders as it takes to tell it from the others. */
export function distinctNames(paths: readonly string[]): Map<string, string> {
  const names = new Map<string, string>();
  let open = [...new Set(paths)].map((path) => ({ path, full: resolve(path) }));
  for (let depth = 1; open.length > 0; depth++) {
    const owners = new Map<string, Set<string>>();
    for (const { path, full } of open) {
      const name = full.split(sep).slice(-depth).join("/");
      names.set(path, name);
      owners.set(name, (owners.get(name) ?? new Set<string>()).add(full));
    }
    open = open.filter(({ path }) => owners.get(names.get(path) as string)?.size !== 1);
  }
  return names;
}

async function listFiles(path: string, name: string): Promise<CorpusFile[]> {
  if (path === "-") return [{ path }];
  const stats = await stat(path).catch((error) => fail(error, path));
  if (stats.isFile()) return [{ path, size: stats.size, id: normalize(path).replaceAll(sep, "/") }];
  if (!stats.isDirectory()) return [{ path }];
  const files: CorpusFile[] = [];
  const visited = new Set<string>();
  async function walk(directory: string, prefix: string): Promise<void> {
    const real = await realpath(directory);
    if (visited.has(real)) return;
    visited.add(real);
    const all = await readdir(directory).catch((error) => fail(error, directory));
    if (all.includes(MANIFEST_FILE) && directory === path)
      throw badInput("This is a model. Name the files that hold the documents.", { file: path });
    for (const name of await liveNames(directory, all)) {
      const child = join(directory, name);
      const found = await stat(child).catch((error) => fail(error, child));
      if (found.isDirectory()) await walk(child, `${prefix}/${name}`);
      else if (found.isFile())
        files.push({ path: child, size: found.size, id: `${prefix}/${name}`, folder: path });
    }
  }
  await walk(path, name);
  if (files.length === 0) throw badInput("The folder holds no file.", { file: path });
  return files;
}

/** The names in a folder that may hold documents. */
async function liveNames(directory: string, names: string[]): Promise<string[]> {
  const logged = LOGGED_TABLES.find(([log]) => names.some((name) => log.test(name)));
  if (logged) {
    const message = `This is ${logged[1]}, whose files may hold rows that were deleted or changed. Export its current rows as plain Parquet or CSV.`;
    throw new MedsemError("unsupported", message, { file: directory });
  }
  const replaced = new Set<string>();
  // Databricks leaves the parts that a later write replaced, and lists them in its markers.
  for (const name of names.filter((name) => name.startsWith("_committed_"))) {
    const list = /"removed":\s*\[([^\]]*)/.exec(await readFile(join(directory, name), "utf8"))?.[1] ?? "";
    for (const [, part] of list.matchAll(/"([^"]+)"/g)) replaced.add(basename(part));
  }
  return names
    .filter((name) => !SYSTEM_FILE.test(name) && !MARKER_FILE.test(name) && !replaced.has(name))
    .sort();
}

/** The columns that a partitioned table keeps in its folders' names, as in `ward=A/part-0.parquet`. */
export function partitionsOf(path: string): [name: string, value: string][] {
  const [, name, value] = /^(\w+)=(.*)$/.exec(basename(dirname(path))) ?? [];
  if (name === undefined) return [];
  return [
    ...partitionsOf(dirname(path)),
    [name, value === "__HIVE_DEFAULT_PARTITION__" ? "" : decodePercents(value)],
  ];
}

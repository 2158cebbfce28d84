import { readdir, realpath, stat } from "node:fs/promises";
import { basename, join, normalize, resolve, sep } from "node:path";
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
const CLUTTER = /^(\.|~\$|__MACOSX$|_SUCCESS$|thumbs\.db$|desktop\.ini$)|~$/i;

/** The files of one input, in an order that is the same on every system. */
export async function listFiles(path: string): Promise<CorpusFile[]> {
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
    const names = all.filter((name) => !CLUTTER.test(name)).sort();
    for (const name of names) {
      const child = join(directory, name);
      const found = await stat(child).catch((error) => fail(error, child));
      if (found.isDirectory()) await walk(child, `${prefix}/${name}`);
      else if (found.isFile())
        files.push({ path: child, size: found.size, id: `${prefix}/${name}`, folder: path });
    }
  }
  await walk(path, basename(resolve(path)));
  if (files.length === 0) throw badInput("The folder holds no file.", { file: path });
  return files;
}

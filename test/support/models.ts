import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { buildModel, openModel } from "../../src/index.js";
import { scratchFile, scratchPath } from "./files.js";

const opened = [];
afterAll(() => Promise.all(opened.map((model) => model.close())));

/** A dictionary file from `{ id: [name, ...synonyms] }`, with types from `{ id: type }`. */
export function dictionaryFile(concepts, types = {}) {
  const rows = Object.entries(concepts).flatMap(([id, terms]) =>
    terms.map((term) => `${id}\t${term}\t${types[id] ?? ""}\n`),
  );
  return scratchFile("terms.tsv", `id\tterm\ttype\n${rows.join("")}`);
}

/** Texts get the ids d0, d1 and so on. */
export function asDocuments(texts) {
  return texts.map((text, at) => (typeof text === "string" ? { id: `d${at}`, text } : text));
}

/** Builds a model in a scratch folder. `concepts` and `types` are as for `dictionaryFile`. */
export async function modelFolder(texts, { concepts, types, ...options } = {}) {
  const folder = scratchPath("model");
  const dictionaries = concepts ? [dictionaryFile(concepts, types)] : [];
  await buildModel(folder, asDocuments(texts), { threads: 1, dictionaries, ...options });
  return folder;
}

/** Opens a model, which is closed after the test file has run. */
export async function open(folder) {
  opened.push(await openModel(folder));
  return opened.at(-1);
}

export async function modelOf(texts, options) {
  return open(await modelFolder(texts, options));
}

/** Every document of the model in a folder, in order. */
export async function documentsIn(folder) {
  await using model = await openModel(folder);
  const all = [];
  for await (const documents of model.text.scan()) all.push(...documents.map(({ number, ...rest }) => rest));
  return all;
}

/** The files under a folder whose bytes hold a text, in any letter case. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    // A server may delete a file at any time.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    return readFileSync(path, "latin1").toLowerCase().includes(text.toLowerCase());
  });
}

/** A copy of a folder of test/fixtures, which opening a model would otherwise change. */
export function copyOfFixture(name) {
  const folder = scratchPath("fixture");
  cpSync(fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url)), folder, { recursive: true });
  return folder;
}

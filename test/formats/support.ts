import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { readDocumentBatches } from "../../src/documents/inputs.js";
import { MedsemError } from "../../src/errors.js";
import { readDictionary } from "../../src/formats/dictionary/read.js";
import { scratchFile, scratchPath } from "../support/files.js";

export const FUZZ_RUNS = Number(process.env.FUZZ_RUNS ?? 60);

export async function collect(batches) {
  const items = [];
  for await (const batch of batches) for (const item of batch) items.push(item);
  return items;
}

export const upload = (content, name = "upload") => ({ name, bytes: Buffer.from(content) });
export const corpus = (inputs, options) => collect(readDocumentBatches([inputs].flat(), options ?? {}));
export const given = (documents, options = {}) => collect(readDocumentBatches(documents, options));
export const corpusOf = (name, content, options) => corpus(scratchFile(name, content), options);
export const dictionary = (source, options) => collect(readDictionary(source, options));
export const texts = (documents) => documents.map(({ text }) => text);
export const idsAndTexts = (documents) => documents.map(({ id, text }) => [id, text]);

export function folderOf(files) {
  const folder = scratchPath("notes");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Options that gather warnings, and the list that they go to. */
export function listening(options = {}) {
  const warnings = [];
  return [{ ...options, onWarning: (message) => warnings.push(message) }, warnings];
}

export async function expectRefusal(promise, message, code = "bad-input") {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(MedsemError);
  expect(error.message).toMatch(message);
  expect(error.code).toBe(code);
}

export function citation(id, article) {
  return `<PubmedArticle><MedlineCitation><PMID Version="1">${id}</PMID><Article>${article}</Article></MedlineCitation></PubmedArticle>\n`;
}

export const pubmed = (body) => `<?xml version="1.0"?>\n<PubmedArticleSet>\n${body}</PubmedArticleSet>\n`;

export function atom(cui, term, { language = "ENG", status = "S", source = "MSH", suppress = "N" } = {}) {
  return `${cui}|${language}|${status}|L1|PF|S1|Y|A1||||${source}|ET|D1|${term}|0|${suppress}||\n`;
}

/** Seeded inputs of sizes that the real data does not reach. */

import { appendFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { readCorpus } from "../../src/formats/corpus/read.js";
import { readDictionary } from "../../src/formats/dictionary/read.js";
import { hashText, seededRandom } from "../../src/numeric/random.js";
import { scratchPath } from "./data.js";

export async function readTexts(files: readonly string[]): Promise<string[]> {
  const texts: string[] = [];
  for await (const batch of readCorpus(files))
    for (const record of batch) if ("text" in record) texts.push(record.text);
  return texts;
}

/** A copy of a corpus under new ids. In every copy but the first, a third of the long words are respelt, so the vocabulary grows. */
export function writeCopy(texts: readonly string[], copy: number): string {
  const respell = (word: string): string =>
    copy > 0 && hashText(word.toLowerCase(), copy) % 3 === 0 ? `${word}x${letters(copy)}` : word;
  const lines = texts.map(
    (text, at) =>
      `${JSON.stringify({ id: `${copy}-${at}`, text: text.replace(/[A-Za-z]{7,}/g, respell) })}\n`,
  );
  const file = scratchPath(`copy-${copy}.jsonl.gz`);
  writeFileSync(file, gzipSync(lines.join(""), { level: 1 }));
  return file;
}

/** Hospital visits as concept ids: each has `mentions` of them, `distinct` different, drawn by Zipf's law. */
export function writeVisits(visits: number, mentions: number, distinct: number): string {
  const random = seededRandom("visits");
  const file = scratchPath("visits.txt");
  for (let visit = 0; visit < visits; visit++) {
    const ids = new Set<string>();
    while (ids.size < distinct) ids.add(`C${String(Math.floor(60_000 ** random())).padStart(7, "0")}`);
    const own = [...ids];
    const repeats = Array.from(
      { length: mentions - distinct },
      () => own[Math.floor(distinct * random() ** 2)],
    );
    appendFileSync(file, `${[...own, ...repeats].join(" ")}\n`);
  }
  return file;
}

/** MRCONSO.RRF of so many terms, about three to a concept: the real ones, and then new combinations of their words. */
export async function writeUmls(dictionary: string, size: number): Promise<string> {
  const real: string[] = [];
  for await (const entries of readDictionary(dictionary))
    for (const { term } of entries) real.push(term.replaceAll("|", " "));
  const words = real.flatMap((term) => term.split(" "));
  const random = seededRandom("umls");
  const word = (): string =>
    words[Math.floor(random() * words.length)] + (random() < 0.05 ? letters(Math.floor(random() * 500)) : "");
  const file = scratchPath("MRCONSO.RRF");
  for (let first = 0; first < size; first += 100_000) {
    const rows = Array.from({ length: Math.min(100_000, size - first) }, (_, at) => {
      const row = first + at;
      const term = real[row] ?? Array.from({ length: 2 + Math.floor(random() * 6) }, word).join(" ");
      return `C${String(Math.floor(row / 3)).padStart(7, "0")}|ENG|${row % 3 === 0 ? "P" : "S"}|L${row}|PF|S${row}|Y|A${row}||||MSH|MH|D${row}|${term}|0|N||\n`;
    });
    appendFileSync(file, rows.join(""));
  }
  return file;
}

function letters(number: number): string {
  return [...number.toString(20)].map((digit) => "bcdfghjklmnpqrtvwxzy"[Number.parseInt(digit, 20)]).join("");
}

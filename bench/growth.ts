/** How time and memory grow with the input. Arguments choose parts: corpus, visits, dictionary. */

import { rmSync } from "node:fs";
import { formatCount } from "../src/wording.js";
import { dataFiles, dataPath, medicalTerms, scratchPath } from "./support/data.js";
import { readTexts, writeCopy, writeUmls, writeVisits } from "./support/generate.js";
import { formatSeconds, timeMedsem } from "./support/process.js";
import { printTable } from "./support/report.js";

type Row = (string | number)[];

const PARTS: Readonly<Record<string, () => Promise<Row[]>>> = { corpus, visits, dictionary };

export async function run(args: readonly string[]): Promise<void> {
  const rows: Row[] = [];
  for (const name of args.length > 0 ? args : Object.keys(PARTS)) {
    rows.push(...(await PARTS[name]()));
    rmSync(scratchPath("model"), { recursive: true });
  }
  printTable(["Job", "Time", "Peak memory", "Note"], rows);
}

async function corpus(): Promise<Row[]> {
  const texts = await readTexts(dataFiles("medical"));
  const copies = Array.from({ length: 10 }, (_, copy) => writeCopy(texts, copy));
  const more = writeCopy(
    texts.filter((_, at) => at % 10 === 0),
    10,
  );
  const flags = ["--dictionary", medicalTerms()];
  return [
    index("`index`, the medical corpus", copies[0], ...flags),
    index("`index`, ten times as much", ...copies, ...flags),
    query("Cold `compare` on that", "compare", "heart attack", "aspirin"),
    query("Cold `similar` on that", "similar", "heart attack"),
    query("`add` of 1% more to that", "add", more),
  ];
}

async function visits(): Promise<Row[]> {
  return [
    index(
      "`index`, 17,000 visits of 5,000 mentions, 900 distinct",
      writeVisits(17_000, 5000, 900),
      "--format",
      "ids",
    ),
    query("Cold `compare --measure te` on that", "compare", "C0000100", "C0002000", "--measure", "te"),
  ];
}

async function dictionary(): Promise<Row[]> {
  const umls = await writeUmls(medicalTerms(), 5_000_000);
  return [
    index(
      "`index`, OHSUMED with 5 million terms",
      dataPath("medical", "ohsumed.jsonl.gz"),
      "--dictionary",
      umls,
    ),
    query("Cold `compare` on that", "compare", "heart attack", "aspirin"),
  ];
}

function index(job: string, ...args: string[]): Row {
  const { seconds, mebibytes } = timeMedsem("index", ...args, "--out", scratchPath("model"), "--force");
  const { documents, words, bytes } = JSON.parse(timeMedsem("info", scratchPath("model"), "--json").output);
  const note = `${formatCount(documents)} documents, ${formatCount(words)} distinct words, ${formatCount(Math.round(bytes / 2 ** 20))} MiB on disk`;
  return [job, formatSeconds(seconds), `${formatCount(mebibytes)} MiB`, note];
}

function query(job: string, command: string, ...args: string[]): Row {
  const { seconds, mebibytes, readMebibytes } = timeMedsem(command, scratchPath("model"), ...args);
  return [
    job,
    formatSeconds(seconds),
    `${formatCount(mebibytes)} MiB`,
    `reads ${formatCount(readMebibytes)} MiB`,
  ];
}

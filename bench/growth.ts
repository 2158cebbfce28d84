/** How time and memory grow with the input. Arguments choose parts: corpus, list, visits, dictionary. */

import { rmSync, writeFileSync } from "node:fs";
import { readDictionary } from "../src/formats/dictionary/read.js";
import { sample, seededRandom } from "../src/numeric/random.js";
import { formatCount } from "../src/wording.js";
import { dataFiles, dataPath, medicalTerms, scratchPath } from "./support/data.js";
import { readTexts, writeCopy, writeUmls, writeVisits } from "./support/generate.js";
import { formatSeconds, timeMedsem, type Usage } from "./support/process.js";
import { printTable } from "./support/report.js";
import { tableJobs, timeTable } from "./support/table-jobs.js";

type Row = (string | number)[];

const PARTS: Readonly<Record<string, () => Promise<Row[]>>> = { corpus, list, visits, dictionary };

export async function run(args: readonly string[]): Promise<void> {
  const rows: Row[] = [];
  for (const name of args.length > 0 ? args : Object.keys(PARTS)) {
    rows.push(...(await PARTS[name]()));
    rmSync(scratchPath("model"), { recursive: true, force: true });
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
    ...tables(copies.slice(0, 1)),
    index("`index`, ten times as much", ...copies, ...flags),
    ...tables(copies),
    query("Cold `compare` on that", "compare", "heart attack", "aspirin"),
    query("Cold `similar` on that", "similar", "heart attack"),
    query("`add` of 1% more to that", "add", more),
  ];
}

function tables(files: readonly string[]): Row[] {
  return tableJobs(files, scratchPath("model")).map(({ job, run }) => rowOf(job, run(), "on that corpus"));
}

/** Each term is a category of its own, so a table by document has a column for each. */
async function list(): Promise<Row[]> {
  const terms = new Set<string>();
  for await (const entries of readDictionary(medicalTerms()))
    for (const { term } of entries) if (/^[a-z]+(?: [a-z]+){0,2}$/i.test(term)) terms.add(term.toLowerCase());
  const [listFile, notesFile] = [scratchPath("terms.txt"), scratchPath("notes.jsonl")];
  writeFileSync(listFile, sample([...terms], 10_000, seededRandom("list")).join("\n"));
  const notes = (await readTexts([dataPath("medical", "mtsamples.jsonl.gz")]))
    .flatMap((text) => text.match(/.{1,300}(?:\s|$)/gs) ?? [])
    .slice(0, 20_000);
  writeFileSync(notesFile, notes.map((text, id) => `${JSON.stringify({ id, text })}\n`).join(""));
  return ["mention", "document"].map((by) =>
    rowOf(
      `A list of 10,000 terms, by ${by}`,
      timeTable("patterns", "match", listFile, notesFile, "--by", by),
      `${formatCount(notes.length)} short notes`,
    ),
  );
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
  const usage = timeMedsem("index", ...args, "--out", scratchPath("model"), "--force");
  const { documents, words, bytes } = JSON.parse(timeMedsem("info", scratchPath("model"), "--json").output);
  const note = `${formatCount(documents)} documents, ${formatCount(words)} distinct words, ${formatCount(Math.round(bytes / 2 ** 20))} MiB on disk`;
  return rowOf(job, usage, note);
}

function query(job: string, command: string, ...args: string[]): Row {
  const usage = timeMedsem(command, scratchPath("model"), ...args);
  return rowOf(job, usage, `reads ${formatCount(usage.readMebibytes)} MiB`);
}

function rowOf(job: string, { seconds, mebibytes }: Usage, note: string): Row {
  return [job, formatSeconds(seconds), `${formatCount(mebibytes)} MiB`, note];
}

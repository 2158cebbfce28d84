/**
 * The precision of matches, with and without the context rules, against the verdicts in bench/context/labels.csv.
 * The rules were shaped on one half of the documents, and samples come from the other half.
 * `--unlabelled` prints the sampled matches that have no verdict yet, without saying what the rules made of them.
 */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import type { TextDocument } from "../src/documents/inputs.js";
import { streamDocuments } from "../src/documents/stream.js";
import { match } from "../src/lists/match/match.js";
import type { Match } from "../src/lists/match/matcher.js";
import { compareText } from "../src/numeric/order.js";
import { estimateShare } from "../src/studies/estimates.js";
import { dataFiles, dataPath, REPOSITORY } from "./support/data.js";
import { printTable } from "./support/report.js";

interface Job {
  list: string;
  inputs: string[];
  countOthers?: string[];
  /** Also draw from the half that shaped the rules. */
  bothHalves?: boolean;
}

const FOLDER = join(REPOSITORY, "bench", "context");
const SAMPLE_SIZE = 100;
const SHOWN_BEFORE = 220;
const SHOWN_AFTER = 110;

export async function run(args: readonly string[]): Promise<void> {
  const notes = [dataPath("medical", "mtsamples.jsonl.gz")];
  const jobs: Record<string, Job> = {
    "Heart failure": { list: "heart-failure.csv", inputs: notes },
    "Heart failure, both halves": { list: "heart-failure.csv", inputs: notes, bothHalves: true },
    "15 other conditions": { list: "other-conditions.csv", inputs: notes },
    "Life events": { list: "life-events.csv", inputs: dataFiles("forum"), countOthers: ["Family Issues"] },
  };
  const labels = readLabels();
  const unlabelled = new Map<string, string>();
  const rows: string[][] = [];
  for (const [name, job] of Object.entries(jobs)) {
    const texts = await readTexts(job);
    const [counting, all] = [await drawOrder(job, texts, false), await drawOrder(job, texts, true)];
    const [withRules, without] = [counting, all].map((matches) => matches.slice(0, SAMPLE_SIZE));
    for (const found of [...withRules, ...without].sort((a, b) => compareText(drawOf(a), drawOf(b))))
      if (!labels.has(keyOf(found))) unlabelled.set(keyOf(found), excerpt(texts, found));
    const isRight = (found: Match): boolean => labels.get(keyOf(found)) === "yes";
    const kept = new Set(counting.map(keyOf));
    rows.push([
      name,
      share(withRules, isRight),
      share(without, isRight),
      share(without.filter(isRight), (found) => kept.has(keyOf(found))),
    ]);
  }
  if (args.includes("--unlabelled")) for (const [key, text] of unlabelled) console.log(`${key}\t${text}`);
  else
    printTable(["List", "Right, with the rules", "Right, without", "Right ones that the rules keep"], rows);
  if (unlabelled.size === 0) return;
  console.error(
    `${unlabelled.size} sampled matches have no verdict, and count as wrong. See them with --unlabelled.`,
  );
  process.exitCode = 1;
}

function readLabels(): Map<string, string> {
  const csv = readFileSync(join(FOLDER, "labels.csv"), "utf8");
  const { data } = Papa.parse<Match & { verdict: string }>(csv, { header: true, skipEmptyLines: true });
  return new Map(data.map((label) => [keyOf(label), label.verdict]));
}

async function readTexts({ inputs, bothHalves }: Job): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for await (const { id, text } of streamDocuments(inputs, {}))
    if (bothHalves || createHash("sha256").update(id).digest()[0] % 2 === 1) texts.set(id, text);
  return texts;
}

/** Every match, in a fixed random order, so that the two samples share as many verdicts as they can. */
async function drawOrder(
  { list, countOthers }: Job,
  texts: Map<string, string>,
  all: boolean,
): Promise<Match[]> {
  const documents = [...texts].map(([id, text]): TextDocument => ({ id, text }));
  const drawn: [string, Match][] = [];
  for await (const { matches } of await match(join(FOLDER, list), documents, { countOthers, all }))
    for (const found of matches) drawn.push([drawOf(found), found]);
  return drawn.sort(([a], [b]) => compareText(a, b)).map(([, found]) => found);
}

function keyOf({ document, start, end, category }: Match): string {
  return [document, start, end, category].join();
}

function drawOf(found: Match): string {
  return createHash("sha256").update(keyOf(found)).digest("hex");
}

function excerpt(texts: Map<string, string>, { document, start, end, text }: Match): string {
  const whole = texts.get(document) ?? "";
  const [before, after] = [
    whole.slice(Math.max(0, start - SHOWN_BEFORE), start),
    whole.slice(end, end + SHOWN_AFTER),
  ];
  return `${before}[[${text}]]${after}`.replace(/\s+/g, " ");
}

function share(matches: readonly Match[], holds: (found: Match) => boolean): string {
  const count = matches.filter(holds).length;
  const stratum = { documents: Number.MAX_SAFE_INTEGER, decided: matches.length, relevant: count };
  const { low = 0, high = 1 } = estimateShare(stratum) ?? {};
  return `${count} of ${matches.length} (${Math.round(100 * low)}–${Math.round(100 * high)}%)`;
}

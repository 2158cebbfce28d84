/** Context and status against people's labels, and what hard wrapping changes. It fails if a figure is below its floor. */

import { readFileSync } from "node:fs";
import { streamDocuments } from "../src/documents/stream.js";
import type { Seed } from "../src/formats/seeds.js";
import { match } from "../src/lists/match/match.js";
import type { Match } from "../src/lists/match/matcher.js";
import { dataPath } from "./support/data.js";
import { printTable } from "./support/report.js";

interface KitRow {
  term: string;
  text: string;
  start: number;
  negated: boolean;
  time: string;
}

interface Score {
  name: string;
  floor: number;
  /** For each case, what the rules and the people said. */
  answers: [found: boolean, labelled: boolean][];
}

const LONGEST_TERM = 6;
const SMOKING = ["smoker", "smoke", "smoking", "tobacco", "cigarette", "cigar"];
const CONDITIONS =
  `pain, chest pain, fever, cough, nausea, vomiting, edema, rash, bleeding, infection, pneumonia, diabetes,
  hypertension, heart failure, stroke, cancer, seizure, shortness of breath, murmur, fracture`.split(/,\s+/);
const WIDTHS = [40, 72, 132];
const WRAPPED_FLOOR = 0.98;

export async function run(): Promise<void> {
  const scores = [...(await kitScores()), await smokingScore()].map((score) => ({
    ...score,
    ...figuresOf(score),
  }));
  printTable(
    ["Question", "Cases", "Labelled yes", "Precision", "Recall", "F"],
    scores.map(({ name, answers, labelled, precision, recall, f }) => [
      name,
      answers.length,
      labelled,
      ...[precision, recall, f].map((figure) => figure.toFixed(2)),
    ]),
  );
  const wrapped = await keptWhenWrapped();
  printTable(
    ["Wrapped at", "Mentions not affirmed", "That keep their context and status"],
    wrapped.map(({ width, mentions, share }) => [width, mentions, share.toFixed(3)]),
  );
  const missed = [
    ...scores.filter(({ f, floor }) => f < floor).map(({ name }) => name),
    ...wrapped.filter(({ share }) => share < WRAPPED_FLOOR).map(({ width }) => `Wrapped at ${width}`),
  ];
  if (missed.length === 0) return;
  console.error(`Below the floor: ${missed.join("; ")}.`);
  process.exitCode = 1;
}

function readRows<Row>(name: string): Row[] {
  const lines = readFileSync(dataPath("labelled", name), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** Every mention in each text, whatever its context. */
async function mentionsIn(texts: readonly string[], terms: readonly (string | Seed)[]): Promise<Match[][]> {
  const documents = texts.map((text, id) => ({ id: String(id), text }));
  const mentions: Match[][] = [];
  for await (const { matches } of await match(terms, documents, {
    kind: "terms",
    all: true,
    subject: "patient",
  }))
    mentions.push(matches);
  return mentions;
}

/** A labelled phrase that is not found counts as affirmed and current. */
async function kitScores(): Promise<Score[]> {
  const rows = readRows<KitRow>("negex-kit.jsonl").filter(
    ({ term }) => term.trim().split(/\s+/).length <= LONGEST_TERM && /\p{L}/u.test(term),
  );
  const numbers = new Map(rows.map(({ term }, at) => [term, `t${at}`]));
  const mentions = await mentionsIn(
    rows.map(({ text }) => text),
    [...numbers].map(([seed, category]) => ({ seed, category })),
  );
  const read = rows.map((row, at) => {
    const distance = ({ start }: Match): number => Math.abs(start - row.start);
    const ofTerm = mentions[at].filter(({ category }) => category === numbers.get(row.term));
    return { row, found: ofTerm.sort((a, b) => distance(a) - distance(b)).at(0) };
  });
  return [
    {
      name: "Is it negated?",
      floor: 0.97,
      answers: read.map(({ row, found }) => [found?.context === "negated", row.negated]),
    },
    {
      name: "Is it past or ended?",
      floor: 0.72,
      answers: read
        .filter(({ row }) => !row.negated)
        .map(({ row, found }) => [
          found?.status === "past" || found?.status === "ended",
          row.time === "historical",
        ]),
    },
  ];
}

async function smokingScore(): Promise<Score> {
  const rows = readRows<{ text: string; true: string[] }>("social-history.jsonl");
  const mentions = await mentionsIn(
    rows.map(({ text }) => text),
    SMOKING,
  );
  return {
    name: "Is the patient a current smoker?",
    floor: 0.9,
    answers: rows.map((row, at) => [
      mentions[at].some(({ context, status }) => context === "affirmed" && status === "current"),
      row.true.includes("The person is currently a smoker."),
    ]),
  };
}

function figuresOf({ answers }: Score): { labelled: number; precision: number; recall: number; f: number } {
  const [found, labelled] = [0, 1].map((side) => answers.filter((answer) => answer[side]).length);
  const right = answers.filter((answer) => answer[0] && answer[1]).length;
  return {
    labelled,
    precision: right / found,
    recall: right / labelled,
    f: (2 * right) / (found + labelled),
  };
}

/** Turns spaces into line breaks, so that a mention keeps its offsets. */
function wrap(text: string, width: number): string {
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n");
}

async function keptWhenWrapped(): Promise<{ width: number; mentions: number; share: number }[]> {
  const notes: string[] = [];
  for await (const { text } of streamDocuments([dataPath("medical", "mtsamples.jsonl.gz")], {}))
    notes.push(text);
  const keysOf = async (texts: readonly string[]): Promise<string[]> =>
    (await mentionsIn(texts, CONDITIONS))
      .flat()
      .filter(({ context }) => context !== "affirmed")
      .map(({ document, start, end, context, status }) => [document, start, end, context, status].join());
  const before = await keysOf(notes);
  const results = [];
  for (const width of WIDTHS) {
    const after = new Set(await keysOf(notes.map((note) => wrap(note, width))));
    results.push({
      width,
      mentions: before.length,
      share: before.filter((key) => after.has(key)).length / before.length,
    });
  }
  return results;
}

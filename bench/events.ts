/** How well the table finds life events: `npm run bench -- events [list|learn|seeds|sad]`. */

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { readColumns } from "../src/formats/table/read.js";
import type { SentenceVerdict } from "../src/lists/classifier.js";
import type { List } from "../src/lists/entry.js";
import { categoriesIn, readList } from "../src/lists/list.js";
import { match } from "../src/lists/match/match.js";
import { createSentenceLearner } from "../src/lists/propose/sentences/learner.js";
import { starterList } from "../src/lists/starters.js";
import { withModel } from "../src/open-model.js";
import { benchModel, dataFiles, dataPath, scratchPath } from "./support/data.js";
import { readTexts } from "./support/generate.js";
import { printTable } from "./support/report.js";

/** The rules and weights were tuned on half a, so half b is the fair test. */
const HALVES = ["a", "b"] as const;
const ROUNDS = 5;
const ROUND_SIZE = 20;

interface Post {
  id: string;
  text: string;
  /** For each category, the stretches of the text that report it. */
  events: Record<string, [start: number, end: number][]>;
}

interface Counts {
  right: number;
  wrong: number;
  missed: number;
}

export async function run(args: readonly string[]): Promise<void> {
  const posts = readPosts();
  const starter = await readList(starterList("life-events"), { kind: "patterns" });
  const labelled = new Set(posts.flatMap(({ events }) => Object.keys(events)));
  const six = { ...starter, accepted: starter.accepted.filter(({ category }) => labelled.has(category)) };
  const seeds = await readList(dataPath("labelled", "life-event-seeds.tsv"));
  const stressSeeds = await readList(dataPath("patterns", "seeds.tsv"));
  const parts: Record<string, [title: string, measure: () => Promise<Counts[]>]> = {
    list: ["The starter, no judging", () => Promise.all(HALVES.map((half) => score(six, posts, half)))],
    learn: ["The starter, 100 verdicts", () => learn("forum-and-events", six, posts)],
    seeds: ["Three seeds, 100 verdicts", () => learn("forum-and-events", seeds, posts)],
    sad: [
      "Stressors: four seeds, 100 verdicts",
      async () => learn("forum-and-stressors", stressSeeds, await readStressors()),
    ],
  };
  const rows: string[][] = [];
  for (const [name, [title, measure]] of Object.entries(parts)) {
    if (args.length > 0 && !args.includes(name)) continue;
    const [a, b] = await measure();
    const both = { right: a.right + b.right, wrong: a.wrong + b.wrong, missed: a.missed + b.missed };
    rows.push([title, ...figures(both), figures(a)[2], figures(b)[2]]);
  }
  printTable(["Found by", "Precision", "Recall", "F", "F, half a", "F, half b"], rows);
}

function figures({ right, wrong, missed }: Counts): string[] {
  return [right / (right + wrong), right / (right + missed), (2 * right) / (2 * right + wrong + missed)].map(
    (value) => value.toFixed(3),
  );
}

function halfOf(text: string): string {
  return HALVES[
    createHash("sha256").update(text.toLowerCase().trim().split(/\s+/).join(" ")).digest()[0] % 2
  ];
}

function readPosts(): Post[] {
  const lines = readFileSync(dataPath("labelled", "life-events.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

async function readStressors(): Promise<Post[]> {
  const required = { text: ["sentence"], label: ["top_label"], isStressor: ["is_stressor"] };
  return (await readColumns(dataPath("patterns", "sad.tsv"), { required })).map(
    ({ values: { text, label, isStressor } }, at): Post => {
      return {
        id: `stressor-${at}`,
        text,
        events: isStressor === "1" ? { [label]: [[0, text.length]] } : {},
      };
    },
  );
}

/** Over pairs of a post of one half and a category. */
async function score(list: List, posts: readonly Post[], half: string): Promise<Counts> {
  const tested = posts.filter(({ text }) => halfOf(text) === half);
  const counts = { right: 0, wrong: 0, missed: 0 };
  let at = 0;
  for await (const result of await match(
    list,
    tested.map(({ id, text }) => ({ id, text })),
    { subject: "writer" },
  )) {
    const { events } = tested[at++];
    for (const [category, found] of Object.entries(result.counts)) {
      if (found > 0) counts[category in events ? "right" : "wrong"]++;
      else if (category in events) counts.missed++;
    }
  }
  return counts;
}

/** For each half, a study that asks about the other half, with the labels as its judge. The model also holds the forum. */
async function learn(name: string, list: List, posts: readonly Post[]): Promise<Counts[]> {
  const texts = new Set(posts.map(({ text }) => text));
  const others = (await readTexts(dataFiles("forum"))).filter((text) => !texts.has(text));
  const documents = [
    ...others.map((text, at) => ({ id: `forum-${at}`, text, half: "none" })),
    ...posts.map(({ id, text }) => ({ id, text, half: halfOf(text) })),
  ];
  const file = scratchPath(`${name}.jsonl`);
  writeFileSync(file, documents.map((document) => JSON.stringify(document)).join("\n"));
  const byId = new Map(posts.map((post) => [post.id, post]));
  return withModel(
    await benchModel(name, [file], { vectors: false, keepColumns: ["half"] }),
    async (model) => {
      const learner = await createSentenceLearner(model);
      const results: Counts[] = [];
      for (const [tested, asked] of [HALVES, HALVES.toReversed()]) {
        const classifiers = [];
        for (const category of categoriesIn(list)) {
          const verdicts: SentenceVerdict[] = [];
          for (let round = 1; round <= ROUNDS; round++) {
            const where = { column: "half", value: asked };
            for (const place of await learner.propose({
              category,
              list,
              verdicts,
              where,
              limit: ROUND_SIZE,
            })) {
              const spans = byId.get(place.document)?.events[category] ?? [];
              verdicts.push({
                ...place,
                round,
                accepted: spans.some(([start, end]) => start < place.end && place.start < end),
              });
            }
          }
          classifiers.push(await learner.train({ category, list, verdicts }));
        }
        results.push(await score({ ...list, classifiers }, posts, tested));
      }
      return results;
    },
  );
}

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { evaluatePatterns, simulatePatterns } from "../../../src/index.js";
import { createPatternProposer } from "../../../src/lists/propose/create.js";
import { mutualInformation } from "../../../src/lists/trials/baseline.js";
import { CoverageTest } from "../../../src/lists/trials/coverage.js";
import { StandInJudge } from "../../../src/lists/trials/judge.js";
import { loadHalves } from "../../../src/lists/trials/labels.js";
import { SeedRun } from "../../../src/lists/trials/run.js";
import { expectRefusal, medsem, medsemJson } from "../../support/cli.js";
import { scratchFile, scratchPath } from "../../support/files.js";
import { modelFolder, open } from "../../support/models.js";
import { POSTS } from "./support.js";

const folder = await modelFolder(POSTS);
const model = await open(folder);
const TOPICS = { Work: /job|boss|manager/, Grief: /died|death|funeral/ };
const labels = POSTS.flatMap((post) => {
  const category = Object.keys(TOPICS).find((name) => TOPICS[name].test(post));
  return post.split(/(?<=\.) /).map((sentence) => ({ sentence, category }));
});
const seeds = [
  { seed: "lost job", category: "Work" },
  { seed: "mother died", category: "grief" },
];
const labelled = (category, ...texts) =>
  texts.map((text) => ({ category, words: text.split(" "), analysis: model.analyser.analyse({ text }) }));

it("keeps copies of a sentence in one half, and every sentence in some half", async () => {
  const copies = labels.map(({ sentence, category }) => ({
    sentence: `${sentence.toLowerCase()}!!`,
    category,
  }));
  const { steering, test } = await loadHalves([...labels, ...copies], model.analyser, ["work"], {});
  const steered = new Set(steering.map(({ words }) => words.join()));
  expect(test.filter(({ words }) => steered.has(words.join()))).toEqual([]);
  expect(steering.length + test.length).toBe(2 * labels.length);
  expect(Math.min(steering.length, test.length)).toBeGreaterThan(0.8 * labels.length);
});

it("accepts a pattern when 60% of the sentences that hold it agree", () => {
  const judge = new StandInJudge([
    ...labelled("work", "lose job", "job lose", "lose job pay"),
    ...labelled("money", "lose job pay", "lose job"),
  ]);
  expect(judge.accepts("job lose", "Work")).toBe(true);
  expect(judge.accepts("job lose", "Money")).toBe(false);
  expect(judge.accepts("job pay", "Work")).toBe(false);
  expect(judge.accepts("boss job", "Work")).toBe(false);
});

it("gives the mutual information of words seen more than five times", () => {
  const sentences = labelled(
    "work",
    ...Array(4).fill("boss yell rare"),
    "boss yell job",
    "boss yell job",
    ...Array(4).fill("job"),
  );
  const scores = Object.fromEntries(mutualInformation(sentences).map(({ key, score }) => [key, score]));
  expect(scores).toEqual({
    "boss yell": expect.closeTo(0.6 * Math.log(0.6 / 0.36)),
    "boss job": expect.closeTo(0.2 * Math.log(0.2 / 0.36)),
    "job yell": expect.closeTo(0.2 * Math.log(0.2 / 0.36)),
    "boss job yell": expect.closeTo(0.2 * Math.log(0.2 / 0.216)),
  });
});

describe("coverage", () => {
  const sentences = [
    ...labelled("work", "I lost my job", "My boss yelled and I lost my job", "Work is hard", "Long shifts"),
    ...labelled("school", "School work is hard", "Such hard work"),
  ];
  const scores = { "job lose": 3, "boss yell": 2, "hard work": 1 };
  const test = new CoverageTest(
    sentences,
    Object.entries(scores).map(([key, score]) => ({ key, category: "work", score })),
  );

  it("counts a sentence once, and another category's sentence against precision", () => {
    expect(test.coverage(["work"])).toEqual({ patterns: 3, outOfPattern: 0.25, precision: 0.6 });
    expect(test.coverage(["work"], 2)).toEqual({ patterns: 2, outOfPattern: 0.5, precision: 1 });
    expect(test.coverage(["school"])).toEqual({ patterns: 0, outOfPattern: 1, precision: null });
  });

  it("takes the lowest threshold that reaches a precision, never splitting a tie", () => {
    expect([0.6, 0.7, 1].map((precision) => test.thresholdFor(precision))).toEqual([1, 3, 3]);
  });
});

it("has pseudo feedback in the paper's method alone", async () => {
  const judge = new StandInJudge((await loadHalves(labels, model.analyser, [], {})).steering);
  const proposer = await createPatternProposer(model, { method: "paper", minCount: 1 });
  const run = new SeedRun({ ...seeds[0], method: "paper", proposer, judge });
  await run.judgeUpTo(2, 1);
  await run.presume(2, 1);
  const [judged, presumed] = run.rounds;
  const threshold = Math.min(...judged.accepted.map(({ score }) => score));
  expect(presumed.accepted.length + presumed.rejected.length).toBe(30);
  expect(presumed.accepted.filter(({ score }) => score < threshold)).toEqual([]);
  expect(presumed.rejected.filter(({ score }) => score >= threshold)).toEqual([]);
  await expect(evaluatePatterns(model, { seeds, labels, pseudoRounds: 1 })).rejects.toThrow(
    /only the paper's method/,
  );
});

it("simulates feedback that raises precision", async () => {
  const { precision } = await simulatePatterns(model, { seeds: [seeds[0]], labels });
  expect(precision.map(({ rounds, pseudoRounds }) => `${rounds}+${pseudoRounds}`)).toEqual([
    "0+0",
    "5+0",
    "10+0",
    "20+0",
  ]);
  expect(precision[1].steering).toBeGreaterThan(precision[0].steering);
});

it("covers more with induced patterns than with the seeds alone", async () => {
  const induced = await evaluatePatterns(model, { seeds, labels, rounds: 2, baselineSentences: 20 });
  const patterns = [
    { key: "job lose", category: "Work" },
    { key: "die mother", category: "Grief" },
  ];
  const alone = await evaluatePatterns(model, { patterns, labels });
  expect(induced.sentences.baseline).toBe(20);
  expect(induced.induced.outOfPattern).toBeLessThan(alone.induced.outOfPattern);
});

describe("the commands", () => {
  const rows = labels.map(
    ({ sentence, category }) => `${category ?? "Work"}\t${category ? 1 : 0}\t${sentence}\n`,
  );
  const file = scratchFile("labels.tsv", `top_label\tis_stressor\tsentence\n${rows.join("")}`);
  const seedFile = scratchFile("seeds.csv", "seed,category\nlost job,Work\n");

  it("simulate prints a table and draws the plot", () => {
    const out = scratchPath("precision.svg");
    const { stdout } = medsem(
      "patterns",
      "simulate",
      folder,
      "--seeds",
      seedFile,
      "--labels",
      file,
      "--method",
      "paper",
      "--out",
      out,
    );
    const [, shown] = /^10 \+ pseudo +(\d\.\d\d)/m.exec(stdout);
    expect(readFileSync(out, "utf8")).toMatch(new RegExp(`^<svg.*>10 \\+ pseudo<.*>${shown}<`, "s"));
  });

  it("evaluate takes a study's patterns, and reads a flag for sentences without an event", async () => {
    const study = scratchPath("s.study");
    medsemJson("patterns", "start", folder, "--study", study, "--seeds", seedFile);
    expect(medsemJson("patterns", "evaluate", folder, "--study", study, "--labels", file)).toEqual(
      await evaluatePatterns(model, {
        patterns: [{ key: "lose job", words: ["lost", "job"], category: "Work" }],
        labels,
      }),
    );
  });

  it("refuse a category that the labels lack, and a flag that is no flag", () => {
    const other = scratchFile("seeds.txt", "lost job\n");
    const faulty = scratchFile("labels.csv", "sentence,category,is_event\nI lost my job,Work,perhaps\n");
    expectRefusal(
      medsem("patterns", "evaluate", folder, "--seeds", other, "--labels", file),
      /No sentence is labelled "lost job".*"Work"/,
    );
    expectRefusal(
      medsem("patterns", "simulate", folder, "--seeds", seedFile, "--labels", faulty),
      /line 2: "perhaps"/,
    );
  });
});

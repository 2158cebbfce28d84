import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compare, similar } from "../../src/index.js";
import { MEASURE_NAMES, PATH_MEASURES } from "../../src/measures/registry.js";
import { mean } from "../../src/numeric/correlation.js";
import { scratchFile } from "../support/files.js";
import { open } from "../support/models.js";
import { allPairs, scoreOf, scoresOf, TOPICS, topicFolder } from "./support.js";

const TERMS = [
  "heart attack",
  "aspirin",
  "chest pain",
  "wheeze",
  "insulin",
  "quinine",
  "lung stent",
  "rabies",
  "zzyzx",
];
const PAIRS = allPairs(TERMS);

const vectorLines = TOPICS.flatMap((terms, topic) =>
  terms.map(
    (term, at) =>
      `${term.replace(" ", "_")} ${[0, 1, 2].map((axis) => Number(axis === topic)).join(" ")} ${at / 10}\n`,
  ),
);
// The path measures score concepts alone, and paths.test.ts holds them to the same contract on those.
const CASES = [
  ...MEASURE_NAMES.filter((measure) => !PATH_MEASURES.includes(measure)).map((measure) => ({
    measure,
    dimensions: measure === "lda" || measure === "lsa" ? 4 : undefined,
  })),
  { measure: "vectors", vectors: scratchFile("vectors.txt", vectorLines.join("")) },
];

const model = await open(await topicFolder());
const twin = await open(await topicFolder({ segmentCharacters: 900 }));

describe.each(CASES)("$measure", (options) => {
  it("is symmetric", async () => {
    const reversed = PAIRS.map(([a, b]) => [b, a]);
    expect(await scoresOf(model, reversed, options)).toEqual(await scoresOf(model, PAIRS, options));
  });

  it("gives null where there is no evidence, and a number for terms of the text", async () => {
    const empty = allPairs(["zzyzx", "rabies", "", "aspirin"]).slice(0, -1);
    expect(await scoresOf(model, empty, options)).toEqual(empty.map(() => null));
    const scores = await scoresOf(model, allPairs(TERMS.slice(0, 5)), options);
    expect(scores.filter((score) => !Number.isFinite(score))).toEqual([]);
  });

  it("scores a pair alone as it does among others", async () => {
    const alone = [];
    for (const [a, b] of PAIRS) alone.push(await scoreOf(model, a, b, options));
    expect(alone).toEqual(await scoresOf(model, PAIRS, options));
  });

  it("takes a concept's id for its name", async () => {
    expect(await scoreOf(model, "MI", "ASA", options)).toBe(
      await scoreOf(model, "heart attack", "aspirin", options),
    );
  });

  it("scores terms of one topic above terms of two", async () => {
    const within = await scoresOf(
      model,
      [
        ["aspirin", "angina"],
        ["asthma", "wheeze"],
        ["insulin", "foot ulcer"],
      ],
      options,
    );
    const across = await scoresOf(
      model,
      [
        ["aspirin", "asthma"],
        ["wheeze", "insulin"],
        ["foot ulcer", "angina"],
      ],
      options,
    );
    expect(mean(within)).toBeGreaterThan(mean(across));
  });

  it("lists neighbours best first, with the scores that compare gives", async () => {
    const { neighbours } = await similar(model, "aspirin", options);
    const scores = neighbours.map(({ score }) => score);
    expect(scores.length).toBeGreaterThan(0);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(neighbours.map(({ id }) => id)).not.toContain("ASA");
    for (const { name, score } of neighbours)
      expect((await compare(model, "aspirin", name, options)).score).toBe(score);
  });

  it("repeats itself from its cache, without it, and however the corpus was cut", async () => {
    const first = await scoresOf(model, PAIRS, options);
    expect(await scoresOf(await open(model.folder), PAIRS, options)).toEqual(first);
    rmSync(join(model.folder, "cache"), { recursive: true, force: true });
    expect(await scoresOf(await open(model.folder), PAIRS, options)).toEqual(first);
    expect(twin.manifest.corpus.segments.length).toBeGreaterThan(5);
    expect(await scoresOf(twin, PAIRS, options)).toEqual(first);
  });
});

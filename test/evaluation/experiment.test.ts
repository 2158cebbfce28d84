import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import Papa from "papaparse";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { renderExperiment } from "../../src/evaluation/report-page.js";
import { evaluate, experiment } from "../../src/index.js";
import { topicFolder } from "../measures/support.js";
import { medsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { open } from "../support/models.js";
import { negated, pairsCsv, pairsFile, ratedLike } from "./support.js";

const model = await open(await topicFolder({ vectors: false }));
const [low, high] = [await ratedLike(model, { gamma: 0.2 }), await ratedLike(model, { gamma: 0.9 })];

const onModel = (plan) => experiment({ models: { notes: model }, ...plan });

it("gives evaluate's figures, and trains γ on one set to test it on another", async () => {
  const [first, second] = [low.slice(0, 40), high.slice(30)];
  const { trials, splits, means, warnings } = await onModel({
    sets: { low: { pairs: first }, high: { pairs: negated(second), distance: true } },
  });
  expect(trials[0].results).toMatchObject((await evaluate(model, first)).results);
  expect(means[0].correlation).toBe((trials[0].results[0].pearson + trials[1].results[0].pearson) / 2);
  const [te, ppmi] = (await evaluate(model, second, { gamma: 0.2 })).results;
  expect(splits).toMatchObject([
    { train: { set: "high" }, test: { set: "low" }, overlap: 10, results: [{ gamma: 0.9 }] },
    {
      test: { set: "high" },
      ppmi: ppmi.pearson,
      results: [{ measure: "te", gamma: 0.2, tested: te.pearson }],
    },
  ]);
  expect(warnings).toEqual(splits.map(() => expect.stringContaining("overlap in 10 pairs")));
  const { points } = trials[1].curves[0];
  expect([points[0].correlation, points[4].correlation]).toEqual([
    expect.closeTo(ppmi.pearson, 9),
    te.pearson,
  ]);
});

it("takes outside scores, and reports the pairs that every measure covers", async () => {
  const pairs = [...low, { a: "zzyzx", b: "cough", rating: 0 }];
  const outside = negated(pairs.slice(6)).map(({ a, b, rating }) => ({ a: b.toUpperCase(), b: a, rating }));
  const measures = ["ppmi", { name: "theirs", scores: { pairs: pairsFile(outside), distance: true } }];
  const [trial] = (await onModel({ sets: { low: { pairs } }, measures, correlation: "spearman" })).trials;
  expect(trial.results).toMatchObject([{ scored: 66 }, { measure: "theirs", scored: 61 }]);
  expect(trial.covered).toMatchObject({ pairs: 60, results: [{}, { spearman: 1 }] });
  expect(trial.differences).toMatchObject([
    {
      measure: "ppmi",
      other: "theirs",
      difference: trial.results[0].spearman - trial.results[1].spearman,
      byConcept: { p: expect.any(Number) },
    },
  ]);
});

it("puts first among the worst pairs the one that was rated against the grain", async () => {
  const best = low.findIndex(({ rating }) => rating === Math.max(...low.map((pair) => pair.rating)));
  const pairs = low.with(best, { ...low[best], rating: -1 });
  const [trial] = (
    await onModel({ sets: { low: { pairs } }, measures: [{ name: "mine", measure: "te", gamma: 0.2 }] })
  ).trials;
  expect(trial.worst[0]).toEqual({ measure: "mine", pair: best, ratingRank: 66, scoreRank: 1 });
});

it("makes a report even when no pair has a score", async () => {
  const pairs = ["xq", "xw", "xz"].map((a, rating) => ({ a, b: "zzyzx", rating }));
  const page = renderExperiment(await onModel({ sets: { one: { pairs }, two: { pairs } } }));
  expect(page).toContain("te scores only 0 of 3 pairs");
  expect(page).not.toMatch(/NaN|undefined|null/);
});

it("writes the same self-contained report each time, in which the user's text stays text", () => {
  const plan = scratchPath("plan.json");
  const hostile = { a: "=cough", b: "<img src=x> asthma zzyzx", rating: -1 };
  writeFileSync(join(dirname(plan), "rated.csv"), pairsCsv([...low, hostile]));
  const models = { "../<b>": relative(dirname(plan), model.folder) };
  const measures = ["te", "doc-cosine"];
  writeFileSync(
    plan,
    `\ufeff${JSON.stringify({ models, sets: { "a&b": "rated.csv", "A B": "rated.csv" }, measures })}`,
  );
  const [first, second] = [scratchPath("out"), scratchPath("out")].map((out) => {
    expect(medsem("experiment", plan, "--out", out)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("report.html"),
    });
    const names = readdirSync(out, { recursive: true }).filter((name) => /\.(html|svg|csv)$/.test(name));
    return Object.fromEntries(names.map((name) => [name, readFileSync(join(out, name), "utf8")]));
  });
  expect(second).toEqual(first);
  const figures = Object.keys(first).filter((name) => name.startsWith("figures/"));
  expect(figures).toHaveLength(6);
  for (const name of figures) {
    new SaxesParser({ xmlns: true }).write(first[name]).close();
    expect(first["report.html"]).toContain(first[name]);
  }
  expect(first["report.html"]).toContain("&lt;img src=x&gt;");
  expect(first["report.html"]).not.toMatch(/<img|<script|<link|\.\.\/<b>/);
  const scores = Papa.parse(first["tables/scores.csv"].trim(), { header: true }).data;
  expect(scores).toHaveLength(2 * 2 * 67);
  expect(scores[66]).toMatchObject({ measure: "te", term1: "'=cough", rating: "-1", score: "" });
});

describe("a faulty plan", () => {
  const sound = { models: { m: "m" }, sets: { s: "s.csv" } };
  const trial = { model: "m", set: "s" };
  const twoColumns = scratchFile("two.csv", "term1,term2,nurses,coders\na,b,1,2\n");

  it.each([
    ['{\n"models": {},\n}', /plan.json, line 3: This is not JSON/],
    [[], /The plan: .*expected object/],
    [{ model: sound.models, sets: sound.sets }, /Unrecognized key: "model"/],
    [{ ...sound, sets: {} }, /sets: expected at least one/],
    [{ ...sound, sets: { s: { pairs: "s.csv", distance: "yes" } } }, /sets.s.distance: .*boolean/],
    [{ ...sound, measures: ["te", "te"] }, /Two measures are named "te"/],
    [{ ...sound, measures: ["cosine"] }, /no measure "cosine"/],
    [{ ...sound, measures: [{ name: "x", scores: "x.csv", gamma: 1 }] }, /takes no other setting/],
    [{ ...sound, measures: [{ name: "x", measure: "te", vectors: "x.bin" }] }, /takes no other setting/],
    [{ ...sound, splits: [{ train: trial, test: { ...trial, set: "t" } }] }, /names the set "t". Use "s"/],
    [{ models: { m: model.folder }, sets: { s: twoColumns } }, /Choose one with "scoreColumn" in the plan/],
    [sound, /m: there is no such model/],
  ])("is refused with its cause (%#)", async (plan, message) => {
    const file = scratchFile("plan.json", typeof plan === "string" ? plan : JSON.stringify(plan));
    await expect(experiment(file)).rejects.toMatchObject({
      name: "MedsemError",
      message: expect.stringMatching(message),
    });
  });
});

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { holm } from "../../src/evaluation/holm.js";
import { readRun } from "../../src/formats/trec/read-run.js";
import { experiment, searchBatch } from "../../src/index.js";
import { toLatex } from "../../src/reports/latex.js";
import { topicFolder } from "../measures/support.js";
import { notesModel } from "../search/support.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { open } from "../support/models.js";
import { ratedLike } from "./support.js";

const model = await notesModel();
const queries = scratchFile("queries.tsv", "q1\theart attack\nq2\tgout\nq3\tstent\n");
const qrels = scratchFile("qrels.txt", "q1 0 d0 1\nq1 0 d3 1\nq1 0 d2 0\nq2 0 d4 1\nq3 0 d0 1\nq9 0 d1 1\n");
const run = scratchFile("other.run", "q1 Q0 d2 1 9 x\nq1 Q0 d0 2 8,5 x\nq2 Q0 d4 1 1 x\n");
const planWith = (trial) => ({
  models: { notes: model },
  retrieval: { ward: { queries, qrels, sweep: {}, ...trial } },
});

describe("retrieval in an experiment", () => {
  it("gives the figures of a batch for each method, query and setting", async () => {
    const { retrieval, warnings } = await experiment(planWith({ sweep: { gamma: [1, 0] } }));
    const [{ results, sweeps, queries: byQuery }] = retrieval;
    const batch = await searchBatch(model, queries, { qrels, expand: "te", against: ["rm3", "none"] });
    expect(results.map(({ method, metrics }) => [method, metrics.map.mean, metrics.bpref.mean])).toEqual(
      batch.results.map(({ expand, map, bpref }) => [expand, map, bpref]),
    );
    expect(byQuery.map(({ scores }) => scores[0].map)).toEqual(batch.queries.map(({ map }) => map));
    const atOne = await searchBatch(model, queries, { qrels, expand: "te", gamma: 1 });
    expect(sweeps[0].points.map(({ value }) => value)).toEqual([0, 1]);
    expect(sweeps[0].points[1].metrics.map.mean).toBe(atOne.results[0].map);
    expect(warnings).toContainEqual(
      expect.stringContaining('1 judged query that the file of queries lacks, such as "q9"'),
    );
  });

  it("tests against an outside run, in which a missing query counts as 0", async () => {
    const { retrieval, warnings } = await experiment(
      planWith({ methods: [{ name: "theirs", run }, "none"] }),
    );
    const [{ results, differences, queries: byQuery }] = retrieval;
    expect(byQuery.map(({ scores }) => scores[0].map)).toEqual([1 / 4, 1, 0]);
    expect(results[0].metrics.map).toEqual({ mean: 1.25 / 3, interval: [0, 1] });
    expect(differences[0]).toMatchObject({ method: "theirs", other: "none", metric: "map", pHolm: 1 });
    expect(differences[0].difference).toBeCloseTo(1.25 / 3 - results[1].metrics.map.mean, 12);
    expect(warnings).toContainEqual(expect.stringContaining('lacks 1 judged query, such as "q3"'));
  });

  it.each([
    [{ models: { notes: model } }, /"sets" or "retrieval"/],
    [planWith({ model: "other" }), /model must be "notes"/],
    [planWith({ methods: [{ name: "x" }] }), /either "expand"/],
    [planWith({ methods: ["te", "te"] }), /Two methods/],
    [planWith({ sweep: { beta: [1, 2] } }), /beta/],
  ])("refuses a plan that makes no sense (%#)", (plan, message) =>
    expect(experiment(plan)).rejects.toThrow(message),
  );

  it.each([
    ["q1 0 d1 1\n", /line 1: Each line/],
    ["q1 Q0 d1 1 high x\n", /"high" is not a number/],
    ["q1 Q0 d1 1 2 x\nq1 Q0 d1 2 1 x\n", /line 2: .* twice/],
  ])("refuses the run %j", (text, message) =>
    expect(readRun(scratchFile("a.run", text))).rejects.toThrow(message),
  );
});

describe("an experiment's folder", () => {
  it("takes the same plan again, but another only by force", async () => {
    const out = scratchPath("results");
    await experiment(planWith({}), { out });
    const page = readFileSync(join(out, "report.html"), "utf8");
    expect(readdirSync(join(out, "tables"))).toContain("retrieval-queries.tex");
    await experiment(planWith({}), { out });
    await expect(experiment(planWith({ top: 1 }), { out })).rejects.toThrow(/report\.html: This file exists/);
    expect(readFileSync(join(out, "report.html"), "utf8")).toBe(page);
    await experiment(planWith({ top: 1 }), { out, force: true });
    expect(readFileSync(join(out, "report.html"), "utf8")).not.toBe(page);
  });

  it("gets nothing if one of its tables is someone else's file", async () => {
    const out = scratchPath("results");
    mkdirSync(join(out, "tables"), { recursive: true });
    writeFileSync(join(out, "tables", "retrieval.csv"), "mine");
    await expect(experiment(planWith({}), { out })).rejects.toThrow(/retrieval\.csv/);
    expect(readdirSync(out, { recursive: true })).toHaveLength(2);
  });
});

it("corrects p values as Holm does", () => {
  expect(holm([0.04, null, 0.01, 0.03, 0.5])).toEqual([0.09, null, 0.04, 0.09, 0.5]);
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

it("takes a program's own measure and a number of resamples, and gives the mean an interval", async () => {
  const topics = await open(await topicFolder({ vectors: false }));
  const pairs = await ratedLike(topics, { measure: "ppmi" });
  const score = ({ a, b, together, documents }) =>
    Math.max(0, Math.log((together * documents) / (a.documents * b.documents)));
  const { trials, means, warnings } = await experiment({
    models: { topics },
    sets: { rated: { pairs } },
    measures: [{ name: "mine", score }, "para", "te"],
    resamples: 100,
  });
  expect(trials[0].results[0].pearson).toBeCloseTo(1, 9);
  expect(means[1].interval).toEqual(trials[0].results[1].pearsonInterval);
  expect(trials[0].differences[0].byPair).toMatchObject({ p: 2 / 101, pHolm: expect.closeTo(6 / 101, 12) });
  expect(warnings).toContainEqual(expect.stringContaining('Set "resamples" to 120 or more'));
});

it("writes LaTeX in which a user's text stays text", () => {
  expect(
    toLatex([
      ["set_name", "n", "r"],
      ["[a] 5% & \\input{x}", 3, -0.5],
      ["b", null, -0.0001],
    ]).split("\n"),
  ).toEqual([
    "\\begin{tabular}{lrr}",
    "\\hline",
    "set\\_name & n & r \\\\",
    "\\hline",
    "{[}a] 5\\% \\& \\textbackslash{}input\\{x\\} & 3 & $-$0.500 \\\\",
    "b & -- & 0.000 \\\\",
    "\\hline",
    "\\end{tabular}",
    "",
  ]);
});

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import { buildModel, searchBatch } from "../../src/index.js";
import { expectRefusal, listening, upload } from "../formats/support.js";
import { medsem, medsemJson } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelOf, open } from "../support/models.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { notesModel } from "./support.js";

let model: Awaited<ReturnType<typeof notesModel>>;
beforeAll(async () => {
  model = await notesModel();
});

const queries = scratchFile("queries.tsv", "q1\theart attack\nq2\t\nq3\tzzzz\nq4\tgout\n");
const qrels = scratchFile("qrels", "q1 0 d0 1\nq1 0 d3 1\nq2 0 d1 1\nq9 0 d1 1\n");

describe("a batch", () => {
  it("goes on past a query that cannot be searched, and counts it as zero", async () => {
    const run = scratchPath("run");
    const [options, warnings] = listening({ run, qrels });
    const batch = await searchBatch(model, queries, options);
    expect(readFileSync(run, "utf8").replace(/ \d\.\d+ medsem-none/g, "")).toBe(
      "q1 Q0 d1 1\nq1 Q0 d0 2\nq1 Q0 d2 3\nq4 Q0 d4 1\n",
    );
    expect(batch.queries.map(({ retrieved, map }) => [retrieved, map])).toEqual([
      [3, 0.25],
      [0, 0],
      [0, undefined],
      [1, undefined],
    ]);
    expect(batch).toMatchObject({ judged: 2, results: [{ expand: "none", map: 0.125, precision10: 0.05 }] });
    expect(warnings.join("\n")).toMatch(
      /leave out 2 queries.*\n.*1 judged query.*\nQuery q2: The query is empty.*\nQuery q3: The query has no known/,
    );
  });

  it("measures the other methods as their own batches would", async () => {
    const { results } = await searchBatch(model, queries, { qrels, expand: "te" });
    expect(results.map(({ expand, p }) => [expand, p?.map])).toEqual([
      ["te", undefined],
      ["none", 1],
      ["rm3", 1],
    ]);
    expect(results[2]).toMatchObject(
      (await searchBatch(model, queries, { qrels, expand: "rm3" })).results[0],
    );
  });

  it("tells of judgments that do not fit, and matches an id that holds a space", async () => {
    await expectRefusal(
      searchBatch(model, queries, { qrels: upload("1 0 d0 1") }),
      /None of the queries is judged.*"q1".*"1"/,
    );
    const spaced = await modelOf([{ id: "note 1", text: "gout" }]);
    const [options, warnings] = listening({ qrels: upload("query,document,grade\n1,note 1,1\n1,x,1") });
    expect((await searchBatch(spaced, upload("gout"), options)).results[0].map).toBe(0.5);
    expect(warnings).toEqual([expect.stringMatching(/lacks 1 of the 2 relevant documents, such as "x"/)]);
  });

  it("never writes over its input", async () => {
    await expectRefusal(
      searchBatch(model, queries, { qrels, run: qrels }),
      /never overwritten/,
      "already-exists",
    );
  });
});

describe("the commands", () => {
  it("show each term with its weight and side, and each match", () => {
    const { stdout } = medsem(
      "search",
      model.folder,
      "heart attack",
      "--expand",
      "rm3",
      "--without",
      "stent",
    );
    expect(stdout).toMatch(/^typed: .*heart 0\.\d+.*\ngoes with: .*troponin 0\.\d+/is);
    expect(stdout).toContain("stent off");
    expect(stdout).toContain("[Myocardial infarction]");
  });

  it("write a run and report on it", () => {
    const run = scratchPath("run");
    const { stdout, status } = medsem(
      "search",
      model.folder,
      "--queries",
      queries,
      "--run",
      run,
      "--qrels",
      qrels,
      "--expand",
      "te",
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(/goes with: .*2 of 4 queries.*MAP.*rm3 +0\.\d{4}/s);
    expect(readFileSync(run, "utf8")).toMatch(/^q1 Q0 d1 1 [\d.]+ medsem-te\n/);
  });

  it("print a query for another engine", () => {
    expect(medsem("expand", model.folder, "gout", "--expand", "rm3").stdout).toMatch(
      /toe +0\.175 +goes with +1\n/,
    );
    const { lucene, elasticsearch } = medsemJson("expand", model.folder, "gout");
    expect(medsem("expand", model.folder, "gout", "--format", "lucene").stdout).toBe(`${lucene}\n`);
    expect(JSON.parse(medsem("expand", model.folder, "gout", "--format", "elasticsearch").stdout)).toEqual(
      elasticsearch,
    );
  });

  it.each([
    [[""], /query is empty/],
    [[], /either a query or --queries/],
    [["gout", "--run", "out"], /need --queries/],
    [["--queries", queries], /--run/],
  ])("refuse %j", (args, message) => {
    expect(medsem("search", model.folder, ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
  });
});

describeWithData("the MED collection", () => {
  it("is searched better with te than with rm3", async () => {
    const folder = scratchPath("med");
    await buildModel(folder, [dataPath("retrieval/MED.ALL")], {
      dictionaries: [dataPath("dictionaries/medical-terms.tsv")],
    });
    const options = { qrels: dataPath("retrieval/MED.REL"), expand: "te", against: ["rm3"] };
    const [te, rm3] = (await searchBatch(await open(folder), dataPath("retrieval/MED.QRY"), options)).results;
    expect(te.map).toBeGreaterThan(Math.max(0.62, rm3.map));
  });
});

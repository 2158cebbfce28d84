import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expandQuery, search, searchBatch } from "../../src/index.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelOf } from "../support/models.js";
import { added, found } from "./support.js";

const TEXTS = {
  b: "Influenza B was found.",
  a: "Influenza A was found.",
  article: "Influenza is a nuisance.",
  all: "All went well at home.",
  ALL: "She has ALL in remission.",
  apart: "Her CA-125 was high.",
  closed: "Her CA125 was high.",
  room: "Room 125 is free.",
  nonsmoker: "A nonsmoker with a cough.",
  hyphen: "A non-smoker with a cough.",
  smoker: "A smoker with a cough.",
};
const documents = Object.entries(TEXTS).map(([id, text]) => ({ id, text }));
const model = await modelOf(documents, { vectors: false });

describe("a query finds its own spelling first", () => {
  it.each([
    ["influenza A", ["a"]],
    ["influenza a", ["a"]],
    ["influenza B", ["b"]],
    ["non-smoker", ["hyphen", "nonsmoker"]],
    ["nonsmoker", ["nonsmoker", "hyphen"]],
  ])("%s", async (query, first) =>
    expect(found(await search(model, query)).slice(0, first.length)).toEqual(first),
  );

  it.each(["CA-125", "CA125"])("%s, before a bare number", async (query) =>
    expect(
      found(await search(model, query))
        .slice(0, 2)
        .sort(),
    ).toEqual(["apart", "closed"]),
  );

  it("ALL, and not the word", async () => {
    const { hits } = await search(model, "ALL");
    expect(hits).toMatchObject([{ document: "ALL", highlights: [[8, 11]] }]);
    await expect(search(model, "all")).rejects.toThrow(/only words such as/);
  });
});

describe("a hit's context", async () => {
  const notes = await modelOf(
    [
      "No gout.",
      "Her father has gout.",
      "No gout last year. The toe shows gout today, after a long walk.",
      "Well.",
    ],
    { vectors: false },
  );

  it("is given with its cue, and an affirming sentence is preferred", async () => {
    expect(
      (await search(notes, "gout")).hits
        .map(({ document, context, cue, contexts }) => [document, context, cue, contexts.gout])
        .sort(),
    ).toEqual([
      ["d0", "negated", "No", "negated"],
      ["d1", "other", expect.stringContaining("father"), "other"],
      ["d2", "affirmed", null, "affirmed"],
    ]);
  });

  it("filters before the top is taken", async () => {
    expect(found(await search(notes, "gout", { context: ["other"], top: 1 }))).toEqual(["d1"]);
  });
});

it("switches a word and its concept off together", async () => {
  const notes = await modelOf(["Angina and a stent.", "Angina, stent placed.", "A stent only.", "Gout."], {
    concepts: { S: ["Stents"] },
    vectors: false,
  });
  expect(found(await search(notes, "angina", { expand: "te" }))).toContain("d2");
  for (const label of ["S", "stent"]) {
    const result = await search(notes, "angina", { expand: "te", without: [label] });
    expect(
      added(result)
        .filter(({ off }) => off)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(["S", "stent"]);
    expect(found(result)).not.toContain("d2");
  }
});

describe("a query for Lucene", () => {
  it("has one wording for a stem", async () => {
    const notes = await modelOf(
      ["Inflammation.", "It inflames.", "Relieve it.", "Relieving.", "A reliever.", "Gout."],
      { vectors: false },
    );
    expect((await expandQuery(notes, "reliever gout", { expand: "none" })).lucene).toMatch(
      /^"gout"\^0\.5 OR "reliev\w+"\^0\.5$/i,
    );
  });

  it("stays under 1,024 clauses", async () => {
    const text = Array.from(
      { length: 1100 },
      (_, at) => `w${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}k`,
    ).join(" ");
    const notes = await modelOf([text, "Gout."], { vectors: false });
    expect((await expandQuery(notes, text, { expand: "none" })).lucene.split(" OR ")).toHaveLength(1000);
  });
});

describe("a run", () => {
  const queries = scratchFile("queries.tsv", "q1\tfound\n");

  it("ranks equal scores as the metrics do, and replaces only a run of its own method", async () => {
    const run = scratchPath("a.run");
    await searchBatch(model, queries, { run });
    await searchBatch(model, queries, { run });
    expect(readFileSync(run, "utf8")).toMatch(/^q1 Q0 b 1 (\S+) medsem-none\nq1 Q0 a 2 \1 medsem-none\n$/);
    await expect(searchBatch(model, queries, { run, expand: "rm3" })).rejects.toThrow(/--force/);
  });

  it("never replaces a corpus or a model's manifest", async () => {
    await expect(searchBatch(model, queries, { run: scratchFile("notes.csv", "id,text\n") })).rejects.toThrow(
      /exists/,
    );
    await expect(
      searchBatch(model, queries, { run: `${model.folder}/medsem.json`, force: true }),
    ).rejects.toThrow(/part of a model/);
  });
});

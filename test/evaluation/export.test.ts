import { existsSync, readFileSync } from "node:fs";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { readVectors } from "../../src/formats/word2vec/read.js";
import { compare, exportModel, similar } from "../../src/index.js";
import { Model } from "../../src/model/model.js";
import { allPairs, idsModel, scoresOf, topicFolder } from "../measures/support.js";
import { medsem, medsemJson } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelOf, open } from "../support/models.js";

const model = await open(await topicFolder());

async function bytesOf(source, format, options) {
  const chunks = [];
  for await (const chunk of (await exportModel(source, format, options)).chunks)
    chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

async function rowsOf(...args) {
  return Papa.parse(String(await bytesOf(...args)).trim(), { dynamicTyping: true }).data;
}

async function vectorsOf(...args) {
  const vectors = new Map();
  for await (const batch of readVectors({ name: "vectors", bytes: await bytesOf(...args) }))
    for (const { key, vector } of batch) vectors.set(key, vector);
  return vectors;
}

describe("vectors", () => {
  it("are the same as text and in binary, and rank pairs as adaptive's paradigmatic side does", async () => {
    const vectors = await vectorsOf(model, "word2vec");
    expect(await vectorsOf(model, "word2vec-binary")).toEqual(vectors);
    expect(vectors.has("quinine")).toBe(false);
    const pairs = ["angina", "stent", "troponin", "heart attack"].map((term) => ["aspirin", term]);
    const file = scratchFile("vectors.bin", await bytesOf(model, "word2vec-binary"));
    const order = (scores) => [...scores.keys()].sort((a, b) => scores[a] - scores[b]);
    expect(order(await scoresOf(model, pairs, { vectors: file }))).toEqual(
      order(await scoresOf(model, pairs, { gamma: 1 })),
    );
  });

  it("give a word the vector of the concept that it names, and tell namesakes apart", async () => {
    const concepts = { K1: ["Kidney", "renal"], K2: ["Cold", "coryza"], K3: ["Cold", "chill"] };
    const texts = ["renal fever", "kidney rash", "coryza fever", "coryza rash", "chill rash"];
    const vectors = await vectorsOf(await modelOf(texts, { concepts }), "word2vec");
    expect([...vectors.keys()]).toEqual(expect.arrayContaining(["Kidney", "renal", "Cold", "Cold_(K3)"]));
    expect(vectors.get("renal")).toEqual(vectors.get("Kidney"));
  });

  it("go by the terms as given or by id, and leave out unknown ones with a warning", async () => {
    const warnings = [];
    const options = {
      terms: ["heart attack", "zzyzx", "lung stent", "MI"],
      onWarning: (note) => warnings.push(note),
    };
    const keysOf = async (more) => [...(await vectorsOf(model, "word2vec", more)).keys()];
    expect(await keysOf(options)).toEqual(["heart_attack", "lung_stent", "MI"]);
    expect(warnings).toEqual([expect.stringMatching(/^No vector for 1 term.*"zzyzx"/)]);
    expect(await keysOf({ ...options, keys: "id" })).toEqual(["MI", "lung_stent"]);
    expect((await keysOf({ types: ["drug"] })).sort()).toEqual(["aspirin", "insulin", "metformin"]);
  });
});

describe("a matrix", () => {
  it("holds compare's scores, with empty cells for an unknown term", async () => {
    const [header, first, second] = await rowsOf(model, "matrix", { terms: ["aspirin", "=zzyzx", "angina"] });
    expect(header).toEqual(["term", "aspirin", "'=zzyzx", "angina"]);
    expect(first).toEqual(["aspirin", 1, null, (await compare(model, "aspirin", "angina")).score]);
    expect(second).toEqual(["'=zzyzx", null, null, null]);
  });

  it("is put together rightly from several tiles, and has a limit", async () => {
    const terms = Array.from({ length: 260 }, (_, at) => `T${at}`);
    const ids = await idsModel(terms.map((term, at) => `${term} T${(7 * at) % 260}`));
    const [, ...rows] = await rowsOf(ids, "matrix", { terms, measure: "ppmi" });
    expect(rows.flatMap((row) => row.slice(1)).join()).toBe(
      (await scoresOf(ids, allPairs(terms), { measure: "ppmi" })).join(),
    );
    const many = Array.from({ length: 5001 }, (_, at) => `T${at}`);
    await expect(exportModel(ids, "matrix", { terms: many })).rejects.toMatchObject({ code: "over-limit" });
  });
});

describe("neighbours", () => {
  it("are similar's, as a table and as Solr rules", async () => {
    const { neighbours } = await similar(model, "MI", { top: 3 });
    const options = { terms: ["MI", "zzyzx"], top: 3 };
    expect((await rowsOf(model, "neighbours", options)).slice(1)).toEqual(
      neighbours.map(({ name, id, score, documents }, at) => [
        "MI",
        "MI",
        at + 1,
        name,
        id,
        score,
        documents,
      ]),
    );
    const rule = String(await bytesOf(model, "synonyms", { ...options, minScore: neighbours[1].score }));
    expect(rule).toBe(`heart attack => heart attack, ${neighbours[0].name}, ${neighbours[1].name}\n`);
  });

  it("are of every concept of the text by default", async () => {
    expect((await exportModel(model, "neighbours")).terms).toBe(9);
  });
});

it("needs only counts, as a cluster's model gives them", async () => {
  const local = await open(model.folder);
  const remote = new Model(local.folder, { ...local.manifest, corpus: undefined }, () => local);
  const options = { terms: ["aspirin", "lung stent", "quinine"] };
  for (const format of ["word2vec", "matrix", "neighbours"])
    expect(await bytesOf(remote, format, options)).toEqual(await bytesOf(model, format, options));
  await remote.close();
});

it("writes to standard output or to a new file, and nothing after a refusal", () => {
  const [out, terms] = [scratchPath("matrix.csv"), scratchFile("terms.txt", "aspirin\r\nangina\r\n")];
  const command = ["export", model.folder, "--format", "matrix"];
  expect([medsem(...command, "--out", out).status, existsSync(out)]).toEqual([2, false]);
  expect(medsemJson(...command, "--terms", terms, "--out", out)).toEqual({
    format: "matrix",
    terms: 2,
    file: out,
  });
  expect(medsem(...command, "--terms", terms).stdout).toBe(readFileSync(out, "utf8"));
  expect(medsem(...command, "--terms", terms, "--out", out).stderr).toContain("--force");
});

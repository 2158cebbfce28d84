import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { readSeeds } from "../../src/formats/seeds.js";
import { addDocuments, annotate, compare, evaluate, match, search, similar } from "../../src/index.js";
import { clearTuning, saveTuning } from "../../src/measures/tuning.js";
import { scratchFile } from "../support/files.js";
import { open } from "../support/models.js";
import { clientOf, mixedModel, RATED_PAIRS, refusal, serving, upload } from "./support.js";

const folder = await mixedModel();
const model = await open(folder);
const { ask, call } = await clientOf((await serving(folder)).url);

it("gives the library's answers, under the library's names", async () => {
  const options = { gamma: 0.2, types: ["drug", "disease"], minDocuments: 2, top: 3 };
  const neighbours = await ask(
    "similar?term=heart+attack&gamma=0.2&types=drug&types=disease&minDocuments=2&top=3",
  );
  expect(neighbours).toEqual({ ...(await similar(model, "heart attack", options)), warnings: [] });
  expect(neighbours.neighbours).toHaveLength(3);
  expect(await ask("compare?a=angina&b=aspirin")).toEqual({
    ...(await compare(model, "angina", "aspirin")),
    warnings: [],
  });
  const text = "No angina. Takes aspirin.";
  expect((await ask("annotate", { text })).mentions).toEqual(annotate(model, text));
  expect((await ask("complete?text=heart+a")).completions).toMatchObject([{ id: "MI", documents: 9 }]);
});

it("describes the model without its paths", async () => {
  const info = await ask("info");
  expect(info).toMatchObject({ documents: 321, concepts: 7, measure: "te", cluster: false });
  expect(JSON.stringify(info)).not.toContain("terms.tsv");
});

it("tells no evidence from no relation, suggests spellings, and keeps each warning to its own answer", async () => {
  expect(await call("similar?term=asprin")).toMatchObject(refusal(404, /Did you mean "aspirin"/));
  expect((await ask("term?term=asprin")).term).toMatchObject({ match: "unknown", suggestions: ["aspirin"] });
  expect(await ask("compare?a=asprin&b=angina")).toMatchObject({
    score: null,
    warnings: [expect.stringMatching(/unknown/)],
  });
  expect(await ask("compare?a=asthma&b=angina")).toMatchObject({
    score: 0,
    status: "unrelated",
    warnings: [],
  });
});

it("searches, with an added term switched off", async () => {
  const { terms } = await ask("search?query=asthma&expand=te");
  const { id } = terms.find(({ side }) => side !== "query");
  const without = await ask(`search?query=asthma&expand=te&without=${id}`);
  expect(without).toEqual({
    ...(await search(model, "asthma", { expand: "te", without: [id] })),
    warnings: [],
  });
  expect(without.terms.find((term) => term.id === id).off).toBe(true);
});

it("writes a term list that medsem reads back and a spreadsheet does not run", async () => {
  const terms = ["=1+1", 'Diabetes, "type 2"', "心肌梗死"];
  const csv = await ask("term-list", { category: "Mine", terms });
  expect(csv).not.toMatch(/^"?=/m);
  expect(await readSeeds(scratchFile("list.csv", csv))).toEqual(
    terms.map((seed) => ({ seed, category: "Mine" })),
  );
});

it("lists a concept by all its names, so that the list finds what the concept did", async () => {
  const list = scratchFile("list.csv", await ask("term-list", { category: "Heart", terms: ["MI"] }));
  const found = [];
  for await (const { counts } of await match(list, [{ id: "a", text: "He had a heart attack." }]))
    found.push(counts);
  expect(found).toEqual([{ Heart: 1 }]);
});

it("runs the experiment on an upload, and says what it could not score", async () => {
  const findings = await ask("experiment", { file: upload("mine.csv", RATED_PAIRS) });
  const { results } = await evaluate(model, scratchFile("mine.csv", RATED_PAIRS));
  expect(findings).toMatchObject({ results, missing: "median", absent: ["zzz"], scoreColumn: "score" });
  expect(findings.figures.map(({ svg }) => svg.slice(0, 4))).toContain("<svg");
  const reversed = await ask("experiment", { file: upload("mine.csv", RATED_PAIRS), distance: true });
  expect(reversed.results[0].pearson).toBeCloseTo(-results[0].pearson);
});

it.each([
  [upload("mine.csv", "term1,term2,score\na,b,1\nc,d,high\n"), 400, /mine\.csv, line 3/],
  [upload("mine.csv", ""), 400, /mine\.csv/],
  [upload("mine.csv", "term1,term2,score\na,b,1\n"), 400, /3 rated pairs/],
  [upload("mine.csv.gz", gzipSync(RATED_PAIRS)), 400, /Unpack it/],
  [upload("mine.csv", `term1,term2,score\n${"a,b,1\n".repeat(10_001)}`), 413, /up to 10,000 pairs/],
])("refuses a bad upload of pairs (%#)", async (file, status, message) => {
  expect(await call("experiment", { file })).toMatchObject(refusal(status, message));
});

it("follows a tuning that is saved or reset while it serves", async () => {
  const gamma = async () => (await ask("compare?a=angina&b=aspirin")).gamma;
  const untuned = await gamma();
  saveTuning(model, { te: { gamma: 0.123 } });
  expect(await gamma()).toBe(0.123);
  clearTuning(model);
  expect(await gamma()).toBe(untuned);
});

it("follows documents that are added while it serves", async () => {
  await addDocuments(folder, [{ id: "new", text: "Angina and zolpidem." }], { threads: 1 });
  expect((await ask("compare?a=angina&b=zolpidem")).together).toBe(1);
  expect((await ask("complete?text=zolp")).completions).toHaveLength(1);
});

import { expect, it } from "vitest";
import { compare, score, termVector } from "../../src/index.js";
import { dot } from "../../src/numeric/dense.js";
import { scoreTable } from "../../src/queries/score-table.js";
import { scratchFile } from "../support/files.js";
import { modelOf, open } from "../support/models.js";
import { topicFolder } from "./support.js";

const model = await open(await topicFolder());

it("score gives each measure a column, and keeps the input's others under names of their own", async () => {
  const pairs = scratchFile(
    "pairs.csv",
    "rater,term1,term2,Score\nann,aspirin,angina,4\nbo,aspirin,zzyzx,\n",
  );
  const [te, ppmi] = await Promise.all(
    ["te", "ppmi"].map(async (measure) => (await compare(model, "aspirin", "angina", { measure })).score),
  );
  const rows = scoreTable(await score(model, pairs, { measure: ["te", "PPMI"] }));
  expect(rows.map((row) => [...row.slice(2, 4), ...row.slice(9)])).toEqual([
    ["score", "measure", "te", "ppmi", "rater", "input_Score"],
    [te, "te", te, ppmi, "ann", "4"],
    [null, "te", null, null, "bo", ""],
  ]);
});

it("a term's vector has length 1, is the caller's own, and is null for an unknown term", async () => {
  const vectorOf = async (term) => (await termVector(model, term)).vector;
  const [attack, angina, asthma] = await Promise.all(["heart attack", "angina", "asthma"].map(vectorOf));
  expect(dot(attack, attack)).toBeCloseTo(1, 2);
  expect(dot(attack, angina)).toBeGreaterThan(dot(attack, asthma));
  const copy = attack.slice();
  attack.fill(0);
  expect([await vectorOf("MI"), await vectorOf("zzyzx")]).toEqual([copy, null]);
});

it("γ tells a term that fills the same slots from one that only shares documents", async () => {
  const drugs = ["insulin", "metformin"];
  const texts = Array.from({ length: 60 }, (_, at) =>
    at % 3 === 2
      ? `The ${["knee", "hip", "wrist", "ankle"][at % 4]} was sore after a ${["fall", "run", "blow"][(at >> 2) % 3]}.`
      : `We prescribed ${drugs[at % 3]} twice daily for glucose. ${at % 3 === 0 ? "Her diet was poor" : "Thirst"}.`,
  );
  const notes = await modelOf(texts);
  const [diet, metformin] = await Promise.all(
    ["diet", "metformin"].map((other) => compare(notes, "insulin", other)),
  );
  expect(diet.syntagmatic).toBeGreaterThan(metformin.syntagmatic);
  expect(metformin.paradigmatic).toBeGreaterThan(diet.paradigmatic);
});

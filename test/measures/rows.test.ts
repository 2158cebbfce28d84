import fc from "fast-check";
import { expect, it } from "vitest";
import { documentWeight } from "../../src/model/counts.js";
import { RowSummer } from "../../src/model/stored/row-summer.js";
import { seededRandom } from "../../src/numeric/random.js";
import { modelOf } from "../support/models.js";

const random = seededRandom("rows");
const bags = Array.from({ length: 5000 }, (_, at) => [
  ...new Set(Array.from({ length: at % 50 === 0 ? 400 : at % 7 }, () => `w${Math.floor(random() * 700)}`)),
]);
const model = await modelOf(
  bags.map((bag) => `the ${bag.join(" ")}`),
  { vectors: false, segmentCharacters: 30_000 },
);

function plainRow(documents, weighted) {
  const sums = {};
  for (const bag of documents.map((document) => bags[document]))
    for (const word of bag) sums[word] = (sums[word] ?? 0) + (weighted ? documentWeight(bag.length) : 1);
  return Object.entries(sums).sort(([a], [b]) => (a < b ? -1 : 1));
}

it.each([
  ["all", undefined],
  ["few", 100],
])("sums rows as a plain loop does, keeping %s of the bags", (_, keptCells) => {
  const summer = new RowSummer(model.localCorpus("Test"), "words", model.words.size, keptCells);
  fc.assert(
    fc.property(fc.constantFrom(0, 0.001, 0.1, 1), fc.boolean(), (share, weighted) => {
      const documents = [...bags.keys()].filter(() => random() < share);
      const { ids, values } = summer.row(Uint32Array.from(documents), weighted);
      expect([...ids].map((id, at) => [model.words.keys.at(id), values[at]])).toEqual(
        plainRow(documents, weighted),
      );
    }),
    { numRuns: 20 },
  );
});

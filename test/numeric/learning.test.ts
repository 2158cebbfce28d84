import { expect, it } from "vitest";
import { predict, trainTrees } from "../../src/numeric/boosted-trees.js";
import { dotOfRows, newByteVectors, setVector, VectorScanner } from "../../src/numeric/byte-vectors.js";
import { dot, normalise } from "../../src/numeric/dense.js";
import { invertedIndex, setCosines } from "../../src/numeric/inverted-index.js";
import { seededRandom } from "../../src/numeric/random.js";

it("boosted trees learn the chances behind the labels, where two features act together", () => {
  const random = seededRandom("rows");
  const chanceOf = ([a, b]) => (a > 0.5 && b <= 0.25 ? 0.8 : 0.02);
  const rows = Array.from({ length: 8000 }, () => [random(), random(), random()]);
  const data = {
    values: Float32Array.from(rows.flat()),
    labels: Uint8Array.from(rows, (row) => Number(random() < chanceOf(row))),
  };
  const options = { trees: 25, depth: 2, rate: 0.2 };
  const trees = trainTrees(data, options);
  for (const row of [
    [0.8, 0.1, 0.5],
    [0.2, 0.1, 0.5],
    [0.8, 0.7, 0.5],
  ])
    expect(Math.abs(predict(trees, row) - chanceOf(row))).toBeLessThan(0.07);
  expect(trainTrees(data, options)).toEqual(trees);
});

it("a scan of byte vectors gives the plain dot products, for any number of rows", () => {
  const random = seededRandom("vectors");
  const vectors = Array.from({ length: 7 }, () =>
    normalise(Float32Array.from({ length: 64 }, () => random() - 0.5)),
  );
  const stored = newByteVectors(7, 64);
  for (const [row, vector] of vectors.entries()) setVector(stored, row, vector);
  const plain = vectors.map((vector) => expect.closeTo(dot(vector, vectors[2]), 2));
  expect([...new VectorScanner(stored).scan(vectors[2])]).toEqual(plain);
  expect(vectors.map((_, row) => dotOfRows(stored, row, 2))).toEqual(plain);
});

it("an inverted index gives the cosine of idf-weighted sets", () => {
  const sets = [["a", "b"], ["a"], []];
  const index = invertedIndex(3, (set) => sets[set]);
  const [a, b] = [Math.log(1 + 4 / 3), Math.log(1 + 4 / 2)];
  expect([...setCosines(index, ["b", "a", "a"], new Float32Array(3))]).toEqual(
    [1, a / Math.hypot(a, b), 0].map((cosine) => expect.closeTo(cosine, 5)),
  );
});

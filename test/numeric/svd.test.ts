import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/numeric/random.js";
import { truncatedSvd } from "../../src/numeric/svd.js";

function sparse(rows) {
  const cells = rows.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  let end = 0;
  return {
    columns: rows[0].length,
    offsets: Uint32Array.from([0, ...cells.map((row) => (end += row.length))]),
    ids: Uint32Array.from(cells.flat(), ([id]) => id),
    values: Float32Array.from(cells.flat(), ([, value]) => value),
  };
}

/** Ten strong directions under sparse noise. */
function planted(rows, columns) {
  const random = seededRandom(rows);
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      row % 10 === column % 10 ? 1 + (row % 10) / 4 : random() < 0.1 ? random() : 0,
    ),
  );
}

describe("the truncated SVD", () => {
  it("finds the values of a diagonal matrix, and no more than its rank", async () => {
    const { values, right } = await truncatedSvd(
      sparse([
        [0, 3, 0],
        [4, 0, 0],
        [0, 0, 0],
      ]),
      { rank: 3 },
    );
    expect(values).toEqual([4, 3]);
    expect([...right].map(Math.abs)).toEqual([1, 0, 0, 1, 0, 0]);
  });

  it("finds nothing in a matrix of zeros", async () => {
    expect((await truncatedSvd(sparse([[0, 0]]), { rank: 2 })).values).toEqual([]);
  });

  it.each([
    [150, 90],
    [70, 200],
    [20, 300],
    [300, 20],
  ])("agrees with a dense SVD on %i by %i", async (rows, columns) => {
    const dense = planted(rows, columns);
    const exact = new SingularValueDecomposition(new Matrix(dense), { autoTranspose: true });
    const { values, right } = await truncatedSvd(sparse(dense), { rank: 40 });
    for (let component = 0; component < 10; component++) {
      expect(values[component] / exact.diagonal[component]).toBeCloseTo(1, 2);
      const overlap = exact.rightSingularVectors
        .getColumn(component)
        .reduce((sum, value, at) => sum + value * right[at * values.length + component], 0);
      expect(Math.abs(overlap)).toBeCloseTo(1, 2);
    }
  });
});

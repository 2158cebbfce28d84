import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { newScratch } from "../../src/measures/vectors/projector.js";
import { dot, quantise } from "../../src/numeric/dense.js";
import { cellOf, multiplyStrip } from "../../src/numeric/product.js";
import { seededRandom } from "../../src/numeric/random.js";
import { Workspace } from "../../src/numeric/workspace.js";

const space = new Workspace();
const { kernels } = space;
const range = (length) => [...Array(length).keys()];
const sum = (values) => values.reduce((total, value) => total + value, 0);

function forSeeds(check) {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const random = seededRandom(seed);
      const whole = (below) => Math.floor(random() * below);
      check({
        whole,
        list: (length, below, least = 0) => range(length).map(() => least + whole(below - least)),
      });
    }),
    { numRuns: 20 },
  );
}

describe("each kernel against a plain loop", () => {
  it("sumByteRows, for odd and even counts", () => {
    forSeeds(({ whole, list }) => {
      const [count, width] = [whole(40), 32 * (1 + whole(3))];
      const [ids, weights, scales, rows] = [
        list(count, 9),
        list(count, 50, 1),
        list(9, 5, 1),
        list(9 * width, 128, -127),
      ];
      const out = space.array(Float32Array, width);
      const arrays = [
        space.copy(Uint32Array, [...ids, 0]),
        space.copy(Float32Array, [...weights, 0]),
        space.copy(Int8Array, rows),
        space.copy(Float32Array, scales),
      ];
      const [idsAt, weightsAt, rowsAt, scalesAt] = arrays.map((array) => array.byteOffset);
      kernels.sumByteRows(out.byteOffset, idsAt, weightsAt, count, rowsAt, scalesAt, width);
      // Each weight is rounded to 1 part in 32,000 of the largest.
      const tolerance = (count * 127 * 200) / 32_000;
      for (const column of range(width)) {
        const expected = sum(ids.map((id, at) => weights[at] * scales[id] * rows[id * width + column]));
        expect(Math.abs(out[column] - expected)).toBeLessThanOrEqual(tolerance);
      }
    });
  });

  it("sumByteRows does not overflow on many large cells", () => {
    const count = 16_000;
    const [out, ids, weights] = [
      space.array(Float32Array, 32),
      space.array(Uint32Array, count + 1),
      space.array(Float32Array, count + 1).fill(1),
    ];
    const [rows, scales] = [space.array(Int8Array, 32).fill(127), space.copy(Float32Array, [1])];
    kernels.sumByteRows(
      out.byteOffset,
      ids.byteOffset,
      weights.byteOffset,
      count,
      rows.byteOffset,
      scales.byteOffset,
      32,
    );
    expect(out[31] / (127 * count)).toBeCloseTo(1, 3);
  });

  it("scanRows", () => {
    forSeeds(({ whole, list }) => {
      const [count, width] = [4 * whole(8), 256];
      const [query, rows, scales] = [
        list(width, 32_768, -32_767),
        list(count * width, 128, -127),
        list(count, 3),
      ];
      const out = space.array(Float32Array, count);
      kernels.scanRows(
        out.byteOffset,
        space.copy(Int16Array, query).byteOffset,
        space.copy(Int8Array, rows).byteOffset,
        space.copy(Float32Array, scales).byteOffset,
        count,
        width,
      );
      expect([...out].map((value) => value + 0)).toEqual(
        scales.map(
          (scale, row) =>
            scale * Math.fround(sum(query.map((value, at) => value * rows[row * width + at]))) + 0,
        ),
      );
    });
  });

  it("addBags", () => {
    forSeeds(({ whole, list }) => {
      const bags = range(6).map(() => list(whole(12), 20));
      const [weights, documents] = [list(6, 9, 1).map((eighths) => eighths / 8), list(whole(10), 6)];
      const offsets = range(7).map((end) => bags.slice(0, end).flat().length);
      const sums = space.array(Float32Array, 20);
      kernels.addBags(
        sums.byteOffset,
        space.copy(Uint32Array, documents).byteOffset,
        documents.length,
        space.copy(Uint32Array, offsets).byteOffset,
        space.copy(Uint16Array, bags.flat()).byteOffset,
        space.copy(Float32Array, weights).byteOffset,
      );
      expect([...sums]).toEqual(
        range(20).map((context) =>
          sum(
            documents.map(
              (document) => weights[document] * bags[document].filter((cell) => cell === context).length,
            ),
          ),
        ),
      );
    });
  });

  it("weighRow, which keeps the largest cells and those level with the last", () => {
    forSeeds(({ whole, list }) => {
      const [size, keep, prior] = [4 * (1 + whole(30)), 1 + whole(40), 1 + whole(3)];
      const counts = list(size, 60, -20).map((count) => Math.max(0, count));
      const totals = list(size, 100, 1);
      const shares = totals.map((total) => total / sum(totals));
      const { sums, ids, values, histogram } = newScratch(space, size);
      sums.set(counts);
      const cells = kernels.weighRow(
        ids.byteOffset,
        values.byteOffset,
        sums.byteOffset,
        space.copy(Float32Array, shares).byteOffset,
        size,
        prior,
        keep,
        histogram.byteOffset,
      );
      const expected = counts.map((count, at) =>
        Math.log((count + prior) / (sum(counts) * shares[at] + prior)),
      );
      const cut = Math.max(0, expected.toSorted((a, b) => b - a)[keep - 1] ?? 0);
      const kept = [...ids.subarray(0, cells)];
      for (const [cell, id] of kept.entries()) expect(values[cell]).toBeCloseTo(expected[id], 4);
      for (const [id, value] of expected.entries()) {
        if (value > 1e-5 && value >= cut) expect(kept).toContain(id);
        if (value < cut - 0.01) expect(kept).not.toContain(id);
      }
      expect(sums.some(Boolean)).toBe(false);
    });
  });
});

describe("a product in strips", () => {
  const dense = (rows) => {
    const matrix = {
      rows: rows.length,
      columns: rows[0].length,
      values: space.array(Float32Array, rows.length * rows[0].length),
    };
    for (const [row, cells] of rows.entries())
      for (const [column, value] of cells.entries()) matrix.values[cellOf(matrix, row, column)] = value;
    return matrix;
  };
  const product = (height, left, right, transposed = false) => {
    const out = dense(range(height).map(() => Array(64).fill(7)));
    for (const strip of [1, 0])
      multiplyStrip({ memory: space.memory, out, left, transposed, right: dense(right), strip });
    return range(height).map((row) => range(64).map((column) => out.values[cellOf(out, row, column)]));
  };
  const plain = (left, right) =>
    left.map((cells) => range(64).map((column) => sum(cells.map((value, at) => value * right[at][column]))));

  it("equals the plain one for a dense, a transposed and a sparse left side", () => {
    const random = seededRandom("product");
    const matrix = (rows) => range(rows).map(() => range(64).map(() => Math.floor(random() * 4)));
    const [tall, other, square] = [matrix(150), matrix(150), matrix(64)];
    expect(product(150, dense(tall), square)).toEqual(plain(tall, square));
    expect(product(64, dense(tall), other, true)).toEqual(
      plain(
        range(64).map((column) => tall.map((cells) => cells[column])),
        other,
      ),
    );
    const cells = tall.map((row) => range(64).filter((column) => row[column] > 0));
    const sparse = {
      columns: 64,
      offsets: space.copy(
        Uint32Array,
        range(151).map((end) => cells.slice(0, end).flat().length),
      ),
      ids: space.copy(Uint32Array, cells.flat()),
      values: space.copy(Float32Array, tall.flat().filter(Boolean)),
    };
    expect(product(150, sparse, square)).toEqual(plain(tall, square));
  });
});

it("quantising keeps a vector's length, and a zero vector zero", () => {
  const target = new Int8Array(4);
  const scale = quantise(Float32Array.of(3, -4), target, 2, 127);
  expect([...target]).toEqual([0, 0, 95, -127]);
  const restored = Float32Array.from(target, (value) => value * scale);
  expect(dot(restored, restored)).toBeCloseTo(25, 4);
  expect(quantise(new Float32Array(2), target, 0, 127)).toBe(0);
});

import { describe, expect, it } from "vitest";
import { measureRanking, randomisationTest } from "../../src/search/metrics.js";

const measure = (scores, grades) =>
  measureRanking(
    Object.entries(scores).map(([id, score]) => ({ id, score })),
    new Map(Object.entries(grades)),
  );

describe("metrics, worked by hand", () => {
  it("count grades as gains, and unjudged, negative and missed documents as nothing", () => {
    const { map, precision10, ndcg10 } = measure(
      { a: 5, b: 4, c: 3, d: 2 },
      { a: 1, b: -1, d: 2, e: 3, f: 0 },
    );
    expect(map).toBeCloseTo((1 + 2 / 4) / 3, 12);
    expect(precision10).toBe(0.2);
    expect(ndcg10).toBeCloseTo((1 + 2 / Math.log2(5)) / (3 + 2 / Math.log2(3) + 1 / 2), 12);
  });

  it("put equal scores in falling order of their ids as text", () => {
    // The order is d9, d10, d1.
    const tied = { d1: 1, d10: 1, d9: 1 };
    expect(["d9", "d10", "d1"].map((id) => measure(tied, { [id]: 1 }).map)).toEqual([1, 1 / 2, 1 / 3]);
  });

  it("stop at ten for precision and nDCG, but not for MAP", () => {
    const eleven = Object.fromEntries([..."abcdefghijk"].map((id, at) => [id, 20 - at]));
    expect(measure(eleven, { k: 1 })).toEqual({
      map: 1 / 11,
      precision10: 0,
      ndcg10: 0,
      recall: 1,
      bpref: 1,
    });
    const all = Object.fromEntries(Object.keys(eleven).map((id) => [id, 1]));
    expect(measure(eleven, all)).toEqual({ map: 1, precision10: 1, ndcg10: 1, recall: 1, bpref: 1 });
  });

  it("give bpref from the judged documents alone", () => {
    // Of three relevant documents, a has none of the two irrelevant ones above it, d has one, and g is missed.
    const { bpref, recall } = measure(
      { a: 6, b: 5, c: 4, x: 3, d: 2, f: 1 },
      { a: 1, b: 0, c: -1, d: 1, f: 0, g: 1 },
    );
    expect([bpref, recall]).toEqual([(1 + (1 - 1 / 2)) / 3, 2 / 3]);
  });

  it("are zero with nothing found or nothing relevant", () => {
    for (const metrics of [measure({}, { a: 1 }), measure({ a: 1 }, { a: 0 })])
      expect(metrics).toEqual({ map: 0, precision10: 0, ndcg10: 0, recall: 0, bpref: 0 });
  });
});

describe("the paired test", () => {
  it("is exact for a few queries", () => {
    // Of ±1 ±2 ±3 ±4, ten sums lie 4 or more from zero.
    expect(randomisationTest([0.1, 0.2, -0.3, 0.4, 0])).toBe(10 / 16);
    expect(randomisationTest([0.1, 0.2, 0.3])).toBe(2 / 8);
    expect(randomisationTest([0, 0])).toBe(1);
  });

  it("comes near the binomial for many", () => {
    // 15 or more of 20 either way: 2 · 21,700 / 2²⁰.
    expect(randomisationTest([...Array(15).fill(1), ...Array(5).fill(-1)])).toBeCloseTo(0.0414, 2);
  });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agreement } from "../../src/evaluation/agreement.js";
import { bootstrap, conceptResampler, pairedTest } from "../../src/evaluation/bootstrap.js";
import { crossValidate } from "../../src/evaluation/cross-validation.js";
import {
  mean,
  pearson,
  percentileInterval,
  quantile,
  ranks,
  spearman,
} from "../../src/numeric/correlation.js";
import { seededRandom } from "../../src/numeric/random.js";

const noise = (length, random) => Array.from({ length }, () => random() + random() + random() - 1.5);
const width = (draws) => percentileInterval(draws).reduce((low, high) => high - low);

describe("correlations", () => {
  it("gives the values worked out by hand, with ties sharing a rank", () => {
    expect(pearson([1, 2, 3, 4], [1, 3, 2, 6])).toBeCloseTo(7 / Math.sqrt(5 * 14), 12);
    expect(ranks([10, 0, 10, -0, 30])).toEqual([3.5, 1.5, 3.5, 1.5, 5]);
    expect(spearman([1, 2, 2, 9], [1, 1, 2, 3])).toBeCloseTo(3.75 / 4.5, 12);
    expect(quantile([10, 1, 2, 4], 0.5)).toBe(3);
    expect(pearson([0.1, 0.1, 0.1], [1, 2, 3])).toBeNaN();
  });

  it("ranks as counting does", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -3, max: 3 })), (values) => {
        const count = (test) => values.filter(test).length;
        expect(ranks(values)).toEqual(
          values.map((value) => count((x) => x < value) + (count((x) => x === value) + 1) / 2),
        );
      }),
    );
  });

  it.each([
    ["median", [1, 2, 2, 9], [1, 4, 2, 3]],
    ["zero", [1, 0, 2, 9], [1, 4, 2, 3]],
    ["drop", [1, 2, 9], [1, 2, 3]],
  ])("treats a missing score by the rule %s", (missing, x, y) => {
    expect(agreement([1, null, 2, 9], [1, 4, 2, 3], missing)).toMatchObject({
      pairs: 4,
      scored: 3,
      pearson: pearson(x, y),
      spearman: spearman(x, y),
    });
  });

  it.each(["median", "zero", "drop"])("has no correlation when nothing is scored (%s)", (missing) => {
    expect(agreement([null, null, null], [1, 2, 3], missing)).toMatchObject({
      scored: 0,
      pearson: null,
      spearmanInterval: null,
    });
  });
});

describe("the bootstrap", () => {
  const random = seededRandom(1);
  const ratings = noise(400, random);
  const blurred = (amount) => noise(400, random).map((error, at) => ratings[at] + amount * error);

  it("gives about the interval of Fisher's transformation", () => {
    const { pearson: r, pearsonInterval } = agreement(blurred(1), ratings, "median");
    const fisher = [-1.96, 1.96].map((z) => Math.tanh(Math.atanh(r) + z / Math.sqrt(397)));
    for (const end of [0, 1]) expect(Math.abs(pearsonInterval[end] - fisher[end])).toBeLessThan(0.015);
  });

  it("finds a small but steady difference that the separate intervals hide", () => {
    const worse = blurred(2);
    const better = worse.map((score, at) => score + 0.1 * ratings[at]);
    const [first, second] = [better, worse].map((scores) => bootstrap(scores, ratings, pearson));
    expect(percentileInterval(first)[0]).toBeLessThan(percentileInterval(second)[1]);
    expect(pairedTest(first, second).p).toBe(2 / 1001);
    expect(pairedTest(second, first).interval[1]).toBeLessThan(0);
    expect(pairedTest(first, first)).toEqual({ interval: [0, 0], p: 1 });
  });

  it("is wider by concept when a few concepts make all the pairs", () => {
    const concepts = Array.from({ length: 12 }, (_, at) => ({ key: `c${at}`, x: random(), y: random() }));
    const pairs = concepts.flatMap((a, at) => concepts.slice(at + 1).map((b) => [a, b]));
    const [x, y] = ["x", "y"].map((axis) => pairs.map(([a, b]) => a[axis] + b[axis]));
    expect(width(bootstrap(x, y, pearson, conceptResampler(pairs)))).toBeGreaterThan(
      2 * width(bootstrap(x, y, pearson)),
    );
    expect(conceptResampler([concepts.slice(0, 2), [concepts[2], concepts[2]]])).toBeUndefined();
  });
});

describe.each(["pearson", "spearman"])("cross-validation by %s", (correlation) => {
  const correlate = { pearson, spearman }[correlation];
  const keys = Array.from({ length: 40 }, (_, at) => `pair ${at}`);

  it("reports no gain from choosing among noise, though the fit flatters it", () => {
    const random = seededRandom(2);
    const runs = Array.from({ length: 40 }, () => {
      const ratings = noise(40, random);
      const candidates = Array.from({ length: 20 }, () => noise(40, random));
      // Each pair is listed twice, so a fold that split the copies would leak.
      const twice = (values) => [...values, ...values];
      const { best, heldOut } = crossValidate(
        candidates.map(twice),
        twice(ratings),
        twice(keys),
        correlation,
      );
      return [correlate(candidates[best], ratings), correlate(heldOut, twice(ratings))];
    });
    expect(mean(runs.map(([fitted]) => fitted))).toBeGreaterThan(0.25);
    expect(Math.abs(mean(runs.map(([, heldOut]) => heldOut)))).toBeLessThan(0.1);
  });

  it("finds a real winner whatever its scale, and prefers the first of equals", () => {
    const random = seededRandom(3);
    const ratings = noise(40, random);
    const candidates = [noise(40, random), ratings.map((rating) => 1000 * rating + 7), ratings];
    const { best, heldOut } = crossValidate(candidates, ratings, keys, correlation);
    expect([best, correlate(heldOut, ratings)]).toEqual([1, expect.closeTo(1, 12)]);
  });
});

import { expect, it } from "vitest";
import { evaluate } from "../../src/index.js";
import { topicFolder } from "../measures/support.js";
import { medsem, medsemJson } from "../support/cli.js";
import { open } from "../support/models.js";
import { heard, negated, pairsFile, ratedLike } from "./support.js";

const model = await open(await topicFolder({ vectors: false }));
const pairs = await ratedLike(model, { measure: "ppmi" });

it("counts every pair unless told to drop those without a score", () => {
  const file = pairsFile([...pairs, { a: "zzyzx", b: "cough", rating: 9 }]);
  const run = (...flags) =>
    medsemJson("evaluate", model.folder, file, "--measure", "ppmi", ...flags).results[0];
  expect(run("--missing", "drop")).toMatchObject({
    pairs: 67,
    scored: 66,
    pearson: expect.closeTo(1, 9),
    spearman: 1,
  });
  expect(run().pearson).toBeLessThan(0.5);
  expect(medsem("evaluate", model.folder, file).stdout).toMatch(/ppmi +66 of 67[\s\S]*gets the median/);
});

it("suggests --distance for ratings that run the other way", async () => {
  const run = (distance) =>
    heard((onWarning) => evaluate(model, negated(pairs), { measure: "ppmi", distance, onWarning }));
  expect(await run(false)).toMatchObject({
    results: [{ spearman: -1 }],
    warnings: [expect.stringContaining("add --distance")],
  });
  expect(await run(true)).toMatchObject({ results: [{ spearman: 1 }], warnings: [] });
});

it("gives each option to the measures that take it", async () => {
  const options = { measure: ["TE", "ppmi", "lsa", "te"], gamma: 0, dimensions: 3 };
  const { results, warnings } = await heard((onWarning) => evaluate(model, pairs, { ...options, onWarning }));
  expect(results.map(({ measure }) => measure)).toEqual(["te", "ppmi", "lsa"]);
  expect([results[0].pearson, warnings]).toEqual([expect.closeTo(1, 9), []]);
});

it("names an unknown term when most pairs have no score", async () => {
  const unknown = [1, 2, 3, 4].map((rating) => ({ a: `C003507${rating}`, b: "cough", rating }));
  const { warnings } = await heard((onWarning) =>
    evaluate(model, [...pairs.slice(0, 3), ...unknown], { onWarning }),
  );
  expect(warnings).toContain(
    'No score for 4 pairs of 7: there is no evidence about a term, such as "C0035071".',
  );
});

it("refuses too few pairs, and explains a missing correlation", async () => {
  await expect(evaluate(model, pairs.slice(0, 2))).rejects.toThrow("needs 3 rated pairs");
  await expect(evaluate(model, [...pairs, { a: "a", b: "b" }])).rejects.toThrow("Pair 67 has no rating");
  const flat = pairs.map((pair) => ({ ...pair, rating: 1 }));
  const { results, warnings } = await heard((onWarning) => evaluate(model, flat, { onWarning }));
  expect([results[0].pearson, warnings]).toEqual([null, [expect.stringContaining("all the same")]]);
});

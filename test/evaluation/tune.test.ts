import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { compare, evaluate, info, resetTuning, tune } from "../../src/index.js";
import { seededRandom } from "../../src/numeric/random.js";
import { topicFolder } from "../measures/support.js";
import { medsem, medsemJson } from "../support/cli.js";
import { open } from "../support/models.js";
import { heard, negated, pairsFile, ratedLike } from "./support.js";

async function ratedAt(gamma) {
  const model = await open(await topicFolder({ vectors: false }));
  return { model, pairs: await ratedLike(model, { gamma }) };
}

const gammaOf = async (model, options) => (await compare(model, "aspirin", "angina", options)).gamma;

it.each(["pearson", "spearman"])(
  "finds the γ behind the ratings by %s, whatever their order",
  async (correlation) => {
    const { model, pairs } = await ratedAt(0.85);
    const tuned = await tune(model, pairs, { correlation, save: false });
    const [untuned] = (await evaluate(model, pairs)).results;
    expect(tuned).toMatchObject({
      measure: "te",
      settings: { gamma: 0.85 },
      untuned: untuned[correlation],
      saved: false,
    });
    expect(tuned.crossValidated).toBeCloseTo(1, 2);
    expect(tuned.gain).toBeCloseTo(tuned.crossValidated - tuned.untuned, 9);
    expect((await tune(model, pairs.toReversed(), { correlation, save: false })).gain).toBeCloseTo(
      tuned.gain,
      9,
    );
    expect(readdirSync(model.folder)).not.toContain("tuning.json");
  },
);

it("serves this model and later ones until it is reset, and yields to gamma", async () => {
  const { model, pairs } = await ratedAt(0.2);
  const first = await tune(model, pairs);
  expect([
    await gammaOf(model),
    await gammaOf(await open(model.folder)),
    await gammaOf(model, { gamma: 1 }),
  ]).toEqual([0.2, 0.2, 1]);
  expect((await info(model)).tuning).toEqual({ te: { gamma: 0.2 } });
  expect(await tune(model, pairs)).toEqual(first);
  expect([resetTuning(model), resetTuning(model), await gammaOf(model)]).toEqual([true, false, 0.5]);
});

it("warns when an evaluation uses pairs that were tuned on", async () => {
  const { model, pairs } = await ratedAt(0.2);
  await tune(model, pairs.slice(0, 30));
  const warningsOn = async (some) =>
    (await heard((onWarning) => evaluate(model, some, { onWarning }))).warnings;
  const swapped = pairs.map(({ a, b, rating }) => ({ a: b, b: a, rating }));
  expect(await warningsOn(swapped)).toEqual([
    expect.stringContaining("te was tuned on 30 of these 66 pairs"),
  ]);
  expect(await warningsOn(pairs.slice(30))).toEqual([]);
});

it("saves nothing from ratings that cannot be fitted", async () => {
  const { model, pairs } = await ratedAt(0.2);
  await expect(tune(model, pairs.slice(0, 9))).rejects.toThrow("needs 10 different pairs");
  await expect(tune(model, negated(pairs))).rejects.toThrow("add --distance");
  await expect(
    tune(
      model,
      pairs.map((pair) => ({ ...pair, rating: 2 })),
    ),
  ).rejects.toThrow("all the same");
  await expect(tune(model, pairs, { measure: "ppmi" })).rejects.toThrow("must be adaptive or te");
  expect(await gammaOf(await open(model.folder))).toBe(0.5);
});

it("never saves a fit that does worse on held-out pairs, and keeps the earlier one", async () => {
  const { model, pairs } = await ratedAt(0.5);
  await tune(model, await ratedLike(model, { gamma: 0.2 }));
  const random = seededRandom("noise");
  const spread = Math.max(...pairs.map(({ rating }) => rating));
  const fits = [];
  for (let trial = 0; trial < 8; trial++) {
    const noisy = pairs.map((pair) => ({ ...pair, rating: pair.rating + spread * random() }));
    const { gain, settings } = await tune(model, noisy, { save: false });
    if (gain < 0 && settings.gamma !== 0.5) fits.push(await tune(model, noisy));
  }
  expect(new Set(fits.map(({ saved }) => saved))).toEqual(new Set([false]));
  expect(await gammaOf(await open(model.folder))).toBe(0.2);
});

it("works from the command line, where --reset also mends a damaged tuning", async () => {
  const { model, pairs } = await ratedAt(0.2);
  expect(medsem("tune", model.folder, pairsFile(pairs)).stdout).toMatch(
    /Fitted +1.000 at gamma 0.2[\s\S]*Saved/,
  );
  expect(medsem("tune", model.folder).status).toBe(2);
  writeFileSync(join(model.folder, "tuning.json"), '{"te": {"gamma": 7}}');
  expect(medsem("compare", model.folder, "aspirin", "angina")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--reset"),
  });
  expect(medsemJson("tune", model.folder, "--reset")).toEqual({ reset: true });
  expect(await gammaOf(await open(model.folder))).toBe(0.5);
});

it("finds adaptive's weights, and keeps te's γ beside them", async () => {
  const weights = { syntagmatic: 0.8, halfEvidence: 4 };
  const [source, model] = [await open(await topicFolder()), await open(await topicFolder())];
  writeFileSync(join(source.folder, "tuning.json"), JSON.stringify({ adaptive: weights }));
  const pairs = await ratedLike(await open(source.folder));
  await tune(model, await ratedLike(model, { measure: "te", gamma: 0.2 }), { measure: "te" });
  expect(await tune(model, pairs)).toMatchObject({ measure: "adaptive", settings: weights });
  const later = await open(model.folder);
  expect(await ratedLike(later)).toEqual(pairs);
  expect((await info(later)).tuning).toEqual({ te: { gamma: 0.2 }, adaptive: weights });
});

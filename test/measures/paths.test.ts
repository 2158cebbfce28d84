import { describe, expect, it } from "vitest";
import { compare, score } from "../../src/index.js";
import { conceptModel } from "../concepts/support.js";

// illness > arthritis > gout, lupus; illness > asthma; drug > aspirin; and "fever" by itself.
const names = ["illness", "arthritis", "gout", "lupus", "asthma", "drug", "aspirin", "fever"];
const concepts = Object.fromEntries(names.map((name, at) => [`C${at}`, [name]]));
const parents = ["10", "21", "31", "40", "65"].map(([id, parent]) => ({
  id: `C${id}`,
  parent: `C${parent}`,
}));
const model = await conceptModel(concepts, { parents }, ["gout toe", "gout and asthma", "aspirin for fever"]);
const scoreOf = async (measure, a, b) => (await compare(model, a, b, { measure })).score;

it("gives the values worked out by hand", async () => {
  expect(await scoreOf("path", "gout", "lupus")).toBeCloseTo(1 / 3);
  expect(await scoreOf("path", "gout", "asthma")).toBeCloseTo(1 / 4);
  expect(await scoreOf("wu-palmer", "gout", "lupus")).toBeCloseTo(4 / 6);
  expect(await scoreOf("wu-palmer", "gout", "asthma")).toBeCloseTo(2 / 5);
  // Each concept counts its documents plus one: 13 in all, 3 for gout, 1 for lupus, and 5 under arthritis.
  expect(await scoreOf("lin", "gout", "lupus")).toBeCloseTo(
    (2 * Math.log(13 / 5)) / (Math.log(13 / 3) + Math.log(13)),
  );
});

describe.each(["path", "wu-palmer", "lin"])("%s", (measure) => {
  it("is 1 for a concept and itself, 0 across trees, and null outside the hierarchy", async () => {
    const scores = await Promise.all(
      ["gout", "aspirin", "fever", "toe"].map((other) => scoreOf(measure, "gout", other)),
    );
    expect(scores).toEqual([1, 0, null, null]);
  });

  it("is the same either way round, by id, and among other pairs", async () => {
    const pairs = [
      ["gout", "asthma"],
      ["asthma", "gout"],
      ["C2", "C4"],
    ].map(([a, b]) => ({ a: { term: a }, b: { term: b } }));
    const alone = await scoreOf(measure, "gout", "asthma");
    expect((await score(model, pairs, { measure })).pairs.map((pair) => pair.score)).toEqual([
      alone,
      alone,
      alone,
    ]);
  });

  it("is refused by a model with no hierarchy", async () => {
    await expect(compare(await conceptModel(concepts), "gout", "lupus", { measure })).rejects.toThrow(
      /--parents/,
    );
  });
});

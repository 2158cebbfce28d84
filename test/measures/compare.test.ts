import { describe, expect, it } from "vitest";
import { compare, similar } from "../../src/index.js";
import { open } from "../support/models.js";
import { allPairs, idsModel, scoreOf, scoresOf, TOPICS, topicFolder } from "./support.js";

const model = await open(await topicFolder());

async function withWarnings(a, b, options) {
  const warnings = [];
  return {
    ...(await compare(model, a, b, { ...options, onWarning: (note) => warnings.push(note) })),
    warnings,
  };
}

describe("compare", () => {
  it.each([
    ["heart attack", "MI", "scored", "concept", undefined],
    ["wheeze", "insulin", "unrelated", "phrase", undefined],
    ["quinine", "cough", "rare", "phrase", "in only 1 document"],
    ["rabies", "cough", "unknown", "concept", "is in the dictionary, but in no document"],
    ["lung stent", "cough", "unknown", "parts", "is in no document as a phrase"],
    ["zzyzx", "cough", "unknown", "unknown", "is unknown"],
  ])("%s and %s are %s", async (a, b, status, match, warning) => {
    const result = await withWarnings(a, b, { measure: "ppmi" });
    expect(result).toMatchObject({ status, a: { input: a, match } });
    expect(result.score === null).toBe(status === "unknown");
    expect(result.warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  it("suggests a spelling, and never scores it in the term's place", async () => {
    const result = await withWarnings("tropnin", "foot ulcre", { measure: "te" });
    expect(result).toMatchObject({
      score: null,
      a: { match: "unknown", suggestions: ["troponin"] },
      b: { match: "parts", missingWords: ["ulcre"], suggestions: ["foot ulcer"] },
    });
    expect(result.warnings[0]).toContain('Did you mean "troponin"?');
    await expect(similar(model, "tropnin", { measure: "te" })).rejects.toMatchObject({
      code: "unknown-term",
    });
  });

  it("suggests nothing for one unknown character, which every other is a slip from", async () => {
    expect((await compare(model, "猫", "asthma")).a.suggestions).toEqual([]);
  });

  it("checks its options, and says when one has no effect", async () => {
    await expect(compare(model, "a", "b", { gamma: 1.5 })).rejects.toThrow(
      "gamma must be a number from 0 to 1",
    );
    await expect(compare(model, "a", "b", { measure: "cosine" })).rejects.toThrow(/te, ppmi.*not "cosine"/);
    const { warnings } = await withWarnings("asthma", "cough", {
      measure: "PPMI",
      gamma: 0.3,
      dimensions: 50,
      vectors: "v.bin",
    });
    expect(warnings).toEqual(["gamma", "dimensions", "vectors"].map((name) => expect.stringContaining(name)));
  });
});

describe("a side of the user's own", async () => {
  const ids = await idsModel(["A B C", "A B", "A C D", "B C D"]);

  it("gets the pair's counts and contexts, and is mixed unscaled", async () => {
    const seen = [];
    const paradigmatic = async ({ a, together, documents, contexts }) => {
      seen.push(a.documents, together, documents, ...(await contexts()).map(Object.fromEntries));
      return 8;
    };
    expect(await scoreOf(ids, "A", "D", { paradigmatic, syntagmatic: () => 4, gamma: 0.25 })).toBe(5);
    expect(seen).toEqual([3, 1, 4, { B: 2, C: 2, D: 1 }, { A: 1, B: 1, C: 2 }]);
  });

  it("leaves the other side as it was, and ranks neighbours", async () => {
    const plain = await compare(model, "aspirin", "angina");
    const syntagmatic = ({ b }) => (b.name === "angina" ? 1000 : 0);
    expect(await compare(model, "aspirin", "angina", { syntagmatic })).toMatchObject({
      paradigmatic: plain.paradigmatic,
      syntagmatic: 1000,
    });
    expect((await similar(model, "aspirin", { syntagmatic })).neighbours[0].name).toBe("angina");
  });

  it("may have no evidence, but must give a number or null, and needs a mix", async () => {
    expect(await scoreOf(ids, "A", "B", { syntagmatic: () => null })).toBeNull();
    for (const value of [Number.NaN, undefined, "1"])
      await expect(scoreOf(ids, "A", "B", { syntagmatic: () => value })).rejects.toThrow("a number or null");
    await expect(scoreOf(ids, "A", "B", { measure: "ppmi", syntagmatic: () => 1 })).rejects.toThrow(
      "has no sides",
    );
  });
});

describe("adaptive", () => {
  it("lies from 0 to 1, and gives 1 for the same concept at any γ", async () => {
    const scores = await scoresOf(model, allPairs([...TOPICS.flat(), "quinine", "lung stent"]));
    expect(scores.filter((score) => !(score !== null && score >= 0 && score <= 1))).toEqual([]);
    for (const gamma of [undefined, 0, 0.3, 1])
      expect(await scoreOf(model, "heart attack", "myocardial infarction", { gamma })).toBe(1);
  });

  it("scores a phrase from its words, and says so", async () => {
    const { status, gamma, warnings } = await withWarnings("lung stent", "cough");
    expect([status, warnings]).toEqual(["estimated", [expect.stringContaining("scored from its words")]]);
    expect(gamma).toBe(0);
  });

  // Tuning and the γ curves rest on this.
  it.each(["adaptive", "te"])("%s has sides that do not depend on γ", async (measure) => {
    const { paradigmatic, syntagmatic } = await compare(model, "aspirin", "angina", { measure });
    expect(await scoreOf(model, "aspirin", "angina", { measure, gamma: 0.25 })).toBe(
      0.25 * paradigmatic + 0.75 * syntagmatic,
    );
  });
});

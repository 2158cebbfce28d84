import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare } from "../../src/index.js";
import { modelOf } from "../support/models.js";
import { allPairs, idsModel, scoreOf, scoresOf } from "./support.js";

describe("values worked out by hand", async () => {
  // Rows: A meets B 2, C 2, D 1; B meets A 2, C 2, D 1; D meets A 1, B 1, C 2, E 1; E meets D 1.
  const model = await idsModel(["A B C", "A B B", "A C D", "B C D", "D E", "E"]);

  it.each([
    ["A", "B", Math.log(4 / 3), 1 + 1 / 4],
    ["A", "D", 0, 2 / 4 + 1],
    ["A", "E", 0, 1],
    ["A", "A", Math.log(2), 3],
    ["E", "E", Math.log(3), 1],
  ])("%s and %s", async (a, b, ppmi, para) => {
    expect(await scoreOf(model, a, b, { measure: "ppmi" })).toBeCloseTo(ppmi, 12);
    expect(await scoreOf(model, a, b, { measure: "para" })).toBeCloseTo(para, 12);
    expect(await scoreOf(model, a, b, { scale: "none" })).toBeCloseTo((para + ppmi) / 2, 12);
    expect(await scoreOf(model, a, b, { scale: "none", gamma: 0.2 })).toBeCloseTo(
      0.2 * para + 0.8 * ppmi,
      12,
    );
  });

  it("names the contexts behind para, with their shares", async () => {
    expect((await compare(model, "A", "B")).contexts).toMatchObject([
      { id: "C", weight: 0.8 },
      { id: "D", weight: 0.2 },
    ]);
  });

  it("scales each side of te by its mean over pairs that meet", async () => {
    // Every pair that meets has para 1 and ppmi ln 2.
    const even = await idsModel(["A B C", "D E F"]);
    expect(await compare(even, "A", "B")).toMatchObject({
      paradigmatic: 1,
      syntagmatic: expect.closeTo(1, 12),
    });
  });
});

/** The formulas over plain sets. `holders` gives the documents of each term and context. */
function bruteForce(documents, holders, contexts, a, b) {
  const both = (x, y) => holders(x).filter((document) => holders(y).includes(document)).length;
  const f = (x, y) => (x === y ? 0 : both(x, y));
  if (holders(a).length === 0 || holders(b).length === 0) return null;
  const parts = contexts
    .filter((i) => f(i, a) > 0 && f(i, b) > 0)
    .map((i) => (f(i, a) * f(i, b)) / Math.max(f(i, a), f(i, b), f(a, b)) ** 2);
  return {
    ppmi: Math.max(0, Math.log((both(a, b) * documents) / (holders(a).length * holders(b).length))),
    para: parts.reduce((sum, part) => sum + part, 0),
  };
}

async function expectFormulas(model, { documents, holders, contexts, terms, gamma }) {
  const pairs = allPairs(terms);
  const expected = pairs.map(([a, b]) => bruteForce(documents, holders, contexts, a, b));
  const { scales } = model.manifest;
  for (const [options, formula] of [
    [{ measure: "ppmi" }, ({ ppmi }) => ppmi],
    [{ measure: "para" }, ({ para }) => para],
    [{ measure: "te", scale: "none", gamma }, ({ ppmi, para }) => gamma * para + (1 - gamma) * ppmi],
    [{ measure: "te" }, ({ ppmi, para }) => (para / scales.para + ppmi / scales.ppmi) / 2],
  ]) {
    expect(await scoresOf(model, pairs, options)).toEqual(
      expected.map((sides) => sides && expect.closeTo(formula(sides), 10)),
    );
  }
}

describe("against a brute-force count", () => {
  const gammas = fc.double({ min: 0, max: 1, noNaN: true });
  const segmentSizes = fc.constantFrom(30, 1_000_000);
  const listOf = (item, maxLength) => fc.array(item, { minLength: 1, maxLength, size: "max" });
  const positions = (items, test) => [...items.keys()].filter((at) => test(items[at]));

  it("on ids, which are taken verbatim", async () => {
    const ids = ["C01", "c01", "HP:1", "the", "C02", "C-3"];
    const corpora = listOf(listOf(fc.constantFrom(...ids), 5), 14);
    await fc.assert(
      fc.asyncProperty(corpora, gammas, segmentSizes, async (lines, gamma, segmentCharacters) => {
        const model = await idsModel(
          lines.map((line) => line.join(" ")),
          { segmentCharacters },
        );
        const holders = (id) => positions(lines, (line) => line.includes(id));
        await expectFormulas(model, { documents: lines.length, holders, contexts: ids, terms: ids, gamma });
      }),
      { numRuns: 25 },
    );
  });

  const words = ["lung", "kidney", "tumor", "renal", "fever"];
  const phrases = ["lung tumor", "kidney tumor", "fever of lung", "fever fever"];
  const corpora = listOf(listOf(listOf(fc.constantFrom(...words, "of"), 4), 2), 14);
  const textsOf = (documents) =>
    documents.map((sentences) => sentences.map((sentence) => sentence.join(" ")).join(" .\n"));
  const holds = (text, term) => text.split("\n").some((sentence) => ` ${sentence} `.includes(` ${term} `));

  it("on words and phrases, with content words as contexts", async () => {
    await fc.assert(
      fc.asyncProperty(corpora, gammas, segmentSizes, async (documents, gamma, segmentCharacters) => {
        const texts = textsOf([...documents, [["fever"]]]);
        const model = await modelOf(texts, { segmentCharacters, vectors: false });
        const holders = (term) => positions(texts, (text) => holds(text, term));
        await expectFormulas(model, {
          documents: texts.length,
          holders,
          contexts: words,
          terms: [...words, ...phrases],
          gamma,
        });
      }),
      { numRuns: 25 },
    );
  });

  it("on synonyms and nested mentions, with concepts as contexts", async () => {
    const concepts = {
      K1: ["kidney", "renal"],
      K2: ["lung tumor", "tumor of lung"],
      K3: ["tumor"],
      K4: ["fever"],
    };
    const contexts = Object.keys(concepts);
    await fc.assert(
      fc.asyncProperty(corpora, gammas, segmentSizes, async (documents, gamma, segmentCharacters) => {
        const texts = textsOf([...documents, [["fever"]]]);
        const model = await modelOf(texts, { concepts, segmentCharacters, vectors: false });
        const holders = (term) =>
          positions(texts, (text) => (concepts[term] ?? [term]).some((name) => holds(text, name)));
        const terms = [...contexts, "lung", "fever of lung"];
        await expectFormulas(model, { documents: texts.length, holders, contexts, terms, gamma });
      }),
      { numRuns: 25 },
    );
  });

  it("on more terms than have their rows in memory at once", async () => {
    const lines = Array.from({ length: 700 }, (_, at) => `T${at} T${at + 1} HUB`);
    const pairs = lines.slice(1).map((_, at) => [`T${at}`, `T${at + 2}`]);
    // Two terms two apart share the one between, and the hub, which the first and the last meet only once.
    const expected = pairs.map((_, at) => (at === 0 || at === pairs.length - 1 ? 1.5 : 2));
    expect(await scoresOf(await idsModel(lines), pairs, { measure: "para" })).toEqual(expected);
  });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addDocuments, compare, info, similar } from "../../src/index.js";
import { association, gammaOf, paradigmaticOf, syntagmaticOf } from "../../src/measures/adaptive-mix.js";
import { contextSpace } from "../../src/measures/vectors/context-space.js";
import { nearestUnits } from "../../src/measures/vectors/scan.js";
import { unitOfKey } from "../../src/model/terms.js";
import { dot } from "../../src/numeric/dense.js";
import { seededRandom } from "../../src/numeric/random.js";
import { modelFolder, modelOf, open } from "../support/models.js";
import { scoreOf, TOPICS } from "./support.js";

/** "Renal colic" and "kidney stone" never meet but have the same company; "lithotripsy" goes with the first alone. */
function notes(count, seed = "notes") {
  const random = seededRandom(seed);
  const pick = (terms) => terms[Math.floor(random() * terms.length)];
  const urinary = ["flank", "hematuria", "ureter", "oxalate", "tamsulosin", "nausea"];
  return Array.from({ length: count }, (_, at) => {
    const topic = [...TOPICS, urinary][at % 4];
    const company = Array.from({ length: 4 }, () => pick(topic)).join(" and the ");
    const head =
      topic !== urinary ? pick(topic) : at % 8 === 3 ? "renal colic, then lithotripsy" : "kidney stone";
    return {
      id: `${seed}${at}`,
      text: `Has ${head}. With ${company}, at the ${pick(["clinic", "ward", "home", "surgery"])}.`,
    };
  });
}

const concepts = { KS: ["kidney stone"], T: ["tamsulosin"], A: ["aspirin"] };
const options = { concepts, types: { T: "drug", A: "drug" }, segmentCharacters: 9000 };
const model = await modelOf(notes(400), options);
const names = async (term, more, of = model) =>
  (await similar(of, term, more)).neighbours.map(({ name }) => name);

describe("the formulas", () => {
  it("association is smoothed, normalised PMI to the power 3/4", () => {
    // Expected 1; ln(10.3 / 1.3) / ln(1000.3 / 10.3) = 0.45232.
    expect(association({ a: 20, b: 50, together: 10, documents: 1000 })).toBeCloseTo(0.55155, 4);
    expect(association({ a: 20, b: 50, together: 1, documents: 1000 })).toBe(0);
    expect(association({ a: 5, b: 5, together: 5, documents: 5 })).toBe(0);
  });

  const weights = { syntagmatic: 0.4, halfEvidence: 1 };
  const counts = { a: 20, b: 50, together: 10, documents: 1000 };
  // To the power 3/4, these cosines are 1/8 and 27/64.
  const known = {
    counts,
    isSameTerm: false,
    topic: 1 / 16,
    slots: 81 / 256,
    steps: Infinity,
    concepts: 0,
    recurrence: 1,
  };

  it("the paradigmatic side mixes slots and subject, and rises for kin in the hierarchy", () => {
    expect(paradigmaticOf(known)).toBeCloseTo(0.303125, 9);
    expect(paradigmaticOf({ ...known, steps: 2 })).toBeCloseTo(0.303125 + 0.4 * 0.696875, 9);
    expect(paradigmaticOf({ ...known, topic: -1, slots: -1 })).toBe(0);
  });

  it("the syntagmatic side trusts shared documents more as the counts grow", () => {
    // The weight is 0.4 · (1 + 11/12) / 2, and with no counts 0.2.
    expect(syntagmaticOf(known, weights)).toBeCloseTo(0.38333 * 0.55155 + 0.61667 / 8, 4);
    expect(syntagmaticOf({ ...known, counts: { ...counts, a: 0, together: 0 } }, weights)).toBeCloseTo(
      0.1,
      9,
    );
  });

  it.each([
    ["general words", {}, 0.275],
    ["terms that recur", { recurrence: 5 }, 0.05],
    ["two concepts", { concepts: 2 }, 0.275 / 3],
    ["a term in no document", { counts: { ...counts, a: 0 } }, 0],
  ])("γ suits %s", (_, change, gamma) => {
    expect(gammaOf({ ...known, ...change }, weights)).toBeCloseTo(gamma, 9);
    expect(gammaOf({ ...known, ...change }, { ...weights, gamma: 0.75 })).toBe(0.75);
  });
});

describe("neighbours", () => {
  it("include a synonym that no dictionary lists and that shares no document with the term", async () => {
    const { together, paradigmatic } = await compare(model, "kidney stone", "renal colic");
    expect(together).toBe(0);
    expect(paradigmatic).toBeGreaterThan(
      (await compare(model, "kidney stone", "inhaler")).paradigmatic + 0.3,
    );
    expect(await names("kidney stone")).toContain("renal colic");
  });

  it("move with γ from what goes with a term to what is of its kind", async () => {
    const goesWith = await names("renal colic", { gamma: 0 });
    expect(goesWith[0]).toBe("lithotripsy");
    expect((await names("renal colic", { gamma: 1 }))[0]).toBe("kidney stone");
  });

  it.each([0, 1])("leave out fragments, and words that only repeat a concept, at γ = %i", async (gamma) => {
    const found = await names("renal colic", { gamma, top: 50 });
    for (const fragment of ["renal", "colic", "kidney", "stone"]) expect(found).not.toContain(fragment);
    expect(found.filter((name) => name === "tamsulosin")).toHaveLength(1);
  });

  it("are filtered by type and by count", async () => {
    expect((await names("kidney stone", { types: ["Drug"] }))[0]).toBe("tamsulosin");
    expect(await names("kidney stone", { types: ["drug"], minDocuments: 400 })).toEqual([]);
    await expect(names("kidney stone", { types: ["plant"] })).rejects.toThrow('Use "drug"');
  });

  it("are scanned in the order of a plain cosine", () => {
    const { keys, mixed, offered } = model.vectors;
    const query = mixed.at(keys.indexOf("w:cough"));
    const plain = keys
      .all()
      .map((key, entry) => ({ key, cosine: offered.at(entry) * dot(query, mixed.at(entry)) }))
      .sort((a, b) => b.cosine - a.cosine);
    expect(nearestUnits(model, query, { minDocuments: 1, types: [] }, 5).map(({ key }) => key)).toEqual(
      plain.slice(0, 5).map(({ key }) => key),
    );
  });
});

describe("stored vectors", () => {
  it("equal those projected on demand", async () => {
    const { keys, own, documents } = model.vectors;
    const units = keys
      .all()
      .map((key, entry) => ({ unit: unitOfKey(model, key), documents: documents.at(entry) }));
    expect(new Set(keys.all().map((key) => key[0]))).toEqual(new Set("cpw"));
    const projected = await contextSpace(model).vectors(units);
    for (const [entry, vector] of projected.entries())
      expect(dot(vector, own.at(entry))).toBeGreaterThan(0.999);
  });

  it("have phrases whose stored documents are those that a scan finds", () => {
    const corpus = model.localCorpus("This test");
    for (const key of model.vectors.keys.all().filter((entry) => entry.startsWith("p:"))) {
      const unit = unitOfKey(model, key);
      expect(corpus.holding(unit, model.vectors.phraseNumber(key))).toEqual(corpus.holding(unit));
    }
  });

  it("are the same in any order of documents", async () => {
    const reversed = await modelOf(notes(400).reverse(), options);
    expect(reversed.manifest.vectors.file.checksum).toBe(model.manifest.vectors.file.checksum);
  });

  it("give way to a term's new documents after add, and say how stale the basis is", async () => {
    const folder = await modelFolder(notes(400), options);
    const texts = Array.from({ length: 60 }, (_, at) => ({
      text: `Lithotripsy, salbutamol, ${TOPICS[1][at % 8]}, wheeze.`,
    }));
    await addDocuments(folder, texts, { threads: 1 });
    const later = await open(folder);
    expect(info(later).vectors.changedDocuments).toBe(60);
    expect(await scoreOf(later, "lithotripsy", "asthma", { gamma: 0 })).toBeGreaterThan(
      (await scoreOf(model, "lithotripsy", "asthma", { gamma: 0 })) + 0.1,
    );
    expect(await names("wheeze", {}, later)).toContain("salbutamol");
  });
});

it("any small corpus builds, and scores from 0 to 1", async () => {
  const text = fc
    .array(fc.constantFrom("flu", "cough", "the", "rash", "7"), { maxLength: 5 })
    .map((words) => words.join(" "));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { minLength: 1, maxLength: 6 }), async (texts) => {
      const tiny = await modelOf(["flu", ...texts]);
      for (const other of ["flu", "cough", "the", "rash flu"]) {
        const score = await scoreOf(tiny, "flu", other);
        expect(score === null || (score >= 0 && score <= 1)).toBe(true);
      }
      expect(await scoreOf(tiny, "flu", "FLU")).toBe(1);
      await similar(tiny, "flu");
    }),
    { numRuns: 12 },
  );
});

it("a model without vectors says what adaptive needs", async () => {
  const counts = await modelOf(notes(8), { vectors: false });
  await expect(compare(counts, "flank", "cough", { measure: "adaptive" })).rejects.toThrow("--no-vectors");
});

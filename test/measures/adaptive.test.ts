import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addDocuments, compare, info, similar } from "../../src/index.js";
import { association } from "../../src/measures/adaptive.js";
import { pairGamma } from "../../src/measures/pair-gamma.js";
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

describe("the two formulas", () => {
  it("association is smoothed, normalised PMI to the power 3/4", () => {
    // Expected 1; ln(10.3 / 1.3) / ln(1000.3 / 10.3) = 0.45232.
    expect(association({ a: 20, b: 50, together: 10, documents: 1000 })).toBeCloseTo(0.55155, 4);
    expect(association({ a: 20, b: 50, together: 1, documents: 1000 })).toBe(0);
    expect(association({ a: 5, b: 5, together: 5, documents: 5 })).toBe(0);
  });

  it("γ falls as the counts grow", () => {
    const weights = { syntagmatic: 0.4, halfEvidence: 0.5 };
    const gammas = [
      [0, 0, 0],
      [10, 50, 0],
      [1000, 1000, 1000],
    ].map(([a, b, together]) => pairGamma({ a, b, together, documents: 1000 }, weights));
    for (const [at, expected] of [0.8, 0.7, 0.6].entries()) expect(gammas[at]).toBeCloseTo(expected, 3);
  });
});

describe("neighbours", () => {
  it("include a synonym that no dictionary lists and that never meets the term", async () => {
    const { together, paradigmatic, syntagmatic } = await compare(model, "kidney stone", "renal colic");
    expect([together, syntagmatic]).toEqual([0, 0]);
    expect(paradigmatic).toBeGreaterThan(
      (await compare(model, "kidney stone", "inhaler")).paradigmatic + 0.3,
    );
    expect(await names("kidney stone")).toContain("renal colic");
  });

  it("move with γ from what goes with a term to what can stand in for it", async () => {
    const goesWith = await names("renal colic", { gamma: 0 });
    expect(goesWith[0]).toBe("lithotripsy");
    expect(goesWith).not.toContain("kidney stone");
    expect(await names("renal colic", { gamma: 1 })).toContain("kidney stone");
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
    expect(await scoreOf(later, "lithotripsy", "asthma", { gamma: 1 })).toBeGreaterThan(
      (await scoreOf(model, "lithotripsy", "asthma", { gamma: 1 })) + 0.1,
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

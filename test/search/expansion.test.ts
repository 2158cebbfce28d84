import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { expandQuery, search } from "../../src/index.js";
import { termVectors } from "../../src/measures/vectors/term-vectors.js";
import { resolveTerms } from "../../src/model/terms.js";
import { dot } from "../../src/numeric/dense.js";
import { listening } from "../formats/support.js";
import { modelOf } from "../support/models.js";
import { added, found, NOTES, notesModel, weightsOf } from "./support.js";

let model: Awaited<ReturnType<typeof notesModel>>;
beforeAll(async () => {
  model = await notesModel();
});

const close = (weights) =>
  Object.fromEntries(Object.entries(weights).map(([id, weight]) => [id, expect.closeTo(weight, 10)]));

describe("the formulas, worked by hand", () => {
  it("rm3", async () => {
    // Both documents score alike, so the relevance model is gout 2/6, toe 3/6 and knee 1/6.
    const small = await modelOf(["gout toe toe", "gout toe knee", "acne"]);
    const weights = async (options) =>
      weightsOf(await search(small, "gout", { expand: "rm3", alpha: 0.5, ...options }));
    expect(await weights({})).toEqual(close({ gout: 1 / 2 + 1 / 6, toe: 1 / 4, knee: 1 / 12 }));
    expect(await weights({ feedbackTerms: 2 })).toEqual(close({ gout: 0.7, toe: 0.3 }));
  });

  it("paper", async () => {
    // Through "red", para(gout, gout) = 2·2 / 2² and para(gout, rash) = 2·1 / 2², so that side is 2/3 and 1/3.
    const small = await modelOf(["gout red rash", "gout red the", "acne"]);
    const { terms } = await search(small, "gout", { expand: "paper", alpha: 0.5, gamma: 1 });
    expect(weightsOf({ terms })).toEqual(close({ gout: 1 / 2 + 1 / 3, rash: 1 / 6 }));
    expect(terms[1]).toMatchObject({ side: "paradigmatic", syntagmatic: 0 });
  });

  it("paper with a gamma of 0 is rm3", async () => {
    expect(weightsOf(await search(model, "troponin", { expand: "paper", gamma: 0 }))).toEqual(
      close(weightsOf(await search(model, "troponin", { expand: "rm3" }))),
    );
  });

  it("te's syntagmatic side", async () => {
    // Lengths and scores are equal, so a word weighs idf · Σ count / (count + 1.2).
    const small = await modelOf(["gout toe toe", "gout toe knee", "acne knee knee"]);
    const [gout, toe, knee] = [2 / 2.2, 2 / 3.2 + 1 / 2.2, 1 / 2.2];
    const sum = gout + toe + knee;
    expect(weightsOf(await search(small, "gout", { expand: "te", alpha: 0, gamma: 0 }))).toEqual(
      close({ gout: gout / sum, toe: toe / sum, knee: knee / sum }),
    );
  });
});

it("te's paradigmatic side is the syntagmatic one times the squared cosine with the query", async () => {
  const side = async (gamma) => weightsOf(await search(model, "troponin", { expand: "te", alpha: 0, gamma }));
  const [syntagmatic, paradigmatic] = [await side(0), await side(1)];
  const [query, stent] = await termVectors(model, await resolveTerms(model, ["troponin", "stent"]));
  expect(paradigmatic.stent / paradigmatic.troponin).toBeCloseTo(
    (syntagmatic.stent / syntagmatic.troponin) * dot(query, stent) ** 2,
    5,
  );
});

it("te takes the authors' paradigmatic side in a model without vectors", async () => {
  const plain = await notesModel({ vectors: false });
  const terms = async (expand) =>
    (await search(plain, "heart attack", { expand, gamma: 1 })).terms.map(({ id, weight }) => [id, weight]);
  expect(await terms("te")).toEqual(await terms("paper"));
});

describe.each(["rm3", "te", "paper"])("%s", (expand) => {
  it("finds a document that has no word of the query", async () => {
    expect(found(await search(model, "heart attack"))).not.toContain("d3");
    expect(found(await search(model, "heart attack", { expand }))).toContain("d3");
  });

  it("gives weights that add up, with an added term's all from its sides", async () => {
    const share = fc.constantFrom(0, 0.3, 0.9, 1);
    const options = fc.record({ alpha: share, gamma: share, feedbackTerms: fc.integer({ min: 1, max: 9 }) });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...NOTES.flatMap((text) => [text, text.match(/\w{4,}/)[0]])),
        options,
        async (query, chosen) => {
          const results = await search(model, query, { expand, ...chosen });
          expect(results.terms.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 10);
          for (const term of added(results)) {
            expect(term.weight).toBeCloseTo(term.paradigmatic + term.syntagmatic, 10);
            expect(term[term.side]).toBeGreaterThan(0);
          }
          expect(added(results).length).toBeLessThanOrEqual(chosen.feedbackTerms);
          expect(results.note === undefined).toBe(added(results).length > 0);
        },
      ),
    );
  });

  it("says why nothing was added, even to a document of one rare word", async () => {
    const small = await modelOf(["gītā", "the dog", "cat food"]);
    for (const query of ["gītā", "dog"]) {
      const { note, terms, hits } = await search(small, query, { expand });
      expect(note).toMatch(/Nothing was added: the query has every content word/);
      expect([terms[0].weight, hits.length]).toEqual([1, 1]);
    }
    expect((await search(small, "cat", { expand, alpha: 1 })).note).toMatch(/alpha of 1/);
  });
});

it("switches a term off, and leaves the others as they were", async () => {
  const before = await search(model, "gout", { expand: "te" });
  const [options, warnings] = listening({ expand: "te", without: ["treat", " Rest", "gout"] });
  const after = await search(model, "gout", options);
  expect(found(before)).toContain("d2");
  expect(found(after)).toEqual(["d4"]);
  expect(after.terms).toEqual(
    before.terms.map((term) => (/treat|rest/.test(term.id) ? { ...term, off: true } : term)),
  );
  expect(warnings).toEqual([expect.stringMatching(/"gout" is not among the added terms/)]);
  expect((await expandQuery(model, "gout", options)).lucene).not.toContain("rest");
});

describe("a query for another engine", () => {
  it("spells a concept as the corpus does", async () => {
    const { lucene, elasticsearch } = await expandQuery(model, "cardiac infarct", {
      expand: "none",
      field: "note body",
    });
    expect(lucene).toBe(
      String.raw`note\ body:("Myocardial infarction" OR "heart attack")^0.6667 OR note\ body:"infarction"^0.3333`,
    );
    expect(elasticsearch.query.bool.should[1]).toEqual({
      dis_max: { queries: [{ match_phrase: { "note body": "infarction" } }], boost: 0.3333 },
    });
  });

  it("keeps syntax in a term as text, and leaves out an acronym that spells a word", async () => {
    const name = String.raw`5" a\b (x) AND z*`;
    const concepts = { K1: [name, "nail"], Y: ["Leukemia", "ALL"] };
    const small = await modelOf(["A nail of size 5 a b x and z.", "A child with ALL."], { concepts });
    const lucene = async (query) => (await expandQuery(small, query, { expand: "none" })).lucene;
    expect(await lucene("K1")).toBe(String.raw`("5\" a\\b (x) AND z*" OR "nail")^1`);
    expect(await lucene("leukemia")).toBe('"Leukemia"^1');
  });
});

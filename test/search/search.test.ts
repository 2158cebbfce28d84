import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { addDocuments, buildModel, search } from "../../src/index.js";
import { markExample } from "../../src/model/examples.js";
import { LONGEST_QUERY } from "../../src/search/parse.js";
import { searchStem, wordTerm } from "../../src/search/terms.js";
import { expectRefusal, listening } from "../formats/support.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { asDocuments, modelFolder, modelOf, open } from "../support/models.js";
import { CONCEPTS, found, NOTES, notesModel } from "./support.js";

let model: Awaited<ReturnType<typeof notesModel>>;
beforeAll(async () => {
  model = await notesModel();
});

async function modelOfFile(content, options) {
  const folder = scratchPath("model");
  await buildModel(folder, [scratchFile("input", content)], { threads: 1, ...options });
  return open(folder);
}

describe("ranking", () => {
  it("gives the BM25 score worked by hand", async () => {
    const { hits, matching } = await search(await modelOf(["gout gout toe", "gout", "acne rash"]), "gout");
    // The mean length is 2, and idf = ln(1 + 1.5 / 2.5).
    expect(matching).toBe(2);
    expect(found({ hits })).toEqual(["d1", "d0"]);
    expect(hits[0].score).toBeCloseTo(Math.log(1.6) / (1 + 1.2 * (0.25 + 0.75 / 2)), 12);
    expect(hits[1].score).toBeCloseTo((Math.log(1.6) * 2) / (2 + 1.2 * (0.25 + 0.75 * 1.5)), 12);
  });

  it("equals a naive BM25 on any corpus", async () => {
    const words = fc.array(fc.constantFrom("gout", "acne", "rash", "flu", "toe"), {
      minLength: 1,
      maxLength: 8,
    });
    await fc.assert(
      fc.asyncProperty(fc.array(words, { minLength: 1, maxLength: 9 }), async (documents) => {
        const [query] = documents;
        const mean = documents.flat().length / documents.length;
        const part = (document, word) => {
          const holders = documents.filter((other) => other.includes(word)).length;
          const count = document.filter((other) => other === word).length;
          const idf = Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
          return (idf * count) / (count + 1.2 * (0.25 + (0.75 * document.length) / mean)) / query.length;
        };
        const scores = documents.map((document) =>
          query.reduce((sum, word) => sum + part(document, word), 0),
        );
        const { hits } = await search(
          await modelOf(documents.map((text) => text.join(" "))),
          query.join(" "),
        );
        expect(hits).toHaveLength(scores.filter(Boolean).length);
        for (const { document, score } of hits) expect(score).toBeCloseTo(scores[document.slice(1)], 10);
      }),
      { numRuns: 10 },
    );
  });

  it("finds a concept under another name, above a mere word of the query", async () => {
    const { hits } = await search(model, "heart attack");
    expect(hits.map((hit) => [hit.document, markExample(hit), hit.terms])).toEqual([
      ["d1", "A [heart attack], with raised troponin, treated by a stent.", ["MI", "attack", "heart"]],
      ["d0", "[Myocardial infarction] with raised troponin and chest pain.", ["MI"]],
      ["d2", "A panic [attack] at work, treated by rest.", ["attack"]],
    ]);
  });

  it.each([
    ["smokers", ["d5"]],
    ["obstruction", ["d5"]],
    ["hepatitis C", ["d8", "d7"]],
    ["hepatic", ["d6"]],
    ["copd", ["d5"]],
    ["severe copd", ["d5"]],
    ["C0024117", ["d5"]],
    ["severe C0024117", ["d5"]],
    ["ALL", ["d7"]],
    ["acute lymphoblastic leukaemia", ["d7"]],
    ["all the gout", ["d4"]],
    ["AIDS gout", ["d4"]],
  ])("matches %j in %j", async (query, documents) => {
    expect(found(await search(model, query))).toEqual(documents);
  });

  it("finds every word of a stem, as a scan of the vocabulary does", async () => {
    const text =
      "possible possibility happy happiness relate relational hope hopeful abilities able generous generation";
    const small = await modelOf([text]);
    const keys = small.words.keys.all();
    for (const word of keys)
      expect(
        wordTerm(small, word)
          .ids.map((id) => keys[id])
          .sort(),
      ).toEqual(keys.filter((key) => searchStem(key) === searchStem(word)));
  });

  it("answers after add as a rebuild does", async () => {
    const documents = asDocuments(NOTES);
    const folder = await modelFolder([...documents.slice(0, 3), { id: "d8", text: "An old troponin." }], {
      concepts: CONCEPTS,
    });
    await addDocuments(folder, documents.slice(3), { threads: 1 });
    const options = { expand: "rm3" };
    expect(await search(await open(folder), "troponin", options)).toEqual(
      await search(model, "troponin", options),
    );
  });

  it("searches ids, a tagger's labels and Chinese, and returns kept columns", async () => {
    const ids = await modelOfFile("C1 c2\nc2 c3\nc3\n", { format: "ids" });
    expect(found(await search(ids, "C1 c2"))).toEqual(["input:1", "input:2"]);
    expect((await search(ids, "c2", { expand: "rm3" })).terms.map(({ id }) => id)).toEqual([
      "c2",
      "C1",
      "c3",
    ]);
    const tagged = await modelOfFile(
      '7|MMI|5|Renal Failure|C9|[dsyn]|["x"]|TX|0/7|\n8|MMI|5|Gout|C8|[dsyn]|["x"]|TX|0/4|\n',
    );
    expect(found(await search(tagged, "acute renal failure"))).toEqual(["7"]);
    const chinese = await modelOf([
      { id: "a", text: "我最近失眠。", columns: { ward: "A" } },
      "工作压力很大。",
    ]);
    expect((await search(chinese, "失眠")).hits).toMatchObject([
      { highlights: [[3, 5]], columns: { ward: "A" } },
    ]);
  });
});

describe("a query that cannot be searched", () => {
  it.each([
    ["", /is empty/, "bad-input"],
    [" ?! ", /is empty/, "bad-input"],
    ["the of", /only words such as/, "unknown-term"],
    ["tropnin", /no known word.*Did you mean "troponin"/, "unknown-term"],
    ["a ".repeat(LONGEST_QUERY), /over the limit/, "over-limit"],
  ])("says why (%#)", async (query, message, code) => {
    await expectRefusal(search(model, query, { expand: "te" }), message, code);
  });

  it("in part names the words left out, and never substitutes", async () => {
    const [options, warnings] = listening();
    expect(found(await search(model, "gout tropnin", options))).toEqual(["d4"]);
    expect(warnings).toEqual(['The corpus lacks "tropnin". Did you mean "troponin"?']);
  });

  it.each([
    { top: 0 },
    { expand: "rm4" },
    { alpha: 2 },
    { gamma: Number.NaN },
    { feedbackTerms: 1.5 },
    { feedbackDocuments: 0 },
  ])("is refused with %j", async (options) => {
    await expectRefusal(
      search(model, "gout", options),
      new RegExp(`^${Object.keys(options)} must be`),
      "bad-option",
    );
  });
});

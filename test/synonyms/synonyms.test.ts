import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildModel, compare, dictionaryRows, readReview, synonyms } from "../../src/index.js";
import { markExample } from "../../src/model/examples.js";
import { loadRanker, shippedTrees } from "../../src/synonyms/ranker.js";
import { medsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { asDocuments, dictionaryFile, modelOf, open } from "../support/models.js";
import { notes } from "./support.js";

const concepts = {
  RF: ["renal failure"],
  HT: ["hypertension", "high blood pressure"],
  APAP: ["acetaminophen"],
  T1: ["type 1 diabetes"],
};
const options = { concepts, types: { APAP: "drug" }, vectors: false };
const model = await modelOf(notes(), options);
const bare = await modelOf(notes(), { vectors: false });

async function listOf(term, more = {}, of = model) {
  return (await synonyms(of, term, { top: 100, ...more })).terms[0].synonyms;
}

const entryOf = async (term, text, of = model) =>
  (await listOf(term, {}, of)).find((one) => one.text === text);

describe("synonyms", () => {
  it("puts another wording first, with its count and the slots that it shares", async () => {
    const [first] = await listOf("renal failure");
    const documents = notes().filter((text) => text.includes("kidney failure")).length;
    expect(first).toMatchObject({ text: "kidney failure", documents, listed: false });
    expect(first.evidence.find(({ kind }) => kind === "slots").text).toContain('"treated him for _"');
    expect(markExample(first.example)).toContain("[kidney failure]");
  });

  it("finds an abbreviation from its long form and back, and shows the bracket that defines it", async () => {
    const [short] = await listOf("acute tubular necrosis");
    const defined = notes().filter((text) => text.includes("(ATN)")).length;
    expect(short.text).toBe("ATN");
    expect(short.evidence[0]).toEqual({ kind: "definition", text: `defined in brackets ${defined} times` });
    expect(markExample(short.example)).toContain("[acute tubular necrosis] ([ATN])");
    expect((await listOf("ATN"))[0].text).toBe("acute tubular necrosis");
  });

  it("finds a name that the text gives, and a misspelling in one document", async () => {
    const named = await entryOf("acetaminophen", "paracetamol");
    expect(named.evidence[0]).toEqual({ kind: "alias", text: "given as another name once" });
    expect(markExample(named.example)).toContain("[acetaminophen], also known as [paracetamol]");
    expect(await entryOf("acetaminophen", "acetaminophin")).toMatchObject({
      documents: 1,
      evidence: [{ kind: "spelling" }],
      example: { sentence: "She took acetaminophin for an ache." },
    });
  });

  it("marks opposites and siblings, and ranks them below a true synonym", async () => {
    const [opposite, same] = [
      await entryOf("hypertension", "hypotension", bare),
      await entryOf("type 2 diabetes", "type II diabetes", bare),
    ];
    const sibling = await entryOf("type 2 diabetes", "type 1 diabetes", bare);
    expect([opposite.caution, sibling.caution, same.caution]).toEqual(["opposite", "sibling", undefined]);
    expect(Math.max(opposite.score, sibling.score)).toBeLessThan(Math.min(0.05, same.score));
  });

  it("lists the dictionary's own names first, by name or id, and leaves out those of other concepts", async () => {
    expect((await listOf("HT"))[0]).toMatchObject({ text: "high blood pressure", score: 1, listed: true });
    expect((await listOf("hypertension", { newOnly: true })).filter(({ listed }) => listed)).toEqual([]);
    expect(await entryOf("hypertension", "renal failure")).toBeUndefined();
  });

  it("offers a concept's name for a term that the dictionary lacks", async () => {
    const [first] = await listOf("kidney failure");
    expect([first.text, first.evidence.at(-1).text]).toEqual([
      "renal failure",
      'the dictionary has it for "renal failure"',
    ]);
  });

  it("does not take a term in its sentence for another name", async () => {
    expect(await entryOf("paracetamol", "history of paracetamol")).toBeUndefined();
    expect(await entryOf("acute tubular necrosis", "tubular necrosis")).toBeUndefined();
  });

  it("gives an unknown term an empty list and a warning, and goes on", async () => {
    const warnings = [];
    const { terms } = await synonyms(model, ["zzyzx", "", "ATN"], {
      top: 1,
      onWarning: (text) => warnings.push(text),
    });
    expect(terms.map(({ input, synonyms }) => [input, synonyms.length])).toEqual([
      ["zzyzx", 0],
      ["", 0],
      ["ATN", 1],
    ]);
    expect(warnings).toEqual(['"zzyzx" is unknown.', '"" is unknown.']);
    await expect(synonyms(model, "ATN", { top: 0 })).rejects.toThrow("top must be");
  });

  it("reports progress only while it builds, and repeats itself from its cache and in any order of documents", async () => {
    const stagesOf = async (of) => {
      const stages = new Set();
      await synonyms(of, "ATN", { onProgress: ({ stage }) => stages.add(stage) });
      return [...stages];
    };
    const first = await listOf("renal failure");
    const [warm, cold] = [await open(model.folder), await open(model.folder)];
    expect(await stagesOf(warm)).toEqual([]);
    rmSync(join(model.folder, "cache"), { recursive: true });
    expect(await stagesOf(cold)).toEqual(["Finding phrases", "Learning from the dictionary"]);
    const reversed = await modelOf(asDocuments(notes()).reverse(), options);
    for (const other of [warm, cold, reversed])
      expect(await listOf("renal failure", {}, other)).toEqual(first);
  });

  it("answers on any small corpus, with scores from 0 to 1", async () => {
    const text = fc.array(fc.constantFrom("flu", "(F)", "the", "or", "7", "发热", "called", "."), {
      maxLength: 6,
    });
    await fc.assert(
      fc.asyncProperty(fc.array(text, { maxLength: 4 }), async (texts) => {
        const tiny = await modelOf(["flu", ...texts.map((words) => words.join(" "))], { vectors: false });
        for (const { score } of (await synonyms(tiny, ["flu", "the", "flu 7"])).terms.flatMap(
          (term) => term.synonyms,
        ))
          expect(score >= 0 && score <= 1).toBe(true);
      }),
      { numRuns: 8, seed: 1 },
    );
  });
});

describe("the ranker", () => {
  it("ships with trees whose features all exist", async () => {
    const features = (await shippedTrees()).flatMap(({ questions }) => questions.map(([feature]) => feature));
    expect(features.length).toBeGreaterThan(100);
    expect(features).not.toContain(-1);
  });

  it("learns from a large dictionary a habit that the shipped trees cannot know", async () => {
    const stem = (at) =>
      `zo${[at % 8, (at >> 3) % 8, at >> 6].map((digit) => "bdfgklmp"[digit]).join("a")}ix`;
    const stems = Array.from({ length: 260 }, (_, at) => stem(at));
    const texts = stems.flatMap((word) =>
      [1, 2, 3].map((copy) => `Case ${copy}: ${word} blight, ${word} wilt, ${word} blights case.`),
    );
    const listed = Object.fromEntries(
      stems.map((word, at) => [`C${at}`, [`${word} blight`, ...(at > 0 ? [`${word} wilt`] : [])]]),
    );
    const taught = await modelOf(texts, { concepts: listed, vectors: false });
    expect([(await loadRanker(taught)).trainedOn, (await loadRanker(model)).trainedOn]).toEqual([259, 0]);
    const [first] = await listOf(`${stems[0]} blight`, {}, taught);
    expect(first.text).toBe(`${stems[0]} wilt`);
    expect(first.score).toBeGreaterThan(0.5);
    expect(first.evidence[0].text).toBe('the dictionary swaps "blight" and "wilt" in 259 concepts');
  });
});

describe("review", () => {
  it("turns a sheet's accepted rows into a dictionary that the next model reads", async () => {
    const [sheet, added] = [scratchPath("review.csv"), scratchPath("new-terms.csv")];
    const terms = scratchFile("terms.txt", "renal failure\nacute tubular necrosis\n");
    expect(medsem("synonyms", model.folder, "--terms", terms, "--out", sheet).status).toBe(0);
    const judged = readFileSync(sheet, "utf8")
      .replace("RF,kidney failure,,", "RF,kidney failure,Yes,")
      .replace(",,ATN,,", ",,ATN,y,");
    expect(
      medsem("synonyms", model.folder, "--reviewed", scratchFile("judged.csv", judged), "--out", added)
        .status,
    ).toBe(0);
    expect(readFileSync(added, "utf8").trim().split(/\r?\n/)).toEqual([
      "id,term,type",
      "RF,kidney failure,",
      "LOCAL:acute-tubular-necrosis,acute tubular necrosis,",
      "LOCAL:acute-tubular-necrosis,ATN,",
    ]);
    const folder = scratchPath("model");
    await buildModel(folder, asDocuments(notes()), {
      dictionaries: [dictionaryFile(concepts), added],
      vectors: false,
      threads: 1,
    });
    const { a, b } = await compare(await open(folder), "kidney failure", "ATN");
    expect([a.id, a.name, b.name]).toEqual(["RF", "renal failure", "acute tubular necrosis"]);
  });

  it("gives each name once, keeps the type, and says what it left out or shared", async () => {
    const warnings = [];
    const accepted = [
      ["acetaminophen", "paracetamol"],
      ["acetaminophen", "Paracetamol"],
      ["hypertension", "high blood pressure"],
      ["type 2 diabetes", "type II diabetes"],
      ["type II diabetes", "T2DM"],
      ["kidney failure", "renal failure"],
      ["hypertension", "renal failure"],
    ].map(([term, synonym]) => ({ term, synonym }));
    expect(await dictionaryRows(model, accepted, { onWarning: (text) => warnings.push(text) })).toEqual([
      { id: "APAP", term: "paracetamol", type: "drug" },
      ...["type 2 diabetes", "type II diabetes", "T2DM"].map((term) => ({
        id: "LOCAL:type-2-diabetes",
        term,
        type: "",
      })),
      { id: "RF", term: "kidney failure", type: "" },
      { id: "HT", term: "renal failure", type: "" },
    ]);
    expect(warnings).toEqual([
      expect.stringContaining("will name both"),
      expect.stringContaining("Left out 1 name"),
    ]);
  });

  it.each([
    ["term,synonym,verdict\na,b,\n", "No synonym is accepted"],
    ["term,synonym,verdict\na,b,yes\na,c,perhaps\n", /3.*"perhaps" is no verdict/],
    ["term,synonym,verdict\na,,yes\n", "has no synonym"],
    ["term,synonym\na,b\n", 'no column "verdict"'],
  ])("refuses %j", async (text, message) => {
    await expect(readReview(scratchFile("sheet.csv", text))).rejects.toThrow(message);
  });
});

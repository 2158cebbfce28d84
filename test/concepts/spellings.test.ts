import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { annotate, compare, match } from "../../src/index.js";
import { TermMatcher, wordsNeeded } from "../../src/lists/match/terms.js";
import { Tokeniser } from "../../src/text/tokeniser.js";
import { conceptModel } from "./support.js";

const concepts = {
  t1: ["type 1 diabetes"],
  t2: ["type 2 diabetes"],
  ckd3: ["stage 3 chronic kidney disease"],
  f8: ["factor VIII"],
  f10: ["factor X"],
  x: ["trisomy X"],
  b12: ["vitamin B12"],
  vitA: ["vitamin A"],
  hepB: ["hepatitis B"],
  hepC: ["hepatitis C"],
  covid: ["COVID-19"],
  her2: ["HER2"],
  fluids: ["IV fluids"],
  blocker: ["beta blocker"],
  af: ["atrial fibrillation", "AFib"],
  rh: ["Rh+"],
  t922: ["t(9;22)"],
  htn: ["hypertension", "HTN"],
  park2: ["Parkinson disease 2"],
  hl: ["Hodgkin lymphoma"],
  nhl: ["non-Hodgkin lymphoma"],
  breast: ["breast cancer"],
  ovary: ["ovarian cancer", "cancer of the ovary"],
  chest: ["chest pain"],
  vomit: ["vomiting"],
  lead: ["lead"],
  burn: ["burn"],
  hf: ["heart failure", "HF"],
  mi: ["myocardial infarction", "MI"],
  ms: ["multiple sclerosis", "MS"],
  pe: ["pulmonary embolism", "PE"],
  cold: ["common cold", "cold"],
  doac: ["DOAC"],
};
const model = await conceptModel(concepts);
const list = Object.entries(concepts).flatMap(([category, terms]) =>
  terms.map((seed) => ({ seed, category })),
);

async function listed(text) {
  for await (const { matches } of await match(list, [{ id: "1", text }], {
    all: true,
    language: "en",
    threads: 1,
  }))
    return matches;
}

const CASES = [
  ["type II diabetes, Type-two diabetes, diabetes (type 2), diabetes type I", "t2 t2 t2 t1"],
  ["chronic kidney disease, stage III", "ckd3"],
  ["factor 8 and factor 10, but trisomy 10 and 4 fluids", "f8 f10"],
  ["vitamin B 12, vitamin B-12, vitamin B₁₂, vitamin B(12)", "b12 b12 b12 b12"],
  ["Covid19, COVID 19, covid–19", "covid covid covid"],
  ["Her2, HER-2, HER 2. We gave her 2 tablets.", "her2 her2 her2"],
  ["betablockers, β-blocker, afib, A-fib", "blocker blocker af af"],
  ["She is Rh+. He is Rh-. The baby is Rh positive.", "rh rh"],
  ["t(9;22), not t(9;11)", "t922"],
  ["pt has htn, lasting 20 ms", "htn"],
  ["One vitamin a day. Low vitamin a levels.", "vitA"],
  ["Found Parkinson disease 2 years ago.", ""],
  ["Born in Flint, MI. Lives at Elm Road, Troy, MI 48007. Had an MI.", "mi"],
  ["non-Hodgkin lymphoma, nonHodgkin's lymphoma", "nhl nhl"],
  ["She vomited, which led to burning.", "vomit"],
  ["breast, lung and ovarian cancer", "breast ovary"],
  ["breast/ovarian cancers", "breast ovary"],
  ["breast and colon cancer", "breast"],
  ["cancer of the breast and ovary", "breast ovary"],
  ["hepatitis B and C", "hepB hepC"],
  ["hepatitis B and C. difficile", "hepB"],
  ["type 1 and 2 diabetes. Type 1 or type 2 diabetes", "t1 t2 t1 t2"],
  ["CT of the chest and severe pain. Both breasts and skin cancer.", ""],
  ["pain in her chest, but pain in the chest wall", "chest"],
  ["Hip flexion (HF) was tested. HF is weak.", ""],
  ["Congestive cardiac failure (CCF) and acute heart failure (AHF). The AHF eased.", "hf hf hf"],
  ["A direct oral anticoagulant (DOAC) was given.", "doac"],
  ["A man had a PE (Perez, 2001).", "pe"],
  ["Echo shows a thick valve with severe MS.", ""],
  ["MS Contin 15 mg. His MS relapsed.", "ms"],
  ["On PE the lungs are clear. CTA shows a saddle PE.", "pe"],
  ["His feet are cold. He caught a cold.", "cold"],
];

describe.each(CASES)("%s", (text, expected) => {
  it("has the same mentions by a dictionary and by a list", async () => {
    const annotated = annotate(model, text, { language: "en" });
    expect(annotated.map(({ concept }) => concept.id).join(" ")).toBe(expected);
    expect(
      (await listed(text)).map(({ category, start, end, reason }) => [category, start, end, reason]),
    ).toEqual(annotated.map(({ concept, start, end, reason }) => [concept.id, start, end, reason]));
  });
});

describe("the evidence", () => {
  it.each([
    ["heart failure (HF). HF again.", 'defined in the text as "heart failure"'],
    ["A flare of MS.", 'read as multiple sclerosis: the text has "flare"'],
    ["Hepatitis B and C.", 'shares its other words in "Hepatitis B and C"'],
    ["Has MS.", undefined],
  ])("for the last mention of %s", async (text, reason) =>
    expect((await listed(text)).at(-1).reason).toBe(reason),
  );

  it("chooses among a dictionary's own concepts, by a synonym and then by a relative", async () => {
    const own = await conceptModel(
      {
        fish: ["ray", "stingray"],
        beam: ["beam", "ray", "light beam"],
        optics: ["optics"],
        laser: ["laser"],
      },
      {
        parents: [
          { id: "beam", parent: "optics" },
          { id: "laser", parent: "optics" },
        ],
      },
    );
    const rayIn = (text) => annotate(own, text).find((mention) => mention.text === "ray");
    expect(rayIn("A ray.")).toMatchObject({
      concept: { id: "fish" },
      reason: expect.stringMatching(/nothing in the text/),
    });
    expect(rayIn("A ray, or light beam.")).toMatchObject({
      concept: { id: "beam" },
      reason: expect.stringMatching(/"light beam"/),
    });
    expect(rayIn("A laser sent a ray.").concept.id).toBe("beam");
    expect(rayIn("A laser hit a ray, a stingray.").concept.id).toBe("fish");
  });
});

describe("a vocabulary", () => {
  const own = {
    liver: ["Liver Neoplasms"],
    low: ["Hypotension"],
    any: ["Disease"],
    sd: ["Sandhoff disease", "SD"],
    review: ["Review"],
  };
  const filler = Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`f${at}`, [`filler${at}`]]));
  const text = "Reviewed a hepatic tumor. Hypotensive. The disease, mean and SD.";

  it("matches rewordings, and leaves out words that say too little", async () => {
    const large = await conceptModel({ ...own, ...filler });
    expect(annotate(large, text).map(({ concept }) => concept.id)).toEqual(["liver", "low"]);
    expect(annotate(large, "Sandhoff disease. SD is rare.")).toHaveLength(2);
  });

  it("knows an organ's diseases by their other names, unless it lists one by itself", async () => {
    const organs = { kidney: ["Kidney Diseases"], brain: ["Brain Diseases"], hurt: ["Brain Injuries"] };
    const large = await conceptModel({ ...organs, sugar: ["Diabetes Mellitus"], ...filler });
    const note = "Nephropathy and renal damage. Encephalopathy after a brain injury. Diabetes.";
    expect(annotate(large, note).map(({ concept }) => concept.id)).toEqual([
      "kidney",
      "kidney",
      "brain",
      "hurt",
      "sugar",
    ]);
  });

  it("is unlike a short dictionary, which matches as it is written", async () => {
    expect(annotate(await conceptModel(own), text).map(({ concept }) => concept.id)).toEqual([
      "review",
      "any",
      "sd",
    ]);
  });
});

it("tells a typed acronym from the word, and an id from a phrase", async () => {
  const texts = ["Ms Lee has MS.", "Ms Kim is well, all told.", "A child has ALL.", "All have a mesh."];
  const plain = await conceptModel({ D001249: ["asthma"] }, {}, texts);
  const typed = async (term) => (await compare(plain, term, "mesh")).a;
  expect(
    (await Promise.all(["MS", "Ms", "ALL", "all"].map(typed))).map(({ documents }) => documents),
  ).toEqual([1, 2, 1, 3]);
  expect(await typed("mesh:d001249")).toMatchObject({ id: "D001249", match: "concept" });
  expect(await typed("mesh:d999999")).toMatchObject({ id: "mesh:d999999", match: "unknown" });
});

it("needs only words that every matching text has", () => {
  const word = fc.constantFrom(
    "beta",
    "anti",
    "cell",
    "cells",
    "body",
    "2",
    "II",
    "two",
    "type",
    "B",
    "of",
    "the",
    "and",
  );
  const separators = fc.array(fc.constantFrom(" ", " ", "-", ""), { minLength: 4, maxLength: 4 });
  const spell = (words, between) => words.map((one, at) => (at > 0 ? between[at] : "") + one).join("");
  const tokens = new Tokeniser();
  let matched = 0;
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 4 }), separators, separators, (words, a, b) => {
      const [term, text] = [spell(words, a), spell(words, b)];
      tokens.tokenise(text);
      if (new TermMatcher([term]).find(text, tokens).length === 0) return;
      matched++;
      const held = new Set(Array.from({ length: tokens.count }, (_, token) => tokens.formAt(token).word));
      expect(
        wordsNeeded(term)?.some((set) => set.every((needed) => held.has(needed))) ?? true,
        `${term} in ${text}`,
      ).toBe(true);
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(matched).toBeGreaterThan(500);
});

it("gives every match some words, in order, whatever the list around it", () => {
  const matcher = new TermMatcher([
    "cancer of lung",
    "lung cancer",
    "type 2 cancer",
    "lung",
    "cancer type B",
  ]);
  const word = fc.constantFrom(
    "cancer",
    "of",
    "the",
    "lung",
    "lung,",
    "and",
    "type",
    "2",
    "3,",
    "B",
    "/",
    "(LC)",
    "LC",
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 12, size: "max" }), (words) => {
      const matches = matcher.find(words.join(" "));
      expect(
        matches.filter(({ start, end, firstToken, endToken }) => start >= end || firstToken >= endToken),
      ).toEqual([]);
      expect(matches).toEqual(matches.toSorted((a, b) => a.firstToken - b.firstToken));
    }),
    { seed: 1, numRuns: 2000, examples: [["cancer of lung, B, and 2 lung".split(" ")]] },
  );
});

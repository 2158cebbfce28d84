import { describe, expect, it } from "vitest";
import { match, startStudy } from "../../src/index.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { forumModel } from "./forum.js";

const TEXTS = [
  "I lost my job.",
  "Losing both Jobs hurt.",
  "The job's pay was lost.",
  "I can't afford the bills.",
  "Heart failure, or CHF, is not heart failures.",
  "我失去了工作。",
  "他也失去了工作。",
];
const model = await forumModel(TEXTS);

async function studyOf(seeds, kind, additions = []) {
  const study = await startStudy(scratchPath("list.study"), { model, seeds, kind });
  for (const [text, options] of additions) await study.add(text, options);
  return study;
}

async function exported(format, ...args) {
  const study = await studyOf(...args);
  return study.export(format).finally(() => study.close());
}

const rules = async (...args) =>
  (await exported("spacy", ...args))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const wordsOf = ({ pattern }) => pattern.filter(({ OP }) => !OP).map(({ LOWER }) => LOWER.IN);

const TERMS = [
  ["heart failure"],
  "terms",
  [
    ["CHF", { relation: "same" }],
    ["Failure, Heart", { relation: "same", oneTerm: true }],
    ["diastolic heart failure", { relation: "narrower" }],
    ["=Lasix", { relation: "suggests" }],
  ],
];

describe("spaCy rules", () => {
  it("give a pattern in each order, with the corpus's inflections in lower case", async () => {
    const found = await rules([{ seed: "lost job", category: "Work" }]);
    const [job, lose] = [
      ["job", "jobs"],
      ["lose", "losing", "lost"],
    ];
    expect(found.map(wordsOf)).toEqual([
      [job, lose],
      [lose, job],
    ]);
    expect(found[0]).toMatchObject({ label: "Work", id: "lost job" });
    const { TEXT, OP } = found[0].pattern[1];
    expect(OP).toBe("{0,4}");
    expect(
      ["my", ",", "3.5", ".", "?!", "\n", "。"].filter((token) => new RegExp(TEXT.REGEX).test(token)),
    ).toEqual(["my", ",", "3.5"]);
  });

  it("take a negation as spaCy splits it, and never last", async () => {
    const orders = (await rules(["can't afford bills"])).map(wordsOf);
    expect(orders.map((words) => words.findIndex((forms) => forms.includes("n't"))).sort()).toEqual([
      0, 0, 1, 1,
    ]);
  });

  it("keep a term's words in a row, and an acronym in capitals", async () => {
    const [seed, acronym, , phrase] = await rules(...TERMS);
    expect(wordsOf(seed)).toEqual([["heart"], ["failure", "failures"]]);
    expect(acronym.pattern).toEqual([{ ORTH: { IN: ["CHF", "CHFs"] } }]);
    expect(phrase.pattern).toBe("Failure, Heart");
  });
});

describe("synonyms", () => {
  it('hold only the terms judged "same", escaped', async () => {
    expect(await exported("synonyms", ...TERMS)).toBe("heart failure, CHF, Failure\\, Heart\n");
    expect(await exported("synonyms", ["heart failure"], "terms")).toBe("");
  });

  it("of patterns run one way, from the seed", async () => {
    expect(await exported("synonyms", ["lost my job"], "patterns", [["got fired"]])).toBe(
      "lost my job => lost my job, got fired\n",
    );
  });
});

describe("the table", () => {
  it("gives each term's relation, and no formula", async () => {
    expect((await exported("csv", ...TERMS)).split("\n")[5]).toMatch(
      /^heart failure,"'=Lasix",suggests,heart failure,added,0,c/,
    );
  });

  it.each([
    ["patterns", [["lost job", "can't afford bills"]]],
    ["terms", TERMS],
  ])("of %s matches what its study does", async (_, args) => {
    const study = await studyOf(...args);
    const found = async (list) => {
      const counts = [];
      for await (const one of await match(
        list,
        TEXTS.map((text) => ({ text })),
        { all: true },
      ))
        counts.push(one.counts);
      return counts;
    };
    const fromStudy = await found(study);
    expect(fromStudy.flatMap(Object.values).some(Boolean)).toBe(true);
    expect(await found(scratchFile("list.csv", await study.export("csv")))).toEqual(fromStudy);
    await study.close();
  });
});

it("a Chinese seed is one pattern in either script", async () => {
  const study = await studyOf([{ seed: "失去工作", category: "Work" }], "patterns", [["失去 工作"]]);
  await study.add("丟掉工作");
  await study.add("丢掉工作");
  expect(study.accepted().map(({ count }) => count)).toEqual([2, 0]);
  await study.close();
});

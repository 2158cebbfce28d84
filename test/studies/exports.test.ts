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
  it("give a pattern's places in order, with the corpus's inflections in lower case", async () => {
    const found = await rules([{ seed: "lost job|bills", category: "Work" }]);
    expect(found.map(wordsOf)).toEqual([
      [
        ["lose", "losing", "lost"],
        ["bill", "bills", "job", "jobs"],
      ],
    ]);
    expect(found[0]).toMatchObject({ label: "Work", id: "lost job|bills" });
    const { TEXT, OP } = found[0].pattern[1];
    expect(OP).toBe("{0,4}");
    expect(
      ["my", ",", "3.5", ".", "?!", "\n", "。"].filter((token) => new RegExp(TEXT.REGEX).test(token)),
    ).toEqual(["my", ",", "3.5"]);
  });

  it("take a negation as spaCy splits it", async () => {
    expect((await rules(["can't afford bills"])).map(wordsOf)[0][0]).toContain("n't");
  });

  /** Whether a rule takes exactly these tokens. */
  const takes = ([rule, ...rest], tokens) => {
    if (!rule) return tokens.length === 0;
    const fits =
      tokens.length > 0 &&
      new RegExp((rule.TEXT ?? rule.LOWER).REGEX).test(rule.TEXT ? tokens[0] : tokens[0].toLowerCase());
    return rule.OP
      ? takes(rest, tokens) || (fits && takes([rule, ...rest], tokens.slice(1)))
      : fits && takes(rest, tokens.slice(1));
  };

  // Bars stand between the tokens that spaCy 3.8 makes.
  it.each([
    ["Crohn's disease", ["Crohn|’s|disease", "CROHN|'S|DISEASE", "Crohns|disease"], ["Crohn|had|disease"]],
    [
      "heart failure",
      ["heart| |failure", "heart|\n|failures", "heart|-|failure(stable"],
      ["heart|\n\n|failure", "sweetheart|failure"],
    ],
    ["type 2 diabetes", ["Type-2|Diabetes", "type|2|diabetes"], ["type|22|diabetes"]],
    ["hepatitis B", ["hepatitis|B."], ["hepatitis|BC"]],
    ["CHF", ["CHF+AF", "CHFs"], ["chf", "CHFX"]],
  ])("find %s however spaCy cuts it", async (term, found, notFound) => {
    await using study = await startStudy(scratchPath("list.study"), {
      model,
      seeds: [term],
      kind: "terms",
      asList: true,
    });
    const patterns = (await study.export("spacy"))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).pattern);
    const finds = (text) => patterns.some((pattern) => takes(pattern, text.split("|")));
    expect([...found, ...notFound].filter(finds)).toEqual(found);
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

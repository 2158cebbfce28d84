import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseTerm, TermMatcher } from "../../../src/lists/match/terms.js";

function found(term, text) {
  return new TermMatcher([term]).find(text).map(({ start, end }) => text.slice(start, end));
}

describe("a term", () => {
  it.each([
    [
      "heart failure",
      "Heart Failure, heart-failures, HEART FAILURE",
      ["Heart Failure", "heart-failures", "HEART FAILURE"],
    ],
    ["heart failure", "heart. Failure, heart, failure, failure heart, heart valve failure", []],
    ["oedema", "edema, edematous", ["edema"]],
    ["pre-eclampsia", "preeclampsia, pre eclampsia", ["preeclampsia", "pre eclampsia"]],
    [
      "Heart Failure, Congestive",
      "congestive heart failure; heart failure, congestive",
      ["congestive heart failure", "heart failure, congestive"],
    ],
    ["failure, acute", "failure. Acute", []],
    ["HF", "HF, hf, HFs, CHF", ["HF", "HFs"]],
    ["AIDS", "AIDS, aids", ["AIDS"]],
    ["aids", "AIDS, aids", ["aids"]],
    ["copd", "COPD, copd", ["COPD", "copd"]],
    ["HbA1c", "hba1c, HBA1C", ["hba1c", "HBA1C"]],
    ["fever", "A high FEVER.", ["FEVER"]],
    ["高血压", "有高血压病史，高血壓。", ["高血压", "高血壓"]],
    ["2型糖尿病", "诊断为2型糖尿病", ["2型糖尿病"]],
  ])("%s in %s", (term, text, expected) => expect(found(term, text)).toEqual(expected));

  it("has one key for the spellings that match alike", () => {
    expect(parseTerm(" Heart-failures ").key).toBe(parseTerm("heart failure").key);
    expect(parseTerm("HF").key).not.toBe(parseTerm("hf").key);
  });

  it("needs a word, and is no paragraph", () => {
    expect(() => parseTerm("?!")).toThrow(/has no word/);
    expect(() => parseTerm("word ".repeat(33))).toThrow(/at most 32/);
  });
});

it("finds many terms at once as a plain search finds each", () => {
  const phrase = (most) =>
    fc.array(fc.constantFrom("red", "cell", "count"), { minLength: 1, maxLength: most });
  fc.assert(
    fc.property(fc.array(phrase(3), { maxLength: 6 }), phrase(15), (terms, words) => {
      const naive = terms.flatMap((term, index) =>
        words.flatMap((_, at) =>
          term.every((word, offset) => words[at + offset] === word) ? `${index} ${at}` : [],
        ),
      );
      const matches = new TermMatcher(terms.map((term) => term.join(" "))).find(words.join(" "));
      expect(matches.map(({ term, firstToken }) => `${term} ${firstToken}`).sort()).toEqual(naive.sort());
    }),
  );
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MOST_GAP, PatternMatcher, wordOrders } from "../../../src/lists/match/patterns.js";
import { parsePattern } from "../../../src/lists/pattern.js";
import { modelOf } from "../../support/models.js";

const { analyser } = await modelOf(["Any model will do."]);
const parse = (text) => parsePattern(text, analyser.forms(text));

function matched(patterns, text) {
  const analysis = analyser.analyse({ text });
  return new PatternMatcher([patterns].flat().map((pattern) => parse(pattern).key))
    .find(analysis)
    .map(({ tokens }) => tokens.map((token) => analysis.tokens[token].form.text).join(" "));
}

describe("a typed pattern", () => {
  it("has one key whatever the order, inflection and function words", () => {
    expect(parse("Lost my parents")).toEqual({ key: "lose parent", words: ["Lost", "parents"] });
    expect(parse("parent losing").key).toBe("lose parent");
  });

  it("keeps a negation and a verb's particle", () => {
    expect(parse("can't afford the bills").key).toBe("afford bill not");
    expect(parse("no friends").key).toBe("friend not");
    expect(parse("kicked out").key).toBe("kick out");
  });

  it("is refused without a content word, or with too many", () => {
    expect(() => parse("not me")).toThrow(/no word that says what happened/);
    expect(() => parse("boss yelled loudly during Monday meeting")).toThrow(/5 content words/);
  });
});

describe("a match", () => {
  it.each([
    ["lost parents", "Two years ago, I lost my parents.", ["lost parents"]],
    ["lost parents", "Losing both of my parents hurt.", ["Losing parents"]],
    ["parents divorce", "The divorce of my parents.", ["divorce parents"]],
    ["lost parents", "I lost my purse, the money belonged to my parents.", []],
    ["lost parents", "I was lost. Parents help.", []],
    ["not afford bills", "i cant afford my bills", ["cant afford bills"]],
    ["not afford bills", "Bills that I could never afford.", ["Bills never afford"]],
    ["not afford bills", "I can afford my bills.", []],
    ["not afford bills", "I can afford bills but not rent.", []],
    ["not afford bills", "No, I afford my bills.", []],
    ["父母离婚", "我的父母去年離婚了。", ["父母 離婚"]],
    ["沒有 朋友", "我没朋友。", ["没 朋友"]],
  ])("of %s in %s", (pattern, text, expected) => {
    expect(matched(pattern, text)).toEqual(expected);
  });

  it("allows a gap of a few tokens, punctuation among them", () => {
    const gap = "very ".repeat(MOST_GAP);
    expect(matched("lost job", `lost ${gap}job`)).toHaveLength(1);
    expect(matched("lost job", `lost, ${gap}job`)).toHaveLength(0);
    expect(matched("lost job", `lost a ${gap}job`)).toHaveLength(0);
  });

  it("is found for each pattern and each time, never twice on one token", () => {
    expect(matched(["wife lost", "lost job"], "I didn't lose my job but my wife lost her job")).toEqual([
      "lose job",
      "wife lost",
      "lost job",
    ]);
  });

  it("agrees with a regular expression for each word order", () => {
    const word = fc.constantFrom("cat", "dog", "fish", "not", "the", "the", "the", ",");
    const pattern = fc.subarray(["cat", "dog", "fish", "not"], { minLength: 2 });
    const property = fc.property(fc.array(word, { maxLength: 25, size: "max" }), pattern, (drawn, words) => {
      const text = `${drawn.filter((token, at) => token !== "," || drawn[at - 1] !== ",").join(" ")} `;
      const gapAfter = (before) => `(?:${before === "not" ? "\\w+" : "\\S+"} ){0,${MOST_GAP}}`;
      const expected = wordOrders(words.join(" ")).some((order) =>
        new RegExp(order.map((each) => `${each} ${gapAfter(each)}`).join("")).test(text),
      );
      expect(matched(words.join(" "), text).length > 0).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

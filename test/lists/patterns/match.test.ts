import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readList } from "../../../src/lists/list.js";
import { Matcher } from "../../../src/lists/match/matcher.js";
import { PatternMatcher } from "../../../src/lists/match/patterns.js";
import { choicesOf, currentKey, parsePattern } from "../../../src/lists/pattern.js";
import { starterList } from "../../../src/lists/starters.js";
import { passageOf } from "../../../src/text/analyser.js";
import { Tokeniser } from "../../../src/text/tokeniser.js";

function matchesOf(patterns, text, options = {}) {
  const accepted = [patterns].flat().map((pattern) => ({ ...parsePattern(pattern), category: pattern }));
  const matcher = new Matcher(
    { kind: "patterns", accepted, countOthers: [] },
    { subject: "writer", ...options },
  );
  return matcher.find({ id: "post", text }).matches;
}

/** "none" if the words make no phrase with the sense of an event. */
const contextOf = (pattern, text) => matchesOf(pattern, text, { all: true })[0]?.context ?? "none";

describe("a typed pattern", () => {
  it.each([
    ["I lost my parents", "lose parent"],
    ["parents lost", "parent lose"],
    ["can't afford the bills", "not afford bill"],
    ["don't have a job", "not have job"],
    ["my dad was abusive", "dad abusive"],
    ["was fired", "was fire"],
    ["he cheated on me", "he cheat on me"],
    ["too much work", "too much work"],
    ["out of work", "out of work"],
    ["failed exams | tests", "fail exam|test"],
    ["{Relative} died !laughing", "{relative} die !laugh"],
  ])("%s has the key %s", (text, key) => {
    expect(parsePattern(text).key).toBe(key);
    expect(currentKey(parsePattern(text))).toBe(key);
  });

  it.each([
    ["not me", /no word that says what happened/],
    ["boss yelled loudly during Monday meeting", /5 content words/],
    ["husband left, Family", /comma/],
    ["{uncle} died", /no known group.*\{relative\}/],
    ["failed exam|", /not one word/],
    ["lost !my job", /in its middle/],
  ])("%s is refused", (text, message) => {
    expect(() => parsePattern(text)).toThrow(message);
  });

  it("from a format 1 study takes the order of its readable words", () => {
    expect(currentKey({ key: "job lose", words: ["lost", "job"] })).toBe("lose job");
    expect(currentKey({ key: "afford bill not", words: ["can't", "afford", "bills"] })).toBe(
      "not afford bill",
    );
  });
});

describe.each([
  [
    "order and phrase",
    [
      ["lost parents", "Losing both of my parents hurt.", "affirmed"],
      ["lost parents", "I lost my purse, the money belonged to my parents.", "none"],
      ["lost brother", "My brother lost his temper.", "none"],
      ["lost dad", "I lost my dad's watch.", "none"],
      ["lost dad", "I lost to my dad.", "none"],
      ["lost job", "I lost my home, my car and my job.", "affirmed"],
      ["lost job", "I lost my keys, and my job is dull.", "none"],
      ["lost job", "My job was lost in the spring.", "affirmed"],
      ["lost job", "I think of the job I lost.", "affirmed"],
      ["aunt died", "My aunt's car died.", "none"],
      ["aunt died", "My aunt, who taught me to swim, died in May.", "affirmed"],
      ["dog died", "My dog Rex just died.", "affirmed"],
      ["broke up", "I got up and broke a cup.", "none"],
      ["failed exam", "I failed to sit the exam.", "none"],
      ["bad grades", "My grades are really bad.", "affirmed"],
      ["boss yelled", "I got yelled at by my boss.", "affirmed"],
      ["argue mother", "My mother and I argue daily.", "affirmed"],
      ["mother death", "It was the death of my mother.", "affirmed"],
      ["too much work", "I work as a cashier.", "none"],
      ["too much work", "I have too much work.", "affirmed"],
    ],
  ],
  [
    "negation as the event",
    [
      ["not afford bills", "i cant afford to pay my bills", "affirmed"],
      ["not afford bills", "I can afford bills but not rent.", "none"],
      ["not have job", "I have no job.", "affirmed"],
      ["not have job", "I don't like this job.", "none"],
      ["not graduate", "I can't wait to graduate.", "none"],
    ],
  ],
  [
    "form",
    [
      ["died", "I just want to die.", "none"],
      ["died", "I am dying of boredom.", "none"],
      ["died", "My phone died.", "none"],
      ["died", "I looked after my dying mother.", "none"],
      ["mom died", "I will stay until my mom dies.", "hypothetical"],
      ["fired", "There was a fire.", "none"],
      ["divorced", "My wife filed for divorce.", "affirmed"],
      ["dropped out", "I need to drop out.", "hypothetical"],
      ["dropped out", "I had to drop out.", "affirmed"],
      ["am broke", "I'm broke.", "affirmed"],
      ["am broke", "I am broken.", "none"],
      ["was fired !up", "I was fired up.", "none"],
      ["debt", "Debt is a terrible thing.", "hypothetical"],
    ],
  ],
  [
    "role",
    [
      ["died", "My cousin died in June.", "affirmed"],
      ["mom died", "My friend's mom died.", "other"],
      ["lost job", "My brother lost his job.", "other"],
      ["abused", "I keep abusing alcohol.", "none"],
      ["abused", "My uncle abused me.", "affirmed"],
      ["bullied", "I bullied my sister.", "other"],
      ["abusive", "My mom and dad were abusive.", "affirmed"],
      ["abusive", "My dad was abusive to my sister.", "other"],
      ["cheated", "I saw dad get sick, was cheated on, moved away.", "affirmed"],
    ],
  ],
  [
    "what a denial or a question takes for granted",
    [
      ["lost job", "I didn't lose my job.", "negated"],
      ["lost job", "I have not slept since losing my job.", "affirmed"],
      ["broke up", "Did I make a mistake breaking up with her?", "affirmed"],
      ["divorce", "I never talk about my divorce.", "affirmed"],
      ["hit me", "Dad would hit me every night.", "affirmed"],
      ["hit me", "Dad would hit me if he knew.", "hypothetical"],
    ],
  ],
])("%s", (_, cases) => {
  it.each(cases)("%s in %s is %s", (pattern, text, expected) => {
    expect(contextOf(pattern, text)).toBe(expected);
  });
});

it.each([
  ["父母离婚", "我的父母去年離婚了。", undefined],
  ["沒有 朋友", "我没朋友。", undefined],
  ["perdí mi trabajo", "El año pasado perdí el trabajo.", "es"],
])("%s matches in %s, where no grammar is known", (pattern, text, language) => {
  expect(matchesOf(pattern, text, { language })).toHaveLength(1);
});

it("finds every match in text without full stops", () => {
  expect(matchesOf("lost job", "I lost my job and ".repeat(1000))).toHaveLength(1000);
});

describe("the starter list", async () => {
  const starter = starterList("life-events");
  const list = await readList(starter, { kind: "patterns" });
  const matcher = new Matcher(list, { subject: "writer" });

  it("loses no word of any pattern but articles, possessives and helping verbs", () => {
    const lost = starter.flatMap(({ seed }) =>
      seed.split(" ").filter((word) => !parsePattern(seed).words.includes(word)),
    );
    expect(lost.filter((word) => !/^(my|of|had)$/.test(word))).toEqual([]);
    expect(list.accepted).toHaveLength(starter.length);
  });

  it("has no pattern that fails to match its own words", () => {
    const isFound = (seed) => {
      const words = seed
        .split(" ")
        .filter((place) => !place.startsWith("!"))
        .map((place) => choicesOf(place)[0].text);
      return ["I", "My", "It is"].some(
        (opening) => matchesOf(seed, `${opening} ${words.join(" ")}.`, { all: true }).length > 0,
      );
    };
    expect(starter.map(({ seed }) => seed).filter((seed) => !isFound(seed))).toEqual([]);
  });

  it.each([
    ["My grandpa passed away and then I got laid off.", ["Bereavement", "Job loss"]],
    ["My dad died. After he died my mother cried.", ["Bereavement"]],
    ["She dumped me. I'm behind on rent.", ["Breakup", "Money"]],
    ["I was bullied and flunked two classes.", ["Abuse", "School"]],
    ["My classmates all passed. I want to die. My brother was fired.", []],
  ])("finds in %s: %j", (text, expected) => {
    expect(
      matcher
        .find({ id: "", text })
        .categories.map(({ category }) => category)
        .sort(),
    ).toEqual(expected);
  });

  it("has the words that it says a match needs", () => {
    const patterns = new PatternMatcher(list.accepted);
    const tokeniser = new Tokeniser();
    const word = fc.constantFrom(
      ..."I I'm my was got no not me he lost fired mom died broke up job hit left wife".split(" "),
    );
    let matched = 0;
    const property = fc.property(fc.array(word, { minLength: 3, maxLength: 8 }), (words) => {
      const text = words.join(" ");
      tokeniser.tokenise(text);
      const passage = passageOf(text, tokeniser);
      if (patterns.find(passage).length === 0) return;
      matched++;
      const held = new Set(passage.tokens.map(({ form }) => form.word));
      expect(matcher.neededWords.some((needed) => needed.every((each) => held.has(each)))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    expect(matched).toBeGreaterThan(30);
  });
});

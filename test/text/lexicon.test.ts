import { expect, it } from "vitest";
import { requireLazily } from "../../src/package.js";
import {
  commonTags,
  irregularInfinitive,
  irregularSingular,
  isListed,
  isNoun,
  isVerb,
  senses,
} from "../../src/text/lexicon.js";

const table = (name) => requireLazily(`wink-lexicon/src/${name}.js`);

it.each([
  ["wn-noun-exceptions", irregularSingular],
  ["wn-verb-exceptions", irregularInfinitive],
  ["lexicon", commonTags],
])("the compiled lexicon holds all of %s", (name, lookUp) => {
  expect(Object.keys(table(name)).map((word) => lookUp(word))).toEqual(Object.values(table(name)));
});

it("the compiled lexicon holds every word's senses, and no other words", () => {
  const [numbers, byNumber] = [table("wn-words"), table("wn-word-senses")];
  const wrong = Object.keys(numbers).filter(
    (word) => !isListed(word) || isListed(`${word}qz`) || `${senses(word)}` !== `${byNumber[numbers[word]]}`,
  );
  expect(wrong).toEqual([]);
  expect(["kidney", "inhale", "cough", "slowly"].map((word) => [isNoun(word), isVerb(word)])).toEqual([
    [true, false],
    [false, true],
    [true, true],
    [false, false],
  ]);
});

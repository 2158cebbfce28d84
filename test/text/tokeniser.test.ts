import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { PAUSE, SENTENCE_START } from "../../src/text/boundaries.js";
import { Tokeniser } from "../../src/text/tokeniser.js";

const tokens = new Tokeniser();

function split(text, tokeniser = tokens) {
  tokeniser.tokenise(text);
  return Array.from({ length: tokeniser.count }, (_, at) => ({
    written: text.slice(tokeniser.starts[at], tokeniser.ends[at]),
    word: tokeniser.formAt(at).word,
    flags: tokeniser.flags[at],
  }));
}

const words = (text) =>
  split(text)
    .map(({ word }) => word)
    .join(" ");
/** The text's tokens, with | before a sentence and a comma before a pause. */
const bounds = (text) =>
  split(text)
    .map(({ written, flags }) => (flags & SENTENCE_START ? "|" : flags & PAUSE ? "," : "") + written)
    .join(" ");

describe("a word's identity", () => {
  it.each([
    ["Kidney Stones", "kidney stone"],
    ["Crohn's disease", "Crohn’s Diseases"],
    ["Sjögren", "Sjo\u0308gren"],
    ["Sjögren", "sjogren"],
    ["beta-blocker", "β blockers"],
    ["haemorrhage", "hemorrhages"],
    ["oedema", "edema"],
    ["tumour", "tumors"],
    ["lost jobs", "losing job"],
    ["feet", "foot"],
    ["metastases", "metastasis"],
    ["can't", "cant"],
    ["Straße", "strasse"],
    ["hyper\u00adtension", "hypertension"],
    ["失業", "失业"],
  ])("joins %s and %s", (a, b) => expect(words(a)).toBe(words(b)));

  it.each([
    ["hepatitis A", "hepatitis B"],
    ["hepatitis", "hepatic"],
    ["type 1 diabetes", "type 2 diabetes"],
    ["AIDS", "aids"],
    ["shingles", "shingle"],
    ["wound", "wind"],
    ["2.5", "25"],
  ])("keeps %s from %s", (a, b) => expect(words(a)).not.toBe(words(b)));

  it("takes the names of an object's properties for words like any other", () => {
    expect(words("constructor toString valueOf")).toBe("constructor tostring valueof");
  });
});

describe("sentences and pauses", () => {
  it.each([
    ["No fever. Cough, mild (dry).", "|No fever |Cough ,mild ,dry"],
    ["Seen by Dr. Lee for E. coli today", "|Seen by Dr Lee for E coli today"],
    ["Takes 2.5 mg. daily\nwalks", "|Takes 2.5 mg daily |walks"],
    ["Has MS. Walks well", "|Has MS |Walks well"],
    ["long-term use/abuse", "|long term use ,abuse"],
    ["it hurts... really!ok", "|it hurts |really |ok"],
    ["我失业了。很难过，睡不着", "|我 失业 了 |很 难过 ,睡不着"],
  ])("of %j", (text, expected) => expect(bounds(text)).toBe(expected));
});

describe("the tokeniser", () => {
  const pieces = [
    "a",
    "Be",
    "CD",
    "é",
    "7",
    "𝐀",
    "😀",
    " ",
    "  ",
    ".",
    ",",
    "'",
    "’",
    "-",
    "\n",
    "(",
    "\ud800",
    "\u0000",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  const WORD = /[\p{L}\p{N}](?:[\p{L}\p{N}]|['’](?=[\p{L}\p{N}])|(?<=\d)[.,](?=\d))*/gu;

  it("cuts where a regular expression does", () => {
    fc.assert(
      fc.property(texts, (text) => {
        expect(split(text).map(({ written }) => written)).toEqual(text.match(WORD) ?? []);
      }),
      { numRuns: 500 },
    );
  });

  it("owes nothing to what it has met before", () => {
    fc.assert(
      fc.property(texts, (text) => {
        expect(split(text)).toEqual(split(text, new Tokeniser()));
      }),
    );
  });

  it("keeps many forms apart as its table grows", () => {
    const many = Array.from({ length: 20_000 }, (_, at) => `w${at}`).join(" ");
    expect(words(`${many} ${many}`)).toBe(`${many} ${many}`);
  });
});

/** Compiles the languages' lists, and finds their cues in a text. */

import type { Token, TokenRange } from "../analyser.js";
import { containsHan } from "../chinese.js";
import { wordForm } from "../word-form.js";
import { CHINESE } from "./chinese.js";
import { ENGLISH } from "./english.js";
import type { Language, Phrases, Reach } from "./language.js";

export type Effect = "negated" | "hypothetical";

export type Rule = { effect: Effect; reach: Reach } | { effect: "familyBefore" | "familyAfter" };

export interface Cue extends TokenRange {
  /** None for a harmless phrase. */
  rules: readonly Rule[];
}

export type WordClass = keyof Language["words"];

const LANGUAGES: readonly Language[] = [ENGLISH, CHINESE];
/** A cue that looks back is tried first, since it asks the most of its surroundings. */
const REACHES: readonly Reach[] = [
  "answer",
  "before",
  "previous",
  "examples",
  "statement",
  "list",
  "clause",
  "verb",
  "word",
];

/** Every phrase with its rules, and every beginning of a phrase with `undefined`. */
let phrases: Map<string, Rule[] | undefined> | undefined;
const wordClasses = new Map<WordClass, ReadonlySet<string>>();

export function isA(kind: WordClass, token: Token | undefined): boolean {
  let words = wordClasses.get(kind);
  if (!words) {
    words = new Set(LANGUAGES.flatMap((language) => language.words[kind].split(/\s+/).map(normalised)));
    wordClasses.set(kind, words);
  }
  return token !== undefined && words.has(token.form.noun);
}

/** The cues of a sentence, left to right. Where phrases overlap, the earliest wins, then the longest. */
export function findCues(tokens: readonly Token[], { firstToken, endToken }: TokenRange): Cue[] {
  phrases ??= compilePhrases();
  const cues: Cue[] = [];
  for (let first = firstToken; first < endToken; first++) {
    let longest: Cue | undefined;
    let key = tokens[first].form.noun;
    for (let end = first + 1; phrases.has(key); key = joined(key, tokens[end++].form.noun)) {
      const rules = phrases.get(key);
      if (rules) longest = { firstToken: first, endToken: end, rules };
      // Single letters are joined by punctuation, as in "r/o".
      if (end === endToken || (tokens[end].pause && !/^[a-z]$/.test(tokens[end].form.noun))) break;
    }
    if (!longest && /['’]ll$/i.test(tokens[first].form.text))
      longest = { firstToken: first, endToken: first + 1, rules: phrases.get("will") ?? [] };
    if (!longest) continue;
    cues.push(longest);
    first = longest.endToken - 1;
  }
  return cues;
}

function compilePhrases(): Map<string, Rule[] | undefined> {
  const compiled = new Map<string, Rule[] | undefined>();
  const enter = (list: Phrases | undefined, rule?: Rule): void => {
    for (const words of list?.split(",").flatMap(expand) ?? []) {
      const key = words.map(normalised).reduce(joined);
      for (let end = 1; end < key.length; end++)
        compiled.set(key.slice(0, end), compiled.get(key.slice(0, end)));
      compiled.set(key, [...(compiled.get(key) ?? []), ...(rule ? [rule] : [])]);
    }
  };
  for (const language of LANGUAGES) {
    for (const reach of REACHES)
      for (const effect of ["negated", "hypothetical"] as const)
        enter(language[effect][reach], { effect, reach });
    for (const effect of ["familyBefore", "familyAfter"] as const) enter(language[effect], { effect });
    enter(language.harmless);
  }
  return compiled;
}

function expand(phrase: string): string[][] {
  let expansions: string[][] = [[]];
  for (const slot of phrase.trim().split(/\s+/)) {
    const choices = slot.replace(/\?$/, "").split("|");
    const longer = expansions.flatMap((words) => choices.map((word) => [...words, word]));
    expansions = slot.endsWith("?") ? [...expansions, ...longer] : longer;
  }
  return expansions;
}

/** The Chinese lists are in normal form already, which spares English text the loading of the converter. */
function normalised(word: string): string {
  return containsHan(word) ? word : wordForm(word).noun;
}

function joined(key: string, word: string): string {
  return word.charCodeAt(0) > 0x2e80 ? key + word : `${key} ${word}`;
}

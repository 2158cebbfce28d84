/** Compiles a language's rules and the user's cues, once, into a table by word. */

import { LRUCache } from "lru-cache";
import type { Cue } from "../../formats/cues.js";
import { PAUSE } from "../boundaries.js";
import { isHan } from "../chinese.js";
import { Tokeniser } from "../tokeniser.js";
import { wordForm } from "../word-form.js";
import type { Effect, Language, Phrases, Rule, WordClass, Words } from "./language.js";
import { literalPhrase, type Phrase, parsePhrase } from "./phrases.js";
import { CHINESE } from "./rules/chinese.js";
import { ENGLISH } from "./rules/english.js";
import { SPANISH } from "./rules/spanish.js";

export interface CuePhrase extends Phrase {
  /** None for a harmless phrase. */
  rule?: Pick<Rule, "effect" | "reach" | "subject">;
  needs?: ReadonlySet<string>;
  /** The user's, which replaces a built-in cue of its length. */
  own?: boolean;
}

/** What the rules know of a word. The phrases are those that can start with it. */
export interface Entry {
  classes: Set<string>;
  habit?: Words;
  cues: CuePhrase[];
  stops: Phrase[];
  asides: Phrase[];
  /** A title without an effect is only a heading. */
  titles: (Phrase & { effect?: Effect })[];
}

/** Chinese shows by its script, so its rules go with any language's. */
const RULES: Readonly<Record<string, readonly Language[]>> = {
  en: [ENGLISH, CHINESE],
  es: [SPANISH, CHINESE],
  zh: [ENGLISH, CHINESE],
};

export class Rulebook {
  readonly entries: Map<string, Entry> = new Map();
  readonly isSpanish: boolean;
  readonly verbEndings: RegExp | undefined;
  readonly #language: string;

  constructor(language: string, cues: readonly Cue[]) {
    const languages = RULES[language] ?? [];
    this.#language = language;
    this.isSpanish = language === "es";
    this.verbEndings = languages[0]?.verbEndings;
    const tokeniser = new Tokeniser(language);
    for (const cue of cues.toReversed()) this.#addOwn(cue, tokeniser);
    for (const rules of languages) this.#add(rules);
  }

  /** The Chinese rules are in normal form already, which spares other text the loading of the converter. */
  readonly normalise = (word: string): string => (isHan(word) ? word : wordForm(word, this.#language).noun);

  #add({ rules, harmless, stops, asides, titles, habits, words }: Language): void {
    for (const phrase of this.#parse(harmless)) this.#file("cues", phrase);
    for (const rule of rules) {
      const needs =
        rule.needs === "?" ? new Set("?") : rule.needs ? new Set(this.#keys(rule.needs)) : undefined;
      for (const phrase of this.#parse(rule.phrases)) this.#file("cues", { ...phrase, rule, needs });
    }
    for (const phrase of this.#parse(stops)) this.#file("stops", phrase);
    for (const phrase of this.#parse(asides)) this.#file("asides", phrase);
    for (const [effect, list] of Object.entries(titles) as [Effect, Phrases][])
      for (const phrase of this.#parse(list)) this.#file("titles", { ...phrase, effect });
    for (const habit of habits) for (const key of this.#keys(habit)) this.#entry(key).habit = habit;
    for (const [name, list] of Object.entries(words) as [WordClass, Words][])
      for (const key of this.#keys(list)) this.#entry(key).classes.add(name);
  }

  #addOwn({ cue, effect, scope }: Cue, tokeniser: Tokeniser): void {
    tokeniser.tokenise(cue);
    const words: { key: string; pause: boolean }[] = [];
    for (let at = 0; at < tokeniser.count; at++) {
      const [key, pause] = [tokeniser.formAt(at).noun, (tokeniser.flags[at] & PAUSE) !== 0];
      if (!pause && isHan(key) && isHan(words[words.length - 1].key)) words[words.length - 1].key += key;
      else words.push({ key, pause });
    }
    if (words.length === 0) return;
    const phrase = literalPhrase(words);
    const given = effect === "none" || effect === "stop" ? undefined : effect;
    if (scope === "section") this.#file("titles", { ...phrase, effect: given });
    else if (effect === "stop") this.#file("stops", phrase);
    else {
      const reach = scope === "backward" ? "backward" : "forward";
      this.#file("cues", { ...phrase, own: true, rule: given && { effect: given, reach } });
    }
  }

  #parse(list: Phrases): Phrase[] {
    return list.split(",").map((source) => parsePhrase(source, this.normalise));
  }

  #keys(list: Words): string[] {
    return list.trim().split(/\s+/).map(this.normalise);
  }

  #file<List extends "cues" | "stops" | "asides" | "titles">(list: List, phrase: Entry[List][number]): void {
    for (const key of phrase.firstKeys) this.#entry(key)[list].push(phrase);
  }

  #entry(key: string): Entry {
    const entry = this.entries.get(key) ?? {
      classes: new Set(),
      cues: [],
      stops: [],
      asides: [],
      titles: [],
    };
    this.entries.set(key, entry);
    return entry;
  }
}

const NO_CUES: readonly Cue[] = [];
const byIdentity = new WeakMap<readonly Cue[], Map<string, Rulebook>>();
/** A server is sent the same cues anew with every request. */
const byContent = new LRUCache<string, Rulebook>({ max: 8 });

export function rulebookFor(language: string, cues: readonly Cue[] = NO_CUES): Rulebook {
  const known = byIdentity.get(cues) ?? new Map<string, Rulebook>();
  let rulebook = known.get(language);
  if (!rulebook) {
    const key = JSON.stringify([language, cues]);
    rulebook = byContent.get(key) ?? new Rulebook(language, cues);
    byContent.set(key, rulebook);
    byIdentity.set(cues, known.set(language, rulebook));
  }
  return rulebook;
}

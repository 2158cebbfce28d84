/** A study of patterns: a few words in order, such as "lost job", that name an event. */

import { expansionRule } from "../../formats/solr.js";
import type { Pattern } from "../../lists/entry.js";
import { currentKey, PATTERN_KEY_VERSION, parsePattern } from "../../lists/pattern.js";
import { resolveLengths, resolveMethod, resolvePseudoRounds } from "../../lists/propose/settings.js";
import { WORD_GROUPS } from "../../lists/word-groups.js";
import { ANALYSER_VERSION } from "../../text/word-form.js";
import { fold, listed, quoted } from "../../wording.js";
import { PLAIN_VERDICTS } from "../decisions.js";
import { type EntryRules, refuseSettings, type StudyKind } from "./kind.js";
import { proposeEntries } from "./propose-entries.js";

/** The first choice at each place: "{relative} died !inside" is "mother died". */
function plainWording({ words }: Pattern): string {
  const firsts = words.filter((place) => !place.startsWith("!")).map((place) => place.split("|")[0]);
  return firsts.map((word) => WORD_GROUPS.get(word.toLowerCase())?.[0] ?? word).join(" ");
}

export const PATTERN_ENTRIES: EntryRules = {
  listKind: "patterns",
  noun: "pattern",
  hasRelations: false,
  keyRules: `analyser ${ANALYSER_VERSION}, patterns ${PATTERN_KEY_VERSION}`,
  parse: parsePattern,
  currentKey,
  // "Fire" and "fired" have one key, but find different sentences. The two scripts of Chinese find the same.
  identity: ({ key, words }) => `${key}: ${fold(words.join(" ").replace(/\p{Script=Han}/gu, ""))}`,
  plainWording,
  createProposer: async (model, settings) =>
    (await import("../../lists/propose/create.js")).createPatternProposer(model, settings),
  // Patterns are other events of the seed's kind, so they widen a search for the seed, and never the reverse.
  synonymRule: (seed, entries) =>
    expansionRule(
      seed,
      entries
        .filter(({ origin }) => origin !== "seed")
        .map(plainWording)
        .filter((text) => text !== seed),
    ),
  spacyPatterns: async (model, entries) => (await import("./spacy.js")).patternsForSpacy(model, entries),
};

export const patterns: StudyKind = {
  title: "study of patterns",
  entries: PATTERN_ENTRIES,
  asks: "entry",
  noun: "pattern",
  roundsOf: "seed",
  verdicts: PLAIN_VERDICTS,
  question: ({ seed, category }) =>
    `Does this name an event ${category === seed ? "like" : "of the kind"} ${quoted(category)}?`,

  resolveSettings(given) {
    refuseSettings(this.title, { "filter of documents (--where)": given.where });
    // The method's defaults are stored, so that a later version goes on as the study began.
    const method = resolveMethod(given);
    const pseudoRounds = resolvePseudoRounds(method.method, given.pseudoRounds);
    return { ...method, lengths: resolveLengths(method.method, given.lengths), pseudoRounds };
  },

  describeSettings: ({ method, lengths, window, beam, minCount, pseudoRounds }) => ({
    Method: method,
    Lengths: lengths.join(", "),
    Window: window,
    Beam: beam,
    "Least count": minCount,
    "Rounds of pseudo feedback": pseudoRounds,
  }),

  describeMethod({ method }, lengths) {
    const name =
      method === "paper" ? "the cascaded HAL method of Yu, Wu and Jang (2006)" : "its default method";
    const size =
      lengths.length > 0
        ? ` of ${listed(lengths.map(String))} ${lengths.at(-1) === 1 ? "word" : "words"}`
        : "";
    return `, with ${name}, to induce patterns${size} from`;
  },

  propose: proposeEntries,
};

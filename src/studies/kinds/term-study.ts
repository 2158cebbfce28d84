/** A term list: a term's other names, its kinds, and the terms that suggest it. */

import { MedsemError } from "../../errors.js";
import { equivalenceRule } from "../../formats/solr.js";
import { parseTerm } from "../../lists/match/terms.js";
import { ANALYSER_VERSION } from "../../text/word-form.js";
import { quoted } from "../../wording.js";
import { VERDICTS } from "../decisions.js";
import { type EntryRules, refuseSettings, type StudyKind, withoutPatternSettings } from "./kind.js";
import { proposeEntries } from "./propose-entries.js";

const TERM_ENTRIES: EntryRules = {
  listKind: "terms",
  noun: "term",
  hasRelations: true,
  keyRules: `analyser ${ANALYSER_VERSION}`,
  parse: parseTerm,
  currentKey({ key, words }) {
    try {
      return parseTerm(words.join(" ")).key;
    } catch (error) {
      if (error instanceof MedsemError) return key;
      throw error;
    }
  },
  identity: ({ key }) => key,
  plainWording: ({ words }) => words.join(" "),
  createProposer: async (model, _, onProgress) =>
    (await import("../../lists/propose/terms/proposer.js")).createTermProposer(model, { onProgress }),
  // Only "same" is an equivalence: a search for a narrower term must not find the broader one's notes.
  synonymRule: (_, entries) =>
    equivalenceRule(
      entries.filter(({ relation }) => relation === "same").map(({ words }) => words.join(" ")),
    ),
  spacyPatterns: async (model, entries) => (await import("./spacy.js")).termsForSpacy(model, entries),
};

export const terms: StudyKind = {
  title: "term list",
  entries: TERM_ENTRIES,
  asks: "entry",
  noun: "term",
  roundsOf: "seed",
  verdicts: VERDICTS,
  question: ({ seed }) => `How does this term stand to ${quoted(seed)}?`,
  resolveSettings(given) {
    refuseSettings(this.title, { "filter of documents (--where)": given.where });
    return withoutPatternSettings(this.title, given);
  },
  describeSettings: () => ({}),
  describeMethod: () => " to propose terms from",
  propose: proposeEntries,
};

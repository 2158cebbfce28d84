/** The form in which the context rules of a language are written. `rules/` holds them, and nothing but data. */

import type { Subject } from "./subject.js";

/** What a cue says of the words that it covers. `affirmed` and `current` undo what another cue said. */
export type Effect =
  "negated" | "hypothetical" | "other" | "affirmed" | "past" | "ended" | "allergy" | "current";

/**
 * Phrases between commas. A phrase is a row of these, between spaces:
 *
 * | `a\|b`        | Either word, in the singular or the plural                                             |
 * | `@name`       | A word of that `WordClass` or `Shape`; `a&@name` is the word only where it is also that |
 * | `a?`          | The word may be left out                                                               |
 * | `!a`          | The word does not stand here                                                           |
 * | `...`         | Up to four words                                                                       |
 * | `[ ]`         | Around the cue itself, where the rest is only a condition. The cue starts with a plain word |
 * | `- + / : . (` | This mark stands here. Without one, no punctuation may stand between two words         |
 * | `=`           | What parts a form's label from its answer                                              |
 * | `^^ ^`        | The start of the sentence; that or any punctuation                                     |
 * | `$ ~`         | Punctuation, a label or the end; that or a word of the class `closer`                  |
 */
export type Phrases = string;

/** Which tokens a cue covers, among those that follow it. `reach.ts` has an example of each kind. */
export type ForwardReach =
  "phrase" | "pair" | "list" | "series" | "clause" | "statement" | "rest" | "forward";

export type OtherReach =
  | "self"
  | "word"
  | "verb"
  | "previous"
  | "topic"
  | "topics"
  | "sides"
  | "opening"
  | "label"
  | "backward"
  | "habit";

export type Reach = ForwardReach | OtherReach;

/** Words between spaces. */
export type Words = string;

export interface Rule {
  effect: Effect;
  reach: Reach;
  phrases: Phrases;
  /** The rule holds only in notes, or only in posts. */
  subject?: Subject;
  /** The sentence must also hold one of these words, or end in "?" if that is given. */
  needs?: Words;
}

/** What a word's spelling or the lexicon shows, with no list. */
export type Shape =
  | "any"
  | "content"
  | "digits"
  | "acronym"
  | "lower"
  | "plural"
  | "singular"
  | "noun"
  | "adverb"
  | "gerund"
  | "action"
  | "finite"
  | "adjective"
  | "accented"
  | "plain"
  | "contractedWill"
  | "contractedEd";

export type WordClass =
  | "and"
  | "or"
  | "determiner"
  | "preposition"
  | "number"
  | "period"
  | "auxiliary"
  /** An auxiliary whose subject is plural. */
  | "pluralAuxiliary"
  /** It may stand between a subject and its verb, as "been" does. */
  | "helper"
  /** Other verbs that are nearly always the verb of a clause. */
  | "verb"
  /** A doubt about one of these falls on its object: "may develop", but not "will treat". */
  | "lightVerb"
  /** It starts a new denial, and so ends the one before. */
  | "negator"
  /** An item of a list that holds one of these states something, and is not under the list's cue. */
  | "assertion"
  /** The same, as the item's first word. */
  | "opener"
  /** May follow a verdict, as "by" does in "was ruled out by CT". */
  | "closer"
  /** Announces a list, as "following" does. */
  | "leadIn"
  /** The list beside one of these is one thing: "the test for HIV, syphilis and hepatitis was negative". */
  | "listOf"
  /** As "including" does, it leads back from an aside to the list. */
  | "example"
  /** Beside a heading, it says that nothing follows: "Family history: noncontributory". */
  | "nothing"
  | "yes"
  | "no"
  /** Words of which section headings are made. */
  | "heading"
  /** It starts a clause of its own. */
  | "subject"
  | "writer"
  | "writerAsObject"
  | "patient"
  /** Pronouns for someone other than the writer. */
  | "pronoun"
  | "ownPossessive"
  | "othersPossessive"
  /** People who are never the patient of a note. */
  | "relative"
  /** Further people who are not the writer of a post. */
  | "person"
  /** A relative who does one of these is a witness, and not the one who is ill. */
  | "reporting"
  /** In a note, only the patient does these. */
  | "presenting"
  | "who"
  | "with"
  /** The person after one of these is only company: "brought by her mother". */
  | "company"
  /** As in "diabetes in her mother". */
  | "in"
  | "conjunction";

export interface Language {
  /** Of the phrases that start at a word, the longest cue wins. Among equals, the first rule that covers anything does. */
  rules: readonly Rule[];
  /** These look like cues, verbs or relatives, and are none: "not only", "mother of two". */
  harmless: Phrases;
  /** Each ends the reach of any cue. */
  stops: Phrases;
  /** Each starts a remark that a list's cue passes over: "no fever [since Monday] or cough". */
  asides: Phrases;
  /** Whole headings, and what they say of the text under them. */
  titles: Partial<Record<Effect, Phrases>>;
  /** Each holds the words for one habit, so that "quit in 1990" ends all of them in its sentence. */
  habits: readonly Words[];
  words: Partial<Record<WordClass, Words>>;
  /** The endings of verbs as written, for a language that the lexicon does not cover. */
  verbEndings?: RegExp;
}

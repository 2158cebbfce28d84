/** Tags each token of a sentence with the part that it plays. */

import type { Token, TokenRange } from "../../text/analyser.js";
import { wordSet } from "../../text/context/passage.js";
import type { WordForm } from "../../text/word-form.js";
import { patternWord } from "../pattern.js";
import { WORD_GROUPS } from "../word-groups.js";
import { classesOf, mayBe, Role, roleAfter } from "./roles.js";
import { LEADS_TO_A_VERB } from "./verbs.js";

const CLOSED_TAGS = {
  /** The writer as a subject, and as an object. */
  i: "i im ive we",
  me: "me us myself ourselves",
  /** Others as a subject, and as an object. */
  he: "he hes she shes they theyre you youre it its there",
  him: "him them himself herself themselves yourself",
  my: "my our",
  det: `a an the his her their your ur this these those some any all both each every another other own much many more most few
    several such one only same enough half lot couple bunch ton hundred thousand two three four five six seven eight nine ten`,
  verb: "doing done",
  of: "of",
  to: "to",
  prep: `in on at by for from with about into over through against during toward towards around under behind between
    within across like upon onto`,
  be: "be am is are was were been being get become",
  aux: "have has had having do does did will would can could should must might may gonna wanna",
  and: "and or",
  who: "who which that whom",
  adverb: "now then once again ago already sometimes somehow rather kinda also yet first almost pretty",
} as const;

export type Tag =
  | keyof typeof CLOSED_TAGS
  | "person"
  | "noun"
  /** A noun that owns the next: "mom's". */
  | "owner"
  | "name"
  /** A verb that leads to another: "kept". */
  | "chain"
  | "adj"
  | "not"
  | "particle"
  | "other";

const CLOSED: ReadonlyMap<string, Tag> = new Map(
  Object.entries(CLOSED_TAGS).flatMap(([tag, words]) =>
    [...wordSet(words)].map((word) => [word, tag as Tag] as const),
  ),
);
const OPEN: ReadonlyMap<number, Tag> = new Map([
  [Role.Noun, "noun"],
  [Role.Verb, "verb"],
  [Role.Adjective, "adj"],
  [Role.Adverb, "adverb"],
  [Role.Negation, "not"],
  [Role.Particle, "particle"],
  [Role.Determiner, "det"],
]);
const LIVING: ReadonlySet<string> = new Set([...WORD_GROUPS.values()].flat());

const FURTHEST = 30;

const classes = new WeakMap<WordForm, number>();

function classesOfForm(form: WordForm): number {
  if (!classes.has(form))
    classes.set(form, classesOf(form.text.replace(/['’]s$/i, ""), patternWord(form.word)));
  return classes.get(form) as number;
}

/** A past tense or past participle: "lost", "fired". "Hit" and "quit" look like base forms, and are not told. */
export function isPast({ noun, word }: WordForm): boolean {
  return noun !== word && !noun.endsWith("ing");
}

export function isGerund({ noun, word }: WordForm): boolean {
  return noun !== word && noun.endsWith("ing");
}

export function isLiving(form: WordForm): boolean {
  return LIVING.has(form.noun);
}

export function mayBeVerb(form: WordForm): boolean {
  return form.noun !== form.word || mayBe(classesOfForm(form), Role.Verb);
}

export function mayBeNoun(form: WordForm): boolean {
  return mayBe(classesOfForm(form), Role.Noun);
}

/** A sentence's tokens and their tags. Positions are those of the whole text. */
export class TaggedSentence implements TokenRange {
  readonly tokens: readonly Token[];
  readonly firstToken: number;
  readonly endToken: number;
  /** It has "I", "me" or "my". */
  readonly hasWriter: boolean;
  readonly #tags: Tag[] = [];

  constructor(tokens: readonly Token[], { firstToken, endToken }: TokenRange) {
    this.tokens = tokens;
    this.firstToken = firstToken;
    this.endToken = endToken;
    let [before, role] = [0, 0];
    for (let at = firstToken; at < endToken; at++) {
      if (tokens[at].pause) [before, role] = [0, 0];
      const own = classesOfForm(tokens[at].form);
      const ownRole = roleAfter(before, role, own);
      const tag = this.#tagOf(at, ownRole);
      this.#tags.push(tag);
      // An adverb leaves the expectation of a verb or a noun as it was.
      if (tag !== "adverb" || role === 0) [before, role] = [own, tag === "owner" ? Role.Determiner : ownRole];
    }
    this.hasWriter = this.#tags.some((tag) => tag === "i" || tag === "me" || tag === "my");
  }

  /** The start and end of the tokens near one. No rule looks further, so text without full stops takes linear time. */
  around(at: number): [from: number, to: number] {
    return [Math.max(this.firstToken, at - FURTHEST), Math.min(this.endToken, at + FURTHEST)];
  }

  /** Undefined outside the sentence. */
  tag(at: number): Tag | undefined {
    return this.#tags[at - this.firstToken];
  }

  /** The normalised word, or "" outside the sentence. */
  word(at: number): string {
    return this.tag(at) ? this.tokens[at].form.word : "";
  }

  /** Whether the token follows the one before with no punctuation between. */
  follows(at: number): boolean {
    return at > this.firstToken && at < this.endToken && !this.tokens[at].pause;
  }

  /** The tags strictly between two tokens, each with a space after it. Any punctuation is "comma". */
  between(from: number, to: number): string {
    let tags = "";
    for (let at = from + 1; at <= to; at++)
      tags += (this.tokens[at].pause ? "comma " : "") + (at < to ? `${this.tag(at)} ` : "");
    return tags;
  }

  #tagOf(at: number, role: number): Tag {
    const { form } = this.tokens[at];
    const next = this.follows(at + 1) ? this.tokens[at + 1].form : undefined;
    const nounFollows = next?.content === true && !isPast(next) && mayBeNoun(next);
    if (form.word === "her")
      return next?.content && !/^(?:last|away|back|again)$/.test(next.word) ? "det" : "him";
    if (form.word === "that" && nounFollows) return "det";
    if (form.word === "her" || CLOSED.has(form.word)) return CLOSED.get(form.word) as Tag;
    if (/['’]s$/i.test(form.text) && form.content && nounFollows && next.word !== "dead") return "owner";
    // "My friends mom" lacks its apostrophe.
    if (isLiving(form) && /[^s]s$/.test(form.text) && next && isLiving(next)) return "owner";
    if (isLiving(form) && role !== Role.Verb) return "person";
    if (role === Role.Verb && LEADS_TO_A_VERB.has(form.word)) return "chain";
    if (role === Role.Noun && this.follows(at) && /^\p{Lu}\p{Ll}/u.test(form.text)) return "name";
    return OPEN.get(role) ?? "other";
  }
}

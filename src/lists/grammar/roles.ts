/** A small part-of-speech tagger: word lists give a form's classes, and the word before it picks one. */

import { chineseTag, containsHan } from "../../text/chinese.js";
import { isContentWord } from "../../text/function-words.js";
import { commonTags, isNoun, isVerb, senses } from "../../text/lexicon.js";
import { NEGATION, PARTICLES } from "../pattern.js";

/** Bits, so that a set of roles is one number. */
export const Role = {
  Noun: 1,
  Verb: 2,
  Adjective: 4,
  Adverb: 8,
  Negation: 16,
  Particle: 32,
  Determiner: 64,
  Preposition: 128,
  Auxiliary: 256,
  Object: 512,
  /** Conjunctions, subject pronouns and whatever else starts a new phrase. */
  Other: 1024,
} as const;

/** A form's classes are the roles that it may have, its likeliest role shifted up, and a flag. */
const LIKELIEST_SHIFT = 12;
const BEFORE_VERB = 1 << 24;

const CLOSED_CLASSES: readonly [role: number, words: string][] = [
  [
    Role.Determiner,
    `a an the my your his her its our their this these those some any all both each every another other own
     much many more most few several such one 我 你 您 他 她 我们 他们 自己 这 那 这个 那个 这些 这种 一个 一些 个`,
  ],
  [
    Role.Preposition,
    `of to in on at by for from with about into over through against during after toward towards around
     under behind`,
  ],
  [
    Role.Auxiliary,
    `be am is are was were been being have has had having do does did will would can could should must might
     may get keep 是 有 会 能 要 了 着 过 得`,
  ],
  [
    Role.Adverb,
    "just really very so too also always still even ever often quite almost already 很 太 也 都 又 就 还 非常 比较 总是 一直 已经 有点 有些",
  ],
  // These stand inside a phrase and leave it whole, as an adverb does.
  [Role.Adverb, "的 地 上 中 里 方面 之间 被"],
  [Role.Object, "me him us them myself himself herself"],
  [Role.Particle, `${[...PARTICLES].join(" ")} away apart`],
  [Role.Negation, NEGATION],
];
const CLOSED: ReadonlyMap<string, number> = new Map(
  CLOSED_CLASSES.flatMap(([role, words]) => words.split(/\s+/).map((word) => [word, role] as const)),
);
const VERB_CUES: ReadonlySet<string> = new Set(
  "i you he she we they who to not will would can could should must might may do does did".split(" "),
);

const PENN_ROLES: Readonly<Record<string, number>> = {
  NN: Role.Noun,
  VB: Role.Verb,
  JJ: Role.Adjective,
  RB: Role.Adverb,
};
const JIEBA_ROLES: Readonly<Record<string, number>> = {
  n: Role.Noun,
  j: Role.Noun,
  s: Role.Noun,
  v: Role.Verb,
  i: Role.Verb,
  l: Role.Verb,
  a: Role.Adjective,
  z: Role.Adjective,
  b: Role.Adjective,
  d: Role.Adverb,
  t: Role.Adverb,
  m: Role.Determiner,
};

export function classesOf(written: string, word: string): number {
  const roles = possibleRoles(written.toLowerCase(), word);
  const cue = VERB_CUES.has(word) && !/^no$|'[sm]$/i.test(written) ? BEFORE_VERB : 0;
  return roles.reduce((all, role) => all | role, (roles[0] << LIKELIEST_SHIFT) | cue);
}

/** The role of a form with these `classes`, given the classes and the role of the token before; 0 for none. */
export function roleAfter(classesBefore: number, roleBefore: number, classes: number): number {
  const likeliest = (classes & ~BEFORE_VERB) >>> LIKELIEST_SHIFT;
  if (classes & Role.Verb && classesBefore & BEFORE_VERB) return Role.Verb;
  if (likeliest !== Role.Verb || !(roleBefore & (Role.Determiner | Role.Adjective))) return likeliest;
  return classes & Role.Noun ? Role.Noun : Role.Adjective;
}

/** Whether a form with these `classes` can have the role. */
export function mayBe(classes: number, role: number): boolean {
  return (classes & role) !== 0;
}

export function isUsuallyNoun(written: string, word: string): boolean {
  return possibleRoles(written.toLowerCase(), word)[0] === Role.Noun;
}

/** Likeliest first. */
function possibleRoles(form: string, word: string): number[] {
  const closed = CLOSED.get(word) ?? (/^\d/.test(word) ? Role.Determiner : undefined);
  if (closed) return [closed];
  if (!isContentWord(word)) return [Role.Other];
  if (containsHan(word)) {
    const tag = chineseTag(word);
    if (tag === "vn") return [Role.Noun, Role.Verb];
    return tag === "v" ? [Role.Verb, Role.Noun] : [JIEBA_ROLES[tag[0]] ?? Role.Other];
  }
  const tagged = commonTags(form).map((tag) => PENN_ROLES[tag.slice(0, 2)] ?? Role.Other);
  return tagged.length > 0 ? tagged : guessedRoles(form, word);
}

function guessedRoles(form: string, word: string): number[] {
  if (form !== word && isVerb(word) && !form.endsWith("s")) return [Role.Verb];
  const roles = [
    // WordNet's files 0 and 1 hold its adjectives, and 2 its adverbs.
    ...(senses(word).some((sense) => sense < 2) && form === word ? [Role.Adjective] : []),
    ...(isNoun(word) ? [Role.Noun] : []),
    ...(isVerb(word) ? [Role.Verb] : []),
  ];
  return roles.length > 0 ? roles : [form.endsWith("ly") ? Role.Adverb : Role.Noun];
}

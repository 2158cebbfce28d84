/** Tells a match that is a phrase ("lost my job") from words that merely stand near each other. */

import { type DocumentTokens, type Forms, formOf } from "../../../model/tokens.js";
import { PAUSE } from "../../../text/boundaries.js";
import { classesOf, Role, roleAfter } from "../../grammar/roles.js";
import type { CodedCorpus, CodedDocument } from "../coded-corpus.js";
import { CODE_FLAG_BITS } from "../nearby.js";

const {
  Noun,
  Verb,
  Adjective,
  Adverb,
  Negation,
  Particle,
  Determiner,
  Preposition,
  Auxiliary,
  Object: Pronoun,
} = Role;

/** Two roles that make a phrase, what may stand between them, and how well such a phrase names an event. */
type Link = [from: number, to: number, between: number, strength: number];

const MODIFIERS = Determiner | Adjective | Adverb;

const LINKS: readonly Link[] = [
  [Verb, Noun, MODIFIERS | Particle | Preposition, 1], // lost my job
  [Verb, Noun, MODIFIERS | Particle | Preposition | Pronoun, 0.6], // fired me from my job
  [Noun, Verb, Auxiliary | Adverb, 1], // boss was yelling
  [Noun, Adjective, Auxiliary | Adverb, 1], // son is sick
  [Adjective, Noun, Adjective, 0.8], // bad grades
  [Adjective, Noun, MODIFIERS | Preposition, 0.8], // short of money
  [Noun, Noun, 0, 0.6], // money trouble
  [Noun, Noun, MODIFIERS | Preposition, 0.5], // death of my mother
  [Verb, Verb | Adjective, Preposition | Adverb, 0.4], // stopped talking
  [Verb, Particle, Pronoun, 0.8], // kicked me out
  [Particle, Noun, MODIFIERS | Preposition, 0.8], // (dropped) out of college
  [Noun, Negation, Auxiliary | Adverb, 1], // friends don't (care)
  [Negation, Verb | Adjective, Auxiliary | Adverb | Preposition, 0.8], // can't afford
  [Negation, Noun, Auxiliary | Determiner, 0.8], // don't have any friends
];

/** What is left of a phrase's strength when the match cuts it short, as "lost credit" does "lost credit card". */
const CUT_SHORT = 0.3;

/** The same for a long phrase with no verb, or with several. */
const NO_SINGLE_CLAUSE = 0.5;

export class Grammar {
  readonly #corpus: CodedCorpus;
  /** For each batch of forms, the roles that each written form may have; 0 until it is first met. */
  readonly #classes = new Map<Forms, Uint32Array>();
  #formClasses: Uint32Array = new Uint32Array(0);
  #stored: DocumentTokens | undefined;
  #passage: CodedDocument | undefined;
  #roles: Uint16Array = new Uint16Array(0);

  constructor(corpus: CodedCorpus) {
    this.#corpus = corpus;
  }

  /** From 0, for tokens that make no phrase, to 1. */
  phrasing(passage: CodedDocument, tokens: readonly number[]): number {
    if (passage !== this.#passage) this.#enter(passage);
    let strength = this.#role(passage, tokens[0]) === Particle ? 0 : 1;
    for (let slot = 1; slot < tokens.length && strength > 0; slot++)
      strength *= this.#link(passage, tokens[slot - 1], tokens[slot]);
    if (strength === 0) return 0;
    if (this.#startsEarlier(passage, tokens)) strength *= CUT_SHORT;
    if (this.#goesOn(passage, tokens)) strength *= CUT_SHORT;
    const verbs = tokens.filter((token) => this.#role(passage, token) === Verb).length;
    return verbs === 1 || tokens.length === 2 ? strength : strength * NO_SINGLE_CLAUSE;
  }

  #link(passage: CodedDocument, from: number, to: number): number {
    let between = 0;
    for (let at = from + 1; at <= to; at++) {
      if (passage.codes[at] & PAUSE) return 0;
      if (at < to) between |= this.#role(passage, at);
    }
    const first = this.#role(passage, from);
    const second = this.#role(passage, to);
    // Without a preposition or a verb between them, "(told my) boss the news" has two phrases.
    if (first & (Noun | Adjective) && between & Determiner && !(between & Preposition)) return 0;
    for (const link of LINKS)
      if (first & link[0] && second & link[1] && !(between & ~link[2])) return link[3];
    return 0;
  }

  /** A noun that an earlier verb or preposition governs is no subject: "(as a) result my wife left". */
  #startsEarlier(passage: CodedDocument, tokens: readonly number[]): boolean {
    const role = this.#role(passage, tokens[0]);
    if (role !== Noun || this.#role(passage, tokens[1]) === Noun) return false;
    for (let at = tokens[0]; !(passage.codes[at] & PAUSE); at--) {
      const before = this.#role(passage, at - 1);
      if (!(before & (Determiner | Adjective | Noun))) return (before & (Verb | Preposition)) !== 0;
    }
    return false;
  }

  #goesOn(passage: CodedDocument, tokens: readonly number[]): boolean {
    const last = tokens[tokens.length - 1];
    if (last + 1 === passage.codes.length || passage.codes[last + 1] & PAUSE) return false;
    const [role, next] = [this.#role(passage, last), this.#role(passage, last + 1)];
    return role & (Noun | Adjective)
      ? next === Noun
      : (next & (Noun | Determiner | Adjective | Particle)) !== 0;
  }

  /** A role depends on the one before it, so they are settled from the last punctuation on. */
  #role(passage: CodedDocument, at: number): number {
    const roles = this.#roles;
    if (roles[at] !== 0) return roles[at];
    let from = at;
    while (!(passage.codes[from] & PAUSE) && roles[from - 1] === 0) from--;
    for (; from <= at; from++) {
      const before = passage.codes[from] & PAUSE ? 0 : this.#classesAt(passage, from - 1);
      roles[from] = roleAfter(before, before && roles[from - 1], this.#classesAt(passage, from));
    }
    return roles[at];
  }

  #classesAt({ codes }: CodedDocument, at: number): number {
    const { tokens, forms } = this.#stored as DocumentTokens;
    const form = formOf(tokens[at]);
    this.#formClasses[form] ||= classesOf(
      forms.text(form),
      this.#corpus.wordOf(codes[at] >>> CODE_FLAG_BITS),
    );
    return this.#formClasses[form];
  }

  #enter(passage: CodedDocument): void {
    this.#passage = passage;
    this.#roles = new Uint16Array(passage.codes.length);
    this.#stored = this.#corpus.storedTokens(passage.document);
    const { forms } = this.#stored;
    this.#formClasses = this.#classes.get(forms) ?? new Uint32Array(forms.words.length);
    this.#classes.set(forms, this.#formClasses);
  }
}

/** The one term finder. Indexing, `annotate` and lists of terms all find their mentions here. */

import { IntList } from "../../numeric/int-list.js";
import { quoted } from "../../wording.js";
import { PAUSE, SENTENCE_START } from "../boundaries.js";
import { containsHan } from "../chinese.js";
import type { Tokeniser } from "../tokeniser.js";
import { isConjunction, modifierAfter, sharedHeads, sharingItems } from "./coordination.js";
import { bitOf, DefinedAbbreviations } from "./defined.js";
import { isFalseInitials, isFalseMatch } from "./false-matches.js";
import { TermLookup, type Terms } from "./lookup.js";
import { chooseAmongRivals, type Undecided, withSupport } from "./rivals.js";
import { isRareInitials, SenseChooser } from "./senses.js";
import { CONTINUES, conceptIn, HAS_RIVAL } from "./term-table.js";
import { signAfter, wordsOf } from "./word-rules.js";

export interface FoundTerm {
  concept: number;
  /** Up to but not including `endToken`. */
  firstToken: number;
  endToken: number;
  /** Offsets count UTF-16 units of the text. */
  start: number;
  end: number;
  /** Why the words were taken for the concept, where that is not plain from them. */
  reason: string | undefined;
}

/** What is known of a written form. The bits above these hold its `bitOf`. */
const MET = 1;
const IS_TERM = 2;
const OPENS_TERM = 4;
const CHINESE = 8;
const PREPOSITION = 16;
const CONJUNCTION = 32;
const MAY_ABBREVIATE = 64;
const BIT_SHIFT = 7;
const NEEDS_WORK = IS_TERM | OPENS_TERM | CHINESE | PREPOSITION;

interface WordMeaning {
  concepts: number[];
  senses: SenseChooser | undefined;
  /** It counts only in a text that names its concept in another way too. */
  needsSupport: boolean;
}

/** The first items of a list, which share their last words with the items after them. */
interface Sharing {
  firstToken: number;
  /** Set once the item's own words have ended. */
  endToken?: number;
}

/** Its work at a token does not depend on the number of terms. */
export class TermFinder {
  readonly lookup: TermLookup;
  readonly #tokens: Tokeniser;
  readonly #terms: Terms;
  readonly #formFlags = new IntList();
  /** For each form that is a term by itself. */
  readonly #wordMeanings: (WordMeaning | undefined)[] = [];
  #text: string = "";
  #found: FoundTerm[] = [];
  #undecided: Undecided[] = [];
  #unsupported: FoundTerm[] = [];
  #isInOrder: boolean = true;

  constructor(tokens: Tokeniser, terms: Terms) {
    this.#tokens = tokens;
    this.#terms = terms;
    this.lookup = new TermLookup(tokens, terms);
  }

  /** The mentions in the text that the tokeniser has just split, nested ones included, by rising first token. */
  find(): FoundTerm[] {
    const { text, count, formIds, forms } = this.#tokens;
    this.#text = text;
    this.#found = [];
    this.#undecided = [];
    this.#unsupported = [];
    this.#isInOrder = true;
    while (this.#wordMeanings.length < forms.length) this.#wordMeanings.push(undefined);
    this.#formFlags.reserve(forms.length);
    const formFlags = this.#formFlags.values;
    const defined = new DefinedAbbreviations(text, this.lookup);
    const wanted = defined.bits === 0 ? NEEDS_WORK : NEEDS_WORK | MAY_ABBREVIATE;
    for (let token = 0; token < count; token++) {
      const flags = formFlags[formIds[token]] || this.#meetForm(token);
      if (!(flags & wanted)) continue;
      const abbreviation =
        flags & MAY_ABBREVIATE && (defined.bits >>> (flags >>> BIT_SHIFT)) & 1
          ? defined.at(token)
          : undefined;
      const length = abbreviation?.words.length ?? 1;
      if (flags & CHINESE) this.#findChinese(token);
      else if (flags & OPENS_TERM) this.#findPhrases(token, token + length);
      if (abbreviation) this.#add(token, token + length, abbreviation.concepts, abbreviation.reason);
      else if (flags & IS_TERM) this.#addWord(token);
      if (flags & PREPOSITION) this.#findTurnedRound(token);
      token += length - 1;
    }
    const found = this.#found;
    if (!this.#isInOrder) found.sort((a, b) => a.firstToken - b.firstToken);
    if (this.#undecided.length > 0) chooseAmongRivals(this.#tokens, found, this.#undecided, this.#terms);
    return this.#unsupported.length > 0 ? withSupport(found, this.#unsupported) : found;
  }

  #flagsAt(token: number): number {
    return this.#formFlags.values[this.#tokens.formIds[token]] || this.#meetForm(token);
  }

  #meetForm(token: number): number {
    const { lookup } = this;
    const form = this.#tokens.formAt(token);
    const formId = this.#tokens.formIds[token];
    const { first, second } = lookup.key;
    let flags = MET | (bitOf(form) << BIT_SHIFT);
    if (containsHan(form.word)) flags |= CHINESE;
    else {
      const concepts = lookup.ofWordInText(token);
      if (concepts.length > 0) {
        flags |= IS_TERM;
        const senses = SenseChooser.of(form.noun, form.acronym, concepts, this.#terms);
        this.#wordMeanings[formId] = {
          concepts,
          senses,
          needsSupport: this.#terms.isVocabulary && isRareInitials(form),
        };
      }
      lookup.key.start(token);
      if (lookup.value() & CONTINUES) flags |= OPENS_TERM;
    }
    if (form.word === "of" || form.word === "in") flags |= PREPOSITION;
    if (isConjunction(form)) flags |= CONJUNCTION;
    if (form.acronym || form.capitals || /^(?:\d+|[a-z])$/.test(form.text)) flags |= MAY_ABBREVIATE;
    this.#formFlags.values[formId] = flags;
    this.#resume(first, second);
    return flags;
  }

  #resume(first: number, second: number): void {
    this.lookup.key.first = first;
    this.lookup.key.second = second;
  }

  #addWord(token: number): void {
    const tokens = this.#tokens;
    const meaning = this.#wordMeanings[tokens.formIds[token]];
    const [start, end] = [tokens.starts[token], tokens.ends[token]];
    if (!meaning || (end - start === 2 && isFalseInitials(this.#text, start, end))) return;
    const choice = meaning.senses?.choose(this.#text, tokens, token);
    this.#add(token, token + 1, choice?.concepts ?? meaning.concepts, choice?.reason);
    if (meaning.needsSupport && !choice?.reason) this.#unsupported.push(this.#found[this.#found.length - 1]);
  }

  #add(firstToken: number, endToken: number, concepts: readonly number[], reason?: string): void {
    const found = this.#found;
    const count = this.#terms.keepsRivals ? concepts.length : Math.min(1, concepts.length);
    for (let at = 0; at < count; at++) this.#addOne(firstToken, endToken, concepts[at], reason);
    if (count < concepts.length && !reason)
      this.#undecided.push({ mention: found[found.length - 1], concepts });
  }

  #addOne(firstToken: number, endToken: number, concept: number, reason: string | undefined): void {
    const found = this.#found;
    const { starts, ends } = this.#tokens;
    if (found.length > 0 && found[found.length - 1].firstToken > firstToken) this.#isInOrder = false;
    found.push({ concept, firstToken, endToken, start: starts[firstToken], end: ends[endToken - 1], reason });
  }

  /** Adds the concepts of the key as it stands. */
  #addKey(firstToken: number, endToken: number, value: number, reason?: string): void {
    if (value & HAS_RIVAL) this.#add(firstToken, endToken, this.lookup.concepts(), reason);
    else this.#addOne(firstToken, endToken, conceptIn(value), reason);
  }

  /** Finds the terms that begin at `first` and end after `leastEnd`. */
  #findPhrases(first: number, leastEnd: number): void {
    if (this.#isDeniedByPrefix(first)) return;
    this.lookup.key.start(first);
    this.#walk(first, first + 1, leastEnd, undefined);
  }

  /** Where "non-Hodgkin lymphoma" is a term, it holds no Hodgkin lymphoma. */
  #isDeniedByPrefix(first: number): boolean {
    if (first === 0 || this.#tokens.formAt(first - 1).word !== "non") return false;
    return this.#found
      .slice(-8)
      .some((found) => found.firstToken === first - 1 && found.endToken > first + 1);
  }

  /** Extends a key that longer terms begin with, from the token `from` on. */
  #walk(first: number, from: number, leastEnd: number, sharing: Sharing | undefined): void {
    const tokens = this.#tokens;
    const { lookup } = this;
    for (let token = from; ; token++) {
      if (!sharing) this.#addSigned(first, token);
      if (token === tokens.count || tokens.flags[token] & SENTENCE_START) return;
      if (sharing?.endToken === undefined && this.#nearsSeparator(token))
        this.#walkSharing(first, token, sharing);
      const flags = this.#flagsAt(token);
      if (flags & CHINESE) {
        this.#walkChinese(first, tokens.starts[first], token, 0);
        return;
      }
      // The separator before a shared word is no part of the term.
      if (!lookup.key.extend(token, (!sharing || token > from) && !this.#isSubscript(token))) continue;
      const value = lookup.value();
      if (conceptIn(value) >= 0 && token >= leastEnd) this.#addPhrase(first, token + 1, value, sharing);
      if (!(value & CONTINUES)) return;
    }
  }

  #addPhrase(first: number, end: number, value: number, sharing: Sharing | undefined): void {
    const tokens = this.#tokens;
    if (!sharing) {
      if (!isFalseMatch(this.#text, tokens, first, end, value)) this.#addKey(first, end, value);
      return;
    }
    const reason = `shares its other words in ${quoted(wordsOf(tokens, first, end))}`;
    this.#addKey(sharing.firstToken, sharing.endToken ?? end, value, reason);
  }

  /** "Rh+" is "Rh positive". */
  #addSigned(first: number, end: number): void {
    const sign = signAfter(this.#text, this.#tokens.ends[end - 1]);
    if (!sign) return;
    const { key } = this.lookup;
    const [firstHalf, secondHalf, before] = [key.first, key.second, this.#found.length];
    key.addText(sign);
    this.#add(first, end, this.lookup.concepts());
    for (const found of this.#found.slice(before)) found.end++;
    this.#resume(firstHalf, secondHalf);
  }

  /** PubMed writes "B(12)" for a subscript. */
  #isSubscript(token: number): boolean {
    const { flags, starts, ends } = this.#tokens;
    return (
      flags[token] === PAUSE &&
      starts[token] === ends[token - 1] + 1 &&
      /^\(\d+\)/.test(this.#text.substr(ends[token - 1], 6))
    );
  }

  #nearsSeparator(token: number): boolean {
    const { count, flags } = this.#tokens;
    if (token + 1 >= count) return false;
    if (flags[token] === PAUSE || flags[token + 1] === PAUSE) return true;
    return ((this.#flagsAt(token) | this.#flagsAt(token + 1)) & CONJUNCTION) !== 0;
  }

  /** Goes on past the other items of a list. A mention then covers only the words that are its own. */
  #walkSharing(first: number, token: number, sharing: Sharing | undefined): void {
    const { first: firstHalf, second: secondHalf } = this.lookup.key;
    for (const head of sharedHeads(this.#text, this.#tokens, token)) {
      this.#walk(first, head, 0, { firstToken: sharing?.firstToken ?? first, endToken: token });
      this.#resume(firstHalf, secondHalf);
    }
    for (const item of sharing ? [] : sharingItems(this.#text, this.#tokens, token)) {
      this.#walk(first, item, 0, { firstToken: item });
      this.#resume(firstHalf, secondHalf);
    }
  }

  /** "Pain in the chest" is "chest pain". */
  #findTurnedRound(preposition: number): void {
    const modifier = modifierAfter(this.#tokens, preposition);
    if (!modifier || !(this.#flagsAt(modifier[0]) & OPENS_TERM)) return;
    const { lookup } = this;
    const [first, end] = modifier;
    lookup.key.start(first);
    for (let token = first + 1; token < end; token++) lookup.key.extend(token, false);
    lookup.key.extend(preposition - 1, false);
    const concepts = lookup.concepts();
    if (concepts.length === 0) return;
    const asWritten = lookup.ofPhrase(preposition - 1, end);
    if (asWritten.length > 0 && !this.#terms.keepsRivals) return;
    this.#add(
      preposition - 1,
      end,
      concepts.filter((concept) => !asWritten.includes(concept)),
    );
  }

  #findChinese(token: number): void {
    const tokens = this.#tokens;
    for (
      let offset = 0;
      offset < (this.#isSpelledOut(token) ? tokens.formAt(token).word.length : 1);
      offset++
    ) {
      this.lookup.key.clear();
      this.#walkChinese(token, tokens.starts[token] + offset, token, offset);
    }
  }

  /** False for a verb that other characters split, as in 离了婚. */
  #isSpelledOut(token: number): boolean {
    const tokens = this.#tokens;
    return tokens.formAt(token).word.length === tokens.ends[token] - tokens.starts[token];
  }

  /** Extends the key a character at a time. A term may start or end inside a word, but not both. */
  #walkChinese(first: number, start: number, token: number, from: number): void {
    const tokens = this.#tokens;
    const { lookup } = this;
    const { word } = tokens.formAt(token);
    if (token > first && tokens.flags[token] & PAUSE) lookup.key.addPause();
    let at = from;
    for (const character of word.slice(from)) {
      lookup.key.addText(character);
      at += character.length;
      const end = this.#isSpelledOut(token) ? tokens.starts[token] + at : tokens.ends[token];
      const value = lookup.value();
      if (conceptIn(value) >= 0 && (start === tokens.starts[first] || end === tokens.ends[token])) {
        const before = this.#found.length;
        this.#addKey(first, token + 1, value);
        for (const found of this.#found.slice(before)) Object.assign(found, { start, end });
      }
      if (!(value & CONTINUES)) return;
    }
    const next = token + 1;
    if (next === tokens.count || tokens.flags[next] & SENTENCE_START) return;
    if (this.#flagsAt(next) & CHINESE) this.#walkChinese(first, start, next, 0);
    else this.#walk(first, next, 0, undefined);
  }
}

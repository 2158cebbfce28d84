/** The one term finder. Indexing, `annotate` and lists of terms all find their mentions here. */

import { IntList } from "../../numeric/int-list.js";
import { quoted } from "../../wording.js";
import { PAUSE, SENTENCE_START } from "../boundaries.js";
import type { Tokeniser } from "../tokeniser.js";
import { endOfModifier, nearsSeparator, sharedHeads, sharingItems, startOfModifier } from "./coordination.js";
import { DefinedAbbreviations } from "./defined.js";
import { isFalseInitials, isFalseMatch } from "./false-matches.js";
import {
  BIT_SHIFT,
  CHINESE,
  factsOf,
  IS_TERM,
  MAY_ABBREVIATE,
  NON,
  OPENS_TERM,
  PREPOSITION,
} from "./form-facts.js";
import type { FoundTerm } from "./found-term.js";
import { TermLookup, type Terms } from "./lookup.js";
import { chooseAmongRivals, type Undecided, withSupport } from "./rivals.js";
import { isRareInitials, SenseChooser } from "./senses.js";
import { CONTINUES, conceptIn, HAS_RIVAL } from "./term-table.js";
import { signAfter, wordsOf } from "./word-rules.js";

const NEEDS_WORK = IS_TERM | OPENS_TERM | CHINESE | PREPOSITION;
/** No more mentions than this start at one token, but for a list that repeats a term. */
const RECENT_MENTIONS = 16;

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
  endToken: number | undefined;
}

/** Its work at a token does not depend on the number of terms. */
export class TermFinder {
  readonly lookup: TermLookup;
  readonly #tokens: Tokeniser;
  #terms: Terms;
  /** Of each form, and of each token of the present text. */
  readonly #formFacts = new IntList();
  #facts = new Uint32Array(1024);
  /** For a form that is a term by itself: one more than its concept, if that is all there is to know. */
  readonly #formConcepts = new IntList();
  readonly #wordMeanings = new Map<number, WordMeaning>();
  #found: FoundTerm[] = [];
  #undecided: Undecided[] = [];
  #unsupported: FoundTerm[] = [];
  #isInOrder: boolean = true;

  constructor(tokens: Tokeniser, terms: Terms) {
    this.#tokens = tokens;
    this.#terms = terms;
    this.lookup = new TermLookup(tokens, terms);
  }

  /** Goes on with the same terms, read from a file that was opened again. What it knows of most forms is kept. */
  reopen(terms: Terms): void {
    this.#terms = terms;
    this.lookup.terms = terms;
    for (const form of this.#wordMeanings.keys()) this.#formFacts.values[form] = 0;
    this.#wordMeanings.clear();
  }

  /** The mentions in the text that the tokeniser has just split, nested ones included, by rising first token. */
  find(): FoundTerm[] {
    this.#found = [];
    this.#undecided = [];
    this.#unsupported = [];
    this.#isInOrder = true;
    this.#readFacts();
    this.#findAll(new DefinedAbbreviations(this.#tokens.text, this.lookup));
    const found = this.#found;
    if (!this.#isInOrder) sortByFirstToken(found);
    if (this.#undecided.length > 0) chooseAmongRivals(this.#tokens, found, this.#undecided, this.#terms);
    return this.#unsupported.length > 0 ? withSupport(found, this.#unsupported) : found;
  }

  #readFacts(): void {
    const { count, formIds, forms } = this.#tokens;
    this.#formFacts.reserve(forms.length);
    this.#formConcepts.reserve(forms.length);
    // Two more, so that a look past the last token needs no test.
    if (this.#facts.length < count + 2) this.#facts = new Uint32Array(2 * count + 2);
    const formFacts = this.#formFacts.values;
    const facts = this.#facts;
    for (let token = 0; token < count; token++)
      facts[token] = formFacts[formIds[token]] || this.#meetForm(token);
    facts.fill(0, count, count + 2);
  }

  #meetForm(token: number): number {
    const { lookup } = this;
    const form = this.#tokens.formAt(token);
    const formId = this.#tokens.formIds[token];
    let facts = factsOf(form);
    if (!(facts & CHINESE)) {
      const concepts = lookup.ofWordInText(token);
      if (concepts.length > 0) {
        facts |= IS_TERM;
        const senses = SenseChooser.of(form.noun, form.acronym, concepts, this.#terms);
        const needsSupport = this.#terms.isVocabulary && isRareInitials(form);
        if (concepts.length === 1 && !senses && form.noun.length !== 2)
          this.#formConcepts.values[formId] = concepts[0] + 1;
        else this.#wordMeanings.set(formId, { concepts, senses, needsSupport });
      }
      lookup.key.start(token);
      if (lookup.value() & CONTINUES) facts |= OPENS_TERM;
    }
    this.#formFacts.values[formId] = facts;
    return facts;
  }

  #findAll(defined: DefinedAbbreviations): void {
    const { count } = this.#tokens;
    const { bits } = defined;
    const allFacts = this.#facts;
    const wanted = bits === 0 ? NEEDS_WORK : NEEDS_WORK | MAY_ABBREVIATE;
    for (let token = 0; token < count; token++) {
      const facts = allFacts[token];
      if (!(facts & wanted)) continue;
      const abbreviation =
        facts & MAY_ABBREVIATE && (bits >>> (facts >>> BIT_SHIFT)) & 1 ? defined.at(token) : undefined;
      const end = token + (abbreviation ? abbreviation.words.length : 1);
      if (facts & CHINESE) this.#findChinese(token);
      else if (
        facts & OPENS_TERM &&
        !(token > 0 && allFacts[token - 1] & NON && this.#isInLongerTerm(token))
      ) {
        this.lookup.key.start(token);
        this.#walk(token, token + 1, end, undefined);
      }
      if (abbreviation) this.#add(token, end, abbreviation.concepts, abbreviation.reason);
      else if (facts & IS_TERM) this.#addWord(token);
      if (facts & PREPOSITION) this.#findTurnedRound(token);
      token = end - 1;
    }
  }

  /** Whether a mention holds the token and the one before. Where "non-Hodgkin lymphoma" is a term, it holds no Hodgkin lymphoma. */
  #isInLongerTerm(token: number): boolean {
    return this.#found
      .slice(-RECENT_MENTIONS)
      .some(({ firstToken, endToken }) => firstToken < token && endToken > token);
  }

  #addWord(token: number): void {
    const tokens = this.#tokens;
    const concept = this.#formConcepts.values[tokens.formIds[token]] - 1;
    if (concept >= 0) {
      this.#addOne(token, token + 1, concept, undefined);
      return;
    }
    const meaning = this.#wordMeanings.get(tokens.formIds[token]);
    if (!meaning || isFalseInitials(tokens.text, tokens.starts[token], tokens.ends[token])) return;
    const choice = meaning.senses?.choose(tokens.text, tokens, token);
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

  /** Extends a key that longer terms begin with, from the token `from` on. Only terms that end after `leastEnd` count. */
  #walk(first: number, from: number, leastEnd: number, sharing: Sharing | undefined): void {
    const tokens = this.#tokens;
    const { count, flags } = tokens;
    const facts = this.#facts;
    const { key } = this.lookup;
    for (let token = from; ; token++) {
      if (!sharing && (token === count || tokens.starts[token] > tokens.ends[token - 1] + 1))
        this.#addSigned(first, token);
      if (token === count || flags[token] & SENTENCE_START) return;
      const mayShare = !sharing || (sharing.endToken === undefined && token > from);
      if (mayShare && nearsSeparator(tokens, facts, token)) this.#walkSharing(first, token, sharing);
      if (facts[token] & CHINESE) {
        this.#walkChinese(first, tokens.starts[first], token, 0);
        return;
      }
      // The separator before a shared word is no part of the term.
      const keepsPause = flags[token] !== 0 && (!sharing || token > from) && !this.#isSubscript(token);
      if (!key.extend(token, keepsPause)) continue;
      const value = this.#terms.probe(key.first, key.second);
      if (value === 0) return;
      if (conceptIn(value) >= 0 && token >= leastEnd) {
        if (sharing)
          this.#addKey(
            sharing.firstToken,
            sharing.endToken ?? token + 1,
            value,
            this.#sharedIn(first, token + 1),
          );
        else if (!isFalseMatch(tokens, facts, first, token + 1, value)) this.#addKey(first, token + 1, value);
      }
      if (!(value & CONTINUES)) return;
    }
  }

  #sharedIn(first: number, end: number): string {
    return `shares its other words in ${quoted(wordsOf(this.#tokens, first, end))}`;
  }

  /** "Rh+" is "Rh positive". */
  #addSigned(first: number, end: number): void {
    const sign = signAfter(this.#tokens.text, this.#tokens.ends[end - 1]);
    if (!sign) return;
    const { key } = this.lookup;
    const [firstHalf, secondHalf, before] = [key.first, key.second, this.#found.length];
    key.addText(sign);
    this.#add(first, end, this.lookup.concepts());
    for (const found of this.#found.slice(before)) found.end++;
    key.set(firstHalf, secondHalf);
  }

  /** PubMed writes "B(12)" for a subscript. */
  #isSubscript(token: number): boolean {
    const { text, starts, ends } = this.#tokens;
    return starts[token] === ends[token - 1] + 1 && /^\(\d+\)/.test(text.substr(ends[token - 1], 6));
  }

  /** Goes on past the other items of a list. A mention then covers only the words that are its own. */
  #walkSharing(first: number, token: number, sharing: Sharing | undefined): void {
    const { key } = this.lookup;
    const { first: firstHalf, second: secondHalf } = key;
    const heads = sharedHeads(this.#tokens, this.#facts, token);
    for (let at = 0; at < heads.length; at++) {
      this.#walk(first, heads[at], 0, { firstToken: sharing?.firstToken ?? first, endToken: token });
      key.set(firstHalf, secondHalf);
    }
    if (sharing) return;
    const items = sharingItems(this.#tokens, this.#facts, token);
    for (let at = 0; at < items.length; at++) {
      this.#walk(first, items[at], 0, { firstToken: items[at], endToken: undefined });
      key.set(firstHalf, secondHalf);
    }
  }

  /** "Pain in the chest" is "chest pain". */
  #findTurnedRound(preposition: number): void {
    const first = startOfModifier(this.#facts, preposition);
    const end =
      this.#facts[first] & OPENS_TERM ? endOfModifier(this.#tokens, this.#facts, preposition, first) : -1;
    if (end < 0) return;
    const { lookup } = this;
    const head = preposition - 1;
    lookup.key.start(first);
    for (let token = first + 1; token < end; token++) lookup.key.extend(token, false);
    lookup.key.extend(head, false);
    if (conceptIn(lookup.value()) < 0) return;
    const turned = lookup.concepts();
    const asWritten = lookup.ofPhrase(head, end);
    if (asWritten.length > 0 && !this.#terms.keepsRivals) return;
    const concepts = turned.filter((concept) => !asWritten.includes(concept));
    // In "small cell carcinoma of the lung", the head belongs to another term as well.
    if (this.#isInLongerTerm(head)) this.#add(preposition, end, concepts, this.#sharedIn(head, end));
    else this.#add(head, end, concepts);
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
    if (this.#facts[next] & CHINESE) this.#walkChinese(first, start, next, 0);
    else this.#walk(first, next, 0, undefined);
  }
}

/** Stable, and quick where only a few mentions are out of place. */
function sortByFirstToken(found: FoundTerm[]): void {
  for (let at = 1; at < found.length; at++) {
    const mention = found[at];
    let to = at;
    for (; to > 0 && found[to - 1].firstToken > mention.firstToken; to--) found[to] = found[to - 1];
    found[to] = mention;
  }
}

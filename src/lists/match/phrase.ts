/** Finds one pattern's words in a sentence, as a phrase. */

import { containsHan } from "../../text/chinese.js";
import { wordSet } from "../../text/context/passage.js";
import { isContentWord } from "../../text/function-words.js";
import type { WordForm } from "../../text/word-form.js";
import { isNominal } from "../grammar/clause.js";
import { areLinked, isFronted, isPostponed, type TaggedToken } from "../grammar/links.js";
import {
  isGerund,
  isLiving,
  isPast,
  mayBeNoun,
  mayBeVerb,
  type Tag,
  type TaggedSentence,
} from "../grammar/tags.js";
import type { Telling } from "../grammar/telling.js";
import { ALSO_A_NOUN } from "../grammar/verbs.js";
import { choicesOf, NEGATION, patternWord } from "../pattern.js";

/** The most tokens from one word of a phrase to the next, as over "my mom, who raised me all by herself, died". */
const LONGEST_LINK = 16;
/** The same where no grammar is known. */
const LONGEST_LOOSE_LINK = 5;

/** Words that stand for each other in a pattern, and the ending of a word that holds one: "I'm", "I've". */
const FAMILIES: readonly { words: ReadonlySet<string>; tag: Tag; ending?: RegExp }[] = [
  {
    words: wordSet("be am is are was were been being get become"),
    tag: "be",
    ending: /^im$|['’](?:m|re)$|^s?he['’]s$/i,
  },
  { words: wordSet("have has had having"), tag: "aux", ending: /^ive$|['’]ve$/i },
  { words: wordSet("me us"), tag: "me" },
  { words: wordSet("my our"), tag: "my" },
];

/** One place of a pattern. */
interface Slot {
  /** Each normalised word that may fill it, with the form in which it was typed. */
  words: Map<string, WordForm>;
  family?: (typeof FAMILIES)[number];
  /** After "was", a word keeps the form in which it was typed: "am broke" is not "am broken" or "am breaking". */
  forms?: ReadonlySet<string>;
}

type Link = (sentence: TaggedSentence, left: TaggedToken, right: TaggedToken) => boolean;

/** The slots in the order of the text, and the test of each link between them. */
interface Order {
  slots: readonly Slot[];
  links: readonly Link[];
}

export type Phrase = Telling & { tokens: number[] };

export class CompiledPattern {
  /** A match has one word of each of these sets. The first is the set to index the pattern by. */
  readonly needed: readonly ReadonlySet<string>[];
  readonly #orders: readonly Order[];
  readonly #notBefore: ReadonlySet<string>;
  readonly #notAfter: ReadonlySet<string>;
  readonly #isEnglish: boolean;

  constructor(words: readonly string[], language: string = "en") {
    const avoided = (place = ""): Set<string> =>
      new Set(place.startsWith("!") ? choicesOf(place, language).map(({ word }) => patternWord(word)) : []);
    const slots = words
      .filter((place) => !place.startsWith("!"))
      .map((place) => choicesOf(place, language))
      .map((forms, at, all) => slotOf(forms, all[at - 1]))
      .filter(
        ({ words }) =>
          language !== "es" || words.has(NEGATION) || [...words.values()].some(({ content }) => content),
      );
    this.#notBefore = avoided(words[0]);
    this.#notAfter = avoided(words.at(-1));
    this.#isEnglish = (language === "en" || language === "none") && !words.some(containsHan);
    this.#orders = this.#isEnglish ? englishOrders(slots) : looseOrders(slots);
    // A word that may be an ending of another, as in "I'm", cannot be looked up.
    const sets = slots.flatMap(({ words, family }) =>
      family?.ending && slots.length > 1 ? [] : (family?.words ?? new Set(words.keys())),
    );
    const commonness = (words: ReadonlySet<string>): number =>
      words.size +
      ([...words].every((word) => isContentWord(word)) ? 0 : 1000) +
      (words.has(NEGATION) ? 1000 : 0);
    this.needed = sets.sort((a, b) => commonness(a) - commonness(b));
  }

  findIn(sentence: TaggedSentence): Phrase[] {
    const phrases: Phrase[] = [];
    for (const order of this.#orders) {
      for (let at = sentence.firstToken; at < sentence.endToken; at++) {
        const tokens = this.#continue(sentence, order, [], at);
        if (!tokens) continue;
        const isPastVerb = (token: number, slot: number): boolean => {
          const typed = order.slots[slot].words.get(sentence.word(token));
          return typed !== undefined && !order.slots[slot].family && asksForPast(typed);
        };
        phrases.push({ sentence, tokens, pastVerb: this.#isEnglish ? tokens.find(isPastVerb) : undefined });
      }
    }
    return phrases;
  }

  /** The tokens of a match that goes on from `found` with the token `at`. */
  #continue(
    sentence: TaggedSentence,
    order: Order,
    found: readonly TaggedToken[],
    at: number,
  ): number[] | undefined {
    const slot = found.length;
    for (const tag of tagsFor(order.slots[slot], sentence, at, this.#isEnglish)) {
      const token = { at, tag };
      if (
        slot === 0
          ? sentence.follows(at) && this.#notBefore.has(patternWord(sentence.word(at - 1)))
          : !order.links[slot - 1](sentence, found[slot - 1], token)
      )
        continue;
      const longer = [...found, token];
      if (longer.length === order.slots.length) {
        if (tag === "owner" && slot > 0) continue;
        if (sentence.follows(at + 1) && this.#notAfter.has(patternWord(sentence.word(at + 1)))) continue;
        return longer.map((each) => each.at);
      }
      for (let next = at + 1; next < Math.min(sentence.endToken, at + LONGEST_LINK); next++) {
        const tokens = this.#continue(sentence, order, longer, next);
        if (tokens) return tokens;
      }
    }
    return undefined;
  }
}

function slotOf(forms: readonly WordForm[], before: readonly WordForm[] = []): Slot {
  const familyOf = (choices: readonly WordForm[]): Slot["family"] =>
    FAMILIES.find(({ words }) => choices.length > 0 && choices.every(({ word }) => words.has(word)));
  return {
    words: new Map(forms.map((form) => [patternWord(form.word), form])),
    family: familyOf(forms),
    forms: familyOf(before)?.tag === "be" ? new Set(forms.map(({ noun }) => noun)) : undefined,
  };
}

/** Verbs whose past tense is spelled like their base form. */
const PAST_LIKE_BASE = wordSet("hit quit beat cut split put let hurt");

function asksForPast(typed: WordForm): boolean {
  return isPast(typed) || PAST_LIKE_BASE.has(typed.word);
}

const NO_TAGS: readonly Tag[] = [];

/** The tags with which a token may fill a slot. The tagger errs, so the word's other uses are tried too. */
function tagsFor(
  { words, family, forms }: Slot,
  sentence: TaggedSentence,
  at: number,
  isEnglish: boolean,
): readonly Tag[] {
  const { form } = sentence.tokens[at];
  if (family) return family.words.has(form.word) || family.ending?.test(form.text) ? [family.tag] : NO_TAGS;
  const typed = words.get(patternWord(form.word));
  if (!typed || (isEnglish && forms?.has(form.noun) === false)) return NO_TAGS;
  // "Savings" is a noun of its own.
  if (/ings$/i.test(typed.text) && !/ings$/i.test(form.text)) return NO_TAGS;
  const tag = sentence.tag(at) as Tag;
  if (!isEnglish || !form.content || tag === "owner" || tag === "particle") return [tag];
  const isNoun = isNominal(sentence, at);
  if (asksForPast(typed)) {
    if (!isNoun) return tag === "adj" ? ["verb", "adj"] : ["verb"];
    return ALSO_A_NOUN.has(form.word) || isGerund(form) ? ["noun"] : NO_TAGS;
  }
  if (isGerund(typed) && !isGerund(form) && !isPast(form) && isNoun) return NO_TAGS;
  if (isLiving(form) && tag !== "verb") return ["person"];
  if (isLiving(typed) && form.noun !== typed.noun) return NO_TAGS;
  const others: Tag[] = [];
  if (mayBeVerb(form) && !isNoun && tag !== "noun") others.push("verb");
  if (isGerund(form) || (mayBeNoun(form) && !isPast(form) && tag !== "verb") || tag === "name")
    others.push("noun");
  return [...new Set([tag, ...others])];
}

function englishOrders(slots: readonly Slot[]): Order[] {
  const linked = (count: number): Link[] => Array.from({ length: count }, () => areLinked);
  const last = slots.length - 1;
  const orders = [{ slots, links: linked(last) }];
  if (last < 1) return orders;
  if (!slots[last - 1].words.has(NEGATION) && !slots[0].family)
    orders.push({ slots: [slots[last], ...slots.slice(0, last)], links: [isFronted, ...linked(last - 1)] });
  orders.push({ slots: [...slots.slice(1), slots[0]], links: [...linked(last - 1), isPostponed] });
  // "I have no job" is "not have job".
  if (slots[0].words.has(NEGATION) && slots[1].family?.tag === "aux" && last > 1)
    orders.push({
      slots: [slots[1], slots[0], ...slots.slice(2)],
      links: [areAdjacent, ...linked(last - 1)],
    });
  return orders;
}

function areAdjacent(sentence: TaggedSentence, left: TaggedToken, right: TaggedToken): boolean {
  return /^(?:adverb )*$/.test(sentence.between(left.at, right.at));
}

/** A negation comes before another of the words, with no punctuation between. */
function looseOrders(slots: readonly Slot[]): Order[] {
  const areNear: Link = (sentence, left, right) => {
    const pauses = sentence.between(left.at, right.at).split("comma").length - 1;
    return right.at - left.at + pauses <= LONGEST_LOOSE_LINK && !(left.tag === "not" && pauses > 0);
  };
  return permutations(slots)
    .filter((order) => !order[order.length - 1].words.has(NEGATION))
    .map((order) => ({ slots: order, links: order.map(() => areNear) }));
}

function permutations<T>(items: readonly T[]): T[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}

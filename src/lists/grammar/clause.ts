/** Who does what to whom in the clause of a verb. */

import { isGerund, isPast, type TaggedSentence } from "./tags.js";

const HELPER = /^(?:be|aux|adverb|not|to|chain|particle)$/;
const NOUN = /^(?:noun|person|name)$/;
const MODIFIER = /^(?:det|my|owner|adj|adverb|of)$/;

/** The nearest token before a verb that is no adverb, if no punctuation comes between. */
export function wordBefore(sentence: TaggedSentence, verb: number): number | undefined {
  let at = verb;
  while (sentence.follows(at) && sentence.tag(at - 1) === "adverb") at--;
  return sentence.follows(at) ? at - 1 : undefined;
}

/** "I was fired", "being bullied", "I'm abused". */
export function isPassive(sentence: TaggedSentence, verb: number): boolean {
  const { form } = sentence.tokens[verb];
  if (isGerund(form)) return false;
  if (sentence.word(verb + 1) === "by") return true;
  const before = wordBefore(sentence, verb);
  if (before === undefined) return false;
  const { text } = sentence.tokens[before].form;
  return sentence.tag(before) === "be" || /^(?:i['’]?m|(?:was|were)n['’]?t)$/i.test(text);
}

/** The main word of a verb's subject. A verb that is one of a list takes the subject of the list's first. */
export function subjectOf(sentence: TaggedSentence, verb: number): number | undefined {
  let at = verb;
  while (
    sentence.follows(at) &&
    (HELPER.test(sentence.tag(at - 1) ?? "") || isBeforeInfinitive(sentence, at - 1))
  )
    at--;
  if (sentence.follows(at) && sentence.tag(at - 1) === "who") at--;
  if (sentence.follows(at) && sentence.tag(at - 1) !== "and") {
    const tag = sentence.tag(at - 1) ?? "";
    return NOUN.test(tag) || tag === "i" || tag === "he" ? headOf(sentence, at - 1) : undefined;
  }
  // After a comma or "and", only a pronoun is taken: a noun there may be anything.
  for (let earlier = at - 1; earlier >= sentence.around(at)[0]; earlier--) {
    const tag = sentence.tag(earlier);
    if (tag === "i" || tag === "he") return earlier;
    if (
      tag === "who" ||
      (tag === "person" && !sentence.tokens[at].pause && opensWithVerb(sentence, earlier + 1))
    )
      break;
  }
  return undefined;
}

function opensWithVerb(sentence: TaggedSentence, at: number): boolean {
  return /^(?:verb|chain|be|aux|adverb|not)$/.test(sentence.tag(at) ?? "");
}

function isBeforeInfinitive(sentence: TaggedSentence, at: number): boolean {
  return sentence.tag(at + 1) === "to" && (sentence.tag(at) === "verb" || sentence.tag(at) === "adj");
}

/** In "my dog Max" and "my wife of ten years", the main word is not the last. */
function headOf(sentence: TaggedSentence, last: number): number {
  if (sentence.tag(last) === "name" && sentence.tag(last - 1) === "person") return last - 1;
  if (sentence.tag(last) !== "noun") return last;
  const first = startOfPhrase(sentence, last);
  return sentence.tag(first - 1) === "of" && sentence.tag(first - 2) === "person" ? first - 2 : last;
}

/** "My" in "my best friend". */
export function startOfPhrase(sentence: TaggedSentence, noun: number): number {
  let first = noun;
  while (
    sentence.follows(first) &&
    /^(?:adj|noun|person|det|my|owner)$/.test(sentence.tag(first - 1) ?? "")
  ) {
    first--;
    if (sentence.tag(first) === "my" || sentence.tag(first) === "owner") break;
    if (sentence.tag(first) === "det" && sentence.tag(first - 1) !== "my") break;
  }
  return first;
}

/** The main word of the noun phrase or the pronoun that starts here. */
export function objectAt(sentence: TaggedSentence, first: number): number | undefined {
  let at = first;
  if (sentence.follows(at) && /^(?:me|him)$/.test(sentence.tag(at) ?? "")) return at;
  if (sentence.follows(at) && /^(?:it|you)$/.test(sentence.word(at))) return at;
  while (
    sentence.follows(at) &&
    MODIFIER.test(sentence.tag(at) ?? "") &&
    (at > first || sentence.tag(at) !== "of")
  )
    at++;
  if (!sentence.follows(at) || !NOUN.test(sentence.tag(at) ?? "")) return undefined;
  while (sentence.follows(at + 1) && NOUN.test(sentence.tag(at + 1) ?? "") && sentence.tag(at) !== "person")
    at++;
  return at;
}

/** Whether the word is used as a noun here: "the divorce", "sexual abuse". */
export function isNominal(sentence: TaggedSentence, at: number): boolean {
  if (isPast(sentence.tokens[at].form)) return false;
  const before = sentence.follows(at) ? sentence.tag(at - 1) : undefined;
  if (before === "my" || before === "owner" || before === "adj" || before === "det") return true;
  if (isGerund(sentence.tokens[at].form)) return false;
  return before === "prep" || before === "of" || (sentence.tag(at) === "noun" && before !== "person");
}

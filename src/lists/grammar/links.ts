/** The ways in which two words of a sentence can belong to one phrase, as expressions over the tags from one to the other. */

import { isGerund, isPast, type Tag, type TaggedSentence } from "./tags.js";
import { OF_ABILITY, OF_HAVING, TAKES_OBJECT_DIRECTLY } from "./verbs.js";

/** Each tag of the source stands for itself and the space after it; `any` is any tag but a comma. */
function link(source: string): RegExp {
  const body = source.replace(/[a-z]+|\s+/g, (tag) =>
    tag === "any" ? "(?:(?!comma)\\w+ )" : tag.trim() && `(?:${tag} )`,
  );
  return new RegExp(`^(?:${body})$`);
}

const NOUN = "(noun|person|name)";
const VERB = "(verb|chain)";
/** What stands before the main noun of a phrase: "both of my", "my brother's new part time". */
const BEFORE_NOUN = `(adverb* (det|my|owner) of?|other det of?|adverb? adj)* (adj|${NOUN}|det)*`;
const PHRASE = `${BEFORE_NOUN} ${NOUN}`;
/** Earlier items of a list: "my home, my car and". */
const ITEMS = `(${PHRASE} (comma and?|and)){0,5}`;
/** What may stand between a subject and its main verb: "has just", "decided to", "ended up". */
const HELPERS = `(be|aux|adverb|not|to|det|chain particle?|(verb|adj) to)*`;
/** What may follow a subject's noun: "Max", "and my mom", "of ten years", "who raised me". */
const AFTER_SUBJECT = `name* (and (i|me|${PHRASE}))? ((of|prep) ${PHRASE})? (comma who any* comma|comma ${PHRASE} comma|who)?`;
const PREPOSITION = "(prep|to|of)";

const SUBJECT_AND_VERB = link(
  `(${NOUN}|he|i) ${AFTER_SUBJECT} ${HELPERS} ((verb|adj) prep? (me|him)? and adverb*)? (${VERB}|adj|not|be|aux|prep|particle)`,
);
const PERSON_AND_WHAT_THEY_HAVE = link(
  `(person|he) ${AFTER_SUBJECT} ${HELPERS} (be|aux|${VERB} ${PREPOSITION}?) ${BEFORE_NOUN} noun`,
);
const VERB_AND_OBJECT = link(
  `(${VERB}|be|aux) adverb* (particle ${PREPOSITION}?)? ${ITEMS} ${BEFORE_NOUN} ${NOUN}`,
);
const VERB_AND_PREPOSITIONAL_OBJECT = link(
  `(${VERB}|adj) (me|him)? (adverb|det)* particle? ${PREPOSITION}{1,2} ${ITEMS} ${BEFORE_NOUN} ${NOUN}`,
);
/** "Can't afford to pay my bills" is about the bills; "failed to attend the class" is not about the class. */
const AFFORD_AND_OBJECT = link(`verb to (${VERB}|be) particle? prep? ${BEFORE_NOUN} noun`);
const NOT_AND_WHAT_IS_LACKED = link(`not adverb* (aux|be|verb) ${BEFORE_NOUN} ${NOUN}`);
const OTHER_LINKS = [
  `${VERB} (me|him|${PHRASE})? particle`,
  `${VERB} (me|him|he)`,
  `${VERB} (adverb|to|be)* (${VERB}|adj)`,
  `(${VERB}|adj|${NOUN}|particle|me|him|be|aux) (me|him)? adverb* ${PREPOSITION}`,
  `(${PREPOSITION}|particle) adverb* ${PREPOSITION}? ${ITEMS} ${BEFORE_NOUN} (${NOUN}|owner)`,
  `(${PREPOSITION}|particle) adverb* (me|him|he|${VERB}|be|adj|particle|${PREPOSITION})`,
  `(me|him) (particle|adj|${VERB}|adverb|${BEFORE_NOUN} noun)`,
  `(my|det|owner|adj) (adj|det|${NOUN}|and adj)* (${NOUN}|owner|adj)`,
  `${NOUN} (${NOUN}|(of|prep) ${BEFORE_NOUN} ${NOUN})`,
  `not (be|aux|adverb|(verb|adj) to|to)* (${VERB}|adj|be|aux|prep|me)`,
  `not (be|adverb)* ${ITEMS} ${BEFORE_NOUN} ${NOUN}`,
  `(be|aux) (be|adverb|not|det|other adverb|(verb|adj) comma? and?)* (${VERB}|adj|prep|particle)`,
  `(be|aux) not ${ITEMS} ${BEFORE_NOUN} ${NOUN}`,
  `adverb (and? adverb)* (${VERB}|adj|${NOUN}|not|prep)`,
  `(${VERB}|adj|particle|${NOUN}) (me|him)? adverb`,
].map(link);

/** A token, and a tag that it may have in a match. */
export interface TaggedToken {
  at: number;
  tag: Tag;
}

function spell(sentence: TaggedSentence, left: TaggedToken, right: TaggedToken): string {
  return `${left.tag} ${sentence.between(left.at, right.at)}${right.tag} `;
}

/** Whether two tokens are one phrase in this order: a subject and its verb, a verb and its object, and so on. */
export function areLinked(sentence: TaggedSentence, left: TaggedToken, right: TaggedToken): boolean {
  const tags = spell(sentence, left, right);
  const isTypedPhrase = [left, right].some(
    ({ at, tag }) => !sentence.tokens[at].form.content && /^(?:other|det|adverb|he|verb)$/.test(tag),
  );
  // Function words such as those of "too much work" and "he left me" need only stand together.
  if (isTypedPhrase && /^\w+ (?:adverb |my |det )?\w+ $/.test(tags)) return true;
  // A further item of a list opens as the first did: "lost my home, my job".
  if (/comma (?!and|my|det|who)(?!.*(?:comma|and)).*(?:noun|person) $/.test(tags)) return false;
  const has = (words: ReadonlySet<string>): boolean =>
    sentence.tokens.slice(left.at + 1, right.at).some(({ form }) => words.has(form.word));
  // In "lost my keys, and my dad was angry" the last noun opens a new clause.
  if (/(?:comma|and) .*(?:noun|person) $/.test(tags) && opensClause(sentence, right.at)) return false;
  const word = sentence.word(left.at);
  // "Can't wait to graduate" denies the waiting.
  if (left.tag === "not" && /(?:verb|adj|aux) to /.test(tags) && !has(OF_ABILITY)) return false;
  // "It's not my job" tells of no lack.
  if (tags.startsWith("not my ")) return false;
  if (left.tag === "aux" && !OF_HAVING.has(word)) return false;
  return (
    SUBJECT_AND_VERB.test(tags) ||
    PERSON_AND_WHAT_THEY_HAVE.test(tags) ||
    VERB_AND_OBJECT.test(tags) ||
    (!TAKES_OBJECT_DIRECTLY.has(word) && VERB_AND_PREPOSITIONAL_OBJECT.test(tags)) ||
    (word === "afford" && AFFORD_AND_OBJECT.test(tags)) ||
    (NOT_AND_WHAT_IS_LACKED.test(tags) && has(OF_HAVING)) ||
    OTHER_LINKS.some((other) => other.test(tags))
  );
}

function opensClause(sentence: TaggedSentence, noun: number): boolean {
  return sentence.follows(noun + 1) && /^(?:verb|chain|be|aux|not)$/.test(sentence.tag(noun + 1) ?? "");
}

const PASSIVE = link(`${NOUN} (aux|adverb|not|chain particle?)* be (be|adverb|not)* (${VERB}|adj|not)`);
const RELATIVE = link(`${NOUN} who? i (be|aux|adverb)* (${VERB}|not)`);
const TOGETHER = link(`person ${AFTER_SUBJECT} ${HELPERS} ${VERB}`);
const OWNED = link(`owner adj* noun`);

/** Whether a noun that the pattern has last is linked to its first word from the front: "my job was lost", "the job I lost". */
export function isFronted(sentence: TaggedSentence, noun: TaggedToken, first: TaggedToken): boolean {
  const tags = spell(sentence, noun, first);
  if (PASSIVE.test(tags)) return !isGerund(sentence.tokens[first.at].form) || noun.tag === "noun";
  if (RELATIVE.test(tags) || OWNED.test(tags)) return true;
  // "My mother and I argue" and "my mother argues with me" are both "argue mother".
  const after = first.at + (sentence.tag(first.at + 1) === "particle" ? 2 : 1);
  const isMutual =
    /and (?:i|me) /.test(tags) || (sentence.word(after) === "with" && sentence.tag(after + 1) === "me");
  return isMutual && TOGETHER.test(tags) && !TAKES_OBJECT_DIRECTLY.has(sentence.word(first.at));
}

const AGENT = link(`(${VERB}|prep|particle) (prep|particle|adverb)* prep ${BEFORE_NOUN} person`);
const OWNER = link(`noun of ${BEFORE_NOUN} ${NOUN}`);

/** Whether a noun that the pattern has first is linked to its last word from behind: "yelled at by my boss", "the death of my mom". */
export function isPostponed(sentence: TaggedSentence, last: TaggedToken, noun: TaggedToken): boolean {
  const tags = spell(sentence, last, noun);
  if (OWNER.test(tags)) return true;
  const hasBy = [1, 2, 3].some((step) => last.at + step < noun.at && sentence.word(last.at + step) === "by");
  return hasBy && isPast(sentence.tokens[last.at].form) && AGENT.test(tags);
}

/** Whether the words of a match tell of an event, and of whose. This adds to the context rules what depends on the verb. */

import type { ContextReader, MentionContext } from "../../text/context/context.js";
import { wordSet } from "../../text/context/passage.js";
import { WORD_GROUPS } from "../word-groups.js";
import { isNominal, isPassive, objectAt, startOfPhrase, subjectOf, wordBefore } from "./clause.js";
import { isGerund, isLiving, isPast, type TaggedSentence } from "./tags.js";
import { DONE_TO_SOMEONE, HAPPENS_ONCE, IMPLIES_THE_DEED, OF_A_COUPLE, OF_DYING } from "./verbs.js";

/** A match in a sentence. */
export interface Telling {
  sentence: TaggedSentence;
  /** Rising. */
  tokens: readonly number[];
  /** The token of a verb that the pattern has in the past tense, and so asks to have happened. */
  pastVerb?: number;
}

const PARTNERS: ReadonlySet<string> = new Set(WORD_GROUPS.get("{partner}"));
/** A noun phrase of these words, after a verb, says when or how, and is no object. */
const CIRCUMSTANCES =
  wordSet(`time day night morning evening week weekend month year summer winter spring fall semester term
  life childhood today yesterday tonight way lot bit while ago monday tuesday wednesday thursday friday saturday sunday back
  daily twice growing`);
const NOT_YET = wordSet("until till when whenever once before");
const TAKEN_FOR_GRANTED = wordSet("after since over why because how");

/** Whether the words have the sense of an event. Those of "abusing alcohol" and "my phone died" have not. */
export function hasSenseOfEvent({ sentence, tokens, pastVerb }: Telling): boolean {
  if (pastVerb === undefined) return true;
  const word = sentence.word(pastVerb);
  // "My dying mother" is alive.
  if (isNominal(sentence, pastVerb)) return word !== "die" || sentence.tag(pastVerb + 1) !== "person";
  const subject = tokens[0] < pastVerb ? undefined : subjectOf(sentence, pastVerb);
  const isThing = (at: number | undefined): boolean =>
    at !== undefined &&
    (sentence.word(at) === "it" || (sentence.tag(at) === "noun" && !CIRCUMSTANCES.has(sentence.word(at))));
  if (word === "die") {
    const isUnderWay = isGerund(sentence.tokens[pastVerb].form) && !followsPerson(sentence, pastVerb);
    return !isUnderWay && !isThing(subject) && sentence.tag(subject ?? -1) !== "i";
  }
  if (!DONE_TO_SOMEONE.has(word)) return true;
  if (isPassive(sentence, pastVerb)) return !isThing(subject);
  const object = objectAt(sentence, pastVerb + 1);
  if (object !== undefined && !tokens.includes(object) && isThing(object)) return false;
  return sentence.word(subject ?? -1) !== "it";
}

/** "My dad dying changed me" tells of a death; "my dad is dying" does not. */
function followsPerson(sentence: TaggedSentence, verb: number): boolean {
  const before = wordBefore(sentence, verb) ?? -1;
  return sentence.tag(before) === "person" && !/['’]s$/.test(sentence.tokens[before].form.text);
}

/** The match's context. */
export function readTelling(telling: Telling, reader: ContextReader): MentionContext {
  const { sentence, tokens } = telling;
  const read = reader.read(tokens);
  const because = (context: MentionContext["context"], cue?: number): MentionContext => {
    return { ...read, context, cue: cue === undefined ? null : sentence.tokens[cue].form.text };
  };
  const isDenied = read.context === "negated" || read.context === "hypothetical";
  if (isDenied && !(reader.subject === "writer" && isTakenForGranted(telling, read.cue ?? ""))) return read;
  const notYet = signOfNotYet(telling);
  if (notYet !== undefined) return because("hypothetical", notYet);
  if (reader.subject !== "writer") return read;
  const general = signOfGeneralRemark(telling);
  if (general !== undefined) return because("hypothetical", general);
  const person = personAffected(telling);
  if (person === WRITER) return because("affirmed");
  if (person !== undefined) return because("other", person);
  if (!isDenied) return read;
  const other = reader.personOf(tokens)?.firstToken;
  return because(other === undefined ? "affirmed" : "other", other);
}

/** The word that shows that a verb's event has not happened: "to" in "I need to die", "until" in "until he dies". */
function signOfNotYet({ sentence, pastVerb }: Telling): number | undefined {
  if (pastVerb === undefined || isNominal(sentence, pastVerb)) return undefined;
  const { form } = sentence.tokens[pastVerb];
  let before = wordBefore(sentence, pastVerb);
  if (before !== undefined && /^(?:be|get)$/.test(sentence.tokens[before].form.noun))
    before = wordBefore(sentence, before);
  else if (isPast(form) || isGerund(form)) return undefined;
  if (before !== undefined && sentence.tag(before) === "to") {
    const isDone = [1, 2].some((step) => IMPLIES_THE_DEED.has(sentence.word(before - step)));
    return isDone && form.word !== "die" ? undefined : before;
  }
  if (
    HAPPENS_ONCE.has(form.word) &&
    sentence.word(before ?? -1) !== "did" &&
    before === subjectOf(sentence, pastVerb)
  )
    return pastVerb;
  if (form.word === "die" && sentence.word(before ?? -1) !== "did") return pastVerb;
  // "Hit" and "quit" may be past.
  const subject = /^(?:hit|quit|beat|cut|split|put|let|hurt)$/i.test(form.text)
    ? undefined
    : subjectOf(sentence, pastVerb);
  const opening = subject === undefined ? -1 : startOfPhrase(sentence, subject) - 1;
  return NOT_YET.has(sentence.word(opening)) ? opening : undefined;
}

/**
 * A denial or a doubt does not reach what the sentence takes for granted: "my divorce", "since losing my job",
 * "why we broke up". "He would hit me" is a habit, unless it has a condition.
 */
function isTakenForGranted({ sentence, tokens, pastVerb }: Telling, cue: string): boolean {
  const first = tokens[0];
  const main = pastVerb ?? first;
  if (
    tokens.length === 1 &&
    isNominal(sentence, first) &&
    sentence.tag(startOfPhrase(sentence, first)) === "my"
  )
    return true;
  if (pastVerb === undefined) return false;
  const { form } = sentence.tokens[main];
  if (/^would$/i.test(cue)) {
    const words = sentence.tokens.slice(...sentence.around(main));
    const isSupposed = words.some(({ form }) =>
      /^(?:if|think|wish|know|say|afraid|fear|hope|probably|rather)$/.test(form.word),
    );
    return DONE_TO_SOMEONE.has(form.word) && sentence.tag(main + 1) === "me" && !isSupposed;
  }
  let start = first;
  while (sentence.follows(start) && /^(?:be|adverb|i|he|my|adj)$/.test(sentence.tag(start - 1) ?? ""))
    start--;
  if (!isPast(form) && !isGerund(form)) return false;
  if (TAKEN_FOR_GRANTED.has(sentence.word(start - 1))) return true;
  // "Did I make a mistake leaving him?" asks about the mistake.
  const isQuestion =
    sentence.tokens[sentence.firstToken].form.text === cue && sentence.tag(sentence.firstToken) === "aux";
  return isQuestion && isGerund(form) && sentence.tag(first - 1) === "noun";
}

/** The verb of a remark about events in general, in which the writer has no part: "debt is an awful thing". */
function signOfGeneralRemark({ sentence, tokens }: Telling): number | undefined {
  const isNamed = tokens.every((at) => /^(?:noun|adj|particle|person)$/.test(sentence.tag(at) ?? ""));
  const isParticular = /^(?:the|this|that|his|her)$/.test(sentence.word(startOfPhrase(sentence, tokens[0])));
  if (!isNamed || isParticular || sentence.hasWriter) return undefined;
  let verb: number | undefined;
  const [from, to] = sentence.around(tokens[0]);
  for (let at = to - 1; at >= from; at--) {
    if (/^(?:s?hes?|was|were|been)$/.test(sentence.word(at))) return undefined;
    if (/^(?:is|are|can|may|should|often|you|your)$/.test(sentence.word(at))) verb = at;
  }
  return sentence.tag(tokens[0]) === "person" && tokens.length > 1 ? undefined : verb;
}

const WRITER = -1;

/** `WRITER`, or the token of someone else. Undefined leaves it to the context rules. */
function personAffected({ sentence, tokens }: Telling): number | undefined {
  if (tokens.some((at) => sentence.tag(at) === "me")) return WRITER;
  const has = (words: ReadonlySet<string>): number | undefined =>
    tokens.find((at) => words.has(sentence.word(at)));
  const harm = has(DONE_TO_SOMEONE);
  if (harm !== undefined) return victimOf(sentence, harm, tokens);
  const [death, parting] = [has(OF_DYING), has(OF_A_COUPLE)];
  const named = tokens.find((at) => sentence.tag(at) === "person" || sentence.tag(at) === "owner");
  if (named !== undefined && (named === tokens[0] || death !== undefined)) return whoseIs(sentence, named);
  const subject = subjectOf(sentence, verbOf(sentence, death ?? parting ?? tokens[0]));
  if (subject === undefined) return undefined;
  if (sentence.tag(subject) === "i") return sentence.tag(tokens[0] + 1) === "det" ? undefined : WRITER;
  const isPronoun = /^s?hes?$/.test(sentence.word(subject));
  if (death !== undefined) return isPronoun ? WRITER : whoseIs(sentence, subject);
  if (parting === undefined) return undefined;
  const other = objectAfter(sentence, tokens[tokens.length - 1]);
  if (other !== undefined && sentence.tag(other) === "me") return WRITER;
  if (other !== undefined && isSomeone(sentence, other)) return undefined;
  const isPartner = PARTNERS.has(sentence.tokens[subject].form.noun) && whoseIs(sentence, subject) === WRITER;
  return isPartner || (isPronoun && sentence.hasWriter) ? WRITER : undefined;
}

/** The writer for "my mom", and the owner for "her mom" or "my friend's mom". */
function whoseIs(sentence: TaggedSentence, person: number): number | undefined {
  const first = startOfPhrase(sentence, person);
  if (sentence.tag(first) === "my") return WRITER;
  const isAnothers =
    /^(?:his|her|their|your|ur)$/.test(sentence.word(first)) || sentence.tag(first) === "owner";
  return isAnothers && first < person ? first : undefined;
}

function isSomeone(sentence: TaggedSentence, at: number): boolean {
  return sentence.tag(at) === "him" || sentence.tag(at) === "name" || isLiving(sentence.tokens[at].form);
}

/** The object of a word, with or without a preposition such as that of "abusive to" or "cheated on". */
function objectAfter(sentence: TaggedSentence, at: number): number | undefined {
  return objectAt(sentence, at + (/^(?:to|towards?|with|on)$/.test(sentence.word(at + 1)) ? 2 : 1));
}

/** For a noun, the verb whose object it is: "filed" in "filed for divorce". */
function verbOf(sentence: TaggedSentence, event: number): number {
  if (!isNominal(sentence, event)) return event;
  const before = startOfPhrase(sentence, event) - 1;
  const verb = sentence.tag(before) === "prep" ? before - 1 : before;
  return /^(?:verb|chain|be|aux)$/.test(sentence.tag(verb) ?? "") ? verb : event;
}

/** Whom something was done to. */
function victimOf(sentence: TaggedSentence, deed: number, tokens: readonly number[]): number | undefined {
  const isQuality = /^(?:abusive|violent)$/.test(sentence.word(deed));
  const describesNoun =
    sentence.follows(deed + 1) && /^(?:noun|person|adj)$/.test(sentence.tag(deed + 1) ?? "");
  if (isQuality ? describesNoun : isNominal(sentence, deed))
    return isQuality ? whoseIs(sentence, deed) : undefined;
  const subject = subjectOf(sentence, deed);
  const isWriter = subject !== undefined && sentence.tag(subject) === "i";
  if (!isQuality && isPassive(sentence, deed)) return isWriter ? WRITER : undefined;
  const object = objectAfter(sentence, deed);
  if (object !== undefined && !tokens.includes(object)) {
    if (sentence.word(object) === "myself") return object;
    const isJoined = sentence.tag(object + 1) === "and" && /^(?:i|me)$/.test(sentence.tag(object + 2) ?? "");
    if (sentence.tag(object) === "me" || isJoined) return WRITER;
    if (isSomeone(sentence, object)) return object;
  }
  if (!isQuality || subject === undefined || sentence.tag(subject) === "noun") return undefined;
  // Whoever says that someone is abusive, and names no other victim, has usually suffered it.
  return isWriter ? subject : (whoseIs(sentence, subject) ?? WRITER);
}

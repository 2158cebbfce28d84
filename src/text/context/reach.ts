/** Which tokens a cue covers. Each kind of reach is a row of settings for one of two walks, forward or backward. */

import type { TokenRange } from "../analyser.js";
import type { ForwardReach, OtherReach, Reach } from "./language.js";
import { FURTHEST } from "./passage.js";
import type { Wording } from "./wording.js";

interface Forward {
  /** Which joints of a list it runs over: `all`; `and`, but no comma; or, with `or`, neither. A later "or" opens all. */
  joints: "all" | "and" | "or";
  /** It runs over the verbs of its first clause. */
  verbs?: boolean;
  /** It runs over a subject that follows the cue at once. */
  subject?: boolean;
  /** It runs over asides, and over items that look like statements. */
  loose?: boolean;
  /** Only a stop, or the end of the sentence, ends it. */
  toTheEnd?: boolean;
}

const FORWARD: Readonly<Record<ForwardReach, Forward>> = {
  /** "Former smoker", "possible pneumonia or asthma". */
  phrase: { joints: "or" },
  /** "Prior stroke and seizure". */
  pair: { joints: "and" },
  /** "No fever, chills or cough". */
  list: { joints: "all" },
  /** "History of mild asthma, gout with tophi and diabetes". */
  series: { joints: "all", loose: true },
  /** "Did not fail the exam". */
  clause: { joints: "or", verbs: true },
  /** "If I lose my job", "denies that she has asthma". */
  statement: { joints: "all", verbs: true, subject: true },
  /** "Return if you have a fever, feel faint, or the pain is worse". */
  rest: { joints: "all", verbs: true, subject: true, loose: true, toTheEnd: true },
  /** A user's own cue. */
  forward: { joints: "all", verbs: true, subject: true },
};

/** Every other reach, with the tokens that it covers. */
const OTHERS: Readonly<Record<OtherReach, (wording: Wording, cue: TokenRange) => number[]>> = {
  /** The cue's own words: "smoked". */
  self: (_, cue) => between(cue.firstToken, cue.endToken),
  /** "Non-smoker". */
  word: (wording, { endToken }) => (wording.pauses(endToken) ? [] : [endToken]),
  /** The next verb, and its object only if the verb is a light one: "may have asthma", "will [treat] asthma". */
  verb: overVerb,
  /** "Pain-free". */
  previous: (wording, { firstToken }) => (wording.pauses(firstToken) ? [] : [firstToken - 1]),
  /** What the clause is about: "pneumonia was ruled out". */
  topic: (wording, cue) => backOverTopic(wording, cue, false),
  /** The same, for a cue that is itself plural. */
  topics: (wording, cue) => backOverTopic(wording, cue, true),
  /** "Pneumonia versus asthma". */
  sides: (wording, cue) => [
    ...backOverTopic(wording, cue, false),
    ...forward(wording, cue, FORWARD.list, false),
  ],
  /** All of the sentence before the cue. */
  opening: (wording, { firstToken }) => between(wording.sentenceOf(firstToken).firstToken, firstToken),
  /** A form's label, or the item before: "fever: none". */
  label: (wording, { firstToken, endToken }) => {
    // In "tobacco: never smoker" the answer has a word for the habit too.
    const isRepeated =
      !wording.pauses(endToken) &&
      wording.word(endToken).habit !== undefined &&
      !wording.startsLabel(endToken);
    return [...labelBefore(wording, firstToken), ...(isRepeated ? [endToken] : [])];
  },
  /** A user's own cue. */
  backward: (wording, cue) =>
    wording.pauses(cue.firstToken) ? labelBefore(wording, cue.firstToken) : backOverTopic(wording, cue, true),
  /** The last habit named: "smoked for years, but quit". */
  habit: lastHabit,
};

const LONGEST_LABEL = 10;
const LONGEST_TOPIC = 30;

export function isForward(reach: Reach): reach is ForwardReach {
  return reach in FORWARD;
}

/** The tokens that a cue covers; perhaps none. `denies` makes the next denial end it, as in "no job, no money". */
export function reachOf(wording: Wording, cue: TokenRange, reach: Reach, denies: boolean): number[] {
  return isForward(reach) ? forward(wording, cue, FORWARD[reach], denies) : OTHERS[reach](wording, cue);
}

function between(first: number, end: number): number[] {
  return Array.from({ length: end - first }, (_, at) => first + at);
}

function limitOf(wording: Wording, cue: TokenRange): number {
  return Math.min(wording.sentenceOf(cue.firstToken).endToken, cue.endToken + FURTHEST);
}

function forward(wording: Wording, cue: TokenRange, reach: Forward, denies: boolean): number[] {
  const [first, limit] = [cue.endToken, limitOf(wording, cue)];
  const covered: number[] = [];
  if (!reach.toTheEnd && (wording.is(first, "and") || (!reach.loose && /[,，;；)]/.test(wording.gap(first)))))
    return covered;
  // "That" and an article may come before the subject: "denies that the patient has asthma".
  let opening = first;
  while (
    reach.subject &&
    opening < first + 2 &&
    !wording.is(opening, "subject") &&
    !wording.is(opening, "content")
  )
    opening++;
  // After "denies:", semicolons part the items of one list.
  const hasColon = wording.pauses(first) && wording.gap(first).includes(":");
  let { verbs } = reach;
  let inAside = false;
  for (let at = first; at < limit; at++) {
    const gap = wording.pauses(at) ? wording.gap(at) : "";
    if (/\+$|[)）]/.test(gap) && !reach.toTheEnd) break;
    const isSemicolon = hasColon && gap.trim() === ";";
    if (at > first && wording.divides(at) && !isSemicolon && !wording.is(at - 1, "leadIn") && !reach.toTheEnd)
      break;
    if (at > first && wording.startsLabel(at)) break;
    const goesOnAnyway =
      wording.key(at) === "that"
        ? reach.toTheEnd || (reach.subject && at === first)
        : reach.toTheEnd && wording.is(at, "who");
    if ((wording.startsStop(at) && !goesOnAnyway) || (denies && wording.is(at, "negator"))) break;
    if (/[(（]/.test(gap)) {
      at = overBrackets(wording, at, limit, inAside ? [] : covered);
      if (at === limit || wording.divides(at) || wording.startsStop(at)) break;
    }
    if (!reach.toTheEnd) {
      if (wording.is(at, "subject") && !(reach.subject && at <= opening)) break;
      if (!verbs && wording.isMainVerb(at)) break;
      const [isAnd, isComma] = [
        wording.is(at, "and"),
        isSemicolon || (wording.pauses(at) && /[,、]/.test(wording.gap(at))),
      ];
      if (at > first && (isAnd || isComma)) {
        const item = nextItem(wording, isAnd ? at + 1 : at, limit, first);
        const isJoint = reach.joints === "all" || (reach.joints === "and" && !isComma);
        const goesOn = reach.loose ? !item.hasVerb : isJoint && !item.states && !inAside;
        if (!goesOn && (isAnd || !item.orFollows)) break;
        inAside = false;
        verbs &&= !isComma;
      }
      if (wording.is(at, "or") || wording.is(at, "example")) inAside = false;
      else inAside ||= !reach.loose && at > first && wording.startsAside(at);
    }
    if (!inAside) covered.push(at);
  }
  return covered;
}

/** Covers what stands in brackets, up to any verb or stop, and returns the token after them. */
function overBrackets(wording: Wording, first: number, limit: number, covered: number[]): number {
  let covers = true;
  let at = first;
  do {
    covers &&= !wording.is(at, "finite") && !wording.startsStop(at) && !wording.is(at, "opener");
    if (covers) covered.push(at);
  } while (++at < limit && !/[)）]/.test(wording.gap(at)));
  return at;
}

/** What the item that starts at `first` is like. An "or" further on shows that it is one more of the same list. */
function nextItem(wording: Wording, first: number, limit: number, listStart: number) {
  const opensAnew =
    wording.is(first, "digits") ||
    (wording.is(first, "opener") && wording.key(first) !== wording.key(listStart));
  const item = { states: opensAnew, hasVerb: false, orFollows: false };
  for (let at = first, inItem = true; at < limit && !item.orFollows; at++) {
    item.orFollows = wording.is(at, "or");
    inItem &&= at === first || !(wording.is(at, "and") || /[,、(]/.test(wording.gap(at)));
    if (wording.startsStop(at) || (at > first && wording.divides(at))) break;
    const isClause = wording.is(at, "finite") || wording.is(at, "subject");
    item.hasVerb ||=
      inItem && (wording.isMainVerb(at) || wording.is(at, "subject") || (isClause && at === first));
    item.states ||= inItem && (isClause || (wording.is(at, "assertion") && !wording.harmless.has(at)));
    if (isClause || wording.is(at, "negator")) break;
  }
  return item;
}

function overVerb(wording: Wording, cue: TokenRange): number[] {
  const [first, limit] = [cue.endToken, limitOf(wording, cue)];
  // In "going to the doctor" and "thinking about my debt", no verb follows.
  if (wording.is(first, "determiner")) return [];
  for (let at = first; at < limit && !wording.pauses(at); at++) {
    if (wording.is(at, "lightVerb"))
      return [
        ...between(first, at + 1),
        ...forward(wording, { firstToken: at, endToken: at + 1 }, FORWARD.clause, false),
      ];
    if (wording.is(at, "content") && !wording.is(at, "adverb")) return between(first, at + 1);
    if (wording.startsStop(at) || wording.is(at, "and")) break;
  }
  return [];
}

/** The subject of "were ruled out" is a list; that of "was ruled out" is one thing. */
function backOverTopic(wording: Wording, cue: TokenRange, plural: boolean): number[] {
  const { firstToken } = wording.sentenceOf(cue.firstToken);
  const earliest = Math.max(firstToken, cue.firstToken - LONGEST_TOPIC);
  let end = cue.firstToken;
  let [isList, hasAuxiliary] = [plural, false];
  // In "the rash, which has resolved", the comma parts nothing.
  const adjoins = (at: number): boolean =>
    !wording.pauses(at) || wording.is(at, "who") || wording.gap(at).startsWith(")");
  for (; end > earliest && adjoins(end) && isHelper(wording, end - 1); end--) {
    isList ||= wording.is(end - 1, "pluralAuxiliary");
    hasAuxiliary ||= wording.is(end - 1, "auxiliary");
  }
  if (!adjoins(end)) return [];
  isList ||= wording.is(end - 1, "listOf");
  // Where each item of the list starts, from the last item back.
  const items: number[] = [];
  let first = end;
  let followsClause = false;
  for (; first > earliest; first--) {
    const previous = first - 1;
    if (first < end && (wording.divides(first) || wording.startsLabel(first))) break;
    if (
      wording.is(previous, "and") ||
      (first < end && wording.pauses(first) && /[,，]/.test(wording.gap(first)))
    )
      items.push(first);
    if (wording.startsStop(previous)) break;
    followsClause =
      wording.is(previous, "subject") || wording.is(previous, "finite") || wording.is(previous, "with");
    if (followsClause || wording.key(previous) === "on") break;
    isList ||= items.length > 0 && wording.is(previous, "listOf");
  }
  if (items.length === 0) return between(first, end);
  // With no verb to show its number, "and" makes a list: "nausea and vomiting resolved".
  isList ||= !hasAuxiliary && !followsClause && wording.is(items[0] - 1, "and");
  // In "he had gout and the cultures were negative", the gout belongs to the clause before.
  return between(!isList ? items[0] : followsClause ? items[items.length - 1] : first, end);
}

function isHelper(wording: Wording, at: number): boolean {
  return (
    wording.is(at, "auxiliary") ||
    wording.is(at, "adverb") ||
    wording.is(at, "who") ||
    wording.is(at, "helper")
  );
}

/** The label that ends just before this token. It may be a list, if nothing else stands before it in the sentence. */
export function labelBefore(wording: Wording, end: number): number[] {
  let first = end - 1;
  while (first > Math.max(0, end - LONGEST_LABEL) && !wording.startsLabel(first)) {
    if (wording.pauses(first) && /[,.;:!?\n|\t\]☐□■☒☑，。；：、]| {3}/.test(wording.gap(first))) break;
    first--;
  }
  if (first < 0) return [];
  // A question is answered as a whole: "Any fever, chills or cough? No."
  if (wording.gap(end).includes("?") && wording.gap(first).includes(","))
    first = Math.max(wording.sentenceOf(first).firstToken, end - LONGEST_TOPIC);
  return between(first, end);
}

function lastHabit(wording: Wording, cue: TokenRange): number[] {
  const { firstToken } = wording.sentenceOf(cue.firstToken);
  const earliest = Math.max(
    wording.sentenceOf(Math.max(0, firstToken - 1)).firstToken,
    cue.firstToken - FURTHEST,
  );
  for (let at = cue.firstToken - 1; at >= earliest; at--) if (wording.word(at).habit) return [at];
  return [];
}

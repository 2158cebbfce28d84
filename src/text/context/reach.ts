/** Which tokens a cue covers. */

import type { Token, TokenRange } from "../analyser.js";
import { isA } from "./cues.js";
import type { Reach } from "./language.js";
import {
  FURTHEST,
  gapBefore,
  isAuxiliary,
  isChinese,
  isDeterminer,
  isFiniteVerb,
  type Passage,
  tagOf,
  wordSet,
} from "./passage.js";

/** The doubt in "may develop" falls on the object; in "will treat" it does not. */
const LIGHT_VERBS =
  wordSet(`be have get go end become develop cause lead result represent indicate suggest reflect
  experience suffer need require include occur 有 出现 导致 发生 引起 得 被 和 跟 是`);
/** After these, "with" brings the thing that is denied. After others, it brings something that is there. */
const TAKE_WITH = wordSet(
  "diagnose associate consistent compatible problem issue difficulty trouble up present member relative anyone one",
);
const EXAMPLES_FOLLOW = wordSet("include such");
const AFTER_A_VERDICT = wordSet("by on in at with today again");
const LONGEST_LABEL = 8;
const LONGEST_LEAD = 30;
/** Punctuation that no list runs over. */
const STOP = /[;:；：，]|\s[-–—]+\s|--|—/;

/** The tokens that a cue covers in its sentence; perhaps none. */
export function reachOf(passage: Passage, sentence: TokenRange, cue: TokenRange, reach: Reach): TokenRange {
  const limit = Math.min(sentence.endToken, cue.endToken + FURTHEST);
  const forward = (endToken: number): TokenRange => ({ firstToken: cue.endToken, endToken });
  const back = (firstToken: number): TokenRange => ({ firstToken, endToken: cue.firstToken });
  const { tokens } = passage;
  switch (reach) {
    case "list":
    case "statement":
    case "clause":
      return forward(endOfRun(passage, cue.endToken, limit, reach));
    case "verb":
      return forward(endOfVerb(passage, cue.endToken, limit));
    case "word":
      return forward(Math.min(limit, cue.endToken + 1));
    case "examples":
      return forward(examplesFollow(tokens, cue.endToken, limit) ? limit : cue.endToken);
    case "before":
      return back(closesClause(tokens, cue, limit) ? startOfTopic(passage, sentence, cue) : cue.firstToken);
    case "previous":
      return back(
        cue.firstToken - (tokens[cue.firstToken].pause || tokens[cue.endToken]?.form.noun === "of" ? 0 : 1),
      );
    case "answer":
      return back(
        cue.endToken === limit || tokens[cue.endToken].pause ? startOfLabel(passage, cue) : cue.firstToken,
      );
  }
}

function endOfRun(
  passage: Passage,
  first: number,
  limit: number,
  reach: "list" | "statement" | "clause",
): number {
  const { tokens } = passage;
  if (
    first === limit ||
    /[,，;；]/.test(gapBefore(passage, first)) ||
    (isA("and", tokens[first]) && !isChinese(tokens[first]))
  )
    return first;
  const opening = reach !== "statement" ? -1 : tokens[first].form.noun === "that" ? first + 1 : first;
  let verbsAllowed = reach !== "list";
  for (let at = first; at < limit; at++) {
    const token = tokens[at];
    if (at <= opening && !isA("turns", token)) continue;
    const gap = at > first && token.pause ? gapBefore(passage, at) : "";
    if (reach === "list" && opensAnotherThing(tokens, at, first)) return at;
    if (
      (STOP.test(gap) && tokens[at - 1].form.noun !== "following") ||
      (gap.includes(")") && !isOpened(passage, first, at))
    )
      return at;
    if (isChinese(token)) {
      if (isA("turns", token) || (gap !== "" && !gap.includes("、")) || (gap && isA("assertions", token)))
        return at;
      continue;
    }
    if (turnsAt(tokens, at, opening) || (!verbsAllowed && isVerbOfSentence(tokens, at))) return at;
    const isAnd = isA("and", token);
    if (!isAnd && !gap.includes(",")) continue;
    if (!listGoesOn(passage, isAnd ? at + 1 : at, limit, reach === "clause", isAnd)) return at;
    verbsAllowed &&= !gap.includes(",");
  }
  return limit;
}

/** As "no" does in "no job no money", and "his" in "without treatment his asthma worsened". */
function opensAnotherThing(tokens: readonly Token[], at: number, first: number): boolean {
  const word = tokens[at].form.noun;
  return (
    word === "no" || (at > first && /^(?:my|his|her)$/.test(word) && tagOf(tokens[at - 1]).startsWith("NN"))
  );
}

function isOpened({ text, tokens }: Passage, first: number, at: number): boolean {
  return text.slice(tokens[first - 1].end, tokens[at].start).includes("(");
}

function turnsAt(tokens: readonly Token[], at: number, opening: number): boolean {
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const word = token.form.noun;
  if (isA("subjects", token)) return !(at === opening + 1 && isDeterminer(previous));
  if (word === "with") return !TAKE_WITH.has(previous.form.word) && tagOf(previous).slice(0, 2) !== "VB";
  if (word === "for" || word === "about") return /^(?:my|his|her)$/.test(next?.form.noun ?? "");
  if (word === "that") return isDeterminer(next);
  // In "so tired" and "due date" they join no clauses.
  if (word === "so") return tagOf(next) !== "JJ" && tagOf(next) !== "RB";
  if (word === "due" || word === "secondary") return next?.form.noun === "to";
  if (word === "cause") return isA("subjects", next);
  if (word === "following" || word === "given")
    return !isDeterminer(previous) && !isAuxiliary(previous) && previous.form.noun !== "not";
  return isA("turns", token);
}

function isVerbOfSentence(tokens: readonly Token[], at: number): boolean {
  return (
    isAuxiliary(tokens[at]) || /^(?:presents|presented|complains|reports|admits)$/i.test(tokens[at].form.text)
  );
}

/** Whether the item that starts here is one more of the same list. A later "or" shows that it is. */
function listGoesOn(
  passage: Passage,
  first: number,
  limit: number,
  needsOr: boolean,
  afterAnd: boolean,
): boolean {
  const { tokens } = passage;
  let states = false;
  let inItem = true;
  for (let at = first; at < limit; at++) {
    const token = tokens[at];
    if (isA("or", token) && !afterAnd) return true;
    if (at > first && (token.pause || isA("and", token))) inItem = false;
    const isVerb = isFiniteVerb(tokens, at) || isA("subjects", token);
    states ||=
      inItem && (isVerb || (isA("assertions", token) && (at === first || token.form.noun !== "with")));
    if (
      isVerb ||
      isA("turns", token) ||
      token.form.noun === "no" ||
      (token.pause && STOP.test(gapBefore(passage, at)))
    )
      break;
  }
  return !needsOr && !states;
}

function endOfVerb(passage: Passage, first: number, limit: number): number {
  const { tokens } = passage;
  // In "going to the doctor" and "thinking about my debt", no verb follows.
  if (isDeterminer(tokens[first])) return first;
  for (let at = first; at < limit && !tokens[at].pause; at++) {
    const { form } = tokens[at];
    if (LIGHT_VERBS.has(form.word) || /^(?:been|being|having)$/.test(form.word))
      return endOfRun(passage, at, limit, "clause");
    if (form.content && tagOf(tokens[at]) !== "RB") return at + 1;
    if (isA("turns", tokens[at]) || isA("and", tokens[at])) break;
  }
  return first;
}

function examplesFollow(tokens: readonly Token[], first: number, limit: number): boolean {
  return tokens
    .slice(first, Math.min(limit, first + LONGEST_LEAD))
    .some(({ form }) => EXAMPLES_FOLLOW.has(form.word));
}

function closesClause(tokens: readonly Token[], cue: TokenRange, limit: number): boolean {
  const next = tokens[cue.endToken];
  if (cue.endToken === limit || next.pause) return true;
  return isA("turns", next) || isA("and", next) || AFTER_A_VERDICT.has(next.form.noun);
}

/** The subject of "were ruled out" is a list; that of "was ruled out" is one thing. */
function startOfTopic(passage: Passage, sentence: TokenRange, cue: TokenRange): number {
  const { tokens } = passage;
  const earliest = Math.max(sentence.firstToken, cue.firstToken - LONGEST_LEAD);
  if (tokens[cue.firstToken].pause) {
    const isAppended = tokens[cue.firstToken].form.noun === "ruled" && cue.firstToken > earliest;
    return isAppended ? startOfItem(passage, cue.firstToken) : cue.firstToken;
  }
  let first = cue.firstToken;
  while (first > earliest && isAuxiliary(tokens[first - 1])) first--;
  const isPlural = /^(?:are|were|have|aren|weren|should)\b/i.test(tokens[first].form.text);
  for (; first > earliest; first--) {
    const previous = tokens[first - 1];
    const gap = tokens[first].pause ? gapBefore(passage, first) : "";
    if (STOP.test(gap) || (!isPlural && (/[,(]/.test(gap) || isA("and", previous)))) break;
    if (isA("turns", previous) || isA("subjects", previous) || isAuxiliary(previous)) break;
    if (previous.form.noun === "with" || previous.form.noun === "on") break;
  }
  return first;
}

function startOfLabel(passage: Passage, { firstToken }: TokenRange): number {
  if (firstToken === 0 || !/[:：=?？\t]|\s[-–—]|[-–—]\s/.test(gapBefore(passage, firstToken)))
    return firstToken;
  return startOfItem(passage, firstToken);
}

/** The first token of the label, or item of a list, that ends before `end`. */
function startOfItem(passage: Passage, end: number): number {
  let first = end - 1;
  while (first > Math.max(0, end - LONGEST_LABEL) && !/[,.;:!?\n，。；：]/.test(gapBefore(passage, first)))
    first--;
  return first;
}

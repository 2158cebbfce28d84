/** What the form of a whole sentence says, where no one word is a cue. */

import type { TokenRange } from "../analyser.js";
import { type Cue, findCues, isA } from "./cues.js";
import { gapBefore, isAuxiliary, lastFrom, type Passage } from "./passage.js";
import { reachOf } from "./reach.js";

export interface Supposition {
  cue: TokenRange;
  covers: TokenRange;
}

const LONGEST_TOPIC = 8;

/** "Did you lose your job?" does not say that anybody did. */
export function yesNoQuestion(passage: Passage, sentence: TokenRange): Supposition | undefined {
  const { firstToken, endToken } = sentence;
  if (!isAuxiliary(passage.tokens[firstToken]) || !gapBefore(passage, endToken).includes("?"))
    return undefined;
  const cue = { firstToken, endToken: firstToken + 1 };
  return { cue, covers: reachOf(passage, sentence, cue, "statement") };
}

/** "Losing a parent is hard" and "break-ups can be cruel" tell of no event, but "losing my job is hard" does. */
export function generalRemark(
  { tokens }: Passage,
  { firstToken, endToken }: TokenRange,
): Supposition | undefined {
  const opensWithGerund = /..ing$/.test(tokens[firstToken].form.noun) && tokens[firstToken].form.content;
  let isPersonal = false;
  for (
    let at = firstToken + 1;
    at < Math.min(endToken, firstToken + LONGEST_TOPIC) && !tokens[at].pause;
    at++
  ) {
    if (isA("subjects", tokens[at - 1]) || isA("turns", tokens[at - 1])) return undefined;
    isPersonal ||= /^(?:my|our|his|her|the)$/.test(tokens[at - 1].form.noun);
    if (!isAuxiliary(tokens[at])) continue;
    const verb = tokens[at].form.noun;
    const isAction = opensWithGerund && at > firstToken + 1;
    const isRemark =
      (isAction && /^(?:would|could|will|might)$/.test(verb)) ||
      (!isPersonal && (verb === "can" ? tokens[at + 1]?.form.noun === "be" : isAction && verb === "is"));
    return isRemark
      ? { cue: { firstToken: at, endToken: at + 1 }, covers: { firstToken, endToken: at } }
      : undefined;
  }
  return undefined;
}

/** In "Fever? No." the answer is a sentence of its own. */
export function answerAfter(passage: Passage, { endToken }: TokenRange): Cue[] {
  const next = lastFrom(passage.sentences, endToken);
  if (next?.firstToken !== endToken || !/[?？:：]/.test(gapBefore(passage, endToken))) return [];
  return findCues(passage.tokens, { firstToken: endToken, endToken: Math.min(next.endToken, endToken + 2) })
    .filter((cue) => cue.firstToken === endToken && cue.endToken === next.endToken)
    .map((cue) => ({
      ...cue,
      rules: cue.rules.filter((rule) => "reach" in rule && rule.reach === "answer"),
    }));
}

/** The shorthand of notes: "(-) fever", "fever (-)" and "?stroke". */

import type { Span, TokenRange } from "../analyser.js";
import type { Effect } from "./cues.js";
import type { Passage } from "./passage.js";

/** For each effect, the sign that covers each token. */
export type Signs = Record<Effect, Map<number, Span>>;

/** One that runs into a word is chemistry, as in "(-)-menthol". */
const SIGN = /\([-–−+]\)(?![-\p{L}\p{N}])/gu;
const QUERY = /(?<=^|[\s(])\?$/;

/** A sign covers one item, which is a stretch of words with no punctuation among them. */
export function findSigns({ text, tokens }: Passage, sentence: TokenRange): Signs {
  const signs: Signs = { negated: new Map(), hypothetical: new Map() };
  // In "fever (-) cough (+)" only the first sign shows which side they all stand on.
  let follows: boolean | undefined;
  const gapBefore = (token: number): Span => ({
    start: tokens[token - 1]?.end ?? 0,
    end: tokens[token]?.start ?? text.length,
  });
  const signsIn = ({ start, end }: Span): Span[] =>
    [...text.slice(start, end + 1).matchAll(SIGN)].map(({ index }) => ({
      start: start + index,
      end: start + index + 3,
    }));
  const isBlank = (start: number, end: number): boolean => /^[ \t]*$/.test(text.slice(start, end));

  for (
    let firstToken = sentence.firstToken, endToken = firstToken + 1;
    firstToken < sentence.endToken;
    firstToken = endToken++
  ) {
    while (endToken < sentence.endToken && !tokens[endToken].pause) endToken++;
    const cover = (effect: Effect, sign: Span): void => {
      for (let token = firstToken; token < endToken; token++) signs[effect].set(token, sign);
    };
    const [before, after] = [gapBefore(firstToken), gapBefore(endToken)];
    if (QUERY.test(text.slice(Math.max(0, before.end - 2), before.end)))
      cover("hypothetical", { start: before.end - 1, end: before.end });
    const leading = signsIn(before).find(({ end }) => isBlank(end, before.end));
    const trailing = signsIn(after).find(({ start }) => isBlank(after.start, start));
    if (leading || trailing) follows ??= !leading;
    const cue = follows ? trailing : leading;
    if (cue && text[cue.start + 1] !== "+") cover("negated", cue);
  }
  return signs;
}

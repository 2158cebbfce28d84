/** The signs of notes and forms: "(-) fever", "fever (-)", "[ ] fever", "+cough -fever" and "?stroke". */

import type { Span, TokenRange } from "../analyser.js";
import type { Effect } from "./language.js";
import { lastWhere } from "./passage.js";
import { labelBefore } from "./reach.js";
import type { Wording } from "./wording.js";

export interface Sign extends Span {
  effect: Effect;
  covers: number[];
  /** Words that are part of the sign, as "No" is in "[x] Yes [ ] No". */
  words?: number[];
}

const ANY_SIGN = /[(（][-–−－+＋ xX]|\[[ xX+*✓✔_-]?\]|[☐□☒☑✓✔Ø∅+]|(?:^|[\s(])\?/;
/** A sign that runs into a word is chemistry, as in "(-)-menthol". */
const MARK = /[(（](?:[-–−－]|[+＋]{1,4}| |[xX])[)）](?![-\p{sc=Latin}\p{N}])|\[[ xX+*✓✔_-]?\]|[☐□■☒☑✓✔]/gu;
const TICKED = /[+＋xX*■☒☑✓✔]/;
const PREFIX = /(?<=^|[\s(,/])(?:(?<=^|[,:.] )\?+ |\?+|\+|-(?=\p{L}{3})|[Ø∅] ?)(?=\p{L})/gu;

/** "Pneumonia?" on a line of its own is a doubt. */
const LONGEST_QUERY = 3;

export function findSigns(wording: Wording, sentence: TokenRange): Sign[] {
  const { text, tokens } = wording;
  if (!wording.mayHaveSigns) return [];
  // The signs of a sentence may stand in the gaps at its edges, but not beyond its line.
  const [before, after] = [
    tokens[sentence.firstToken - 1]?.end ?? 0,
    tokens[sentence.endToken]?.start ?? text.length,
  ];
  const [head, tail] = [tokens[sentence.firstToken].start, tokens[sentence.endToken - 1].end];
  const start = before + text.slice(before, head).search(/[^\n]*$/);
  const end = tail + text.slice(tail, after).search(/[\n.。]|$/);
  const written = text.slice(start, end);
  if (
    sentence.endToken - sentence.firstToken <= LONGEST_QUERY &&
    /^(?:\?+| ?\(\?\)) *$/.test(text.slice(tail, after).split("\n")[0])
  )
    return [
      {
        start: text.indexOf("?", tail),
        end: text.indexOf("?", tail) + 1,
        effect: "hypothetical",
        covers: itemFrom(wording, sentence.firstToken, sentence),
      },
    ];
  if (!ANY_SIGN.test(written)) return [];
  const spansOf = (pattern: RegExp): Span[] =>
    [...written.matchAll(pattern)].map(({ index, 0: sign }) => ({
      start: start + index,
      end: start + index + sign.trimEnd().length,
    }));
  return [
    ...readPrefixes(wording, sentence, spansOf(PREFIX)),
    ...readMarks(wording, sentence, spansOf(MARK)),
  ];
}

function tokenAfter({ tokens }: Wording, offset: number): number {
  return lastWhere(tokens.length, (at) => tokens[at].start < offset) + 1;
}

/** The words from this one up to the next punctuation. */
function itemFrom(wording: Wording, first: number, { endToken }: TokenRange): number[] {
  const item: number[] = [];
  for (let at = first; at < endToken && (at === first || !wording.pauses(at)); at++) item.push(at);
  return item;
}

function readPrefixes(wording: Wording, sentence: TokenRange, prefixes: readonly Span[]): Sign[] {
  const { text } = wording;
  // A dash is a minus only beside a plus. Otherwise it is a bullet.
  const hasPlus = prefixes.some(({ start }) => text[start] === "+");
  return prefixes.flatMap((span) => {
    const sign = text[span.start];
    if (/\S/.test(text[span.start - 1] ?? "") && sign === "?" && text[span.start - 1] !== "(") return [];
    if (sign === "+" || (sign === "-" && !hasPlus)) return [];
    const covers = itemFrom(wording, tokenAfter(wording, span.end), sentence);
    return { ...span, effect: sign === "?" ? "hypothetical" : "negated", covers };
  });
}

function readMarks(wording: Wording, sentence: TokenRange, marks: readonly Span[]): Sign[] {
  const { text, tokens } = wording;
  const isBlank = (start: number, end: number): boolean => /^[ \t\u00ad]*$/.test(text.slice(start, end));
  const isAnswer = (at: number): boolean => wording.is(at, "yes") || wording.is(at, "no");
  const placed = marks.map((span) => {
    const [previous, next] = [tokenAfter(wording, span.start) - 1, tokenAfter(wording, span.end)];
    const leads = next < sentence.endToken && isBlank(span.end, tokens[next].start);
    // With nothing after it, a sign also answers a label: "fever: (-)".
    const from = tokens[previous]?.end + Number(!leads && text[tokens[previous]?.end] === ":");
    const trails = previous >= sentence.firstToken && isBlank(from, span.start);
    return { span, previous, next, trails, leads, ticked: TICKED.test(text.slice(span.start, span.end)) };
  });
  // In "fever (-) cough (+)" only the first sign shows which side they all stand on.
  const follow =
    (placed[0]?.trails === true && !isAnswer(placed[0].next)) ||
    (placed[0]?.trails === true && isAnswer(placed[0].previous));
  const signs: Sign[] = [];
  for (let at = 0; at < placed.length; at++) {
    const { span, previous, next, trails, leads, ticked } = placed[at];
    const [word, other] = [placed[at], placed[at + 1]].map((mark) => (follow ? mark?.previous : mark?.next));
    if (
      placed[at + 1] &&
      isAnswer(word) &&
      isAnswer(other) &&
      wording.is(word, "no") !== wording.is(other, "no")
    ) {
      const denies = wording.is(word, "no") ? ticked : placed[at + 1].ticked;
      const unanswered = !ticked && !placed[at + 1].ticked;
      const effect = denies ? "negated" : unanswered ? "hypothetical" : "affirmed";
      const covers = labelBefore(wording, follow ? previous : previous + 1);
      signs.push({ start: span.start, end: placed[++at].span.end, effect, covers, words: [word, other] });
    } else if (!ticked && (follow ? trails : leads)) {
      // A sign that is part of a name says nothing of the words before the name: "worse in CCR5(-) mice".
      const isName = tokens[previous]?.end === span.start && wording.is(previous, "acronym");
      const covers = !follow
        ? itemFrom(wording, next, sentence)
        : isName
          ? [previous]
          : itemUpTo(wording, previous);
      signs.push({ ...span, effect: "negated", covers });
    }
  }
  return signs;
}

function itemUpTo(wording: Wording, last: number): number[] {
  const item = [last];
  for (let at = last; !wording.pauses(at) && !wording.is(at - 1, "finite") && !wording.is(at - 1, "with"); )
    item.push(--at);
  return item;
}

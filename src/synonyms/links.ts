/** Counts the places where the text itself joins two phrases, as in "heart attack (myocardial infarction)". */

import { GAP, type TokenSample } from "../measures/windows/sample.js";
import { IntList } from "../numeric/int-list.js";
import { groupPositions } from "../numeric/sparse.js";
import type { Definition } from "../text/concepts/abbreviations.js";
import { LONGEST_PHRASE } from "./phrases.js";

/**
 * `definition`: one abbreviates the other in brackets. `bracket`: "X (Y)". `alias`: "X, also called Y".
 * The others are "X or Y", "X and Y" and "X/Y", which join like things more often than the same thing.
 */
export const LINK_KINDS = ["definition", "bracket", "alias", "or", "and", "slash"] as const;

export type LinkKind = (typeof LINK_KINDS)[number];

export type LinkCounts = Record<LinkKind, number>;

/** Phrase p's links are `links` from `offsets[p]` to `offsets[p + 1]`. Each is its partner's number times 8, plus its kind. */
export interface Links {
  offsets: Uint32Array;
  links: Uint32Array;
}

/** The words that may stand between a term and its other name. One of the second set must be among them. */
const ALIAS_FILLERS = wordSet(
  `also as to a an the is are which or often sometimes commonly formerly previously otherwise better more so
  may be it this condition simply usually now name es se o también como el la`,
);
const ALIAS_WORDS = wordSet(
  "called known termed referred aka named brand trade llamado llamada conocido conocida 又称 也称 俗称 又叫",
);
const LONGEST_ALIAS = 6;
const CONJUNCTIONS: Readonly<Record<string, LinkKind>> = { or: "or", and: "and", 或: "or", 和: "and" };

function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

/** `phraseAt` gives the number of the phrase that some tokens spell, or -1. */
export function findLinks(
  { words, tokens, gaps }: TokenSample,
  definitions: readonly Definition[],
  phraseCount: number,
  phraseAt: (start: number, end: number) => number,
): Links {
  const [owners, links] = [new IntList(), new IntList()];
  const join = (kind: LinkKind, firsts: readonly number[], seconds: readonly number[]): void => {
    for (const first of firsts) {
      for (const second of seconds) {
        if (first < 0 || second < 0 || first === second) continue;
        owners.push(first);
        links.push(8 * second + LINK_KINDS.indexOf(kind));
        owners.push(second);
        links.push(8 * first + LINK_KINDS.indexOf(kind));
      }
    }
  };
  const endingAt = (end: number): number[] => {
    const phrases = [phraseAt(end - 1, end)];
    for (let start = end - 2; start >= end - LONGEST_PHRASE && gaps[start + 1] < GAP.comma; start--)
      phrases.push(phraseAt(start, end));
    return phrases;
  };
  /** The last is the one that runs to the next punctuation, or -1. */
  const startingAt = (start: number): number[] => {
    const phrases: number[] = [];
    for (let end = start + 1; end <= start + LONGEST_PHRASE && end <= tokens.length; end++) {
      phrases.push(phraseAt(start, end));
      if (gaps[end] >= GAP.comma) return phrases;
    }
    return [...phrases, -1];
  };

  for (const { shortStart, shortEnd, longStart, longEnd } of definitions)
    join("definition", [phraseAt(shortStart, shortEnd)], [phraseAt(longStart, longEnd)]);
  const isAlias = Uint8Array.from(words, (word) => Number(ALIAS_WORDS.has(word)));
  const conjunctions = words.map((word) =>
    Object.hasOwn(CONJUNCTIONS, word) ? CONJUNCTIONS[word] : undefined,
  );
  const isFiller = (token: number): boolean => ALIAS_FILLERS.has(words[tokens[token]]);
  for (let token = 1; token + 1 < tokens.length; token++) {
    if (gaps[token] === GAP.sentence) continue;
    const conjunction = conjunctions[tokens[token]];
    if (isAlias[tokens[token]]) {
      let [first, end] = [token, token + 1];
      while (token - first < LONGEST_ALIAS && isFiller(first - 1) && gaps[first - 1] !== GAP.sentence)
        first--;
      while (end - token < LONGEST_ALIAS && isFiller(end)) end++;
      if (gaps[end] !== GAP.sentence) join("alias", endingAt(first), startingAt(end));
    } else if (conjunction && gaps[token + 1] < GAP.comma) {
      // "X (or Y)" gives another name, where "X or Y" mostly gives a choice.
      const kind = gaps[token] === GAP.opening && conjunction === "or" ? "alias" : conjunction;
      join(kind, endingAt(token), startingAt(token + 1));
    } else if (gaps[token] === GAP.opening) join("bracket", endingAt(token), startingAt(token).slice(-1));
    else if (gaps[token] === GAP.slash) join("slash", endingAt(token), startingAt(token));
  }
  const { offsets, positions } = groupPositions(owners.view(), phraseCount);
  return { offsets, links: positions.map((at) => links.values[at]) };
}

/** How often, and how, each other phrase is joined to this one. */
export function linksOf({ offsets, links }: Links, phrase: number): Map<number, LinkCounts> {
  const partners = new Map<number, LinkCounts>();
  for (const link of links.subarray(offsets[phrase], offsets[phrase + 1])) {
    const counts = partners.get(link >>> 3) ?? { ...NO_LINKS };
    partners.set(link >>> 3, counts);
    counts[LINK_KINDS[link & 7]]++;
  }
  return partners;
}

export const NO_LINKS: Readonly<LinkCounts> = {
  definition: 0,
  bracket: 0,
  alias: 0,
  or: 0,
  and: 0,
  slash: 0,
};

/** The phrases that are joined to this one in one way, each as often as it is. */
export function partnersOf({ offsets, links }: Links, phrase: number, kind: LinkKind): number[] {
  const partners: number[] = [];
  const wanted = LINK_KINDS.indexOf(kind);
  for (let at = offsets[phrase]; at < offsets[phrase + 1]; at++)
    if ((links[at] & 7) === wanted) partners.push(links[at] >>> 3);
  return partners;
}

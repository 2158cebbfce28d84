/** For a word of a phrase, the dictionary's words that may stand in for it. */

import { BoundedCache } from "../bounded-cache.js";
import { stemOf } from "../measures/vectors/stems.js";
import { setCosines } from "../numeric/inverted-index.js";
import { topPositions } from "../numeric/order.js";
import { contrastOf } from "../synonyms/contrast.js";
import { type CountHabit, habit, habitsWithout, swapsOf } from "../synonyms/habits.js";
import { editsBetween, sharedStart, trigramsOf } from "../synonyms/spelling.js";
import { type TermIndex, weightOfWord } from "./term-index.js";

export interface Likeness {
  /** From 0 to 1, for the same word. */
  strength: number;
  by: "word" | "spelling" | "swap";
}

export interface PhraseWord {
  text: string;
  weight: number;
  /** By the dictionary's number for the word. */
  like: Map<number, Likeness>;
  /** For a word that the dictionary lacks, the one that it most likely misspells. */
  slipOf?: string;
}

const SPELLINGS_TRIED = 40;
const MOST_SWAPS = 12;
const LEAST_STRENGTH = 0.3;
const SAME_STEM = 0.95;
const ONE_SLIP = 0.85;
const SHORTEST_ROOT = 5;
const MOST_REMEMBERED = 20_000;

export class LikeWords {
  readonly #index: TermIndex;
  readonly #byStem = new Map<string, number[]>();
  readonly #count: CountHabit;
  readonly #cosines: Float32Array;
  readonly #known = new BoundedCache<string, PhraseWord>(MOST_REMEMBERED);

  constructor(index: TermIndex) {
    this.#index = index;
    this.#count = habitsWithout(index.habits, undefined);
    this.#cosines = new Float32Array(index.words.length);
    for (const [number, word] of index.words.entries()) {
      const stem = stemOf(word);
      this.#byStem.set(stem, [...(this.#byStem.get(stem) ?? []), number]);
    }
  }

  of(text: string): PhraseWord {
    return this.#known.get(text, () => this.#find(text));
  }

  #find(text: string): PhraseWord {
    const index = this.#index;
    const like = new Map<number, Likeness>();
    const offer = (word: number, strength: number, by: Likeness["by"]): void => {
      if (strength < Math.max(LEAST_STRENGTH, like.get(word)?.strength ?? 0)) return;
      if (contrastOf([text], [index.words[word]]) !== "opposite") like.set(word, { strength, by });
    };
    const stem = stemOf(text);
    const sameStem = this.#byStem.get(stem) ?? [];
    for (const word of sameStem) offer(word, index.words[word] === text ? 1 : SAME_STEM, "word");
    if (text.length > 3 && !/\d/.test(text)) {
      const cosines = setCosines(index.wordTrigrams, trigramsOf([text]), this.#cosines);
      for (const word of topPositions(cosines, SPELLINGS_TRIED, 0))
        offer(
          word,
          spellingStrength(text, index.words[word], cosines[word], sameStem.length > 0),
          "spelling",
        );
    }
    for (const other of swapsOf(index.habits, this.#count, stem, MOST_SWAPS)) {
      const swaps = this.#count(habit.swap([stem], [other]));
      const share = swaps / Math.sqrt(this.#count(habit.holds(stem)) * this.#count(habit.holds(other)));
      const strength = Math.min(SAME_STEM, 0.25 + 1.2 * Math.sqrt(share)) * (swaps / (swaps + 0.5));
      for (const word of this.#byStem.get(other) ?? []) offer(word, strength, "swap");
    }
    const weights = sameStem.map((word) => weightOfWord(index, word));
    const slip =
      sameStem.length > 0 ? undefined : [...like].find(([, { strength }]) => strength === ONE_SLIP);
    return {
      text,
      like,
      slipOf: slip && index.words[slip[0]],
      weight: weights.length > 0 ? Math.min(...weights) : weightOfWord(index, -1),
    };
  }
}

/** By a slip of the keyboard, a shared root ("hepatotoxic", "hepatic") or one word inside the other. */
function spellingStrength(text: string, other: string, cosine: number, isListed: boolean): number {
  const [shorter, longer] = text.length < other.length ? [text, other] : [other, text];
  const root = sharedStart(text, other);
  const edits = isListed || longer.length < SHORTEST_ROOT ? Infinity : editsBetween(text, other);
  // Two letters that change places are one slip, though it takes two edits.
  const isSlip =
    edits === 1 ||
    (edits === 2 && (longer.length > 9 || [...text].sort().join() === [...other].sort().join()));
  return Math.max(
    0.85 * cosine,
    isSlip ? ONE_SLIP : 0,
    root >= SHORTEST_ROOT ? (1.9 * root) / (text.length + other.length) : 0,
    shorter.length >= SHORTEST_ROOT && longer.endsWith(shorter)
      ? 0.3 + (0.5 * shorter.length) / longer.length
      : 0,
  );
}

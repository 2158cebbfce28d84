import { IntList } from "../../numeric/int-list.js";
import type { Tokeniser } from "../../text/tokeniser.js";
import type { Finder } from "./finder.js";

const UNSEEN = 0;
const NOT_NEEDED = 1;

/** Tells from a note's tokens alone that a finder can find nothing in it, which is true of most notes. */
export class WordFilter {
  readonly #tokens: Tokeniser;
  /** Needed words are numbered from 2. */
  readonly #numbers = new Map<string, number>();
  /** Each set of words, under the longest of them, which is likely to be the rarest. */
  readonly #setsByWord = new Map<number, number[][]>();
  readonly #numbersOfForms = new IntList();
  readonly #passesAll: boolean;

  constructor(tokens: Tokeniser, neededWords: Finder["neededWords"]) {
    this.#tokens = tokens;
    this.#passesAll = neededWords?.some((words) => words.length === 0) ?? true;
    for (const words of neededWords ?? []) {
      const set = words.toSorted((a, b) => b.length - a.length).map((word) => this.#number(word));
      const sets = this.#setsByWord.get(set[0]) ?? [];
      sets.push(set);
      this.#setsByWord.set(set[0], sets);
    }
  }

  /** Whether the text that was last split has every word of some set. */
  passes(): boolean {
    if (this.#passesAll) return true;
    const { count, formIds, forms } = this.#tokens;
    this.#numbersOfForms.reserve(forms.length);
    const numbers = this.#numbersOfForms.values;
    const held = new Set<number>();
    for (let token = 0; token < count; token++) {
      const form = formIds[token];
      if (numbers[form] === UNSEEN) numbers[form] = this.#numbers.get(forms[form].word) ?? NOT_NEEDED;
      if (numbers[form] !== NOT_NEEDED) held.add(numbers[form]);
    }
    for (const word of held)
      if (this.#setsByWord.get(word)?.some((set) => set.every((other) => held.has(other)))) return true;
    return false;
  }

  #number(word: string): number {
    if (!this.#numbers.has(word)) this.#numbers.set(word, this.#numbers.size + 2);
    return this.#numbers.get(word) as number;
  }
}

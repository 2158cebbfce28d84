import { verbatimForm, type WordForm, wordForm } from "./word-form.js";

/** The written forms met so far, each normalised once. */
export class FormTable {
  readonly forms: WordForm[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #verbatimNumbers = new Map<string, number>();
  readonly #language: string;

  constructor(language: string) {
    this.#language = language;
  }

  /** The number of a form, which is entered if it is new. */
  intern(written: string, verbatim: boolean = false): number {
    const numbers = verbatim ? this.#verbatimNumbers : this.#numbers;
    const known = numbers.get(written);
    if (known !== undefined) return known;
    // A slice of 13 units or more would keep its whole document alive.
    const text = written.length < 13 ? written : Buffer.from(written).toString();
    numbers.set(text, this.forms.length);
    return this.forms.push(verbatim ? verbatimForm(text) : wordForm(text, this.#language)) - 1;
  }
}

import { KeyTable } from "../numeric/key-table.js";
import { boundary, PAUSE, SENTENCE_START } from "./boundaries.js";
import { wordLengths } from "./chinese.js";
import { isFunctionWord } from "./function-words.js";
import { spellsEnglishWord, verbatimForm, type WordForm, wordForm } from "./word-form.js";

const MANY_FORMS = 400_000;

const UNSEEN = 0;
const OTHER = 1;
const LETTER = 2;
const HAN = 3;

const kinds = new Uint8Array(0x10000);

function kindOf(character: string): number {
  if (/\p{Script=Han}/u.test(character)) return HAN;
  return /[\p{L}\p{N}\p{M}]/u.test(character) && !/[\ufe00-\ufe0f]/.test(character) ? LETTER : OTHER;
}

function classify(text: string, at: number): number {
  const code = text.charCodeAt(at);
  if (code < 0xd800 || code > 0xdfff) {
    kinds[code] = kindOf(text[at]);
    return kinds[code];
  }
  const start = code < 0xdc00 ? at : Math.max(0, at - 1);
  return /^[\ud800-\udbff][\udc00-\udfff]$/.test(text.slice(start, start + 2))
    ? kindOf(text.slice(start, start + 2))
    : OTHER;
}

function kindAt(text: string, at: number): number {
  const kind = kinds[text.charCodeAt(at)];
  return kind === UNSEEN ? classify(text, at) : kind;
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** Apostrophes and soft hyphens stay inside a word; a point or comma stays inside a number. */
function joinsWord(text: string, at: number): boolean {
  if (at + 1 >= text.length) return false;
  const code = text.charCodeAt(at);
  if (code === 0x2e || code === 0x2c)
    return isDigit(text.charCodeAt(at - 1)) && isDigit(text.charCodeAt(at + 1));
  return (
    (code === 0x27 || code === 0x2019 || code === 0x60 || code === 0xad) && kindAt(text, at + 1) === LETTER
  );
}

/**
 * Splits text into tokens and sentences, with no object for a token: the arrays below describe the
 * text last given, and are overwritten by the next.
 */
export class Tokeniser {
  /** Every written form met so far. */
  readonly forms: WordForm[] = [];
  count: number = 0;
  starts: Uint32Array = new Uint32Array(0);
  ends: Uint32Array = new Uint32Array(0);
  /** Positions in `forms`. */
  formIds: Uint32Array = new Uint32Array(0);
  /** `SENTENCE_START` and `PAUSE`. */
  flags: Uint8Array = new Uint8Array(0);

  /** Keyed by a 64-bit hash, so that a known form is found without making a string. */
  readonly #formTable = new KeyTable(4096);
  readonly #lowerCaseIds = new Map<number, number>();

  /** Whether its forms take enough memory for a fresh tokeniser to be worth the warm-up. */
  get isFull(): boolean {
    return this.forms.length > MANY_FORMS;
  }

  tokenise(text: string): void {
    this.#reset(text.length);
    const capitalTokens: number[] = [];
    for (let at = 0; at < text.length; ) {
      const kind = kindAt(text, at);
      const start = at++;
      if (kind === LETTER) {
        while (
          at < text.length &&
          (kindAt(text, at) === LETTER || (text.charCodeAt(at) !== 0x20 && joinsWord(text, at)))
        )
          at++;
        const form = this.#push(text, start, at, false);
        if (text.charCodeAt(start) < 0x5b && this.forms[form].capitals) capitalTokens.push(this.count - 1);
      } else if (kind === HAN) {
        while (at < text.length && kindAt(text, at) === HAN) at++;
        this.#pushChinese(text, start, at);
      }
    }
    this.#lowerCaseRuns(text, capitalTokens);
  }

  /** Takes whatever stands between spaces as a token, unchanged. */
  tokeniseVerbatim(text: string): void {
    this.#reset(text.length);
    for (let at = 0; at < text.length; at++) {
      const start = at;
      while (at < text.length && text.charCodeAt(at) > 0x20) at++;
      if (at > start) this.#push(text, start, at, true);
    }
  }

  formAt(token: number): WordForm {
    return this.forms[this.formIds[token]];
  }

  #reset(characters: number): void {
    this.count = 0;
    if (characters <= this.starts.length) return;
    const capacity = Math.max(1024, 2 * characters);
    this.starts = new Uint32Array(capacity);
    this.ends = new Uint32Array(capacity);
    this.formIds = new Uint32Array(capacity);
    this.flags = new Uint8Array(capacity);
  }

  #push(text: string, start: number, end: number, verbatim: boolean): number {
    const token = this.count++;
    const form = this.#intern(text, start, end, verbatim);
    this.starts[token] = start;
    this.ends[token] = end;
    this.formIds[token] = form;
    if (token === 0) this.flags[token] = SENTENCE_START | PAUSE;
    else if (verbatim || (this.ends[token - 1] === start - 1 && text.charCodeAt(start - 1) === 0x20))
      this.flags[token] = 0;
    else this.flags[token] = boundary(text, this.starts[token - 1], this.ends[token - 1], start);
    return form;
  }

  #pushChinese(text: string, start: number, end: number): void {
    let at = start;
    for (const length of wordLengths(text.slice(start, end))) {
      this.#push(text, at, at + length, false);
      at += length;
    }
  }

  #intern(text: string, start: number, end: number, verbatim: boolean): number {
    let first = verbatim ? 0x2545f491 : 0x1505;
    let second = 0x1b873593;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(((second << 13) | (second >>> 19)) + code, 0x5bd1e995);
    }
    const known = this.#formTable.get(first, second);
    if (known !== 0) return known - 1;
    // A slice would keep its whole document alive.
    const written =
      end - start < 13 ? text.slice(start, end) : Buffer.from(text.slice(start, end)).toString();
    this.#formTable.set(first, second, this.forms.push(verbatim ? verbatimForm(written) : wordForm(written)));
    return this.forms.length - 1;
  }

  /** In a heading or a run of capitals case tells nothing, so English words there are read as such. */
  #lowerCaseRuns(text: string, capitalTokens: readonly number[]): void {
    for (let first = 0, last = 0; first < capitalTokens.length; first = ++last) {
      while (last + 1 < capitalTokens.length && this.#adjoin(capitalTokens[last], capitalTokens[last + 1]))
        last++;
      const run = capitalTokens.slice(first, last + 1);
      if (!this.#isProse(text, run)) continue;
      for (const token of run) this.formIds[token] = this.#asProse(this.formIds[token]);
    }
  }

  #adjoin(token: number, next: number): boolean {
    for (let between = token + 1; between <= next; between++) {
      if (this.flags[between] & SENTENCE_START) return false;
      if (between < next && !isDigit(this.formAt(between).text.charCodeAt(0))) return false;
    }
    return true;
  }

  /** Tells "HIS LEG" and "PLAN:" from a list of acronyms. */
  #isProse(text: string, run: readonly number[]): boolean {
    const last = run[run.length - 1];
    if (text[this.ends[last]] === ":" && this.flags[run[0]] & SENTENCE_START) return true;
    if (run.length === 1) return false;
    return run.some((token) => {
      const { acronym, text: written, word } = this.formAt(token);
      if (!acronym) return /[A-Z]{6}/.test(written);
      const besideSpace =
        token < last
          ? text[this.ends[token]] === " "
          : this.flags[token] === 0 && text[this.starts[token] - 1] === " ";
      return besideSpace && isFunctionWord(word);
    });
  }

  #asProse(formId: number): number {
    let proseId = this.#lowerCaseIds.get(formId);
    if (proseId === undefined) {
      const form = this.forms[formId];
      const lower = form.text.toLowerCase();
      proseId =
        form.acronym && spellsEnglishWord(form) ? this.#intern(lower, 0, lower.length, false) : formId;
      this.#lowerCaseIds.set(formId, proseId);
    }
    return proseId;
  }
}

import { KeyTable } from "../numeric/key-table.js";
import { boundary, commonBoundary, PAUSE, SENTENCE_START } from "./boundaries.js";
import { wordLengths } from "./chinese.js";
import { FormTable } from "./form-table.js";
import { isFunctionWord } from "./function-words.js";
import { INVISIBLE, isInvisible } from "./layout/padding.js";
import { readable } from "./layout/readable.js";
import { findRuns, type Runs } from "./runs.js";
import { spellsEnglishWord, type WordForm } from "./word-form.js";

const MANY_FORMS = 400_000;

const SPACE = 0x20;
const FULL_STOP = 0x2e;

/** "C.O.P.D." is one word. */
const DOTTED_CAPITALS = /[A-Z](?:\.[A-Z](?![\w'`\u0080-\uffff])){1,5}/y;
/** Raised numbers after a word cite a source, as in "diabetes¹²". In "m²" and "¹³¹I" they belong to the word. */
const CITATION = /(?<=^|\p{L}{3})[¹²³⁰⁴-⁹]+$/u;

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

/** Apostrophes and invisible characters stay inside a word; a point or comma stays inside a number. */
function endOfWord(text: string, start: number): number {
  for (let end = start + 1; ; end++) {
    if (end < text.length && kindAt(text, end) === LETTER) continue;
    let next = end;
    while (isInvisible(text.charCodeAt(next))) next++;
    const code = text.charCodeAt(next);
    if (code === 0x27 || code === 0x2019 || code === 0x60) next++;
    else if ((code === FULL_STOP || code === 0x2c) && next === end && isDigit(text.charCodeAt(end - 1)))
      next += Number(isDigit(text.charCodeAt(end + 1)));
    if (next === end || next >= text.length || kindAt(text, next) !== LETTER) return end;
    end = next;
  }
}

/**
 * Splits text into tokens and sentences, with no object for a token: the arrays below describe the
 * text last given, and are overwritten by the next.
 */
export class Tokeniser {
  /** It decides the word forms: Spanish for "es", and otherwise English. Chinese is known by its script. */
  readonly language: string;
  readonly #table: FormTable;
  /** Every written form met so far. */
  readonly forms: readonly WordForm[];
  /** The text last split, at its own length, with markup blanked and wrapped lines joined. */
  text: string = "";
  count: number = 0;
  starts: Uint32Array = new Uint32Array(0);
  ends: Uint32Array = new Uint32Array(0);
  /** Positions in `forms`. */
  formIds: Uint32Array = new Uint32Array(0);
  /** `SENTENCE_START` and `PAUSE`. */
  flags: Uint8Array = new Uint8Array(0);

  /** From the hash of a run that is one word to twice its form's number plus two, and plus one if it is all capitals. */
  readonly #knownRuns = new KeyTable();
  #capitalTokens: number[] = [];
  readonly #lowerCaseIds = new Map<number, number>();

  constructor(language: string = "en") {
    this.language = language;
    this.#table = new FormTable(language);
    this.forms = this.#table.forms;
  }

  /** Whether its forms take enough memory for a fresh tokeniser to be worth the warm-up. */
  get isFull(): boolean {
    return this.forms.length > MANY_FORMS;
  }

  tokenise(original: string): void {
    const text = readable(original);
    this.text = text;
    this.#reset(text.length);
    const runs = findRuns(text);
    for (
      let run = this.#pushKnown(text, runs, 0);
      run < runs.count;
      run = this.#pushKnown(text, runs, this.#pushUnknown(text, runs, run))
    );
    this.#lowerCaseRuns(text, this.#capitalTokens);
  }

  /** Takes whatever stands between spaces as a token, unchanged. */
  tokeniseVerbatim(text: string): void {
    this.text = text;
    this.#reset(text.length);
    for (let at = 0; at < text.length; at++) {
      const start = at;
      while (at < text.length && text.charCodeAt(at) > SPACE) at++;
      if (at > start) this.#store(start, at, this.#table.intern(text.slice(start, at), true), 0);
    }
    this.flags[0] = SENTENCE_START | PAUSE;
  }

  formAt(token: number): WordForm {
    return this.forms[this.formIds[token]];
  }

  #reset(characters: number): void {
    this.count = 0;
    this.#capitalTokens = [];
    if (characters < this.starts.length) return;
    const capacity = Math.max(1024, 2 * characters);
    this.starts = new Uint32Array(capacity);
    this.ends = new Uint32Array(capacity);
    this.formIds = new Uint32Array(capacity);
    this.flags = new Uint8Array(capacity);
  }

  /** Pushes the runs from `first` on that it has met before, with no string made, and returns where it stopped. */
  #pushKnown(text: string, { count: runs, codes, edges, hashes }: Runs, first: number): number {
    const { starts, ends, formIds, flags } = this;
    const knownRuns = this.#knownRuns;
    let token = this.count;
    let run = first;
    for (; run < runs; run++, token++) {
      const known = knownRuns.get(hashes[2 * run], hashes[2 * run + 1]);
      if (known === 0) break;
      const start = edges[2 * run];
      if (known & 1 && codes[start + 1] === FULL_STOP) break;
      const common = token > 0 ? commonBoundary(codes, starts[token - 1], ends[token - 1], start) : -1;
      flags[token] = common >= 0 ? common : this.#flagsOf(text, token, start);
      starts[token] = start;
      ends[token] = edges[2 * run + 1];
      formIds[token] = (known >>> 1) - 1;
      if (known & 1) this.#capitalTokens.push(token);
    }
    this.count = token;
    return run;
  }

  /** Pushes the words of a run, and returns the run to go on from. */
  #pushUnknown(text: string, { edges, hashes }: Runs, run: number): number {
    const [start, end, first] = [edges[2 * run], edges[2 * run + 1], this.count];
    DOTTED_CAPITALS.lastIndex = start;
    const dotted = end === start + 1 && DOTTED_CAPITALS.exec(text)?.[0];
    if (dotted) {
      const letters = dotted.replaceAll(".", "");
      this.#push(text, start, start + dotted.length, letters);
      return run + letters.length;
    }
    for (let at = start; at < end; ) {
      const kind = kindAt(text, at);
      at = kind === LETTER ? this.#pushWord(text, at) : kind === HAN ? this.#pushChinese(text, at) : at + 1;
    }
    if (this.count > first && this.starts[first] === start && this.ends[first] === end) {
      const known = 2 * this.formIds[first] + 2 + Number(this.formAt(first).capitals);
      this.#knownRuns.set(hashes[2 * run], hashes[2 * run + 1], known);
    }
    return run + 1;
  }

  /** Pushes the word at `start`, and returns its end. */
  #pushWord(text: string, start: number): number {
    const end = endOfWord(text, start);
    const written = text.slice(start, end);
    const word = text.charCodeAt(end - 1) > 0x7f ? written.replace(CITATION, "") : written;
    if (word === "") return end;
    this.#push(text, start, start + word.length, word.replace(INVISIBLE, ""));
    if (this.formAt(this.count - 1).capitals) this.#capitalTokens.push(this.count - 1);
    return end;
  }

  #push(text: string, start: number, end: number, written: string = text.slice(start, end)): void {
    this.#store(start, end, this.#table.intern(written), this.#flagsOf(text, this.count, start));
  }

  #flagsOf(text: string, token: number, start: number): number {
    return token === 0
      ? SENTENCE_START | PAUSE
      : boundary(text, this.starts[token - 1], this.ends[token - 1], start);
  }

  #store(start: number, end: number, form: number, flags: number): void {
    const token = this.count++;
    this.starts[token] = start;
    this.ends[token] = end;
    this.formIds[token] = form;
    this.flags[token] = flags;
  }

  /** Pushes the words of the run of Han characters at `start`, and returns its end. */
  #pushChinese(text: string, start: number): number {
    let end = start + 1;
    while (end < text.length && kindAt(text, end) === HAN) end++;
    let at = start;
    for (const length of wordLengths(text.slice(start, end))) {
      this.#push(text, at, at + length);
      at += length;
    }
    return end;
  }

  /** In a heading or a run of capitals case tells nothing, so English words there are read as such. */
  #lowerCaseRuns(text: string, capitalTokens: readonly number[]): void {
    for (let first = 0, last = 0; first < capitalTokens.length; first = ++last) {
      while (
        last + 1 < capitalTokens.length &&
        this.#adjoin(text, capitalTokens[last], capitalTokens[last + 1])
      )
        last++;
      if (first === last && !text.startsWith(":", this.ends[capitalTokens[last]])) continue;
      const run = capitalTokens.slice(first, last + 1);
      if (!this.#isProse(text, run)) continue;
      for (const token of run) this.formIds[token] = this.#asProse(this.formIds[token]);
    }
  }

  #adjoin(text: string, token: number, next: number): boolean {
    for (let between = token + 1; between <= next; between++) {
      if (this.flags[between] & SENTENCE_START) return false;
      if (between < next && !isDigit(text.charCodeAt(this.starts[between]))) return false;
    }
    return true;
  }

  /** Tells "HIS LEG" and "PLAN:" from a list of acronyms. */
  #isProse(text: string, run: readonly number[]): boolean {
    const last = run[run.length - 1];
    if (text.startsWith(":", this.ends[last]) && this.flags[run[0]] & SENTENCE_START) return true;
    if (run.length === 1) return false;
    return run.some((token) => {
      const { acronym, text: written, word } = this.formAt(token);
      if (!acronym) return /[A-Z]{6}/.test(written);
      const besideSpace =
        token < last
          ? text[this.ends[token]] === " "
          : this.flags[token] === 0 && text[this.starts[token] - 1] === " ";
      return besideSpace && isFunctionWord(word, this.language);
    });
  }

  #asProse(formId: number): number {
    let proseId = this.#lowerCaseIds.get(formId);
    if (proseId === undefined) {
      const form = this.forms[formId];
      const lower = form.text.toLowerCase();
      proseId = form.acronym && spellsEnglishWord(form) ? this.#table.intern(lower) : formId;
      this.#lowerCaseIds.set(formId, proseId);
    }
    return proseId;
  }
}

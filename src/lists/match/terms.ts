/**
 * The one definition of where a term of a list stands in a text: its words in a row, in one sentence, in any
 * inflection, with punctuation between them only where the term has some. An acronym matches only in capitals.
 */

import { MedsemError } from "../../errors.js";
import { passageOf, type Span, type Token, type TokenRange } from "../../text/analyser.js";
import { isAlsoPlain, variantsOf } from "../../text/concepts/variants.js";
import { tokensIn } from "../../text/context/context.js";
import { isChinese, type Passage } from "../../text/context/passage.js";
import { Tokeniser } from "../../text/tokeniser.js";
import { spellsEnglishWord, type WordForm } from "../../text/word-form.js";
import { quoted } from "../../wording.js";
import type { List, Pattern } from "../entry.js";
import type { Finder } from "./finder.js";

export const LONGEST_TERM = 32;

export interface TermMatch extends Span, TokenRange {
  /** The term's position among those that the matcher was given. */
  term: number;
}

/** A word, or one Chinese character: the segmenter cuts a Chinese term differently from one text to the next. */
interface Piece extends Span {
  label: string;
  token: number;
  pause: boolean;
}

interface Node {
  next: Map<string, Node>;
  /** Where a term has punctuation, which the text may have too. */
  afterPause: Map<string, Node>;
  terms: number[];
}

let typedTokeniser: Tokeniser | undefined;

function tokensOfTyped(text: string): Token[] {
  if (!typedTokeniser || typedTokeniser.isFull) typedTokeniser = new Tokeniser();
  typedTokeniser.tokenise(text);
  return passageOf(text, typedTokeniser).tokens;
}

function piecesOf(tokens: readonly Token[]): Piece[] {
  return tokens.flatMap((token, at): Piece | Piece[] => {
    const { start, end, pause, form } = token;
    if (!isChinese(token) || form.word.length !== end - start)
      return { start, end, pause, label: form.word, token: at };
    return form.word.split("").map((label, offset) => {
      return {
        start: start + offset,
        end: start + offset + 1,
        pause: pause && offset === 0,
        label,
        token: at,
      };
    });
  });
}

/** "HF" and "AIDS" are told from "hf" and "aids", but "HbA1c" is also typed "hba1c". */
function needsCapitals(form: WordForm): boolean {
  return form.acronym && (!/[a-rt-z]/.test(form.text) || spellsEnglishWord(form));
}

/** The steps to a term. A comma marks punctuation before a piece. */
export function pathOf(tokens: readonly Token[]): string[] {
  if (tokens.length === 1 && needsCapitals(tokens[0].form)) return [tokens[0].form.noun.toUpperCase()];
  return piecesOf(tokens).map(({ label, pause }, at) => (pause && at > 0 ? `,${label}` : label));
}

/** Typed text as a term. Its key is the same for all spellings that match the same text. */
export function parseTerm(text: string): Pattern {
  const tokens = tokensOfTyped(text);
  if (tokens.length === 0)
    throw new MedsemError("bad-input", `The term ${quoted(text)} has no word. Remove it.`);
  if (tokens.length > LONGEST_TERM) {
    const message = `${quoted(text)} has ${tokens.length} words, and a term has at most ${LONGEST_TERM}. Is this a list of terms?`;
    throw new MedsemError("bad-input", message);
  }
  return { key: pathOf(tokens).join(" "), words: text.trim().split(/\s+/) };
}

/** The tokens of each way in which a term may be written: as typed, and with hyphens closed or commas undone. */
export function spellingsOf(text: string): Token[][] {
  return [text, ...variantsOf(text)].map(tokensOfTyped);
}

/** Finds many terms at once. */
export class TermMatcher {
  readonly #root: Node = newNode();

  constructor(terms: readonly string[]) {
    for (const [term, text] of terms.entries())
      for (const tokens of spellingsOf(text)) this.#enter(pathOf(tokens), term);
  }

  /** Every match, nested ones included, by rising start. */
  find({ tokens, sentences }: Omit<Passage, "text">): TermMatch[] {
    const sentenceStarts = new Set(sentences.map(({ firstToken }) => firstToken));
    const pieces = piecesOf(tokens);
    const matches: TermMatch[] = [];
    for (const [first, { start, token: firstToken, label }] of pieces.entries()) {
      const { form } = tokens[firstToken];
      const found = (terms: Iterable<number>, { end, token }: Piece): void => {
        // Characters from the middles of two words make no term.
        if (start > tokens[firstToken].start && end < tokens[token].end) return;
        for (const term of terms) matches.push({ term, start, end, firstToken, endToken: token + 1 });
      };
      if (form.acronym) found(this.#root.next.get(form.noun.toUpperCase())?.terms ?? [], pieces[first]);
      const node = this.#root.next.get(label);
      if (!node) continue;
      if (!form.acronym || isAlsoPlain(form)) found(node.terms, pieces[first]);
      let nodes = [node];
      for (let at = first + 1; at < pieces.length && nodes.length > 0; at++) {
        const piece = pieces[at];
        const opensSentence = piece.pause && sentenceStarts.has(piece.token);
        nodes = nodes
          .flatMap(({ next, afterPause }) => [
            piece.pause ? undefined : next.get(piece.label),
            opensSentence ? undefined : afterPause.get(piece.label),
          ])
          .filter((reached) => reached !== undefined);
        found(new Set(nodes.flatMap(({ terms }) => terms)), piece);
      }
    }
    return matches;
  }

  #enter(path: readonly string[], term: number): void {
    let node = this.#root;
    for (const step of path) {
      const [edges, label] = step.startsWith(",") ? [node.afterPause, step.slice(1)] : [node.next, step];
      const reached = edges.get(label) ?? newNode();
      edges.set(label, reached);
      node = reached;
    }
    if (!node.terms.includes(term)) node.terms.push(term);
  }
}

function newNode(): Node {
  return { next: new Map(), afterPause: new Map(), terms: [] };
}

export function termFinder({ accepted }: List): Finder {
  const matcher = new TermMatcher(accepted.map(({ words }) => words.join(" ")));
  return {
    usualSubject: "patient",
    find: ({ passage }) =>
      matcher.find(passage).map((found) => ({ entry: found.term, tokens: tokensIn(found), spans: [found] })),
  };
}

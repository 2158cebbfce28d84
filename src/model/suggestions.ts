/** Near spellings. They are offered to the user, and never used in a term's place. */

import { topPositions } from "../numeric/order.js";
import { requireLazily } from "../package.js";
import type { Model } from "./model.js";
import type { Term } from "./terms.js";

const MOST_SUGGESTIONS = 3;
const LONGEST_SUGGESTED = 100;

/** Words of the corpus within a slip or two of this one, the nearest and then the commonest first. */
export function nearWords(model: Model, word: string): string[] {
  const documents = model.words.documents.all();
  const names = model.memo(wordNames);
  return nearest(word, names, (at) => documents[at]).map((at) => model.words.names.at(at));
}

/** Adds suggestions to a term that is unknown, or has an unknown word. */
export function withSuggestions(model: Model, term: Term): Term {
  if (term.match !== "unknown" && !term.missingWords) return term;
  const listed = nearest(term.name, model.memo(dictionaryTerms), () => 0).map((at) =>
    model.dictionary.terms.at(at),
  );
  const missing = term.missingWords ?? model.analyser.forms(term.name).map((form) => form.text);
  const mends = missing.slice(0, MOST_SUGGESTIONS).map((word) => nearWords(model, word));
  const mended = (mends[0] ?? []).map((_, choice) =>
    mends.reduce(
      (text, near, at) => text.replace(missing[at], () => near[choice] ?? near[0] ?? missing[at]),
      term.name,
    ),
  );
  const distinct = new Map([...listed, ...mended].reverse().map((text) => [text.toLowerCase(), text]));
  const inOrder = [
    ...new Set([mended[0], ...listed, ...mended].map((text) => distinct.get(text?.toLowerCase()))),
  ];
  return { ...term, suggestions: inOrder.filter((text) => text !== undefined).slice(0, MOST_SUGGESTIONS) };
}

function wordNames({ words }: Model): string[] {
  return words.names.all().map((name) => name.toLowerCase());
}

function dictionaryTerms({ dictionary }: Model): string[] {
  return dictionary.terms.all().map((term) => term.toLowerCase());
}

function nearest(typed: string, candidates: readonly string[], frequency: (at: number) => number): number[] {
  if (typed.length > LONGEST_SUGGESTED) return [];
  const { distance }: typeof import("fastest-levenshtein") = requireLazily("fastest-levenshtein");
  const text = typed.toLowerCase();
  const allowed = Math.min(text.length - 1, text.length < 7 ? 1 : text.length < 12 ? 2 : 3);
  const closeness = new Float64Array(candidates.length);
  for (const [at, candidate] of candidates.entries()) {
    if (Math.abs(candidate.length - text.length) > allowed) continue;
    const edits = distance(text, candidate);
    if (edits === 0 || edits > Math.max(2, allowed)) continue;
    // Swapping two letters is one slip, though it takes two edits.
    const slips = edits === 2 && sortedLetters(candidate) === sortedLetters(text) ? 1 : edits;
    if (slips <= allowed) closeness[at] = allowed + 2 - slips - 1 / (2 + frequency(at));
  }
  return topPositions(closeness, MOST_SUGGESTIONS, 0);
}

function sortedLetters(text: string): string {
  return [...text].sort().join("");
}

/** Gives a term of several concepts to the one that the rest of the text is about. */

import { quoted } from "../../wording.js";
import type { Tokeniser } from "../tokeniser.js";
import type { FoundTerm } from "./found-term.js";
import type { Terms } from "./lookup.js";
import { wordsOf } from "./word-rules.js";

/** A mention that has the first of its concepts for now. */
export interface Undecided {
  mention: FoundTerm;
  concepts: readonly number[];
}

/** The concept that the text also names another way wins; failing that, the one whose parent, child or sibling it names. */
export function chooseAmongRivals(
  tokens: Tokeniser,
  all: readonly FoundTerm[],
  undecided: readonly Undecided[],
  terms: Terms,
): void {
  const open = new Set(undecided.map(({ mention }) => mention));
  const named = new Map<number, FoundTerm>();
  let coveredTo = 0;
  for (const mention of all) {
    // A part of a longer term says little: "cancer" in "breast cancer".
    const isPart = mention.endToken <= coveredTo;
    coveredTo = Math.max(coveredTo, mention.endToken);
    if (!isPart && !open.has(mention) && !named.has(mention.concept)) named.set(mention.concept, mention);
  }
  const byParent = new Map<number, FoundTerm>();
  for (const [concept, mention] of named)
    for (const parent of terms.parents(concept)) byParent.set(parent, mention);
  const relative = (concept: number): FoundTerm | undefined =>
    byParent.get(concept) ??
    terms
      .parents(concept)
      .map((parent) => named.get(parent) ?? byParent.get(parent))
      .find(Boolean);
  for (const { mention, concepts } of undecided) {
    const synonyms = concepts.map((concept) => named.get(concept));
    const evidence = synonyms.some(Boolean) ? synonyms : concepts.map(relative);
    const at = evidence.findIndex(Boolean);
    const shown = evidence[at];
    if (shown) mention.concept = concepts[at];
    mention.reason = shown
      ? `one of ${concepts.length} concepts with this term: the text has ${quoted(wordsOf(tokens, shown.firstToken, shown.endToken))}`
      : `the first of ${concepts.length} concepts with this term: nothing in the text decides`;
  }
}

/** Leaves out those of the `doubtful` mentions whose concept the text names in no other way. */
export function withSupport(all: readonly FoundTerm[], doubtful: readonly FoundTerm[]): FoundTerm[] {
  const open = new Set(doubtful);
  const named = new Set<number>();
  for (const mention of all) if (!open.has(mention)) named.add(mention.concept);
  return all.filter(({ concept }) => named.has(concept));
}

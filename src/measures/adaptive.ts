/** The default measure: the tensor encoding mix on learned vectors, with a γ for each pair. */

import { FIELDS, type Unit } from "../model/counts.js";
import { stepsBetween } from "../model/hierarchy.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { dot } from "../numeric/dense.js";
import {
  type AdaptiveEvidence,
  DEFAULT_WEIGHTS,
  gammaOf,
  paradigmaticOf,
  syntagmaticOf,
} from "./adaptive-mix.js";
import type {
  Measure,
  MeasureOptions,
  NeighbourFilter,
  PairScore,
  SharedContext,
  TermPair,
} from "./measure.js";
import { type Mix, scoreMix } from "./mix.js";
import { countPairs, type PairCounts } from "./pair-counts.js";
import { admitted, companions, defaultMinDocuments } from "./shortlist.js";
import { readTuning } from "./tuning.js";
import { isOffered, withoutFragments } from "./vectors/fragments.js";
import { nearestUnits } from "./vectors/scan.js";
import { sharedContexts } from "./vectors/shared-contexts.js";
import { requireVectors, termVectors } from "./vectors/term-vectors.js";
import { slotVector } from "./windows/slot-vectors.js";

/** From this γ on, the best neighbours may be far down the list by document vector, which is then read further. */
const MOSTLY_PARADIGMATIC = 0.5;
const LONGER_SHORTLIST = 600;
/** Keeps recurrence defined in a corpus whose documents are too short to repeat a word. */
const PRIOR_REPEATS = 0.05;
/** A phrase's occurrences are not counted, and it is taken to be specific. */
const PHRASE_RECURRENCE = 3;

export function adaptiveMeasure(model: Model, options: MeasureOptions): Measure {
  requireVectors(model, "adaptive");
  const weights = readTuning(model).adaptive ?? DEFAULT_WEIGHTS;
  const score = async (pairs: readonly TermPair[]): Promise<PairScore[]> => {
    const counts = await countPairs(model, pairs);
    const evidence = await adaptiveEvidence(model, pairs, counts);
    const mix: Mix = {
      pairs,
      counts,
      paradigmatic: () => evidence.map((known) => known && paradigmaticOf(known)),
      syntagmatic: () => evidence.map((known) => known && syntagmaticOf(known, weights)),
      gammaAt: (at) => (evidence[at] ? gammaOf(evidence[at], weights) : 0),
    };
    return scoreMix(model, mix, options);
  };
  return {
    name: "adaptive",
    score,
    shortlist: (term, filter, size): Promise<Unit[]> =>
      shortlist(model, term, filter, size, options.gamma ?? weights.gamma),
    contexts: (pair, limit): Promise<SharedContext[]> => sharedContexts(model, pair, limit),
  };
}

/** Null for a pair with a term about which the corpus says nothing. */
export async function adaptiveEvidence(
  model: Model,
  pairs: readonly TermPair[],
  counts: readonly PairCounts[],
): Promise<(AdaptiveEvidence | null)[]> {
  const vectors = await termVectors(model, pairs.flat());
  return pairs.map(([a, b], at) => {
    const [first, second] = [vectors[2 * at], vectors[2 * at + 1]];
    if (!first || !second) return null;
    const [topic, slotsOfA, slotsOfB] = [dot(first, second), slotVector(model, a), slotVector(model, b)];
    const concepts = Number(a.term.match === "concept") + Number(b.term.match === "concept");
    return {
      counts: counts[at],
      isSameTerm: a.key === b.key,
      topic,
      slots: slotsOfA && slotsOfB ? dot(slotsOfA, slotsOfB) : topic,
      steps: (concepts === 2 ? stepsBetween(model, a.term.id, b.term.id) : undefined) ?? Infinity,
      concepts,
      recurrence: (recurrenceOf(model, a) + recurrenceOf(model, b)) / 2,
    };
  });
}

/** How often a term is repeated in the documents that hold it, against a typical content word. */
function recurrenceOf(model: Model, { unit }: ResolvedTerm): number {
  if (unit?.ids.length !== 1) return PHRASE_RECURRENCE;
  const { occurrences, documents } = model[unit.field];
  const repeats = occurrences.at(unit.ids[0]) / documents.at(unit.ids[0]) - 1;
  return (repeats + PRIOR_REPEATS) / (model.memo(typicalRepeats) + PRIOR_REPEATS);
}

function typicalRepeats({ words }: Model): number {
  const [content, occurrences, documents] = [
    words.content.all(),
    words.occurrences.all(),
    words.documents.all(),
  ];
  let [all, firsts] = [0, 0];
  for (let word = 0; word < content.length; word++) {
    all += content[word] * occurrences[word];
    firsts += content[word] * documents[word];
  }
  return firsts === 0 ? 0 : all / firsts - 1;
}

async function shortlist(
  model: Model,
  term: ResolvedTerm,
  filter: NeighbourFilter,
  size: number,
  gamma: number | undefined,
): Promise<Unit[]> {
  const count = 3 * size + ((gamma ?? 0) >= MOSTLY_PARADIGMATIC ? LONGER_SHORTLIST : 40);
  const [vector] = await termVectors(model, [term]);
  const units = vector ? nearestUnits(model, vector, filter, count) : [];
  // Rare terms, and those added since the fit, have no stored vector to be found by.
  const lacksSome =
    filter.minDocuments < defaultMinDocuments(model) || model.manifest.vectors?.changedDocuments !== 0;
  if (term.unit && (lacksSome || (gamma ?? 1) < MOSTLY_PARADIGMATIC)) {
    for (const field of FIELDS) {
      const vocabulary = model[field];
      const ids = await companions(model, term.unit, vocabulary, admitted(vocabulary, filter), count, 1);
      units.push(...ids.map((id) => vocabulary.unit(id)).filter((unit) => isOffered(model, unit)));
    }
  }
  return withoutFragments(model, term, [...new Map(units.map((unit) => [unit.key, unit])).values()]);
}

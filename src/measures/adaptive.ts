/** The default measure: the tensor encoding mix with a cosine of dense vectors, and a γ for each pair. */

import { FIELDS, type Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { dot } from "../numeric/dense.js";
import type {
  Measure,
  MeasureOptions,
  NeighbourFilter,
  PairScore,
  SharedContext,
  TermPair,
} from "./measure.js";
import { bothOccur, expectedTogether, type Meeting } from "./meetings.js";
import { type Mix, scoreMix } from "./mix.js";
import { DEFAULT_WEIGHTS, pairGamma } from "./pair-gamma.js";
import { admitted, companions, defaultMinDocuments } from "./shortlist.js";
import { readTuning } from "./tuning.js";
import { isOffered, withoutFragments } from "./vectors/fragments.js";
import { nearestUnits } from "./vectors/scan.js";
import { sharedContexts } from "./vectors/shared-contexts.js";
import { requireVectors, termVectors } from "./vectors/term-vectors.js";

/** Both sides are raised to this power: people tell weak relations apart more finely than strong ones. */
const CURVE = 0.75;
/** Keeps one chance meeting of two rare terms from counting as a strong tie. */
const PRIOR_DOCUMENTS = 0.3;
/** Below this γ, the best neighbours need not be near by cosine. */
const MOSTLY_PARADIGMATIC = 0.55;

export function adaptiveMeasure(model: Model, options: MeasureOptions): Measure {
  requireVectors(model, "adaptive");
  const weights = readTuning(model).adaptive ?? DEFAULT_WEIGHTS;
  const mix: Mix = {
    paradigmatic: (pairs) => likenesses(model, pairs),
    syntagmatic: (pairs, meetings) =>
      pairs.map(([a, b], at) => (a.key === b.key ? 1 : association(meetings[at]))),
    gamma: (meeting) => pairGamma(meeting, weights),
  };
  const leastGamma = options.gamma ?? 1 - weights.syntagmatic;
  return {
    name: "adaptive",
    score: (pairs): Promise<PairScore[]> => scoreMix(model, mix, options, pairs),
    shortlist: (term, filter, size): Promise<Unit[]> => shortlist(model, term, filter, size, leastGamma),
    contexts: (pair, limit): Promise<SharedContext[]> => sharedContexts(model, pair, limit),
  };
}

/** Smoothed, normalised PMI, from 0 to 1. */
export function association(meeting: Meeting): number {
  if (!bothOccur(meeting)) return 0;
  const together = meeting.together + PRIOR_DOCUMENTS;
  const pmi = Math.log(together / (expectedTogether(meeting) + PRIOR_DOCUMENTS));
  return pmi > 0 ? Math.min(1, pmi / Math.log((meeting.documents + PRIOR_DOCUMENTS) / together)) ** CURVE : 0;
}

async function likenesses(model: Model, pairs: readonly TermPair[]): Promise<(number | null)[]> {
  const vectors = await termVectors(model, pairs.flat());
  return pairs.map(([a, b], at) => {
    const [first, second] = [vectors[2 * at], vectors[2 * at + 1]];
    if (!first || !second) return null;
    return a.key === b.key ? 1 : Math.min(1, Math.max(0, dot(first, second))) ** CURVE;
  });
}

async function shortlist(
  model: Model,
  term: ResolvedTerm,
  filter: NeighbourFilter,
  size: number,
  gamma: number,
): Promise<Unit[]> {
  const count = 3 * size + 40;
  const [vector] = await termVectors(model, [term]);
  const units = vector ? nearestUnits(model, vector, filter, count) : [];
  // Rare terms, and those added since the fit, have no stored vector to be found by.
  const lacksSome =
    filter.minDocuments < defaultMinDocuments(model) || model.manifest.vectors?.changedDocuments !== 0;
  if (term.unit && (lacksSome || gamma < MOSTLY_PARADIGMATIC)) {
    for (const field of FIELDS) {
      const vocabulary = model[field];
      const ids = await companions(model, term.unit, vocabulary, admitted(vocabulary, filter), count, 1);
      units.push(...ids.map((id) => vocabulary.unit(id)).filter((unit) => isOffered(model, unit)));
    }
  }
  return withoutFragments(model, term, [...new Map(units.map((unit) => [unit.key, unit])).values()]);
}

/** The terms that an export covers. */

import type { Warn } from "../../errors.js";
import type { NeighbourFilter } from "../../measures/measure.js";
import { admitted } from "../../measures/shortlist.js";
import type { Unit } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import { type ResolvedTerm, resolveUnits } from "../../model/terms.js";
import type { Vocabulary } from "../../model/vocabulary.js";
import { compareText } from "../../numeric/order.js";
import { counted, quoted } from "../../wording.js";

export function admittedUnits(vocabulary: Vocabulary, filter: NeighbourFilter): Unit[] {
  const counts = admitted(vocabulary, filter);
  return [...counts.keys()].filter((id) => counts[id] > 0).map((id) => vocabulary.unit(id));
}

export async function commonestFirst(
  model: Model,
  minDocuments: number,
  units: readonly Unit[],
): Promise<ResolvedTerm[]> {
  return (await resolveUnits(model, units))
    .filter(({ term }) => term.documents >= minDocuments)
    .sort((a, b) => b.term.documents - a.term.documents || compareText(a.key, b.key));
}

export function warnOfUnknown(
  terms: readonly ResolvedTerm[],
  outcome: string,
  onWarning: Warn | undefined,
): void {
  if (terms.length === 0) return;
  onWarning?.(
    `${outcome} for ${counted(terms.length, "term")} about which there is no evidence, such as ${quoted(terms[0].term.input)}.`,
  );
}

/** A library user's own side of the mix. */

import { MedsemError } from "../errors.js";
import { textOfKey } from "../model/keys.js";
import type { Model } from "../model/model.js";
import type { ResolvedTerm } from "../model/terms.js";
import { quoted } from "../wording.js";
import type { PairEvidence, SideFunction, TermPair } from "./measure.js";
import type { PairCounts } from "./pair-counts.js";

export async function plugInValues(
  model: Model,
  side: SideFunction,
  pairs: readonly TermPair[],
  counts: readonly PairCounts[],
): Promise<(number | null)[]> {
  const values: (number | null)[] = [];
  for (const [at, [a, b]] of pairs.entries()) {
    const { together, documents } = counts[at];
    const contexts: PairEvidence["contexts"] = () =>
      Promise.all([contextCounts(model, a), contextCounts(model, b)]);
    const value = await side({ a: a.term, b: b.term, together, documents, contexts });
    if (value !== null && !Number.isFinite(value)) {
      const pair = `${quoted(a.term.input)} and ${quoted(b.term.input)}`;
      throw new MedsemError(
        "bad-option",
        `A side's function gave ${value} for ${pair}. It must give a number or null.`,
      );
    }
    values.push(value);
  }
  return values;
}

async function contextCounts(model: Model, { unit }: ResolvedTerm): Promise<Map<string, number>> {
  if (!unit) return new Map();
  const { contexts } = model;
  const [{ ids, values }] = await model.counts.rows([unit], contexts.field);
  const counts = new Map(Array.from(ids, (id, at) => [contexts.keys.at(id), values[at]]));
  if (unit.field === contexts.field) counts.delete(textOfKey(unit.key));
  return counts;
}

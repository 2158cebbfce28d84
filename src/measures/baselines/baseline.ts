/** What the baselines share: each gives a term a row, and compares two rows. */

import { MedsemError } from "../../errors.js";
import type { Unit } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import { drain, forEachShared, type SparseRow } from "../../numeric/sparse.js";
import type { Measure, PairScore, TermPair } from "../measure.js";
import { mapRowPairs } from "../rows.js";

export interface Baseline {
  name: string;
  /** The number of cells in a row. */
  size: number;
  /** Adds a unit's row to `sums`, given the documents that hold it and how often each does. */
  addRow(sums: Float64Array, postings: SparseRow, unit: Unit): void;
  /** What a row is divided by before it is compared. */
  norm(values: Float64Array): number;
  compare(a: SparseRow, b: SparseRow): number;
}

export const BY_COSINE: Pick<Baseline, "norm" | "compare"> = {
  norm: (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)),
  compare(a, b) {
    let product = 0;
    forEachShared(a, b, (_, inA, inB) => {
      product += inA * inB;
    });
    return Math.max(-1, Math.min(1, product));
  },
};

/** The norm of a row that is a probability distribution. */
export function total(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** One cell's part of the Jensen-Shannon divergence, in bits. */
export function divergenceAt(p: number, q: number): number {
  const part = (share: number): number => (share === 0 ? 0 : share * Math.log2((2 * share) / (p + q)));
  return (part(p) + part(q)) / 2;
}

/** The baselines hold something for every document in memory, which a corpus that needs a cluster would not fit. */
export function requireLocal(model: Model, name: string): void {
  if (model.manifest.corpus) return;
  const message = `${name} is not available on a cluster's model. Index the documents, or a part of them, without --cluster.`;
  throw new MedsemError("unsupported", message, { file: model.folder });
}

/** Marks the key of a unit that stands for separate words, and not for a phrase. */
const PARTS = "parts:";

/** A term that is in no document gets the idf-weighted mean of its content words' rows. An empty row gives no score. */
export function baselineMeasure(model: Model, baseline: Baseline): Measure {
  const sums = new Float64Array(baseline.size);
  const normalised = (): SparseRow => {
    const { ids, values } = drain(sums);
    const norm = baseline.norm(values);
    return { ids, values: values.map((value) => value / norm) };
  };
  const rowOf = async (unit: Unit): Promise<SparseRow> => {
    if (!unit.key.startsWith(PARTS)) baseline.addRow(sums, (await model.text.postings([unit]))[0], unit);
    else {
      for (const [part, { ids, values }] of (
        await rowsOf(unit.ids.map((id) => model.words.unit(id)))
      ).entries()) {
        const idf = Math.log1p(model.manifest.documents / model.words.documents.at(unit.ids[part]));
        for (let at = 0; at < ids.length; at++) sums[ids[at]] += idf * values[at];
      }
    }
    return normalised();
  };
  const rowsOf = async (units: Unit[]): Promise<SparseRow[]> => {
    const rows: SparseRow[] = [];
    for (const unit of units) rows.push(await rowOf(unit));
    return rows;
  };
  return {
    name: baseline.name,
    async score(pairs): Promise<PairScore[]> {
      const scores = await mapRowPairs(
        pairs.map(([a, b]): TermPair => [withParts(model, a), withParts(model, b)]),
        rowsOf,
        (a, b) => (a.ids.length === 0 || b.ids.length === 0 ? null : baseline.compare(a, b)),
      );
      return scores.map((score) => ({ score }));
    },
  };
}

function withParts({ analyser, words }: Model, resolved: ResolvedTerm): ResolvedTerm {
  if (resolved.unit || resolved.term.match === "unknown") return resolved;
  const ids = analyser
    .forms(resolved.term.name)
    .filter(({ content }) => content)
    .map(({ word }) => words.keys.indexOf(word))
    .filter((id) => id >= 0 && words.documents.at(id) > 0);
  return ids.length === 0 ? resolved : { ...resolved, unit: { key: PARTS + ids, field: "words", ids } };
}

import { countingKey, type Unit } from "../model/counts.js";
import { type TermPair, unitsOf } from "./measure.js";

/** The rows of this many terms are in memory at once. */
const HELD_ROWS = 512;

/**
 * Applies `visit` to the rows of each pair whose terms both occur, and gives null for the others.
 * Rows are fetched in batches, and one that the next batch needs too is kept.
 */
export async function mapRowPairs<Row, Result>(
  pairs: readonly TermPair[],
  fetch: (units: Unit[]) => Promise<Row[]>,
  visit: (a: Row, b: Row, at: number) => Result,
): Promise<(Result | null)[]> {
  const results: (Result | null)[] = [];
  let rows = new Map<string, Row>();
  while (results.length < pairs.length) {
    const needed = new Map<string, Unit>();
    let end = results.length;
    for (; end < pairs.length && needed.size < HELD_ROWS; end++) {
      for (const unit of unitsOf(pairs[end]) ?? []) needed.set(countingKey(unit), unit);
    }
    rows = new Map([...rows].filter(([key]) => needed.has(key)));
    const missing = [...needed.values()].filter((unit) => !rows.has(countingKey(unit)));
    for (const [at, row] of (await fetch(missing)).entries()) rows.set(countingKey(missing[at]), row);
    for (let at = results.length; at < end; at++) {
      const [a, b] = unitsOf(pairs[at])?.map((unit) => rows.get(countingKey(unit))) ?? [];
      results.push(a === undefined || b === undefined ? null : visit(a, b, at));
    }
  }
  return results;
}

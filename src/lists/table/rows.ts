/** The records behind a table's rows, some at a time. */

import type { HasColumns } from "../../reports/table-layout.js";
import type { DocumentMatches, Matching } from "../match/match.js";
import type { Match } from "../match/matcher.js";
import type { PatternYield } from "../match/tally.js";

export async function* mentionRows(matching: Matching): AsyncGenerator<Match[]> {
  for await (const { matches, columns } of matching) {
    if (matches.length === 0) continue;
    // In a group, a match has the columns of its own note.
    yield Object.keys(columns).length > 0
      ? matches.map((found) => ({ ...found, columns: found.columns ?? columns }))
      : matches;
  }
}

export async function* documentRows(matching: Matching): AsyncGenerator<DocumentMatches[]> {
  for await (const result of matching) yield [result];
}

export async function* patternRows(matching: Matching): AsyncGenerator<(PatternYield & HasColumns)[]> {
  for await (const _ of matching);
  yield matching.summary().patterns;
}

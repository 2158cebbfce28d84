/** The columns of each kind of table. */

import type { Column } from "../../formats/table/parts.js";
import type { Cell } from "../../formats/table/write.js";
import {
  CONTEXT_FIELDS,
  lastFields,
  noteNlpLayout,
  type OmopOptions,
  SPAN_FIELDS,
} from "../../queries/mention-columns.js";
import { type Field, type HasColumns, type Layout, layoutOf } from "../../reports/table-layout.js";
import type { DocumentMatches, Matching } from "../match/match.js";
import type { Match } from "../match/matcher.js";
import type { MatchSummary, PatternYield } from "../match/tally.js";

type Shape = ReturnType<Matching["shape"]>;

export function mentionLayout(shape: Shape, options: OmopOptions): Layout<Match> {
  if (options.omop)
    return noteNlpLayout(options, shape.model, ({ concept, category, pattern }) => ({
      concept,
      category,
      term: pattern,
    }));
  return layoutOf<Match>(
    [
      ["document", "text", ({ document }) => document],
      ["category", "text", ({ category }) => category],
      ["pattern", "text", ({ pattern }) => pattern],
      ["relation", "text", ({ relation }) => relation],
      ...SPAN_FIELDS,
      ...CONTEXT_FIELDS,
      ["sentence", "text", ({ sentence }) => sentence],
    ],
    lastFields(shape),
  );
}

/** The first column has the name of the user's own, so that the table joins to theirs. */
export function documentLayout(
  { idColumn, dated, categories }: Shape,
  windowed: boolean,
): Layout<DocumentMatches> {
  const columnsOf = (name: string): Column[] => [
    { name, type: "integer" },
    ...(dated
      ? ([
          { name: `${name}_first`, type: "date" },
          { name: `${name}_last`, type: "date" },
          { name: `${name}_documents`, type: "integer" },
        ] as const)
      : []),
  ];
  const after = categories.flatMap(columnsOf);
  const firstCells = new Map(categories.map((name, at) => [name, 1 + at * (dated ? 4 : 1)]));
  const zeros: Cell[] = ["", ...after.map(({ type }) => (type === "date" ? null : 0))];
  return {
    before: [{ name: idColumn, type: "text" }],
    after: windowed ? [...after, { name: "notes_in_window", type: "integer" }] : after,
    cells({ document, categories: found, notesInWindow }) {
      const cells = notesInWindow === null ? zeros.map((): Cell => null) : [...zeros];
      cells[0] = document;
      for (const { category, matches, first, last, documents } of found) {
        const values = dated ? [matches, first, last, documents] : [matches];
        cells.splice(firstCells.get(category) as number, values.length, ...values);
      }
      if (windowed) cells.push(notesInWindow);
      return cells;
    },
  };
}

export function patternLayout({ patterns }: MatchSummary): Layout<PatternYield & HasColumns> {
  const count = (
    name: string,
    key: Exclude<keyof PatternYield, "category" | "pattern">,
  ): Field<PatternYield> => [name, "integer", (found) => found[key]];
  return layoutOf<PatternYield>([
    ["category", "text", ({ category }) => category],
    ["pattern", "text", ({ pattern }) => pattern],
    count("documents", "documents"),
    count("only_documents", "onlyDocuments"),
    ...(["matches", "negated", "hypothetical", "other"] as const).map((key) => count(key, key)),
    ...(patterns.some(({ otherStatus }) => otherStatus > 0) ? [count("other_status", "otherStatus")] : []),
  ]);
}

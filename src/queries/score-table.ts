import type { Cell } from "../formats/table/write.js";
import { fold } from "../wording.js";
import type { Scores } from "./score.js";

/** The header and a row for each pair: its scores, then the input's other columns. */
export function scoreTable({ measure, measures, pairs }: Scores): Cell[][] {
  const several = measures.length > 1 ? measures : [];
  const own = [
    "term1",
    "term2",
    "score",
    "measure",
    "status",
    "id1",
    "id2",
    "documents1",
    "documents2",
    ...several,
  ];
  const kept = Object.keys(pairs[0]?.columns ?? {});
  const taken = new Set([...own, ...kept].map(fold));
  /** A rated file has a `score` of its own, which must not be taken for ours. */
  const renamed = (name: string): string => {
    if (!own.includes(fold(name))) return name;
    let other = `input_${name}`;
    while (taken.has(fold(other))) other = `input_${other}`;
    return other;
  };
  return [
    [...own, ...kept.map(renamed)],
    ...pairs.map(({ a, b, score, scores, status, columns }) => [
      ...[a.input, b.input, score, measure, status, a.id, b.id, a.documents, b.documents],
      ...several.map((name) => scores[name]),
      ...kept.map((name) => columns?.[name]),
    ]),
  ];
}

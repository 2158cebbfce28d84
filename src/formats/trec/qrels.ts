import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput, type ReadOptions } from "../input/bad-records.js";
import { forEachLine } from "../input/lines.js";
import { type Source, withInput } from "../input/open.js";

/** For each query, the grade of each judged document. From 1 up, a grade means relevant. */
export type Qrels = Map<string, Map<string, number>>;

const LAYOUTS = 'Each line must be "query 0 document grade" or "query document grade".';
const GRADE = /^[+-]?\d+(\.0*)?$/;

/** Reads relevance judgments in TREC's four columns, or in three, with or without a header. */
export function readQrels(source: Source, options: ReadOptions = {}): Promise<Qrels> {
  return withInput(source, options, async (input) => {
    const qrels: Qrels = new Map();
    let width: number | undefined;
    await forEachLine(input, (text, place) => {
      if (text.startsWith("#")) return;
      const spaced = text.trim().split(/\s+/);
      const fields = spaced.length > 1 ? spaced : spaced[0].split(/[,;]/);
      const isHeader = width === undefined && !/\d/.test(text);
      if (isHeader) return;
      width ??= fields.length;
      if (fields.length !== width || (width !== 3 && width !== 4)) throw badInput(LAYOUTS, place);
      addJudgment(qrels, fields, place);
    });
    if (![...qrels.values()].some((grades) => [...grades.values()].some((grade) => grade >= 1))) {
      throw badInput(`No document is judged relevant. ${LAYOUTS}`, { file: input.file });
    }
    return qrels;
  });
}

function addJudgment(qrels: Qrels, fields: string[], place: Place): void {
  const [query] = fields;
  const [document, written] = fields.slice(-2);
  if (!GRADE.test(written))
    throw badInput(`The grade ${quoted(written)} is not a whole number. ${LAYOUTS}`, place);
  const grade = Number(written);
  const grades = qrels.get(query) ?? new Map<string, number>();
  if ((grades.get(document) ?? grade) !== grade) {
    throw badInput(
      `The document ${quoted(document)} has two grades for the query ${quoted(query)}. ${LAYOUTS}`,
      place,
    );
  }
  qrels.set(query, grades.set(document, grade));
}

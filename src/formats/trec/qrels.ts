import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput, type ReadOptions } from "../input/bad-records.js";
import { forEachLine, headText } from "../input/lines.js";
import { type Input, isParquet, isSource, isZip, type Source, sourceName, withInput } from "../input/open.js";
import { openTable } from "../table/read.js";
import { trecId } from "./run.js";

/** For each query, the grade of each judged document, by its id in a run. From 1 up, a grade means relevant. */
export type Qrels = Map<string, Map<string, number>>;

type AddJudgment = (fields: string[], place: Place) => void;

const LAYOUTS = 'Each line must be "query 0 document grade" or "query document grade".';
const GRADE = /^[+-]?\d+([.,]0*)?$/;
const COLUMNS = [
  ["query", "query_id", "qid", "topic", "topic_id"],
  ["document", "document_id", "doc_id", "docno", "doc", "corpus_id", "id"],
  ["grade", "relevance", "rel", "score", "label"],
];

/** A file, or the judgments themselves. */
export type QrelsSource = Source | readonly { query: string; document: string; grade: number }[];

/**
 * Reads relevance judgments in TREC's four columns, in three, or from a table that names them.
 *
 * @example await readQrels([{ query: "q1", document: "note-7", grade: 2 }])
 */
export async function readQrels(source: QrelsSource, options: ReadOptions = {}): Promise<Qrels> {
  const qrels: Qrels = new Map();
  const add: AddJudgment = (fields, place) => addJudgment(qrels, fields, place);
  const file = isSource(source) ? sourceName(source) : "judgments";
  if (isSource(source)) {
    await withInput(source, options, (input) =>
      isTable(input) ? readTable(input, options, add) : readSpaced(input, add),
    );
  } else {
    for (const [index, judgment] of source.entries()) {
      const fields = [judgment?.query, judgment?.document, judgment?.grade].map((field) =>
        trecId(String(field ?? "")),
      );
      const place = { file, line: index + 1 };
      if (fields.includes("")) throw badInput("A judgment is { query, document, grade }.", place);
      add(fields, place);
    }
  }
  if (![...qrels.values()].some((grades) => [...grades.values()].some((grade) => grade >= 1))) {
    throw badInput(`No document is judged relevant. ${LAYOUTS}`, { file });
  }
  return qrels;
}

function isTable(input: Input): boolean {
  if (isZip(input.head) || isParquet(input.head) || input.extension === ".csv") return true;
  // Tabs alone say nothing, since TREC's files mix them with spaces.
  return /^[^\d#\r\n]*\t[^\d\r\n]*[\r\n]|^[^#\r\n]*[,;|][^\r\n]*[,;|]/.test(headText(input));
}

async function readTable(input: Input, options: ReadOptions, add: AddJudgment): Promise<void> {
  const isData = (cells: readonly string[]): boolean => GRADE.test(cells[cells.length - 1].trim());
  const table = await openTable(input, { ...options, names: COLUMNS.flat(), isData });
  const columns = table.hasHeader ? COLUMNS.map((names) => table.require(names)) : [...table.columns.keys()];
  for (const { line, cells } of await table.all(columns)) {
    add(
      columns.map((column) => trecId(cells[column])),
      { file: input.file, line },
    );
  }
}

async function readSpaced(input: Input, add: AddJudgment): Promise<void> {
  let width: number | undefined;
  await forEachLine(input, (text, place) => {
    const isHeader = width === undefined && !/\d/.test(text);
    if (isHeader || text.startsWith("#")) return;
    const fields = text.trim().split(/\s+/);
    width ??= fields.length;
    if (fields.length !== width) throw badInput(LAYOUTS, place);
    add(fields, place);
  });
}

function addJudgment(qrels: Qrels, fields: string[], place: Place): void {
  const [query] = fields;
  const [document, written] = fields.slice(-2);
  if (fields.length < 3 || fields.length > 4 || !query || !document) throw badInput(LAYOUTS, place);
  if (!GRADE.test(written))
    throw badInput(`The grade ${quoted(written)} is not a whole number. ${LAYOUTS}`, place);
  const grade = Number.parseInt(written, 10);
  const grades = qrels.get(query) ?? new Map<string, number>();
  if ((grades.get(document) ?? grade) !== grade) {
    throw badInput(
      `The document ${quoted(document)} has two grades for the query ${quoted(query)}. ${LAYOUTS}`,
      place,
    );
  }
  qrels.set(query, grades.set(document, grade));
}

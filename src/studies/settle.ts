/** Rules on a candidate or an audited document, and tells how it then stands. */

import type { Relation } from "../lists/entry.js";
import type { Decision, Ruling } from "./decisions.js";
import type { Database } from "./file/database.js";
import {
  QUESTION_COLUMNS,
  type QuestionColumns,
  readCandidates,
  readSettings,
  toQuestion,
} from "./tables.js";
import { recordRuling } from "./verdicts.js";

export interface Settlement {
  id: string;
  category: string;
  /** Absent for an audited document, and empty for a sentence. */
  words?: string[];
  decision: Decision;
  relation?: Relation;
}

export function settle(database: Database, typedId: string, ruling: Ruling | null): Settlement {
  const id = recordRuling(database, typedId, ruling);
  const [candidate] = readCandidates(database, ["questions.id", id]);
  if (candidate) {
    const { category, words, decision, relation } = candidate;
    return { id, category, words, decision, relation };
  }
  const sql = `SELECT ${QUESTION_COLUMNS}, category FROM audit_items JOIN questions USING (id) WHERE id = ?`;
  const [item] = database.all<QuestionColumns & { category: string }>(sql, id);
  const { decision } = toQuestion(item, readSettings(database).judges.length);
  return { id, category: item.category, decision };
}

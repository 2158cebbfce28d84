/** The corpus's text that a study holds, and its erasure when that text leaves the model. */

import type { SentenceVerdict } from "../lists/classifier.js";
import type { Example } from "../model/examples.js";
import type { Database } from "./file/database.js";
import type { CandidateRow, Quote } from "./records.js";
import type { StudyModel } from "./study-model.js";
import { readRounds } from "./tables.js";
import { closeIfAnswered } from "./verdicts.js";

export function insertQuote(database: Database, id: string, quote: Quote): void {
  database.run("INSERT INTO quotes (id, quote) VALUES (?, ?)", id, JSON.stringify(quote));
}

/** Call it when storing quotes. If text has left the model since it was opened, they are then checked again. */
export function noteQuoting(database: Database, { removals }: StudyModel): void {
  database.run("UPDATE study SET removals = ?", removals);
}

export function readQuotes(database: Database, id: string): Quote[] {
  return database
    .all<{ quote: string }>("SELECT quote FROM quotes WHERE id = ? ORDER BY position", id)
    .map(({ quote }) => JSON.parse(quote));
}

export function toExample({ document, text, highlights = [] }: Quote): Example {
  return { document, sentence: text, highlights };
}

/** The sentences among some candidates, as a classifier learns from them. */
export function toSentenceVerdicts(database: Database, candidates: CandidateRow[]): SentenceVerdict[] {
  return candidates
    .filter(({ type, removed }) => type === "sentence" && !removed)
    .map(({ id, batchId, decision }) => {
      const [{ document, text, start = 0, end = 0 }] = readQuotes(database, id);
      const [{ number: round }] = readRounds(database, "id", batchId as number);
      const accepted = decision === "undecided" ? null : decision === "accepted";
      return { document, start, end, sentence: text, round, accepted };
    });
}

/**
 * Erases the quotes that the model does not hold. Returns their number, and whether they have left the file itself,
 * which they cannot if it is read-only.
 */
export async function dropRemovedQuotes(
  database: Database,
  model: StudyModel,
): Promise<{ dropped: number; inFile: boolean }> {
  const rows = database.read(() =>
    database.all<{ position: number; id: string; quote: string }>("SELECT * FROM quotes"),
  );
  const quotes = rows.map(({ quote }): Quote => JSON.parse(quote));
  const places = await model.locate(quotes);
  const gone = rows.filter((_, at) => places[at] === undefined);
  const inFile = database.changeFileOrCopy(() => {
    database.write(() => {
      for (const [at, { position, quote }] of rows.entries()) {
        const document = places[at];
        const where = "WHERE position = ? AND quote = ?";
        if (document === undefined) database.run(`DELETE FROM quotes ${where}`, position, quote);
        else if (document !== quotes[at].document)
          database.run(
            `UPDATE quotes SET quote = ? ${where}`,
            JSON.stringify({ ...quotes[at], document }),
            position,
            quote,
          );
      }
      for (const id of new Set(gone.map((row) => row.id)))
        if (readQuotes(database, id).length === 0) stopAsking(database, id);
      // A classifier holds words of the corpus.
      database.run("DELETE FROM classifiers");
      noteQuoting(database, model);
    });
    // Deleted rows are overwritten, but a page's unused space may hold copies from before it was split.
    database.vacuum();
  });
  return { dropped: gone.length, inFile };
}

/** A question without quotes keeps its verdicts. If it has none, its words go too, as they came from that text. */
function stopAsking(database: Database, id: string): void {
  const [found] = database.all<{ batchId: number; isAnswered: number }>(
    `SELECT batch_id AS batchId, ruling IS NOT NULL OR EXISTS (SELECT 1 FROM verdicts WHERE id = questions.id) AS isAnswered
     FROM questions WHERE id = ?`,
    id,
  );
  if (!found) return;
  database.run("UPDATE questions SET removed = 1 WHERE id = ?", id);
  if (!found.isAnswered) database.run("UPDATE candidates SET key = '', words = '[]' WHERE id = ?", id);
  closeIfAnswered(database, found.batchId);
}

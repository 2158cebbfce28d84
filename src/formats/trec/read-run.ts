import { quoted } from "../../wording.js";
import { badInput, type ReadOptions } from "../input/bad-records.js";
import { forEachLine } from "../input/lines.js";
import { type Source, withInput } from "../input/open.js";
import type { RankedDocument } from "./run.js";

const LAYOUT = 'Each line must be "query Q0 document rank score tag".';

/** Reads a run in TREC's format: for each query, its documents and their scores. The rank is not used. */
export function readRun(source: Source, options: ReadOptions = {}): Promise<Map<string, RankedDocument[]>> {
  return withInput(source, options, async (input) => {
    const scores = new Map<string, Map<string, number>>();
    await forEachLine(input, (text, place) => {
      if (text.startsWith("#")) return;
      const [query, , document, , written, ...tag] = text.trim().split(/\s+/);
      if (tag.length === 0) throw badInput(LAYOUT, place);
      // Java writes a decimal comma in some locales.
      const score = Number(written.replace(",", "."));
      if (Number.isNaN(score))
        throw badInput(`The score ${quoted(written)} is not a number. ${LAYOUT}`, place);
      const ranking = scores.get(query) ?? new Map<string, number>();
      if (ranking.has(document))
        throw badInput(
          `The query ${quoted(query)} has the document ${quoted(document)} twice. Remove one.`,
          place,
        );
      scores.set(query, ranking.set(document, score));
    });
    if (scores.size === 0) throw badInput(`The run is empty. ${LAYOUT}`, { file: input.file });
    return new Map(
      [...scores].map(([query, ranking]) => [query, [...ranking].map(([id, score]) => ({ id, score }))]),
    );
  });
}

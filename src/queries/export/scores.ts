import { MedsemError } from "../../errors.js";
import { expansionRule } from "../../formats/solr.js";
import { toCsv } from "../../formats/table/write.js";
import type { Measure, TermPair } from "../../measures/measure.js";
import { createMeasure } from "../../measures/registry.js";
import type { Model } from "../../model/model.js";
import type { ResolvedTerm } from "../../model/terms.js";
import { formatCount } from "../../wording.js";
import { filterOf, type Neighbour, neighbourFinder } from "../similar.js";
import type { Content, ExportOptions } from "./options.js";
import { admittedUnits, commonestFirst, warnOfUnknown } from "./terms.js";

const MOST_MATRIX_TERMS = 5000;
/** A matrix is scored in squares of this side, whose terms' rows fit in memory together. */
const TILE = 250;

export async function exportMatrix(
  model: Model,
  terms: ResolvedTerm[] | undefined,
  options: ExportOptions,
): Promise<Content> {
  if (!terms)
    throw new MedsemError("bad-option", "A matrix needs a list of terms. Name a file with --terms.");
  if (terms.length > MOST_MATRIX_TERMS) {
    const message = `A matrix takes up to ${formatCount(MOST_MATRIX_TERMS)} terms, not ${formatCount(terms.length)}. Export their neighbours instead.`;
    throw new MedsemError("over-limit", message);
  }
  const measure = await createMeasure(model, options);
  warnOfUnknown(await unscored(measure, terms), "No scores", options.onWarning);
  return { terms: terms.length, chunks: matrixRows(measure, terms) };
}

async function* matrixRows(measure: Measure, terms: readonly ResolvedTerm[]): AsyncGenerator<string> {
  yield toCsv([["term", ...terms.map(({ term }) => term.input)]]);
  for (let top = 0; top < terms.length; top += TILE) {
    const band = terms.slice(top, top + TILE);
    const rows = band.map((): (number | null)[] => []);
    for (let left = 0; left < terms.length; left += TILE) {
      const columns = terms.slice(left, left + TILE);
      const scores = await measure.score(band.flatMap((a) => columns.map((b): TermPair => [a, b])));
      for (const [at, { score }] of scores.entries()) rows[Math.floor(at / columns.length)].push(score);
    }
    yield toCsv(rows.map((row, at) => [band[at].term.input, ...row]));
  }
}

export async function exportNeighbours(
  model: Model,
  given: ResolvedTerm[] | undefined,
  format: "neighbours" | "synonyms",
  options: ExportOptions,
): Promise<Content> {
  const { minScore = 0 } = options;
  if (!Number.isFinite(minScore))
    throw new MedsemError("bad-option", `minScore must be a number, not ${minScore}.`);
  const { measure, neighboursOf } = await neighbourFinder(model, options);
  const unknown = new Set(await unscored(measure, given ?? []));
  warnOfUnknown([...unknown], "No neighbours", options.onWarning);
  const filter = { ...filterOf(model, options), types: [] };
  const terms =
    given?.filter((term) => !unknown.has(term)) ??
    (await commonestFirst(model, filter.minDocuments, admittedUnits(model.contexts, filter)));
  async function* chunks(): AsyncGenerator<string> {
    if (format === "neighbours")
      yield toCsv([["term", "term_id", "rank", "neighbour", "neighbour_id", "score", "documents"]]);
    for (const resolved of terms) {
      const neighbours = (await neighboursOf(resolved)).filter(({ score }) => score >= minScore);
      yield (format === "neighbours" ? neighbourRows : synonymRule)(resolved, neighbours);
    }
  }
  return { terms: terms.length, chunks: chunks() };
}

function neighbourRows({ term }: ResolvedTerm, neighbours: readonly Neighbour[]): string {
  return toCsv(
    neighbours.map(({ name, id, score, documents }, at) => [
      term.input,
      term.id,
      at + 1,
      name,
      id,
      score,
      documents,
    ]),
  );
}

/** Nobody searches for a concept's id, so its name heads the rule. */
function synonymRule({ term }: ResolvedTerm, neighbours: readonly Neighbour[]): string {
  return expansionRule(
    term.input === term.id ? term.name : term.input,
    neighbours.map(({ name }) => name),
  );
}

async function unscored(measure: Measure, terms: readonly ResolvedTerm[]): Promise<ResolvedTerm[]> {
  const scores = await measure.score(terms.map((term): TermPair => [term, term]));
  return terms.filter((_, at) => scores[at].score === null);
}

/** Many queries at once: a TREC run and, given judgments, how good it is. */

import { MedsemError, type Warn } from "../errors.js";
import type { ReadOptions } from "../formats/input/bad-records.js";
import { isSource, sourceName } from "../formats/input/open.js";
import { type Qrels, type QrelsSource, readQrels } from "../formats/trec/qrels.js";
import { type Query, type QuerySource, readQueries } from "../formats/trec/queries.js";
import { formatRun, type RankedDocument, trecId } from "../formats/trec/run.js";
import type { Model } from "../model/model.js";
import { mean } from "../numeric/correlation.js";
import { oneOf, wholeNumber } from "../options.js";
import { checkOutput, type OutputRules, writeOutput } from "../storage/output.js";
import { counted, quoted } from "../wording.js";
import { bm25Of } from "./bm25.js";
import {
  EXPANSIONS,
  type Expansion,
  type ExpansionOptions,
  expansionSettings,
  type WeightedQuery,
  weighQuery,
} from "./expansion.js";
import { eachMetric, inRunOrder, type Metrics, measureRanking, randomisationTest } from "./metrics.js";
import { MOST_HITS } from "./search.js";

export interface BatchOptions extends Omit<ExpansionOptions, "without">, ReadOptions {
  /** The file to write the run to. */
  run?: string;
  /** Replace that file if it is anything but an earlier run of this method. */
  force?: boolean;
  /** Relevance judgments to measure the run by. */
  qrels?: QrelsSource;
  /** Methods to test `expand` against, with the same settings. By default the simpler of `none` and `rm3`. */
  against?: readonly Expansion[];
  /** The most documents for a query. 1,000 by default. */
  top?: number;
  /** Stops the batch between two queries. No run is then written. */
  signal?: AbortSignal;
}

export interface BatchQuery extends WeightedQuery, Partial<Metrics> {
  id: string;
  /** How many documents the run has for it. With none, `note` says why. */
  retrieved: number;
}

export interface MethodResult extends Metrics {
  expand: Expansion;
  /** For each metric, the p of a paired test between this method and the first. */
  p?: Metrics;
}

export interface BatchResults {
  queries: BatchQuery[];
  /** How many of the queries have judgments. */
  judged: number;
  /** Means over those queries, for `expand` and then for each method in `against`. */
  results: MethodResult[];
}

const QUERY_FAULTS = ["bad-input", "unknown-term", "over-limit"];

/**
 * Searches for each query of a file or a list. One that cannot be searched gets a warning and no documents.
 *
 * @example
 * const { results } = await searchBatch(model, "topics.tsv", { qrels: "qrels.txt", expand: "te", run: "te.run" });
 */
export async function searchBatch(
  model: Model,
  source: QuerySource,
  options: BatchOptions = {},
): Promise<BatchResults> {
  const top = wholeNumber("top", options.top ?? 1000, 1, MOST_HITS);
  const { expand } = expansionSettings(options);
  const others = rivalsOf(expand, options);
  const tag = `medsem-${expand}`;
  const rules: OutputRules = {
    force: options.force,
    inputs: [source, options.qrels].filter((input) => typeof input === "string"),
    isEarlierResult: (head) => /^\S+ Q0 \S+ 1 \S+ (\S+)\n/.exec(head)?.[1] === tag,
  };
  if (options.run !== undefined) checkOutput(options.run, rules);
  const queries = await readQueries(source, options);
  const qrels =
    options.qrels === undefined ? undefined : await readJudgments(model, options.qrels, queries, options);

  const answers: BatchQuery[] = [];
  const measured: Metrics[][] = [];
  async function* runLines(): AsyncGenerator<string> {
    for (const query of queries) {
      options.signal?.throwIfAborted();
      const { shown, ranking } = await rankQuery(model, query, top, options);
      yield formatRun(query.id, ranking, tag);
      const grades = qrels?.get(query.id);
      const metrics = grades && measureRanking(ranking, grades);
      answers.push({ id: query.id, ...shown, retrieved: ranking.length, ...metrics });
      if (!metrics) continue;
      const row = [metrics];
      for (const other of others) {
        const rival = await rankQuery(model, query, top, { ...options, expand: other, onWarning: undefined });
        row.push(measureRanking(rival.ranking, grades));
      }
      measured.push(row);
    }
  }
  if (options.run !== undefined) await writeOutput(options.run, runLines(), rules);
  else for await (const _ of runLines());
  return {
    queries: answers,
    judged: measured.length,
    results: qrels ? summarise([expand, ...others], measured) : [],
  };
}

function rivalsOf(expand: Expansion, { against, qrels }: BatchOptions): Expansion[] {
  if (against && qrels === undefined)
    throw new MedsemError(
      "bad-option",
      "Testing one method against another needs judgments. Name them with --qrels.",
    );
  const chosen = against ?? (expand === "none" ? [] : ["none", "rm3"]);
  return [...new Set(chosen.map((name) => oneOf("against", name, EXPANSIONS)))].filter(
    (name) => name !== expand,
  );
}

/** Judgments for other queries or documents would give scores of zero that mean nothing. */
export async function readJudgments(
  model: Model,
  source: QrelsSource,
  queries: readonly Query[],
  options: ReadOptions,
): Promise<Qrels> {
  const qrels = await readQrels(source, options);
  const file = isSource(source) ? sourceName(source) : "judgments";
  const unjudged = queries.filter(({ id }) => !qrels.has(id));
  if (unjudged.length === queries.length) {
    const message = `None of the queries is judged. Their ids are like ${quoted(queries[0].id)}, and those here like ${quoted([...qrels.keys()][0])}.`;
    throw new MedsemError("bad-input", message, { file });
  }
  if (unjudged.length > 0) {
    options.onWarning?.(
      `${file}: The means leave out ${counted(unjudged.length, "query", "queries")} with no judgment, such as ${quoted(unjudged[0].id)}.`,
    );
  }
  const asked = new Set(queries.map(({ id }) => id));
  const unasked = [...qrels.keys()].filter((id) => !asked.has(id));
  if (unasked.length > 0) {
    options.onWarning?.(
      `${file}: The means leave out ${counted(unasked.length, "judged query", "judged queries")} that the file of queries lacks, such as ${quoted(unasked[0])}.`,
    );
  }
  const absent = new Set(
    queries.flatMap(({ id }) =>
      [...(qrels.get(id) ?? [])].filter(([, grade]) => grade > 0).map(([document]) => document),
    ),
  );
  const relevant = absent.size;
  const wanted = [...absent];
  // A run writes a space in an id as %20.
  for (const ids of [wanted, wanted.map((id) => id.replace(/(?:%[0-9A-F]{2})+/g, decodeSpaces))])
    for (const [at, number] of (await model.text.numbersOf(ids)).entries())
      if (number >= 0) absent.delete(wanted[at]);
  if (absent.size > 0) {
    options.onWarning?.(
      `${file}: The model lacks ${absent.size === relevant ? "every one" : absent.size} of the ${counted(relevant, "relevant document")}, such as ${quoted([...absent][0])}. They count as missed.`,
    );
  }
  return qrels;
}

function decodeSpaces(escapes: string): string {
  const text = Buffer.from(escapes.replaceAll("%", ""), "hex").toString();
  return /^\s+$/.test(text) ? text : escapes;
}

/** One query's part of a run. A query that cannot be searched gets a warning and no documents. */
export async function rankQuery(
  model: Model,
  { id: queryId, text: query }: Query,
  top: number,
  given: ExpansionOptions,
): Promise<{ shown: WeightedQuery; ranking: RankedDocument[] }> {
  const onWarning: Warn = (message) => given.onWarning?.(`Query ${queryId}: ${message}`);
  const options = { ...given, onWarning };
  const bm25 = await bm25Of(model);
  try {
    const { weights, shown } = await weighQuery(model, query, options);
    // Documents that came without ids may share a label, which a run may hold only once.
    const byId = new Map<string, RankedDocument>();
    const { ranking } = await bm25.rank(weights, top);
    const ids = await model.text.ids(ranking.map(({ document }) => document));
    for (const [at, { score }] of ranking.entries()) {
      const id = trecId(ids[at]);
      if (!byId.has(id)) byId.set(id, { id, score });
    }
    return { shown, ranking: inRunOrder([...byId.values()]) };
  } catch (error) {
    if (!(error instanceof MedsemError && QUERY_FAULTS.includes(error.code))) throw error;
    onWarning(error.message);
    return {
      shown: { query, expand: options.expand ?? "none", terms: [], note: error.message },
      ranking: [],
    };
  }
}

/** `measured` has a row for each query, and in it a cell for each method. */
function summarise(methods: readonly Expansion[], measured: readonly Metrics[][]): MethodResult[] {
  return methods.map((expand, method) => ({
    expand,
    ...eachMetric((metric) => mean(measured.map((row) => row[method][metric]))),
    ...(method > 0 && {
      p: eachMetric((metric) =>
        randomisationTest(measured.map((row) => row[0][metric] - row[method][metric])),
      ),
    }),
  }));
}

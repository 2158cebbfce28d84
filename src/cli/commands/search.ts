import type { Command } from "commander";
import { MedsemError } from "../../errors.js";
import type { Cell } from "../../formats/table/write.js";
import { markExample } from "../../model/examples.js";
import { withModel } from "../../open-model.js";
import type { BatchOptions, BatchResults } from "../../search/batch.js";
import { METRIC_LABELS, METRICS } from "../../search/metrics.js";
import { type SearchOptions, type SearchResults, search } from "../../search/search.js";
import { counted } from "../../wording.js";
import { termLines, withExpansionFlags } from "../expansion.js";
import { withEncodingFlag } from "../input-flags.js";
import { commaList, defineCommand, toNumber, withCsvFlags } from "../options.js";
import { type CsvFlags, decimal, type JsonFlag, print, table, warn } from "../output.js";

type Flags = SearchOptions & BatchOptions & JsonFlag & CsvFlags & { queries?: string };

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "search <model> [query]",
    "find documents by their words and concepts",
    'medsem search notes.model "heart attack" --expand te',
    "medsem search notes.model --queries topics.jsonl --run te.run --qrels qrels.txt --expand te",
  );
  withExpansionFlags(command, "none")
    .option("--top <n>", "how many documents (default: 10, or 1000 with --queries)", toNumber)
    .option(
      "--context <list>",
      "only hits that are affirmed, negated, hypothetical or other (default: all)",
      commaList,
    )
    .option("--queries <file>", "search for each query of JSON Lines, a table, SMART records or TREC topics")
    .option("--run <file>", "where to write the documents found for --queries, in TREC's format")
    .option("--force", "replace that file if it is not an earlier run of the same method")
    .option("--qrels <file>", "relevance judgments to measure the run by")
    .option("--against <methods>", "methods to test against, between commas (default: none,rm3)", commaList);
  withCsvFlags(withEncodingFlag(command)).action(
    (folder: string, query: string | undefined, flags: Flags) => {
      const fault = usageFault(query, flags);
      if (fault) throw new MedsemError("bad-option", fault);
      const options = { ...flags, onWarning: warn };
      return withModel(folder, async (model) => {
        if (flags.queries === undefined)
          return print(flags, await search(model, query ?? "", options), renderHits, hitRows);
        const { searchBatch } = await import("../../search/batch.js");
        const batch = await searchBatch(model, flags.queries, options);
        print(flags, batch, () => renderBatch(batch, flags.run), batchRows);
      });
    },
  );
}

function usageFault(
  query: string | undefined,
  { queries, run, qrels, against, without, context }: Flags,
): string | undefined {
  if ((query === undefined) === (queries === undefined)) return "Give either a query or --queries FILE.";
  if (queries === undefined)
    return (run ?? qrels ?? against) && "--run, --qrels and --against need --queries FILE.";
  if (without ?? context) return "--without and --context are for one query, not for --queries.";
  return run || qrels ? undefined : "Name the file to write with --run, or the judgments with --qrels.";
}

function hitRows({ hits }: SearchResults): Cell[][] {
  const kept = [...new Set(hits.flatMap(({ columns = {} }) => Object.keys(columns)))];
  return [
    ["rank", "document", "score", "context", "cue", "sentence", ...kept],
    ...hits.map(({ document, score, context, cue, sentence, columns }, at) => [
      at + 1,
      document,
      score,
      context,
      cue,
      sentence,
      ...kept.map((name) => columns?.[name]),
    ]),
  ];
}

/** With judgments a row is a method, and without them a query. */
function batchRows({ queries, results }: BatchResults): Cell[][] {
  if (results.length === 0)
    return [["query", "retrieved"], ...queries.map(({ id, retrieved }) => [id, retrieved])];
  return [
    ["method", ...METRICS.flatMap((metric) => [metric, `${metric}_p`])],
    ...results.map((result) => [
      result.expand,
      ...METRICS.flatMap((metric) => [result[metric], result.p?.[metric]]),
    ]),
  ];
}

function renderHits(results: SearchResults): string[] {
  const { hits, matching } = results;
  return [
    ...termLines(results),
    "",
    `The best ${hits.length} of ${counted(matching, "matching document")}:`,
    ...hits.flatMap((hit, at) => {
      const columns = Object.entries(hit.columns ?? {}).map(([name, value]) => `  ${name}: ${value}`);
      return [
        "",
        `${at + 1}. ${hit.document}  score ${decimal(hit.score)}${hit.cue === null ? "" : `  ${hit.context} (${hit.cue})`}${columns.join("")}`,
        `   ${markExample(hit)}`,
      ];
    }),
  ];
}

function renderBatch({ queries, judged, results }: BatchResults, run: string | undefined): string[] {
  const answered = queries.filter(({ retrieved }) => retrieved > 0).length;
  const lines = [
    ...queries.flatMap((query) =>
      query.expand === "none" ? [] : [`Query ${query.id}`, ...termLines(query), ""],
    ),
    `Found documents for ${answered} of ${counted(queries.length, "query", "queries")}${run ? `, and wrote them to ${run}` : ""}.`,
  ];
  if (results.length === 0) return lines;
  const tested = results.length > 1;
  const header = METRICS.flatMap((metric) => [METRIC_LABELS[metric], ...(tested ? ["p"] : [])]);
  const rows = results.map((result) => [
    result.expand,
    ...METRICS.flatMap((metric) => [
      decimal(result[metric], 4),
      ...(tested ? [decimal(result.p?.[metric], 4)] : []),
    ]),
  ]);
  const test = tested ? ` p is from a paired randomisation test against ${results[0].expand}.` : "";
  return [
    ...lines,
    "",
    ...table(["Method", ...header], rows),
    "",
    `Means over ${counted(judged, "judged query", "judged queries")}.${test}`,
  ];
}

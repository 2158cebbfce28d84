import type { Command } from "commander";
import { MedsemError } from "../../errors.js";
import { markExample } from "../../model/examples.js";
import { withModel } from "../../open-model.js";
import type { BatchOptions, BatchResults } from "../../search/batch.js";
import { METRICS } from "../../search/metrics.js";
import { type SearchOptions, type SearchResults, search } from "../../search/search.js";
import { counted } from "../../wording.js";
import { termLines, withExpansionFlags } from "../expansion.js";
import { withEncodingFlag } from "../input-flags.js";
import { commaList, defineCommand, toNumber } from "../options.js";
import { decimal, type JsonFlag, print, table, warn } from "../output.js";

type Flags = SearchOptions & BatchOptions & JsonFlag & { queries?: string };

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
    .option("--queries <file>", "search for each query of JSON Lines, a table, SMART records or TREC topics")
    .option("--run <file>", "where to write the documents found for --queries, in TREC's format")
    .option("--qrels <file>", "relevance judgments to measure the run by")
    .option("--against <methods>", "methods to test against, between commas (default: none,rm3)", commaList);
  withEncodingFlag(command).action((folder: string, query: string | undefined, flags: Flags) => {
    const fault = usageFault(query, flags);
    if (fault) throw new MedsemError("bad-option", fault);
    const options = { ...flags, onWarning: warn };
    return withModel(folder, async (model) => {
      if (flags.queries === undefined)
        return print(flags, await search(model, query ?? "", options), renderHits);
      const { searchBatch } = await import("../../search/batch.js");
      print(flags, await searchBatch(model, flags.queries, options), (batch) =>
        renderBatch(batch, flags.run),
      );
    });
  });
}

function usageFault(
  query: string | undefined,
  { queries, run, qrels, against, without }: Flags,
): string | undefined {
  if ((query === undefined) === (queries === undefined)) return "Give either a query or --queries FILE.";
  if (queries === undefined)
    return (run ?? qrels ?? against) && "--run, --qrels and --against need --queries FILE.";
  if (without) return "--without is for one query, not for --queries.";
  return run || qrels ? undefined : "Name the file to write with --run, or the judgments with --qrels.";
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
        `${at + 1}. ${hit.document}  score ${decimal(hit.score)}${columns.join("")}`,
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
  const header = ["MAP", "P@10", "nDCG@10"].flatMap((name) => (tested ? [name, "p"] : [name]));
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

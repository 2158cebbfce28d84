import { type Command, Option } from "commander";
import { withModel } from "../../open-model.js";
import { type ExpandedQuery, type ExpandOptions, expandQuery } from "../../search/engines.js";
import { termTable, withExpansionFlags } from "../expansion.js";
import { defineCommand, withCsvFlags } from "../options.js";
import { type CsvFlags, type JsonFlag, print, warn } from "../output.js";

const RENDERERS: Readonly<Record<string, (query: ExpandedQuery) => string[]>> = {
  text: termTable,
  lucene: ({ lucene }) => [lucene],
  elasticsearch: ({ elasticsearch }) => JSON.stringify(elasticsearch, null, 2).split("\n"),
};

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "expand <model> <query>",
    "print a query with added terms, for another search engine",
    'medsem expand notes.model "heart attack" --format lucene',
  );
  withCsvFlags(withExpansionFlags(command, "te"))
    .addOption(
      new Option("--format <name>", "how to write the query").choices(Object.keys(RENDERERS)).default("text"),
    )
    .option("--field <name>", "the engine's field to search (default: text, or for lucene none)")
    .action(
      (folder: string, query: string, flags: ExpandOptions & JsonFlag & CsvFlags & { format: string }) =>
        withModel(folder, async (model) => {
          const expanded = await expandQuery(model, query, { ...flags, onWarning: warn });
          if (expanded.note && flags.format !== "text") warn(expanded.note);
          print(flags, expanded, RENDERERS[flags.format], ({ terms }) => [
            ["term", "id", "match", "weight", "side", "documents"],
            ...terms.map(({ name, id, match, weight, side, documents, off }) => [
              name,
              id,
              match,
              off ? 0 : weight,
              side,
              documents,
            ]),
          ]);
        }),
    );
}

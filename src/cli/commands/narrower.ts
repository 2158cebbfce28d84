import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import { type Narrower, narrower } from "../../queries/narrower.js";
import { counted, formatCount } from "../../wording.js";
import { defineCommand, withCsvFlags } from "../options.js";
import { type CsvFlags, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "narrower <model> <term>",
    "list everything under a concept that the corpus has",
    "medsem narrower notes.model anticoagulant",
  );
  withCsvFlags(command).action((folder: string, term: string, flags: CsvFlags) =>
    withModel(folder, async (model) =>
      print(flags, await narrower(model, term, { onWarning: warn }), render, ({ terms }) => [
        ["id", "name", "documents", "depth"],
        ...terms.map(({ id, name, documents, depth }) => [id, name, documents, depth]),
      ]),
    ),
  );
}

function render({ term, terms }: Narrower): string[] {
  const title = `${term.name} (${term.id}) has ${counted(terms.length, "narrower concept")} in the corpus`;
  if (terms.length === 0) return [`The corpus has nothing under ${term.name}.`];
  const rows = terms.map(({ id, name, documents, depth }) => [
    name,
    formatCount(documents),
    String(depth),
    id,
  ]);
  return [title, "", ...table(["Concept", "Documents", "Depth", "Id"], rows)];
}

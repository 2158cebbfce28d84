import type { Command } from "commander";
import type { Cell } from "../../formats/table/write.js";
import { withModel } from "../../open-model.js";
import { type Neighbours, type SimilarOptions, similar } from "../../queries/similar.js";
import { counted, formatCount } from "../../wording.js";
import { type NeighbourFlags, withMeasureFlags, withNeighbourFlags } from "../measure-flags.js";
import { defineCommand, withCsvFlags } from "../options.js";
import { type CsvFlags, decimal, type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "similar <model> <term>",
    "list the terms most like this one",
    'medsem similar notes.model "heart attack" --type drug --top 20',
  );
  withCsvFlags(withMeasureFlags(withNeighbourFlags(command))).action(
    (folder: string, term: string, flags: SimilarOptions & NeighbourFlags & JsonFlag & CsvFlags) =>
      withModel(folder, async (model) =>
        print(
          flags,
          await similar(model, term, { ...flags, types: flags.type, onWarning: warn }),
          render,
          csvRows,
        ),
      ),
  );
}

function csvRows({ neighbours }: Neighbours): Cell[][] {
  const columns = [
    "name",
    "score",
    "paradigmatic",
    "syntagmatic",
    "gamma",
    "documents",
    "id",
    "match",
  ] as const;
  return [
    [...columns, "types"],
    ...neighbours.map((neighbour) => [
      ...columns.map((column) => neighbour[column]),
      neighbour.types.join("|"),
    ]),
  ];
}

function render({ measure, term, neighbours }: Neighbours): string[] {
  const title = `${term.name}${term.match === "concept" ? ` (${term.id})` : ""}, in ${counted(term.documents, "document")}, by ${measure}`;
  if (neighbours.length === 0)
    return [title, "No term is related to it. A lower --min-documents lets rarer ones in."];
  const hasSides = neighbours[0].gamma !== undefined;
  const hasConcepts = neighbours.some(({ match }) => match === "concept");
  const rows = neighbours.map(({ id, name, score, paradigmatic, syntagmatic, documents, match, types }) => [
    name,
    decimal(score),
    ...(hasSides ? [decimal(paradigmatic), decimal(syntagmatic)] : []),
    formatCount(documents),
    ...(hasConcepts ? [match === "concept" ? id : "", types.join(", ")] : []),
  ]);
  const header = [
    "Neighbour",
    "Score",
    ...(hasSides ? ["Same kind", "Goes with"] : []),
    "Documents",
    ...(hasConcepts ? ["Concept", "Type"] : []),
  ];
  return [title, "", ...table(header, rows)];
}

import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import { type Neighbours, type SimilarOptions, similar } from "../../queries/similar.js";
import { counted, formatCount } from "../../wording.js";
import { type NeighbourFlags, withMeasureFlags, withNeighbourFlags } from "../measure-flags.js";
import { defineCommand } from "../options.js";
import { decimal, type JsonFlag, print, table, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "similar <model> <term>",
    "list the terms most like this one",
    'medsem similar notes.model "heart attack" --type drug --top 20',
  );
  withMeasureFlags(withNeighbourFlags(command)).action(
    (folder: string, term: string, flags: SimilarOptions & NeighbourFlags & JsonFlag) =>
      withModel(folder, async (model) =>
        print(flags, await similar(model, term, { ...flags, types: flags.type, onWarning: warn }), render),
      ),
  );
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
    ...(hasSides ? ["Stands in", "Goes with"] : []),
    "Documents",
    ...(hasConcepts ? ["Concept", "Type"] : []),
  ];
  return [title, "", ...table(header, rows)];
}

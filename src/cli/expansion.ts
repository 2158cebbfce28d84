/** What `search` and `expand` share. */

import { type Command, Option } from "commander";
import { EXPANSIONS, type Expansion, type QueryTerm, type WeightedQuery } from "../search/expansion.js";
import { formatCount } from "../wording.js";
import { repeated, toNumber } from "./options.js";
import { decimal, table } from "./output.js";

const SIDE_NAMES: Readonly<Record<QueryTerm["side"], string>> = {
  query: "typed",
  paradigmatic: "used alike",
  syntagmatic: "goes with",
};

export function withExpansionFlags(command: Command, usual: Expansion): Command {
  return command
    .addOption(
      new Option(
        "--expand <method>",
        `how to add terms; paper is te as its authors have it (default: ${usual})`,
      ).choices(EXPANSIONS),
    )
    .option(
      "--feedback-documents <n>",
      "how many of the best documents to learn from (default: 20)",
      toNumber,
    )
    .option("--feedback-terms <n>", "how many terms to take from them (default: 50)", toNumber)
    .option("--alpha <a>", "the share of the weight that the typed query keeps (default: 0.3)", toNumber)
    .option(
      "--gamma <g>",
      'from 0, "goes with", to 1, "is used alike"; for te and paper (default: 0.3)',
      toNumber,
    )
    .option("--without <term>", "switch off an added term, by id or name; may be repeated", repeated);
}

export function termTable({ terms, note }: WeightedQuery): string[] {
  const hasConcepts = terms.some(({ match }) => match === "concept");
  const rows = terms.map(({ id, name, match, weight, side, documents, off }) => [
    name,
    decimal(off ? 0 : weight),
    SIDE_NAMES[side] + (off ? ", switched off" : ""),
    formatCount(documents),
    ...(hasConcepts ? [match === "concept" ? id : ""] : []),
  ]);
  const header = ["Term", "Weight", "Side", "Documents", ...(hasConcepts ? ["Concept"] : [])];
  return [...table(header, rows), ...(note ? [note] : [])];
}

const LINE_WIDTH = 100;

/** The same more tightly: each side's terms and their weights, wrapped. */
export function termLines({ terms, note }: WeightedQuery): string[] {
  const lines: string[] = [];
  for (const [side, title] of Object.entries(SIDE_NAMES)) {
    for (const [at, { name, match, weight, off }] of terms.filter((term) => term.side === side).entries()) {
      const item = `  ${name}${match === "concept" ? " (concept)" : ""} ${off ? "off" : decimal(weight)}`;
      if (at === 0 || lines[lines.length - 1].length + item.length > LINE_WIDTH)
        lines.push((at === 0 ? `${title}:` : "").padEnd(SIDE_NAMES.paradigmatic.length + 1) + item);
      else lines[lines.length - 1] += item;
    }
  }
  return note ? [...lines, note] : lines;
}

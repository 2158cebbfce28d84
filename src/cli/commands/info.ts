import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import { info, type ModelInfo } from "../../queries/info.js";
import { counted, formatCount } from "../../wording.js";
import { defineCommand } from "../options.js";
import { decimal, facts, type JsonFlag, notice, print } from "../output.js";

const MOST_NAMED = 8;

export function register(program: Command): void {
  defineCommand(program, "info <model>", "show what a model holds", "medsem info notes.model --verify")
    .option("--verify", "read the whole model against its checksums, and erase what a killed write left")
    .action((folder: string, flags: JsonFlag & { verify?: boolean }) =>
      withModel(folder, async (model) => {
        if (flags.verify) {
          model.verify();
          const erased = await (await import("../../write-model.js")).eraseKilledWrites(folder);
          if (erased.length > 0) notice(`Erased what a killed write left: ${firstFew(erased)}.`);
        }
        print(flags, info(model), (about) => render(about, flags.verify));
      }),
    );
}

function render(about: ModelInfo, verified: boolean = false): string[] {
  const { te, adaptive } = about.tuning;
  const tuned = [
    te && `te, gamma ${decimal(te.gamma, 2)}`,
    adaptive && `adaptive, syntagmatic weight ${decimal(adaptive.syntagmatic, 2)}`,
  ];
  return facts({
    Documents: formatCount(about.documents) + (about.cluster ? ", on a cluster" : ""),
    Tokens: formatCount(about.tokens),
    Words: formatCount(about.words),
    Concepts: formatCount(about.concepts),
    Types: firstFew(about.types.map(({ name, concepts }) => `${name} (${formatCount(concepts)})`)),
    Dictionaries: firstFew(about.dictionaries) ?? "none",
    Inputs: firstFew(about.inputs.map(({ file }) => file)),
    Columns: describeColumns(about),
    Language: about.language + (about.cues > 0 ? `, with ${counted(about.cues, "cue")} of your own` : ""),
    Negations: about.skipNegated ? "left out of the counts" : undefined,
    Vectors: describeVectors(about),
    Measure: `${about.measure} by default`,
    Tuned: tuned.filter(Boolean).join("; ") || undefined,
    Size: `${decimal(about.bytes / 1e6, 1)} MB, format ${about.format}${verified ? ", all checksums right" : ""}`,
    Leftovers: describeLeftovers(about),
  });
}

function describeVectors({ vectors }: ModelInfo): string {
  if (!vectors) return "none";
  const stale = `fitted before ${counted(vectors.changedDocuments, "document")} changed; \`medsem add --refresh\` fits them again`;
  return `${counted(vectors.dimensions, "dimension")}, ${vectors.changedDocuments > 0 ? stale : "up to date"}`;
}

function describeColumns({ columns }: ModelInfo): string | undefined {
  const { textColumn, idColumn, groupBy, orderColumn, dateColumn, keepColumns } = columns;
  const roles = {
    text: textColumn,
    id: idColumn,
    group: groupBy,
    order: orderColumn,
    date: dateColumn,
    kept: keepColumns,
  };
  const named = Object.entries(roles).flatMap(([role, names]) =>
    names?.length ? `${role}: ${[names].flat().join(", ")}` : [],
  );
  return named.join("; ") || undefined;
}

function describeLeftovers({ leftovers }: ModelInfo): string | undefined {
  const names = firstFew(leftovers);
  return (
    names &&
    `${names}, from a write that is running or was killed; \`medsem info --verify\` erases those of a killed one`
  );
}

function firstFew(names: readonly string[]): string | undefined {
  const more = names.length > MOST_NAMED ? ` and ${formatCount(names.length - MOST_NAMED)} more` : "";
  return names.slice(0, MOST_NAMED).join(", ") + more || undefined;
}

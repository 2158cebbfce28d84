import { pipeline } from "node:stream/promises";
import { type Command, Option } from "commander";
import { MedsemError } from "../../errors.js";
import { withModel } from "../../open-model.js";
import { exportModel } from "../../queries/export/export.js";
import {
  type ExportOptions,
  MODEL_EXPORT_FORMATS,
  type ModelExportFormat,
} from "../../queries/export/options.js";
import { writeOutput } from "../../storage/output.js";
import { counted } from "../../wording.js";
import { withEncodingFlag } from "../input-flags.js";
import { type NeighbourFlags, withMeasureFlags, withNeighbourFlags } from "../measure-flags.js";
import { defineCommand, toNumber } from "../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../out-flags.js";
import { type JsonFlag, print, printableCsv, warn } from "../output.js";

type Flags = ExportOptions & NeighbourFlags & OutFlags & JsonFlag & { format: ModelExportFormat };

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "export <model>",
    "write vectors, a similarity matrix, neighbours as CSV or Solr synonyms, or the analysed corpus",
    "medsem export notes.model --format word2vec-binary --out vectors.bin",
    "medsem export notes.model --format matrix --terms terms.txt > matrix.csv",
    "medsem export notes.model --format synonyms --terms terms.txt --min-score 0.7",
  )
    .addOption(
      new Option("--format <name>", "what to write").choices(MODEL_EXPORT_FORMATS).makeOptionMandatory(),
    )
    .option("--terms <file>", "one term a line; a matrix needs it (default: all the common terms)")
    .addOption(new Option("--keys <kind>", "what a vector goes by (default: name)").choices(["name", "id"]))
    .option("--min-score <s>", "only neighbours with this score or more", toNumber);
  withOutFlags(command, "write to this file, not to standard output");
  withEncodingFlag(withMeasureFlags(withNeighbourFlags(command))).action((folder: string, flags: Flags) => {
    const { out, format, json } = flags;
    if (out === undefined && (json || (format === "word2vec-binary" && process.stdout.isTTY)))
      throw new MedsemError("bad-option", "Name the file to write with --out.");
    const inputs = [flags.terms, flags.vectors].filter((path) => typeof path === "string");
    checkOut(flags, inputs);
    return withModel(folder, async (model) => {
      const { terms, chunks } = await exportModel(model, format, {
        ...flags,
        types: flags.type,
        onWarning: warn,
      });
      if (out === undefined) return pipeline(printable(chunks), process.stdout, { end: false });
      await writeOutput(out, chunks, { force: flags.force, inputs });
      print(flags, { format, terms, file: out }, () => [
        `Wrote ${out}, for ${counted(terms, format === "tokens" ? "document" : "term")}.`,
      ]);
    });
  });
}

async function* printable(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<string | Uint8Array> {
  for await (const chunk of chunks)
    yield typeof chunk === "string" ? printableCsv(chunk, { exact: true }) : chunk;
}

import type { Command } from "commander";
import { type BuildOptions, buildModel } from "../../write-model.js";
import { type ContextFlags, contextOptionsOf, withCueFlags } from "../context-flags.js";
import { type DictionaryFlags, dictionaryChoice, withDictionaryFlags } from "../dictionary-flags.js";
import { withInputFlags } from "../input-flags.js";
import { defineCommand, withThreadsFlag } from "../options.js";
import { type JsonFlag, notice, print, showProgress, warn } from "../output.js";
import { summaryLines } from "../write-summary.js";

interface Flags extends Omit<BuildOptions, "cues">, ContextFlags, DictionaryFlags, JsonFlag {
  out: string;
}

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "index <inputs...>",
    "build a model from files or folders of documents; - is standard input",
    "medsem index notes.csv --dictionary MRCONSO.RRF --out notes.model",
  )
    .requiredOption("--out <model>", "the folder for the model")
    .option("--force", "replace the model that is there")
    .option("--cluster <config>", "keep the documents on the ClickHouse shards that this JSON file lists")
    .option("--no-vectors", "build the counts alone: enough for ppmi, para and te")
    .option("--skip-negated", "leave negated mentions out of the counts");
  withThreadsFlag(withCueFlags(withInputFlags(withDictionaryFlags(command)))).action(
    async (inputs: string[], flags: Flags) => {
      const summary = await buildModel(flags.out, inputs, {
        ...flags,
        ...dictionaryChoice(flags),
        cues: (await contextOptionsOf(flags)).cues,
        onWarning: warn,
        onNotice: notice,
        onProgress: showProgress,
      });
      print(flags, summary, () => summaryLines(flags.out, summary, false));
    },
  );
}

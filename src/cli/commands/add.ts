import type { Command } from "commander";
import { type AddOptions, addDocuments } from "../../write-model.js";
import { withInputFlags } from "../input-flags.js";
import { defineCommand, withThreadsFlag } from "../options.js";
import { type JsonFlag, notice, print, showProgress, warn } from "../output.js";
import { summaryLines } from "../write-summary.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "add <model> [inputs...]",
    "add documents to a model; an id that it holds already replaces that document",
    "medsem add notes.model this-week.csv",
    "medsem add notes.model --refresh",
  )
    .option("--refresh", "fit the vectors again, so that the model equals a rebuilt one")
    .option("--cluster <config>", "the new addresses of a cluster's model, where its shards have moved");
  withThreadsFlag(withInputFlags(command)).action(
    async (folder: string, inputs: string[], flags: AddOptions & JsonFlag) => {
      if (inputs.length === 0 && !flags.refresh)
        command.error("error: name the documents to add, or use --refresh alone");
      const summary = await addDocuments(folder, inputs, {
        ...flags,
        onWarning: warn,
        onNotice: notice,
        onProgress: showProgress,
      });
      print(flags, summary, () => summaryLines(folder, summary, true));
    },
  );
}

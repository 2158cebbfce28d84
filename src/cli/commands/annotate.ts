import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import {
  type AnnotateOptions,
  type AnnotationRow,
  annotate,
  annotationRows,
  annotationTable,
} from "../../queries/annotate.js";
import { counted } from "../../wording.js";
import { type ContextFlags, contextOptionsOf } from "../context-flags.js";
import { defineCommand } from "../options.js";
import { print, showProgress, warn } from "../output.js";
import {
  checkStreamFlags,
  printLines,
  printRecords,
  type StreamFlags,
  wantsTable,
  withMentionFlags,
  writeTable,
} from "../record-stream.js";

interface Flags extends Omit<AnnotateOptions, "cues">, ContextFlags, StreamFlags {
  text?: string;
}

const HEADER = [
  "Document",
  "Start",
  "End",
  "Text",
  "Concept",
  "Name",
  "Context",
  "Status",
  "Cue",
  "Section",
  "Why",
];

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "annotate <model> [inputs...]",
    "show each concept in a text, and whether it is affirmed, negated, hypothetical or someone else's",
    'medsem annotate notes.model --text "No fever. Her mother had a stroke."',
    "medsem annotate notes.model notes.csv --out mentions.parquet",
  )
    .option("--text <text>", "annotate this text, in place of files")
    .option("--nested", "also show the mentions that lie inside longer ones")
    .option("--sentences", "add each mention's sentence to the table or the JSON");
  withMentionFlags(command).action(async (folder: string, inputs: string[], flags: Flags) => {
    if (inputs.length > 0 === (flags.text !== undefined))
      command.error("error: give either files of documents (- is standard input) or --text");
    checkStreamFlags(flags, [...inputs, flags.cues ?? []].flat());
    const options = {
      ...flags,
      cues: undefined,
      ...(await contextOptionsOf(flags)),
      onWarning: warn,
      onProgress: showProgress,
    };
    const documents = flags.text === undefined ? inputs : [{ id: "text", text: flags.text }];
    await withModel(folder, async (model) => {
      const { out, json } = flags;
      if (wantsTable(flags)) {
        const count = await writeTable(flags, annotationTable(model, documents, options));
        if (out !== undefined)
          print({ json }, { out }, () => [`${counted(count, "mention")} written to ${out}.`]);
        return;
      }
      const rows = annotationRows(annotate(model, documents, options));
      if (json) await printRecords("mentions", rows);
      else print({}, await printLines(rows, HEADER, lineOf), (count) => [`${counted(count, "mention")}.`]);
    });
  });
}

function lineOf({
  document,
  start,
  end,
  text,
  concept,
  context,
  status,
  cue,
  section,
  reason,
}: AnnotationRow): string[] {
  return [document, start, end, text, concept.id, concept.name, context, status, cue, section, reason].map(
    (cell) => String(cell ?? ""),
  );
}

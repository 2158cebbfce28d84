import type { Command } from "commander";
import { withModel } from "../../open-model.js";
import {
  type AnnotatedDocument,
  type AnnotateOptions,
  type Annotation,
  annotate,
} from "../../queries/annotate.js";
import { counted } from "../../wording.js";
import { defineCommand } from "../options.js";
import { print, showProgress, warn } from "../output.js";
import { type Layout, type StreamFlags, withMentionFlags, writeRecords } from "../record-stream.js";

interface Flags extends AnnotateOptions, StreamFlags {
  text?: string;
}

interface Row extends Annotation {
  document: string;
  columns?: Record<string, string>;
}

const LAYOUT: Layout<Row> = {
  field: "mentions",
  before: ["document", "start", "end", "text", "concept", "name", "types", "context", "cue", "section"],
  cells: ({ document, start, end, text, concept: { id, name, types }, context, cue, section }) => {
    return [document, start, end, text, id, name, types.join("; "), context, cue, section];
  },
  header: ["Document", "Start", "End", "Text", "Concept", "Name", "Context", "Cue", "Section"],
  line: ({ document, start, end, text, concept: { id, name }, context, cue, section }) => {
    return [document, String(start), String(end), text, id, name, context, cue ?? "", section ?? ""];
  },
};

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "annotate <model> [inputs...]",
    "show each concept in a text, and whether it is affirmed, negated, hypothetical or someone else's",
    'medsem annotate notes.model --text "No fever. Her mother had a stroke."',
    "medsem annotate notes.model notes.csv --out mentions.csv",
  )
    .option("--text <text>", "annotate this text, in place of files")
    .option("--nested", "also show the mentions that lie inside longer ones");
  withMentionFlags(command).action((folder: string, inputs: string[], flags: Flags) => {
    if (inputs.length > 0 === (flags.text !== undefined))
      command.error("error: give either files of documents (- is standard input) or --text");
    return withModel(folder, async (model) => {
      const documents = flags.text === undefined ? inputs : [{ id: "text", text: flags.text }];
      const annotated = annotate(model, documents, { ...flags, onWarning: warn, onProgress: showProgress });
      const count = await writeRecords(flags, rowsOf(annotated), LAYOUT);
      if (flags.json || flags.csv) return;
      print({}, count, () => [`${counted(count, "mention")}${flags.out ? ` written to ${flags.out}` : ""}.`]);
    });
  });
}

async function* rowsOf(documents: AsyncIterable<AnnotatedDocument>): AsyncGenerator<Row> {
  for await (const { document, columns, mentions } of documents) {
    const kept = Object.keys(columns).length > 0 ? { columns } : {};
    for (const mention of mentions) yield { document, ...mention, ...kept };
  }
}

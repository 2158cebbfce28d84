import { type Command, Option } from "commander";
import { writeOutput } from "../../../storage/output.js";
import { EXPORT_FORMATS, type StudyExportFormat } from "../../../studies/exports.js";
import { checkOut, type OutFlags, withOutFlags } from "../../out-flags.js";
import { print, warn } from "../../output.js";
import { defineStudyCommand, type StudyFlags, shellWord, withStudy } from "../../study.js";

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "export <study>",
    "write the accepted list as a table, as spaCy patterns or as Solr synonyms",
    "medsem patterns export events.study --format spacy --out patterns.jsonl",
    "medsem patterns export hf.study --format synonyms > synonyms.txt",
  ).addOption(
    new Option("--format <name>", 'in synonyms, only terms judged "same" are equivalent')
      .choices(EXPORT_FORMATS)
      .default("csv"),
  );
  withOutFlags(command, "write to this file, not to standard output").action(
    (path: string, flags: StudyFlags & OutFlags & { format: StudyExportFormat }) =>
      withStudy(path, flags, async (study) => {
        const { format, out, json } = flags;
        checkOut(flags);
        const text = await study.export(format);
        if (out !== undefined) await writeOutput(out, text, flags);
        if (out === undefined && !json) process.stdout.write(text);
        else print(flags, { format, text }, () => [`Wrote ${out}.`]);
        if (text === "") warn("The export is empty.");
        const kept = study.settings.countOthers.map((category) => `--count-others ${shellWord(category)}`);
        if (format === "csv" && kept.length > 0)
          warn(
            `The table does not say whose events count. To match as the study does, add ${kept.join(" ")}.`,
          );
      }),
  );
}

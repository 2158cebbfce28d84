import { type Command, Option } from "commander";
import { writeOutput } from "../../../storage/output.js";
import { EXPORT_FORMATS, type StudyExportFormat } from "../../../studies/exports.js";
import { KINDS } from "../../../studies/kinds/all.js";
import type { StudySettings } from "../../../studies/settings.js";
import { listed } from "../../../wording.js";
import { checkOut, type OutFlags, withOutFlags } from "../../out-flags.js";
import { print, printableCsv, warn } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "export <study>",
    "write the list as a table, spaCy patterns, Solr synonyms or dictionary rows, or the judged sentences",
    "medsem patterns export events.study --format spacy --out patterns.jsonl",
    "medsem patterns export hf.study --format synonyms > synonyms.txt",
  ).addOption(
    new Option("--format <name>", 'synonyms and dictionary take only the terms judged "same"')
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
        if (out === undefined && !json) process.stdout.write(printableCsv(text, {}));
        else print(flags, { format, text }, () => [`Wrote ${out}.`]);
        if (text === "") warn("The export is empty.");
        if (format === "csv") warnOfWhatIsLeftOut(study.settings);
      }),
  );
}

/** A plain list holds entries and whose events count, and nothing else that a study matches by. */
function warnOfWhatIsLeftOut(settings: StudySettings): void {
  const { kind, subject, language, cues, status } = settings;
  const lacking = Object.entries({
    classifiers: KINDS[kind].train,
    subject,
    language,
    cues,
    statuses: status,
  })
    .filter(([, value]) => value)
    .map(([name]) => name);
  if (lacking.length > 0)
    warn(
      `The list lacks the study's ${listed(lacking, "and")}. For the study's own table, give the study to \`patterns match\`.`,
    );
}

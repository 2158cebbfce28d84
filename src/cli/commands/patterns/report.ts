import type { Command } from "commander";
import { writeOutput } from "../../../storage/output.js";
import {
  AUDIT_COLUMNS,
  auditRows,
  describeInputs,
  describeSettings,
  formatAgreement,
} from "../../../studies/figures.js";
import { groupBy } from "../../../studies/names.js";
import { reportWarnings, type StudyReport } from "../../../studies/report.js";
import { renderReport } from "../../../studies/report-page.js";
import { formatCount } from "../../../wording.js";
import { withCsvFlags } from "../../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../../out-flags.js";
import { facts, print, table, warn } from "../../output.js";
import { defineStudyCommand, type StudyFlags, withStudy } from "../../study.js";

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "report <study>",
    "give the facts to sign off and cite, with a draft methods paragraph and no corpus text",
    "medsem patterns report events.study --out report.html",
  );
  withOutFlags(withCsvFlags(command), "write the report as an HTML page, to print and sign").action(
    (path: string, flags: StudyFlags & OutFlags) =>
      withStudy(path, flags, async (study) => {
        checkOut(flags);
        const report = study.report();
        if (flags.out !== undefined) {
          if (!/\.html?$/i.test(flags.out))
            command.error("error: the report is a web page, so end --out in .html");
          await writeOutput(flags.out, renderReport(report), flags);
        }
        for (const warning of reportWarnings(report)) warn(warning);
        print(flags, report, flags.out === undefined ? render : () => [`Wrote ${flags.out}.`], toRows);
      }),
  );
}

function factsOf({ version, started, listHash, settings, agreement }: StudyReport): Record<string, string> {
  return {
    Version: `medsem ${version}`,
    Started: started.slice(0, 10),
    "List hash": listHash,
    ...describeSettings(settings),
    ...(agreement && { Agreement: formatAgreement(agreement) }),
  };
}

/** The list and the audit are tables of their own, which `export` and `audit --csv` give. */
function toRows(report: StudyReport): string[][] {
  const inputs = report.models.flatMap(({ inputs }) => describeInputs(inputs));
  return [["fact", "value"], ...Object.entries(factsOf(report)), ...inputs, ["Methods", report.methods]];
}

function render(report: StudyReport): string[] {
  const { models, judges, accepted, audits, methods } = report;
  const audit = audits.findLast(({ results }) => results);
  const inputs = models.flatMap(({ firstUsed, inputs }) =>
    describeInputs(inputs).map(([name, sha256]) => [name, firstUsed.slice(0, 10), sha256]),
  );
  const work = judges.map(({ judge, verdicts, first, last }) => {
    return [judge, formatCount(verdicts), first?.slice(0, 10) ?? "", last?.slice(0, 10) ?? ""];
  });
  const lists = [...groupBy(accepted, ({ category }) => category)].map(
    ([category, entries]) =>
      `${category} (${entries.length}): ${entries.map(({ words }) => words.join(" ")).join(", ")}`,
  );
  return [
    facts(factsOf(report)),
    table(["Input", "Used from", "SHA-256"], inputs),
    table(["Judge", "Verdicts", "First", "Last"], work),
    lists,
    audit?.results
      ? table(AUDIT_COLUMNS, auditRows(audit.results.categories))
      : ["No audit has been finished, so precision and recall are unknown."],
    ["Draft methods paragraph:", methods],
  ].flatMap((section, at) => (at === 0 ? section : ["", ...section]));
}

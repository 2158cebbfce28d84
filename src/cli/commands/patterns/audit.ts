import { type Command, Option } from "commander";
import { MedsemError } from "../../../errors.js";
import type { Cell } from "../../../formats/table/write.js";
import { writeOutput } from "../../../storage/output.js";
import type { Audit } from "../../../studies/audit.js";
import type { AuditOptions } from "../../../studies/audit-sample.js";
import { AUDIT_COLUMNS, auditRows, formatAgreement, STALE_AUDIT } from "../../../studies/figures.js";
import { findJudge } from "../../../studies/judges.js";
import { auditSheet } from "../../../studies/sheets.js";
import { counted } from "../../../wording.js";
import { toNumber, withCsvFlags } from "../../options.js";
import { checkOut, type OutFlags, sheetFormat, withOutFlags } from "../../out-flags.js";
import { print, table, warn } from "../../output.js";
import { defineStudyCommand, describeAwaited, type StudyFlags, shellWord, withStudy } from "../../study.js";

interface Flags extends StudyFlags, OutFlags, AuditOptions {
  draw?: boolean;
  close?: boolean;
  judge?: string;
  errors?: boolean;
  number?: number;
}

export function register(parent: Command): void {
  const command = defineStudyCommand(
    parent,
    "audit <study>",
    "draw a blind sample of documents for the judges, then show precision and estimated recall",
    "medsem patterns audit events.study --draw --out audit.xlsx",
    "medsem patterns judge events.study audit.xlsx",
    "medsem patterns audit events.study",
  )
    .option("--draw", "draw a new sample from the study's model; earlier audits are closed, and kept")
    .option("--matched <n>", "matched documents to draw for each category (default: 50)", toNumber)
    .option("--unmatched <n>", "unmatched ones; the more, the surer the recall (default: 50)", toNumber)
    .option("--random-seed <n>", "the same seed draws the same sample (default: 1)", toNumber)
    .option("--judge <name>", "show this judge's own verdicts, and put the name on the sheet")
    .addOption(
      new Option("--close", "end the audit without waiting for the remaining verdicts").conflicts("draw"),
    )
    .addOption(
      new Option("--number <n>", "an earlier audit (default: the latest)")
        .argParser(toNumber)
        .conflicts("draw"),
    )
    .option("--errors", "list the documents on which the judges contradict the list");
  withOutFlags(withCsvFlags(command), "write a sheet for a judge to fill in, as .xlsx or .csv").action(
    (path: string, flags: Flags) => {
      if (!flags.draw && (flags.matched ?? flags.unmatched ?? flags.randomSeed) !== undefined)
        command.error("error: --matched, --unmatched and --random-seed go with --draw");
      return withStudy(path, flags, async (study) => {
        checkOut(flags);
        const format = flags.out === undefined ? undefined : sheetFormat(flags.out);
        // A misspelt name must not cost a draw, since the report counts them.
        const judge = flags.judge === undefined ? undefined : findJudge(study.settings, flags.judge);
        const { matched, unmatched, randomSeed } = flags;
        if (flags.draw) await study.drawAudit({ matched, unmatched, randomSeed });
        if (flags.close) study.closeAudit(flags.number);
        const questions = study.auditItems(judge, flags.number);
        const audit = study.audit(flags.number) as Audit;
        if (format && flags.out)
          await writeOutput(flags.out, await auditSheet(questions, { format, judge }), flags);
        if (audit.stale) warn(STALE_AUDIT);
        print(
          flags,
          { ...audit, questions: audit.results ? undefined : questions },
          () => [
            ...(flags.out ? [`Wrote ${flags.out}.`] : []),
            ...(audit.results
              ? results(path, audit.results, flags)
              : waiting(path, audit, study.settings.judges, flags)),
          ],
          () => toRows(audit, flags),
        );
      });
    },
  );
}

const FIGURES = ["precision", "precision_low", "precision_high", "recall", "recall_low", "recall_high"];

function toRows({ results }: Audit, flags: Flags): Cell[][] {
  if (!results)
    throw new MedsemError("not-found", "The audit is still being judged. To write it as a sheet, use --out.");
  if (flags.errors) return [["id", "category", "document", "error"], ...errorRows(results)];
  const counts = [
    "matched",
    "matched_decided",
    "matched_right",
    "unmatched",
    "unmatched_decided",
    "unmatched_missed",
  ];
  return [
    ["category", ...counts, ...FIGURES],
    ...results.categories.map(({ category, matched, unmatched, precision, recall }) => [
      category,
      ...[matched, unmatched].flatMap(({ documents, decided, relevant }) => [documents, decided, relevant]),
      ...[precision, recall].flatMap((estimate) => [estimate?.value, estimate?.low, estimate?.high]),
    ]),
  ];
}

function errorRows({ errors }: NonNullable<Audit["results"]>): string[][] {
  return errors.map(({ id, category, document, matched }) => [
    id,
    category,
    document,
    matched ? "wrongly matched" : "missed",
  ]);
}

function waiting(path: string, audit: Audit, judges: string[], { out, judge }: Flags): string[] {
  if (audit.awaited.length === 0)
    return [
      `Audit ${audit.number} is answered in full. For its results: medsem patterns audit ${shellWord(path)} --close`,
    ];
  const named = judges.length > 1 && judge === undefined ? " --judge NAME" : "";
  return [
    `Audit ${audit.number} has ${counted(audit.items, "item")}. Waiting for ${describeAwaited(audit.awaited, judges)}.`,
    out
      ? `Answer each row's question with yes, no or unsure, then run: medsem patterns judge ${shellWord(path)} ${shellWord(out)}${named}`
      : `To write it as a sheet: medsem patterns audit ${shellWord(path)} --out audit.xlsx`,
  ];
}

function results(path: string, found: NonNullable<Audit["results"]>, flags: Flags): string[] {
  const { categories, agreement, undecided, errors } = found;
  const lines = [
    ...table(AUDIT_COLUMNS, auditRows(categories)),
    "",
    "Counts are of documents, and intervals are 95%.",
  ];
  if (agreement) lines.push(`Agreement: ${formatAgreement(agreement)}.`);
  if (undecided.length > 0) {
    lines.push(
      `${counted(undecided.length, "item is", "items are")} undecided and left out: ${undecided.join(", ")}.`,
      `Find them by id in the sheet, then run: medsem patterns settle ${shellWord(path)} ID yes|no`,
    );
  }
  if (errors.length === 0) return lines;
  if (!flags.errors) return [...lines, `--errors lists the ${counted(errors.length, "error")}.`];
  return [...lines, "", ...table(["Id", "Category", "Document", "Error"], errorRows(found))];
}

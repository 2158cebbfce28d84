/** A study's report: its facts, a draft of its methods, and what to know before signing. */

import { counted } from "../wording.js";
import { STALE_AUDIT } from "./figures.js";
import type { Database } from "./file/database.js";
import { draftMethods } from "./methods-paragraph.js";
import { type ReportFacts, readReportFacts } from "./report-facts.js";

export interface StudyReport extends ReportFacts {
  /** A draft, for the authors to check and complete. */
  methods: string;
}

export function readReport(database: Database): StudyReport {
  const facts = readReportFacts(database);
  return { ...facts, methods: draftMethods(facts) };
}

export function reportWarnings({ seeds, audit }: StudyReport): string[] {
  const open = seeds.filter((seed) => seed.open).length;
  return [
    open > 0 && `${counted(open, "round is", "rounds are")} still open, so the list may change.`,
    audit?.stale && STALE_AUDIT,
  ].filter((warning) => typeof warning === "string");
}

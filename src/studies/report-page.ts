/** The report as one HTML page that loads nothing and runs nothing. */

import { html } from "hono/html";
import { htmlPage, htmlTable, type Markup } from "../reports/html.js";
import { counted, formatCount } from "../wording.js";
import {
  AUDIT_COLUMNS,
  auditRows,
  describeInputs,
  describeSettings,
  formatAgreement,
  formatPrecisions,
} from "./figures.js";
import { KINDS } from "./kinds/all.js";
import { groupBy } from "./names.js";
import { reportWarnings, type StudyReport } from "./report.js";

const STYLE = `
ul { columns: 15rem; list-style: none; padding: 0; margin: 0 }
li { break-inside: avoid }
.signature { display: flex; gap: 2rem; margin-top: 3.5rem }
.signature span { flex: 1; border-top: 1px solid }`;

/**
 * The report as a page to print and sign.
 *
 * @example await writeFile("report.html", renderReport(study.report()));
 */
export function renderReport(report: StudyReport): string {
  const title = `Report of a ${KINDS[report.settings.kind].title}`;
  const body = html`<p class="note">medsem ${report.version}. Study started ${day(report.started)}. Dates are in UTC.<br>
List hash <code>${report.listHash}</code></p>
${reportWarnings(report).map((warning) => html`<p class="warning">${warning}</p>`)}
<h2>Draft methods paragraph</h2>
<p>${report.methods}</p>
<h2>Audit</h2>
${report.audits.length === 0 ? NO_AUDIT : report.audits.toReversed().map(auditSection)}
<h2>Judges</h2>
${judgesSection(report)}
<h2>Seeds and rounds</h2>
${seedsSection(report)}
<h2>Inputs</h2>
${inputsSection(report)}
<h2>Settings</h2>
${htmlTable(["Setting", "Value"], Object.entries(describeSettings(report.settings)))}
<h2>Accepted list</h2>
${acceptedSection(report)}
<h2>Sign-off</h2>
<p class="signature note"><span>Name</span><span>Signature</span><span>Date</span></p>`;
  return htmlPage(title, STYLE, body);
}

function day(time: string | null): string {
  return time?.slice(0, 10) ?? "";
}

const NO_AUDIT = html`<p>No audit has been drawn, so precision and recall are unknown.</p>`;

function auditSection(audit: StudyReport["audits"][number]): Markup {
  const design = `Audit ${audit.number}, of ${counted(audit.items, "item")}, was drawn on ${day(audit.drawn)} with random seed ${audit.randomSeed}`;
  if (!audit.results) return html`<p>${design}. It is still being judged.</p>`;
  const { categories, agreement } = audit.results;
  return html`<p>${design}. ${audit.stale ? "The table has changed since." : ""} ${agreement ? `Agreement: ${formatAgreement(agreement)}.` : ""}</p>
${htmlTable(AUDIT_COLUMNS, auditRows(categories))}
<p class="note">Counts are of documents, and intervals are 95%. Items that the judges did not decide are left out.</p>`;
}

function judgesSection({ judges, agreement, settled }: StudyReport): Markup {
  const rows = judges.map(({ judge, verdicts, late, first, last }) => {
    return [judge, formatCount(verdicts), formatCount(late), day(first), day(last)];
  });
  return html`${htmlTable(["Judge", "Verdicts", "Given after a round closed", "First", "Last"], rows)}
<p>${agreement ? `Agreement on candidates: ${formatAgreement(agreement)}.` : ""} Settled by a ruling: ${settled}.</p>`;
}

function seedsSection({ seeds }: StudyReport): Markup {
  const rows = seeds.map(({ category, seed, rounds, accepted }) => {
    const answered = rounds.reduce((sum, round) => sum + round.answered, 0);
    return [category, seed, answered, accepted, formatPrecisions(rounds)];
  });
  return htmlTable(["Category", "Seed", "Judged", "Accepted", "Precision by round"], rows);
}

function inputsSection({ models }: StudyReport): Markup[] {
  return models.map(({ firstUsed, version, documents, tokens, inputs, dictionaries, fingerprint }) => {
    const rows = describeInputs(inputs).map(([name, sha256]) => [name, html`<code>${sha256}</code>`]);
    rows.push(["The model's fingerprint", html`<code>${fingerprint}</code>`]);
    return html`<p>From ${day(firstUsed)}, with medsem ${version}: a model of ${counted(documents, "document")} and ${counted(tokens, "token")}${dictionaries.length > 0 ? `, mapped with ${dictionaries.join(", ")}` : ""}.</p>
${htmlTable(["Input", "SHA-256"], rows)}`;
  });
}

function acceptedSection({ accepted }: StudyReport): Markup {
  const lists = [...groupBy(accepted, ({ category }) => category)].map(([category, patterns]) => {
    const items = patterns.map(({ words, count, origin, relation }) => {
      const notes = [formatCount(count), relation, origin !== "judged" && origin].filter(Boolean);
      return html`<li>${words.join(" ")} <small>${notes.join(", ")}</small></li>\n`;
    });
    return html`<h3>${category} <small>${patterns.length}</small></h3>\n<ul>${items}</ul>\n`;
  });
  return html`<p class="note">Each entry has its count of matching sentences, before context rules.</p>\n${lists}`;
}

/** What the audit measured of the table, and the paragraph that reports it. */

import type { VNode } from "preact";
import { href } from "../address.js";
import type { Report, TablePage } from "../answers.js";
import { CopyButton } from "../components/command.js";
import { Bar, type Column, Table } from "../components/table.js";
import { formatCount, percent } from "../format.js";

type Audit = Report["audit"];

interface QualityProps {
  study: string;
  table: TablePage;
  /** Undefined while it loads. */
  audit: Audit | undefined;
  isNarrowed: boolean;
}

/** An audit's figures are shown only beside the very table that it measured. */
export function Quality({ study, table: { categories, documents }, audit, isNarrowed }: QualityProps): VNode {
  const lack = audit === undefined ? undefined : whyNoFigures(audit, isNarrowed);
  const most = Math.max(...categories.map((row) => row.documents));
  const figures = lack ? undefined : audit?.results?.categories;
  const estimate = (title: string, key: "precision" | "recall"): Column<TablePage["categories"][number]> => ({
    title,
    cell: ({ category }) => {
      const figure = figures?.find((measured) => measured.category === category)?.[key];
      return !figure ? (
        <small>unknown</small>
      ) : (
        <>
          <b class="share">{percent(figure.value)}</b>{" "}
          <small class="interval">
            {figure.low === figure.high
              ? "all were read"
              : `${percent(figure.low)} to ${percent(figure.high)}`}
          </small>
        </>
      );
    },
  });
  return (
    <section class="card stack quality">
      <Table
        label="Categories"
        rows={categories}
        columns={[
          { title: "Category", cell: ({ category }) => category },
          {
            title: `Found, of ${formatCount(documents)}`,
            cell: (row) => (
              <Bar value={row.documents} most={most}>
                <b>{formatCount(row.documents)}</b>{" "}
                <small class="interval">{percent(row.documents / documents)}</small>
              </Bar>
            ),
          },
          figures !== undefined && estimate("Precision", "precision"),
          figures !== undefined && estimate("Recall", "recall"),
        ]}
      />
      {figures && (
        <small>
          Precision is the share of those found that are right. Recall is the share of the right ones that
          were found. Each has its 95% interval, from the <a href={href(["review", study, "audit"])}>audit</a>
          .
        </small>
      )}
      {lack && (
        <div class="notice caution">
          <p>{lack.reason}</p>
          <a href={lack.step ? href(["review", study, "audit"]) : href(["table"], { study })}>
            {lack.step ?? "Show the audited table"}
          </a>
        </div>
      )}
    </section>
  );
}

function whyNoFigures(audit: Audit, isNarrowed: boolean): { reason: string; step?: string } | undefined {
  if (!audit) return { reason: "Nobody has checked yet how often this table is right.", step: "Audit it" };
  if (audit.stale)
    return {
      reason: "The list, its settings or the documents have changed since the audit.",
      step: "Audit it again",
    };
  if (!audit.results)
    return {
      reason: "Precision and recall appear when the audit is finished.",
      step: "Go on with the audit",
    };
  if (isNarrowed)
    return { reason: "The audit and the methods paragraph describe the table without these filters." };
  return undefined;
}

export function Methods({ text }: { text: string }): VNode {
  return (
    <section class="card stack tight">
      <div class="spread">
        <h2>Methods paragraph</h2>
        <CopyButton key={text} text={text} />
      </div>
      <p class="methods">{text}</p>
    </section>
  );
}

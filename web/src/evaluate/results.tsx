import type { ComponentChildren, VNode } from "preact";
import type { Findings } from "../answers.js";
import { save } from "../api.js";
import { Warnings } from "../components/states.js";
import { type Column, Table } from "../components/table.js";
import { counted, decimal, formatCount } from "../format.js";

const MEANINGS: Readonly<Record<string, string>> = {
  adaptive: "medsem's default, from learned vectors",
  te: "the paper's mix of ppmi and para",
  ppmi: "how often the two terms share a document",
  para: "how often they occur beside the same terms",
  "doc-cosine": "the cosine of their counts in each document",
  "random-indexing": "the same cosine, in a few random dimensions",
  lsa: "latent semantic analysis",
  hal: "the words within a window around each",
  "lm-jsd": "Jensen–Shannon divergence of language models",
  cer: "cross entropy reduction of language models",
  lda: "a topic model",
  path: "steps apart in the dictionary's hierarchy",
  "wu-palmer": "depth of their nearest common ancestor",
  lin: "rarity of their nearest common ancestor",
};

function span(interval: [number, number] | null): string | null {
  return interval && `(${interval.map((end) => decimal(end)).join("\u00a0to\u00a0")})`;
}

/** `children` stand above the figures. */
export function Results({
  name,
  findings,
  children,
}: {
  name: string;
  findings: Findings;
  children: ComponentChildren;
}): VNode {
  const { results, figures, absent, missing, scoreColumn, report, warnings } = findings;
  const correlation = (title: string, key: "pearson" | "spearman"): Column<Findings["results"][number]> => ({
    title,
    class: "number",
    cell: (row) => (
      <>
        <b>{decimal(row[key], 3)}</b> <small>{span(row[`${key}Interval`])}</small>
      </>
    ),
  });
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">{name}</h2>
          <p class="quiet" role="status">
            {counted(results[0].pairs, "pair")}
            {scoreColumn && `, rated in the column “${scoreColumn}”`}
          </p>
        </div>
        <button type="button" onClick={() => save("report.html", new Blob([report], { type: "text/html" }))}>
          Download the full report
        </button>
      </div>
      <Warnings warnings={warnings} />
      <section class="card stack">
        <Table
          label="Correlations"
          rows={results}
          columns={[
            {
              title: "Measure",
              cell: ({ measure }) => (
                <>
                  {measure} <small class="wide">{MEANINGS[measure]}</small>
                </>
              ),
            },
            {
              title: "Pairs scored",
              cell: ({ scored, pairs }) => `${formatCount(scored)} of ${formatCount(pairs)}`,
              class: "number",
            },
            correlation("Pearson's r", "pearson"),
            correlation("Spearman's ρ", "spearman"),
          ]}
        />
        <small>
          1 is full agreement with the ratings, and 0 is none. Each figure has its 95% interval. Every pair
          counts: one that a measure cannot score gets{" "}
          {missing === "median" ? "the median of the others" : "0"}.
        </small>
        {absent.length > 0 && (
          <details>
            <summary>{counted(absent.length, "term is", "terms are")} in no document</summary>
            {absent.join(" · ")}
          </details>
        )}
      </section>
      <div class="finish">{children}</div>
      {figures.map(({ name, title, caption, svg }) => (
        <figure key={name} class="card stack">
          <div class="spread">
            <h2>{title}</h2>
            <button
              type="button"
              class="link"
              onClick={() => save(`${name}.svg`, new Blob([svg], { type: "image/svg+xml" }))}
            >
              Download as SVG
            </button>
          </div>
          <div class="scrolls paper">
            {/* As an image, a figure can run nothing, whatever the terms in it. */}
            <img alt={title} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
          </div>
          <figcaption>{caption}</figcaption>
        </figure>
      ))}
    </>
  );
}

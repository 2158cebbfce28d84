/** An experiment as one HTML page that loads nothing and runs nothing. */

import { html, raw } from "hono/html";
import { htmlPage, htmlTable, type Markup } from "../reports/html.js";
import { METRIC_LABELS, METRICS } from "../search/metrics.js";
import { counted, formatCount } from "../wording.js";
import { CORRELATION_LABELS, formatFigure, formatInterval, MISSING_NOTES } from "./agreement.js";
import type { PairedTest } from "./bootstrap.js";
import { experimentFigures, type Figure } from "./figures.js";
import type { RetrievalTrial } from "./retrieval.js";
import type { Experiment } from "./run-plan.js";
import { describeTrial } from "./splits.js";
import type { Trial } from "./trial.js";

const STYLE = `
figure { margin: 1.25rem 0; break-inside: avoid }
figcaption b { color: #1c2430 }
summary { cursor: pointer }
section { border-top: 2px solid #1c2430; margin-top: 3rem }
a { color: #0072b2 }`;

export function renderExperiment(
  result: Experiment,
  figures: readonly Figure[] = experimentFigures(result),
): string {
  const { title, version, correlation, missing, models, trials, retrieval, warnings } = result;
  const figuresOf = (trial?: number, ofRetrieval?: number): Markup[] =>
    figures.filter((figure) => figure.trial === trial && figure.retrieval === ofRetrieval).map(figureBlock);
  const ratingsNote = `A trial is one rated set, scored on one model. Its figures are ${CORRELATION_LABELS[correlation]} with people's ratings unless they say otherwise. Every pair counts: one without a score ${MISSING_NOTES[missing]}.`;
  const links = [
    ...trials.map((trial, at) => html`<a href="#trial-${at + 1}">${describeTrial(trial)}</a>`),
    ...retrieval.map(({ name }, at) => html`<a href="#retrieval-${at + 1}">Retrieval on ${name}</a>`),
  ];
  const modelRows = models.map(({ name, documents, tokens, fingerprint }) => [
    name,
    formatCount(documents),
    formatCount(tokens),
    html`<code>${fingerprint}</code>`,
  ]);
  return htmlPage(
    title,
    STYLE,
    html`<p class="note">medsem ${version}. Intervals are 95%. ${trials.length > 0 ? ratingsNote : ""}</p>
${warnings.map((warning) => html`<p class="warning">${warning}</p>`)}
${splitsSection(result)}
<h2>Overview</h2>
${figuresOf()}
${htmlTable(["Model", "Documents", "Tokens", "Fingerprint"], modelRows)}
<p>Trials: ${links.map((link, at) => html`${at > 0 ? " · " : ""}${link}`)}</p>
${trials.map(
  (trial, at) => html`<section id="trial-${at + 1}"><h2>${describeTrial(trial)}</h2>
${correlationsSection(trial, result)}
${figuresOf(at)}
${differencesSection(trial)}
${worstSection(trial)}</section>`,
)}
${retrieval.map(
  (trial, at) => html`<section id="retrieval-${at + 1}"><h2>Retrieval on ${trial.name}</h2>
${retrievalSection(trial)}
${figuresOf(undefined, at)}</section>`,
)}`,
  );
}

function figureBlock({ title, caption, svg }: Figure): Markup {
  return html`<figure>${raw(svg)}<figcaption class="note"><b>${title}.</b> ${caption}</figcaption></figure>`;
}

function splitsSection({ splits, measures }: Experiment): Markup[] {
  if (splits.length === 0) return [];
  const tables = measures.flatMap((mix) => {
    const rows = splits.flatMap(({ train, test, ppmi, overlap, results }) =>
      results
        .filter(({ measure }) => measure === mix)
        .map(({ gamma, tested, againstPpmi }) => [
          describeTrial(test),
          describeTrial(train),
          formatFigure(gamma, 2),
          formatFigure(tested),
          formatFigure(ppmi),
          ...testCells(againstPpmi),
          overlap,
        ]),
    );
    const header = ["Test", "Trained on", "γ", mix, "ppmi", "Difference", "p", "Holm", "Pairs in both"];
    return rows.length === 0 ? [] : [htmlTable(header, rows)];
  });
  return [
    html`<h2>γ trained on one trial and tested on another</h2>`,
    ...tables,
    html`<p class="note">The difference from ppmi is resampled by concept where the test's pairs share concepts.</p>`,
  ];
}

function correlationsSection(
  { results, covered, sharesConcepts }: Trial,
  { correlation }: Experiment,
): Markup {
  const other = correlation === "pearson" ? "spearman" : "pearson";
  const header = [
    "Measure",
    "Pairs scored",
    CORRELATION_LABELS[correlation],
    "Interval",
    ...(sharesConcepts ? ["By concept"] : []),
    `On the ${formatCount(covered.pairs)} that all score`,
    CORRELATION_LABELS[other],
  ];
  const rows = results.map((row, at) => [
    row.measure,
    `${row.scored} of ${row.pairs}`,
    formatFigure(row[correlation]),
    formatInterval(row[`${correlation}Interval`]),
    ...(sharesConcepts ? [formatInterval(row.conceptInterval)] : []),
    formatFigure(covered.results[at][correlation]),
    formatFigure(row[other]),
  ]);
  const note = html`<p class="note">Some pairs share a concept, so they are not independent. Resampling by concept
allows for that, and errs on the side of caution.</p>`;
  return html`${htmlTable(header, rows)}${sharesConcepts ? note : ""}`;
}

function differencesSection({ differences, results, sharesConcepts }: Trial): Markup[] {
  const first = results[0].measure;
  const rows = differences
    .filter(({ measure }) => measure === first)
    .map(({ other, difference, byPair, byConcept }) => [
      other,
      formatFigure(difference),
      ...testCells(byPair),
      ...(byConcept ? testCells(byConcept) : []),
    ]);
  if (rows.length === 0) return [];
  return [
    html`<h3>Is ${first} better?</h3>`,
    htmlTable(
      ["Than", "Difference", "Interval", "p", "Holm", ...(sharesConcepts ? ["By concept", "p", "Holm"] : [])],
      rows,
    ),
    html`<p class="note">A paired bootstrap test. p is two-sided. Holm is p corrected for all the tests in differences.csv.</p>`,
  ];
}

function testCells({ interval, p, pHolm }: PairedTest): string[] {
  return [formatInterval(interval), formatFigure(p), formatFigure(pHolm)];
}

function retrievalSection({ model, top, results, differences, queries }: RetrievalTrial): Markup {
  const means = results.map(({ method, metrics }) => [
    method,
    ...METRICS.map(
      (metric) =>
        html`${formatFigure(metrics[metric].mean)}<br><small>${formatInterval(metrics[metric].interval)}</small>`,
    ),
  ]);
  const tests = differences.map((test) => [
    test.other,
    METRIC_LABELS[test.metric],
    formatFigure(test.difference),
    ...testCells(test),
  ]);
  const comparison = html`<h3>Is ${results[0].method} better?</h3>
${htmlTable(["Than", "Metric", "Difference", "Interval", "p", "Holm"], tests)}
<p class="note">A paired randomisation test. p is two-sided. Holm is p corrected for all the tests in retrieval-differences.csv.</p>`;
  return html`<p class="note">Means over ${counted(queries.length, "judged query", "judged queries")}, of the first ${formatCount(top)} documents for each, on the model ${model}.</p>
${htmlTable(["Method", ...METRICS.map((metric) => METRIC_LABELS[metric])], means)}
${tests.length > 0 ? comparison : ""}`;
}

function worstSection({ worst, pairs, results }: Trial): Markup {
  const header = [
    "Term 1",
    "Documents",
    "Term 2",
    "Documents",
    "Together",
    "People's rank",
    "Measure's rank",
  ];
  const lists = results.map(({ measure }, at) => {
    const rows = worst
      .filter((entry) => entry.measure === measure)
      .map(({ pair, ratingRank, scoreRank }) => {
        const { a, b, together } = pairs[pair];
        const terms = [a, b].flatMap(({ input, documents }) => [input, formatCount(documents)]);
        return [...terms, formatCount(together), ratingRank, scoreRank];
      });
    const list = rows.length === 0 ? html`<p>No pair is out of place.</p>` : htmlTable(header, rows);
    return html`<details ${at === 0 ? "open" : ""}><summary>${measure}</summary>${list}</details>`;
  });
  return html`<h3>The worst pairs</h3>
<p class="note">Those whose rank by the measure is furthest from their rank by people. Rank 1 is the most alike.</p>
${lists}`;
}

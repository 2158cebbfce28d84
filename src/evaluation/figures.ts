/** An experiment's figures. */

import { dot, frame, gridY, line, ruleY, text } from "@observablehq/plot";
import { SERIES_COLOURS, toSvg } from "../reports/svg.js";
import { CORRELATION_LABELS } from "./agreement.js";
import { axisOver, BLUE, type Drawing, labelledBars, roomFor, WIDTH } from "./drawing.js";
import { retrievalDrawings } from "./retrieval-figures.js";
import type { Experiment } from "./run-plan.js";
import { describeTrial } from "./splits.js";
import type { Trial } from "./trial.js";

export interface Figure {
  /** Fit for a file's name, and unique. */
  name: string;
  title: string;
  caption: string;
  svg: string;
  /** The position of its trial, if it shows only one. */
  trial?: number;
  /** The position of its retrieval trial. */
  retrieval?: number;
}

const GREY = "#7b8694";
const DASHES = ["none", "6 3", "2 3", "9 3 2 3"];
const PANEL_COLUMNS = 3;
/** More dots than this in a panel cover each other, and make the file large. */
const MOST_DOTS = 1000;

export function experimentFigures(result: Experiment): Figure[] {
  const { trials, measures } = result;
  const mixes = measures.filter((name) =>
    trials.some(({ curves }) => curves.some(({ measure }) => measure === name)),
  );
  const drawings = [
    ...(trials.length > 1 ? [meanBars(result)] : []),
    ...mixes.map((measure) => gammaCurves(result, measure)),
    ...trials.flatMap((trial, at) =>
      [trialBars(result, trial), pairPanels(trial)].map((drawing) => ({ ...drawing, trial: at })),
    ),
    ...result.retrieval.flatMap((trial, at) =>
      retrievalDrawings(trial).map((drawing) => ({ ...drawing, retrieval: at })),
    ),
  ];
  return drawings.map(({ name, options, ...rest }, at) => ({
    name: `${String(at + 1).padStart(2, "0")}-${name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60)}`,
    ...rest,
    svg: toSvg(rest.title, { width: WIDTH, ...options }),
  }));
}

function meanBars({ trials, means, correlation }: Experiment): Drawing {
  const points = trials.flatMap(({ results }) => results);
  return {
    name: "measures",
    title: "All measures, over all trials",
    caption:
      "A bar is a measure's mean over the trials, a line its 95% interval, and a dot one trial. No γ is trained here.",
    options: labelledBars(
      CORRELATION_LABELS[correlation],
      means.map((mean) => ({ name: mean.measure, value: mean.correlation, interval: mean.interval })),
      [dot(points, { x: correlation, y: "measure", r: 2.5, fill: "currentColor" })],
      points.map((point) => point[correlation]),
    ),
  };
}

function trialBars({ correlation }: Experiment, trial: Trial): Drawing {
  const bars = trial.results.map((row) => ({
    name: row.measure,
    value: row[correlation],
    interval: row[`${correlation}Interval`],
  }));
  return {
    name: `measures ${trial.model} ${trial.set}`,
    title: `All measures: ${describeTrial(trial)}`,
    caption: "A line is the 95% interval from resampling the pairs.",
    options: labelledBars(CORRELATION_LABELS[correlation], bars),
  };
}

function gammaCurves({ trials, models, correlation }: Experiment, mix: string): Drawing {
  const sets = [...new Set(trials.map(({ set }) => set))];
  const series = trials.map((trial) => ({
    label: describeTrial(trial),
    points: trial.curves.find(({ measure }) => measure === mix)?.points ?? [],
    stroke: SERIES_COLOURS[sets.indexOf(trial.set) % SERIES_COLOURS.length],
    strokeDasharray: DASHES[models.findIndex(({ name }) => name === trial.model) % DASHES.length],
  }));
  const [low, high] = axisOver(series.flatMap(({ points }) => points.map((point) => point.correlation)));
  const lines = Math.max(14, series.length);
  const marks = series.flatMap(({ label, points, ...stroke }, at) => {
    const y = high - ((at + 0.5) * (high - low)) / lines;
    return [
      line(points, { x: "gamma", y: "correlation", strokeWidth: 2, ...stroke }),
      line([1.03, 1.09], { x: (x) => x, y: () => y, strokeWidth: 2, ...stroke }),
      text([label], { x: 1.1, y, textAnchor: "start" }),
    ];
  });
  return {
    name: `gamma ${mix}`,
    title: `${mix} at each γ`,
    caption:
      "At γ = 0 only the syntagmatic side counts, and at γ = 1 only the paradigmatic. Every pair has the same γ.",
    options: {
      height: 70 + 21 * lines,
      marginTop: 30,
      marginRight: 75 + roomFor(series.map(({ label }) => label)),
      marginBottom: 42,
      x: { domain: [0, 1], label: "γ", labelAnchor: "center", labelArrow: "none" },
      y: {
        domain: [low, high],
        label: `${CORRELATION_LABELS[correlation]} of ${mix}`,
        labelArrow: "none",
        grid: true,
      },
      marks: [ruleY([0]), ...marks],
    },
  };
}

function pairPanels(trial: Trial): Drawing {
  const step = Math.ceil(trial.pairs.length / MOST_DOTS);
  const ordered = trial.pairs.toSorted((a, b) => b.rating - a.rating);
  const columns = trial.results.length === 4 ? 2 : Math.min(PANEL_COLUMNS, trial.results.length);
  const panels = trial.results.map(({ measure }, at) => ({
    measure,
    fx: at % columns,
    fy: Math.floor(at / columns),
  }));
  const points = (values: (number | null)[]): { x: number; y: number | null }[] =>
    fromZeroToOne(values).flatMap((y, at) => (at % step === 0 ? { x: at + 1, y } : []));
  const dots = panels.flatMap((panel, at) =>
    points(ordered.map(({ scores }) => scores[at])).map((point) => ({ ...point, ...panel })),
  );
  const people = points(ordered.map(({ rating }) => rating));
  const facet = { fx: "fx", fy: "fy" };
  const thinned = step > 1 ? ` One pair in ${step} is shown.` : "";
  return {
    name: `pairs ${trial.model} ${trial.set}`,
    title: `Pair by pair: ${describeTrial(trial)}`,
    caption: `The line is people's ratings and the dots are a measure's scores, each scaled to run from 0 to 1. A pair without a score has no dot.${thinned}`,
    options: {
      height: 70 + 165 * Math.ceil(panels.length / columns),
      marginTop: 28,
      marginBottom: 42,
      x: {
        label: "Pairs, from the most alike to the least by people's ratings",
        labelAnchor: "center",
        labelArrow: "none",
        inset: 6,
        ticks: 4,
        tickFormat: (at) => (Number.isInteger(at) ? String(at) : ""),
      },
      y: { domain: [0, 1], label: null, inset: 6, ticks: 2 },
      fx: { axis: null, padding: 0.05 },
      fy: { axis: null, padding: 0.2 },
      marks: [
        gridY({ ticks: 2 }),
        frame({ stroke: "#d9dee5" }),
        line(
          panels.flatMap((panel) => people.map((point) => ({ ...point, ...panel }))),
          { x: "x", y: "y", ...facet, stroke: GREY },
        ),
        dot(dots, { x: "x", y: "y", ...facet, r: ordered.length > 150 ? 1.3 : 2.5, fill: BLUE }),
        text(panels, { ...facet, text: "measure", frameAnchor: "top-left", dy: -16, fontWeight: "bold" }),
      ],
    },
  };
}

function fromZeroToOne(values: readonly (number | null)[]): (number | null)[] {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  const range = sorted[sorted.length - 1] - sorted[0] || 1;
  return values.map((value) => (value === null ? null : (value - sorted[0]) / range));
}

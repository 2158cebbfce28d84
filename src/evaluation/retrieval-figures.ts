/** The figures of an experiment's retrieval trials. */

import { areaY, barY, dot, line, ruleY } from "@observablehq/plot";
import { METRIC_LABELS, METRICS } from "../search/metrics.js";
import { BLUE, type Drawing, labelledBars, ORANGE, PALE_BLUE } from "./drawing.js";
import type { Sweep } from "./plan.js";
import type { RetrievalTrial } from "./retrieval.js";

export const SETTING_LABELS: Readonly<Record<keyof Sweep, string>> = {
  gamma: "γ",
  alpha: "α",
  feedbackDocuments: "Feedback documents",
  feedbackTerms: "Feedback terms",
};

const AXIS = { labelAnchor: "center", labelArrow: "none" } as const;
const MOST_QUERY_LABELS = 50;

const FRAME = { height: 240, marginTop: 30, marginLeft: 50, marginBottom: 42 };

export function retrievalDrawings(trial: RetrievalTrial): Drawing[] {
  return [
    ...METRICS.filter((metric) => metric === "map" || metric === "ndcg10").map((metric): Drawing => {
      const rows = trial.results.map(({ method, metrics }) => ({
        name: method,
        value: metrics[metric].mean,
        interval: metrics[metric].interval,
      }));
      return {
        name: `retrieval ${trial.name} ${metric}`,
        title: `${METRIC_LABELS[metric]} on ${trial.name}`,
        caption: "A line is the 95% interval from resampling the queries.",
        options: labelledBars(METRIC_LABELS[metric], rows),
      };
    }),
    ...trial.sweeps.map((sweep) => sweepCurve(trial, sweep)),
    ...trial.results.slice(1).map((_, at) => gainByQuery(trial, at + 1)),
  ];
}

function sweepCurve(
  { name }: RetrievalTrial,
  { method, setting, points }: RetrievalTrial["sweeps"][number],
): Drawing {
  const rows = points.map(({ value, metrics: { map } }) => ({
    value,
    mean: map.mean,
    low: map.interval?.[0],
    high: map.interval?.[1],
  }));
  return {
    name: `retrieval ${name} ${setting}`,
    title: `${SETTING_LABELS[setting]} of ${method} on ${name}`,
    caption: "The other settings stay as planned. The band is the 95% interval from resampling the queries.",
    options: {
      ...FRAME,
      x: {
        ...AXIS,
        label: SETTING_LABELS[setting],
        ticks: rows.map(({ value }) => value),
        tickFormat: String,
      },
      y: { label: METRIC_LABELS.map, labelArrow: "none", grid: true, nice: true },
      marks: [
        areaY(rows, { x: "value", y1: "low", y2: "high", fill: PALE_BLUE, fillOpacity: 0.5 }),
        line(rows, { x: "value", y: "mean", stroke: BLUE, strokeWidth: 2 }),
        dot(rows, { x: "value", y: "mean", r: 3, fill: BLUE }),
      ],
    },
  };
}

function gainByQuery({ name, results, queries }: RetrievalTrial, other: number): Drawing {
  const [first, second] = [results[0].method, results[other].method];
  const rows = queries
    .map(({ id, scores }) => ({ id, gain: scores[0].map - scores[other].map }))
    .sort((a, b) => b.gain - a.gain);
  return {
    name: `retrieval ${name} ${first} against ${second}`,
    title: `Query by query: ${first} less ${second} on ${name}`,
    caption: `A bar above the line is a query on which ${first} does better.`,
    options: {
      ...FRAME,
      x: {
        ...AXIS,
        type: "band",
        domain: rows.map(({ id }) => id),
        label: "Queries",
        tickSize: 0,
        tickFormat: (id) => (rows.length <= MOST_QUERY_LABELS && id.length <= 3 ? id : ""),
      },
      y: { label: "Gain in average precision", labelArrow: "none", grid: true, nice: true },
      color: { type: "identity" },
      marks: [barY(rows, { x: "id", y: "gain", fill: ({ gain }) => (gain < 0 ? ORANGE : BLUE) }), ruleY([0])],
    },
  };
}

/** What an experiment's figures share. */

import { barX, type Markish, ruleX, ruleY, text } from "@observablehq/plot";
import type { Interval } from "../numeric/correlation.js";
import { type FigureOptions, SERIES_COLOURS } from "../reports/svg.js";
import { formatFigure } from "./agreement.js";

/** A figure before it is drawn. */
export interface Drawing {
  name: string;
  title: string;
  caption: string;
  options: FigureOptions;
}

export interface Bar {
  name: string;
  value: number | null;
  interval?: Interval | null;
}

export const WIDTH = 860;
export const [BLUE, ORANGE] = SERIES_COLOURS;
export const PALE_BLUE = "#9cc7e4";
const CHARACTER_WIDTH = 7.2;

/** Bars from the best down, each with its interval and its figure. The axis also reaches the least of `extremes`. */
export function labelledBars(
  label: string,
  bars: readonly Bar[],
  overlay: Markish[] = [],
  extremes: readonly (number | null)[] = [],
): FigureOptions {
  const rows = bars
    .map(({ name, value, interval }) => ({
      name,
      value,
      low: interval?.[0] ?? null,
      high: interval?.[1] ?? null,
    }))
    .sort((a, b) => (b.value ?? -2) - (a.value ?? -2));
  const names = rows.map(({ name }) => name);
  const domain = axisOver([...extremes, ...rows.flatMap(({ value, low }) => [value, low])]);
  return {
    height: 55 + 24 * rows.length,
    marginLeft: roomFor(names),
    marginRight: 60,
    marginBottom: 42,
    x: { domain, label, labelAnchor: "center", labelArrow: "none", grid: true },
    y: { type: "band", domain: names, label: null, tickSize: 0, padding: 0.25, tickFormat: (name) => name },
    marks: [
      barX(rows, { x: "value", y: "name", fill: PALE_BLUE }),
      ruleX([0]),
      ruleY(rows, { x1: "low", x2: "high", y: "name" }),
      ...overlay,
      text(rows, { x: 1, y: "name", dx: 50, textAnchor: "end", text: ({ value }) => formatFigure(value) }),
    ],
  };
}

/** From 0, or from a round number below the least value, to 1. */
export function axisOver(values: readonly (number | null)[]): [number, number] {
  return [Math.floor(10 * Math.min(0, ...values.map((value) => value ?? 0))) / 10, 1];
}

/** The margin that the longest label needs. */
export function roomFor(labels: readonly string[]): number {
  return Math.min(WIDTH / 3, 16 + CHARACTER_WIDTH * Math.max(...labels.map(({ length }) => length)));
}

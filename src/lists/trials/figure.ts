/** The plot of a simulation. Plot is slow to load, so import this module only where it is drawn. */

import { barY, dotY, ruleY, text } from "@observablehq/plot";
import { SERIES_COLOURS, toSvg } from "../../reports/svg.js";
import { counted } from "../../wording.js";
import { describeFeedback, type Precision, type Simulation } from "./simulate.js";

const PANELS = { steering: "By the sentences that steered", test: "By held-out sentences" };

/** A bar is the mean over the seeds, and a dot is one seed. */
export function simulationFigure({ method, length, precision, seeds }: Simulation): string {
  const points = (variants: readonly Precision[]): { panel: string; feedback: string; value: number }[] =>
    variants.flatMap((variant) =>
      (["steering", "test"] as const).map((half) => ({
        panel: PANELS[half],
        feedback: describeFeedback(variant),
        value: variant[half],
      })),
    );
  const channels = { fx: "panel", x: "feedback", y: "value" };
  const about = `${method} method, ${length} words; bars are means over ${counted(seeds.length, "seed")}, and dots are seeds`;
  return toSvg("Precision at 30, by rounds of feedback", {
    width: 960,
    height: 420,
    marginTop: 62,
    marginBottom: 50,
    marginLeft: 56,
    fx: { domain: Object.values(PANELS), label: null, axis: "top", tickPadding: 32 },
    x: {
      domain: precision.map(describeFeedback),
      label: `Feedback (${about})`,
      labelOffset: 42,
      tickSize: 0,
      padding: 0.3,
    },
    y: { domain: [0, 1], label: "Precision at 30", labelAnchor: "center", labelArrow: "none", grid: true },
    marks: [
      barY(points(precision), { ...channels, fill: SERIES_COLOURS[0], fillOpacity: 0.4 }),
      dotY(points(seeds.flatMap((seed) => seed.precision)), {
        ...channels,
        r: 2.5,
        fill: "currentColor",
        fillOpacity: 0.3,
      }),
      text(points(precision), {
        ...channels,
        y: 1,
        dy: -14,
        fontWeight: "bold",
        text: ({ value }) => value.toFixed(2),
      }),
      ruleY([0]),
    ],
  });
}

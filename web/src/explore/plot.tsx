import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Neighbour } from "../answers.js";
import { decimal } from "../format.js";
import { placeLabels, ticksFor } from "./layout.js";

const HEIGHT = 440;
const LONGEST_LABEL = 28;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
ruler.font = "11px system-ui, sans-serif";

interface SidesPlotProps {
  neighbours: readonly Neighbour[];
  linkFor(neighbour: Neighbour): string;
}

/** The table beside it has the same numbers and links, so the keyboard passes the plot by. */
export function SidesPlot({ neighbours, linkFor }: SidesPlotProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(400);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    observer.observe(holder.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const frame = { left: 52, right: width - 14, top: 14, bottom: HEIGHT - 44 };
  const across = ticksFor(neighbours.map(({ syntagmatic = 0 }) => syntagmatic));
  const up = ticksFor(neighbours.map(({ paradigmatic = 0 }) => paradigmatic));
  const scale = (ticks: number[], from: number, to: number) => (value: number) =>
    from + ((to - from) * (value - ticks[0])) / (ticks[ticks.length - 1] - ticks[0]);
  const [xOf, yOf] = [scale(across, frame.left, frame.right), scale(up, frame.bottom, frame.top)];
  const points = neighbours.map(({ name, syntagmatic = 0, paradigmatic = 0 }) => {
    const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    return { x: xOf(syntagmatic), y: yOf(paradigmatic), label, width: ruler.measureText(label).width };
  });
  const labels = placeLabels(points, { ...frame, top: 0, right: width });

  return (
    <figure class="card plot">
      <div ref={holder}>
        <svg width={width} height={HEIGHT} role="img" aria-label="Plot of “goes with” against “same kind”">
          {across.map((tick) => (
            <g key={tick} class="rule" transform={`translate(${xOf(tick)})`}>
              <line y1={frame.top} y2={frame.bottom} />
              <text y={frame.bottom + 17} text-anchor="middle">
                {tick}
              </text>
            </g>
          ))}
          {up.map((tick) => (
            <g key={tick} class="rule" transform={`translate(0 ${yOf(tick)})`}>
              <line x1={frame.left} x2={frame.right} />
              <text x={frame.left - 8} y={4} text-anchor="end">
                {tick}
              </text>
            </g>
          ))}
          <text class="axis goes" x={(frame.left + frame.right) / 2} y={HEIGHT - 5}>
            Goes with →
          </text>
          <text class="axis stands" transform={`translate(11 ${(frame.top + frame.bottom) / 2}) rotate(-90)`}>
            Same kind →
          </text>
          {neighbours.map((neighbour, at) => (
            <a key={neighbour.match + neighbour.id} href={linkFor(neighbour)} tabindex={-1}>
              <title>
                {`${neighbour.name}: goes with ${decimal(neighbour.syntagmatic)}, same kind ${decimal(neighbour.paradigmatic)}`}
              </title>
              <circle cx={points[at].x} cy={points[at].y} r={4.5} />
              {labels[at] && (
                <text x={labels[at].left} y={labels[at].bottom - 3}>
                  {points[at].label}
                </text>
              )}
            </a>
          ))}
        </svg>
      </div>
      <figcaption>
        Terms near the top are of the same kind as yours. Terms to the right go with it.
      </figcaption>
    </figure>
  );
}

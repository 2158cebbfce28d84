/** A text with its mentions marked. Colour, line and a written label each tell a mention's context. */

import type { VNode } from "preact";
import type { Mark } from "../answers.js";
import { cutAtMarks } from "./cut-at-marks.js";

type Reading = Pick<Mark, "context"> & Partial<Pick<Mark, "status">>;

export const CONTEXT_NAMES: Readonly<Record<Mark["context"], string>> = {
  affirmed: "Stated",
  negated: "Denied",
  hypothetical: "Hypothetical",
  other: "Somebody else",
};

export const STATUS_NAMES: Readonly<Record<Mark["status"], string>> = {
  current: "Current",
  past: "Past",
  ended: "Ended",
  allergy: "Allergy",
};

/** "Denied", "Somebody else, past". Empty for what is stated as current. */
function labelOf({ context, status = "current" }: Reading): string {
  const parts = [
    context !== "affirmed" && CONTEXT_NAMES[context],
    status !== "current" && STATUS_NAMES[status],
  ];
  return parts.filter(Boolean).join(", ").toLowerCase();
}

export function ContextTag(reading: Reading): VNode {
  return <span class={`tag ${reading.context}`}>{labelOf(reading) || "stated"}</span>;
}

interface MarkedTextProps {
  text: string;
  marks: readonly Mark[];
  /** Where `text` begins in the document that the marks' offsets refer to. */
  offset?: number;
  /** A sentence to point out. */
  focus?: { start: number; end: number };
  /** One of the marks, to outline. */
  current?: Mark;
}

export function MarkedText({ text, marks, offset = 0, focus, current }: MarkedTextProps): VNode {
  const layers = [
    ...marks.map((mark) => ({
      ...mark,
      mark,
      class: `${mark.kind} ${mark.context}${mark === current ? " current" : ""}`,
    })),
    ...marks.flatMap(({ cueAt }) => (cueAt ? [{ ...cueAt, mark: undefined, class: "cue" }] : [])),
    ...(focus ? [{ ...focus, mark: undefined, class: "focus" }] : []),
  ]
    .map((layer) => ({ ...layer, start: layer.start - offset, end: layer.end - offset }))
    .filter(({ start, end }) => start >= 0 && end <= text.length && start < end)
    .sort((a, b) => a.start - b.start);
  return (
    <p class="marked" dir="auto">
      {cutAtMarks(text, layers).map((piece) => {
        const classes = [...new Set(piece.marks.map((layer) => layer.class))].join(" ");
        const mentions = piece.marks.flatMap(({ mark }) => mark ?? []);
        if (mentions.length === 0) return classes ? <span class={classes}>{piece.text}</span> : piece.text;
        const ending = mentions.every(({ end }) => end - offset === piece.end) ? mentions[0] : undefined;
        return (
          <mark
            key={piece.end}
            class={classes}
            data-label={(ending && labelOf(ending)) || undefined}
            title={mentions.map(describe).join("\n")}
          >
            {piece.text}
          </mark>
        );
      })}
    </p>
  );
}

/** "because of “denies”; does not count". */
export function explain({ cue, counts }: Mark): string {
  const parts = [
    cue && `because of “${cue}”`,
    counts !== undefined && (counts ? "counts" : "does not count"),
  ];
  return parts.filter(Boolean).join("; ");
}

function describe(mark: Mark): string {
  return `${mark.name}: ${[labelOf(mark) || "stated", explain(mark)].filter(Boolean).join(", ")}`;
}

export function Legend({ marks }: { marks: readonly Mark[] }): VNode {
  const kinds = [...new Map(marks.map((mark) => [`${mark.kind} ${mark.context}`, mark]))].sort();
  const both = new Set(marks.map(({ kind }) => kind)).size > 1;
  return (
    <small class="row legend marked">
      {kinds.map(([classes, { kind, context }]) => (
        <mark key={classes} class={classes}>
          {CONTEXT_NAMES[context]}
          {both && (kind === "match" ? ", from the study" : ", a concept")}
        </mark>
      ))}
      {marks.some(({ cueAt }) => cueAt) && <span class="cue">The words that decided it</span>}
    </small>
  );
}

/** Opens a whole document over the view, with its matches and their cues marked. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Mark, MarkedDocument } from "../answers.js";
import { studyRoute } from "../api.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";
import { Dialog } from "./dialog.js";
import { ContextTag, explain, Legend, MarkedText } from "./marked-text.js";
import { Answered } from "./states.js";

/** What to mark in a document. */
export interface Marking {
  /** The study whose accepted list is marked. The document is then read from that study's model. */
  study?: string;
  /** Terms or concept ids. */
  terms?: readonly string[];
}

interface DocumentProps extends Marking {
  id: string;
  /** Marks only this category of the study's list. */
  category?: string;
  /** Those of the table that the document is opened from. */
  filters?: { status: string[]; from?: string; to?: string };
  /** A sentence to point out. */
  example?: { sentence: string };
}

/**
 * A button that looks like a link. It shows the document's id unless it has children.
 *
 * @example
 * <DocumentLink id={example.document} example={example} study="events" />
 */
export function DocumentLink({
  children,
  ...document
}: DocumentProps & { children?: ComponentChildren }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="link" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {children ?? document.id}
      </button>
      {open && (
        <Dialog title={document.id} onClose={() => setOpen(false)}>
          <WholeDocument {...document} />
        </Dialog>
      )}
    </>
  );
}

function WholeDocument({ id, study, terms, example, category, filters }: DocumentProps): VNode {
  const asked = useAnswer<MarkedDocument>(study === undefined ? "document" : studyRoute(study, "document"), {
    query: { id, terms, ...filters },
  });
  return (
    <Answered asked={asked} waiting="Opening the document…">
      {({ marks, ...document }) => (
        <Notes
          {...document}
          marks={marks.filter(({ name }) => name === (category ?? name))}
          id={id}
          example={example}
        />
      )}
    </Answered>
  );
}

function Notes({
  id,
  text,
  notes,
  marks: unordered,
  example,
}: MarkedDocument & Pick<DocumentProps, "id" | "example">): VNode {
  const box = useRef<HTMLDivElement>(null);
  const marks = unordered.toSorted((a, b) => a.start - b.start);
  const focus = example && findSentence(text, example.sentence);
  // It opens at the example's sentence, or else at the first mention that counts.
  const first = marks.findIndex(({ start, end, counts }) =>
    focus ? start < focus.end && end > focus.start : counts !== false,
  );
  const [at, setAt] = useState(focus ? first : Math.max(first, 0));
  const current: Mark | undefined = marks[at];
  useEffect(() => {
    (box.current?.querySelector(".current") ?? box.current?.querySelector(".focus"))?.scrollIntoView({
      block: "center",
    });
  }, [at]);
  return (
    <div ref={box} class="stack">
      {marks.length > 0 && <Legend marks={marks} />}
      {notes.map(({ start, end, ...note }) => {
        const columns = Object.entries(note.columns ?? {}).map((pair) => pair.join(": "));
        const facts = [note.date, note.id !== id && note.id, ...columns].filter(Boolean);
        const within = marks.filter((mark) => mark.start >= start && mark.end <= end);
        return (
          <article key={`${start} ${note.id}`} class="note">
            {facts.length > 0 && <h3>{facts.join(" · ")}</h3>}
            <MarkedText
              text={text.slice(start, end)}
              offset={start}
              marks={within}
              focus={focus}
              current={current}
            />
          </article>
        );
      })}
      {marks.length > 0 && <MarkStepper marks={marks} notes={notes} at={at} onMove={setAt} />}
    </div>
  );
}

interface StepperProps extends Pick<MarkedDocument, "marks" | "notes"> {
  /** -1 before the first. */
  at: number;
  onMove(at: number): void;
}

/** Says what the current mention was found as, and moves to the others. */
function MarkStepper({ marks, notes, at, onMove }: StepperProps): VNode {
  const mark: Mark | undefined = marks[at];
  const date = mark && notes.find(({ end }) => end >= mark.end)?.date;
  return (
    <footer class="spread">
      <p role="status">
        {mark && (
          <>
            <b>{mark.name}</b> <ContextTag {...mark} />{" "}
            <small>{[explain(mark), date].filter(Boolean).join(" · ")}</small>
          </>
        )}
      </p>
      <div class="row">
        <small>{mark ? `${at + 1} of ${marks.length}` : counted(marks.length, "mention")}</small>
        {(marks.length > 1 || !mark) && (
          <>
            <button type="button" onClick={() => onMove((at > 0 ? at : marks.length) - 1)}>
              Previous
            </button>
            <button type="button" onClick={() => onMove((at + 1) % marks.length)}>
              Next
            </button>
          </>
        )}
      </div>
    </footer>
  );
}

/** An example's sentence has its spaces folded, and an ellipsis where it was cut. */
function findSentence(text: string, sentence: string): { start: number; end: number } | undefined {
  const words = sentence.replace(/^…|…$/g, "").trim().split(/\s+/);
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
  const found = new RegExp(pattern).exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

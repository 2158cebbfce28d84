/** Opens a whole document over the view, with its matches and their cues marked. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { MarkedDocument } from "../answers.js";
import { studyRoute } from "../api.js";
import { useAnswer } from "../requests.js";
import { Dialog } from "./dialog.js";
import { Legend, MarkedText } from "./marked-text.js";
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
  marks,
  example,
}: MarkedDocument & Pick<DocumentProps, "id" | "example">): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const target = box.current?.querySelector(".focus") ?? box.current?.querySelector("article mark");
    target?.scrollIntoView({ block: "center" });
  }, []);
  const focus = example && findSentence(text, example.sentence);
  return (
    <div ref={box} class="stack">
      {marks.length > 0 && <Legend marks={marks} />}
      {notes.map(({ start, end, ...note }) => {
        const facts = [
          note.date,
          note.id !== id && note.id,
          ...Object.entries(note.columns ?? {}).map((pair) => pair.join(": ")),
        ].filter(Boolean);
        const within = marks.filter((mark) => mark.start >= start && mark.end <= end);
        return (
          <article key={`${start} ${note.id}`} class="note">
            {facts.length > 0 && <h3>{facts.join(" · ")}</h3>}
            <MarkedText text={text.slice(start, end)} offset={start} marks={within} focus={focus} />
          </article>
        );
      })}
    </div>
  );
}

/** An example's sentence has its spaces folded, and an ellipsis where it was cut. */
function findSentence(text: string, sentence: string): { start: number; end: number } | undefined {
  const words = sentence.replace(/^…|…$/g, "").trim().split(/\s+/);
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s+");
  const found = new RegExp(pattern).exec(text);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

/** Opens a whole document over the view, with its matches and their cues marked. */

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { MarkedDocument } from "../answers.js";
import { useAnswer } from "../requests.js";
import { Dialog } from "./dialog.js";
import { Highlighted } from "./sentences.js";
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
  /** A sentence to scroll to, with its own highlights. */
  example?: { sentence: string; highlights: [number, number][] };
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

function WholeDocument({ id, study, terms }: DocumentProps): VNode {
  const path = study === undefined ? "document" : `studies/${encodeURIComponent(study)}/document`;
  const asked = useAnswer<MarkedDocument>(path, { query: { id, terms } });
  return (
    <Answered asked={asked} waiting="Opening the document…">
      {({ text, marks }) => (
        <p class="document">
          <Highlighted sentence={text} highlights={marks.map(({ start, end }) => [start, end])} />
        </p>
      )}
    </Answered>
  );
}

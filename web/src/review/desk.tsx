/** Where a judge answers questions one by one: the candidates of a round, or the documents of an audit. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Verdict } from "../answers.js";
import { Loading } from "../components/states.js";
import { useKeys } from "../keys.js";
import { outbox, useOutbox } from "./outbox.js";
import { type Question, Sitting } from "./sitting.js";
import { VERDICT_NAMES } from "./words.js";

const KEYS: Readonly<Record<Verdict, string>> = {
  yes: "y",
  no: "n",
  unsure: "u",
  same: "1",
  narrower: "2",
  suggests: "3",
};

interface DeskProps<Asked> {
  study: string;
  judge: string;
  questions: readonly Asked[];
  verdicts: readonly Verdict[];
  labelOf(question: Asked, at: number): string;
  /** What is asked, which stands above the buttons. */
  ask(question: Asked): ComponentChildren;
  /** What there is to go on, which stands below them. */
  evidence(question: Asked): ComponentChildren;
  /** Called when the judge has finished, or has stopped being finished, and all is saved. */
  onSettled(): void;
  /** Shown once every question has a saved verdict. */
  children: ComponentChildren;
}

export function Desk<Asked extends Question>(props: DeskProps<Asked>): VNode {
  const { study, judge, questions, verdicts } = props;
  const { waiting, failure } = useOutbox();
  const unsaved = new Map(
    waiting
      .filter((one) => one.study === study && one.judge === judge)
      .map(({ id, verdict }) => [id, verdict]),
  );
  const [sitting] = useState(() => {
    const given = questions.map(({ id, verdict }) => (unsaved.has(id) ? unsaved.get(id) : verdict) ?? null);
    return new Sitting(given, (at, verdict) => outbox.add({ study, judge, id: questions[at].id, verdict }));
  });
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const act = (change: () => void) => (): void => {
    change();
    redraw();
  };
  const give = (verdict: Verdict): (() => void) => act(() => sitting.give(verdict));
  const undo = act(() => sitting.undo());
  useKeys({
    ...Object.fromEntries(verdicts.map((verdict) => [KEYS[verdict], give(verdict)])),
    z: undo,
    arrowleft: act(() => sitting.moveTo(sitting.at - 1)),
    arrowright: act(() => sitting.moveTo(sitting.at + 1)),
  });

  const finished = sitting.answered === questions.length && unsaved.size === 0;
  const [settled, setSettled] = useState(finished);
  useEffect(() => {
    if (settled === finished) return;
    props.onSettled();
    setSettled(finished);
  }, [finished]);

  const card = useRef<HTMLElement>(null);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // After a long document, the next one is read from its top.
    if ((card.current?.getBoundingClientRect().top ?? 0) < 0) card.current?.scrollIntoView();
    const row = list.current?.children[sitting.at] as HTMLElement | undefined;
    if (row) list.current?.scrollTo({ top: row.offsetTop - list.current.clientHeight / 2 });
  }, [sitting.at]);

  const question: Asked | undefined = questions[sitting.at];
  const undoButton = (
    <button type="button" disabled={!sitting.canUndo} onClick={undo}>
      Undo <kbd>Z</kbd>
    </button>
  );
  return (
    <div class="desk">
      <section ref={card} class="card stack question">
        <div class="spread">
          <small>
            {sitting.answered} of {questions.length} judged
          </small>
          <small class={failure && unsaved.size > 0 ? "verdict no" : undefined}>
            {unsaved.size > 0 ? (failure ? "Not saved" : "Saving…") : sitting.answered > 0 && "All saved"}
          </small>
          <progress aria-label="Judged" max={questions.length} value={sitting.answered} />
        </div>
        {question ? (
          <>
            <div aria-live="polite" aria-atomic="true">
              {props.ask(question)}
            </div>
            <div class="row answers">
              {verdicts.map((verdict) => (
                <button
                  key={verdict}
                  type="button"
                  class={verdict}
                  aria-pressed={sitting.verdicts[sitting.at] === verdict}
                  onClick={give(verdict)}
                >
                  {VERDICT_NAMES[verdict]} <kbd>{KEYS[verdict].toUpperCase()}</kbd>
                </button>
              ))}
              {undoButton}
            </div>
            {props.evidence(question)}
          </>
        ) : (
          <>
            {finished && settled ? (
              props.children
            ) : failure ? (
              <h3>You have answered everything, but not all of it is saved.</h3>
            ) : (
              <Loading>Saving your verdicts…</Loading>
            )}
            <div>{undoButton}</div>
          </>
        )}
      </section>
      <aside class="card flush">
        <ol ref={list} aria-label="Your verdicts">
          {questions.map((one, at) => {
            const verdict = sitting.verdicts[at];
            return (
              <li key={one.id}>
                <button
                  type="button"
                  tabIndex={-1}
                  aria-current={at === sitting.at}
                  onClick={act(() => sitting.moveTo(at))}
                >
                  <span>{props.labelOf(one, at)}</span>
                  {failure && unsaved.has(one.id) && <small>not saved</small>}
                  {verdict && <span class={`verdict ${verdict}`}>{VERDICT_NAMES[verdict]}</span>}
                </button>
              </li>
            );
          })}
        </ol>
        <p class="foot">
          <small>
            <kbd>←</kbd> <kbd>→</kbd> move without answering
          </small>
        </p>
      </aside>
    </div>
  );
}

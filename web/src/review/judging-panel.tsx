/** Where a judge answers questions one by one: the candidates of a round, or the documents of an audit. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Verdict } from "../answers.js";
import { Loading } from "../components/states.js";
import { useKeys } from "../keys.js";
import type { StudyContext } from "./context.js";
import { JudgingSession } from "./judging-session.js";
import { outbox } from "./outbox.js";
import { labels, useVerdicts, type Verdicts } from "./own-verdicts.js";
import { useSinglePress } from "./single-press.js";
import { VERDICT_NAMES } from "./words.js";

const KEYS: Readonly<Record<Verdict, string>> = {
  yes: "y",
  no: "n",
  unsure: "u",
  same: "1",
  narrower: "2",
  suggests: "3",
};

interface PanelProps<Question> {
  study: StudyContext;
  judge: string;
  questions: readonly Question[];
  choices: readonly Verdict[];
  /** False once a verdict can only be changed. */
  canWithdraw: boolean;
  labelOf(question: Question, at: number): string;
  /** What is asked, which stands above the buttons. */
  ask(question: Question): ComponentChildren;
  /** What there is to go on, which stands below them. */
  evidence(question: Question): ComponentChildren;
  /** Called when all is saved, and the judge has finished or has stopped being finished. */
  onSaved(): void;
  /** Shown once every question has a saved verdict. */
  children: ComponentChildren;
}

export function JudgingPanel<Question extends { id: string }>(props: PanelProps<Question>): VNode {
  const own = useVerdicts(props.study, props.judge);
  return own ? <Panel {...props} own={own} /> : <Loading>Fetching your verdicts…</Loading>;
}

function Panel<Question extends { id: string }>(props: PanelProps<Question> & { own: Verdicts }): VNode {
  const { questions, choices, own, canWithdraw } = props;
  const store = {
    at: (at: number) => own.of(questions[at].id),
    set: (at: number, verdict: Verdict | null) => own.give(questions[at].id, verdict),
    canWithdraw,
  };
  const [session] = useState(() => {
    for (const [at, one] of questions.entries()) labels.set(one.id, props.labelOf(one, at));
    return new JudgingSession(questions.length, store);
  });
  session.store = store;
  session.resume();
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const act = (change: () => void) => (): void => {
    change();
    redraw();
  };
  const give = (verdict: Verdict): (() => void) => act(() => session.give(verdict));
  const undo = act(() => session.undo());
  useKeys({
    ...Object.fromEntries(choices.map((verdict) => [KEYS[verdict], give(verdict)])),
    z: undo,
    arrowleft: act(() => session.moveTo(session.at - 1)),
    arrowright: act(() => session.moveTo(session.at + 1)),
  });
  const press = useSinglePress();

  const { verdicts } = session;
  const answered = verdicts.filter(Boolean).length;
  const unsaved = questions.some(({ id }) => own.isUnsaved(id));
  const needsAttention = outbox.remarks.some(
    ({ type, write }) => type !== "overruled" && questions.some(({ id }) => id === write.id),
  );
  const finished = answered === questions.length && !unsaved;
  const [reported, setReported] = useState(finished);
  useEffect(() => {
    if (reported === finished) return;
    props.onSaved();
    setReported(finished);
  }, [finished]);

  const card = useRef<HTMLElement>(null);
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // After a long document, the next one is read from its top. On a phone, the page's heading would hide it.
    const top = card.current?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight / 2) card.current?.scrollIntoView();
    const row = list.current?.children[session.at] as HTMLElement | undefined;
    if (row) list.current?.scrollTo({ top: row.offsetTop - list.current.clientHeight / 2 });
  }, [session.at]);

  const question: Question | undefined = questions[session.at];
  const failed = outbox.failure !== undefined && unsaved;
  const undoButton = (
    <button type="button" class="undo" disabled={!session.canUndo || press.pausing} {...press.on(undo)}>
      Undo <kbd>Z</kbd>
    </button>
  );
  return (
    <div class="judging">
      <section ref={card} class="card stack question">
        <div class="spread">
          <small>
            {answered} of {questions.length} judged
          </small>
          <small class={failed || needsAttention ? "verdict no" : undefined}>
            {failed
              ? "Not saved"
              : unsaved
                ? "Saving…"
                : needsAttention
                  ? "Not every verdict was taken"
                  : answered > 0 && "All saved"}
          </small>
          <progress aria-label="Judged" max={questions.length} value={answered} />
        </div>
        {question ? (
          <>
            <div class="asked" aria-live="polite" aria-atomic="true">
              {props.ask(question)}
            </div>
            <div class={press.pausing ? "answers pausing" : "answers"}>
              {choices.map((verdict) => (
                <button
                  key={verdict}
                  type="button"
                  class={verdict}
                  aria-pressed={verdicts[session.at] === verdict}
                  disabled={press.pausing}
                  {...press.on(give(verdict))}
                >
                  {VERDICT_NAMES[verdict]} <kbd>{KEYS[verdict].toUpperCase()}</kbd>
                </button>
              ))}
              {undoButton}
            </div>
            {!canWithdraw && verdicts[session.at] && (
              <small role="status">
                This has closed, so your verdict stands until you choose another. The report counts a change
                as late.
              </small>
            )}
            {props.evidence(question)}
          </>
        ) : (
          <>
            <div class="stack" inert={press.pausing}>
              {finished && reported ? (
                props.children
              ) : failed ? (
                <h3>You have answered everything, but not all of it is saved.</h3>
              ) : (
                <Loading>Saving your verdicts…</Loading>
              )}
            </div>
            <div>{undoButton}</div>
          </>
        )}
      </section>
      <aside class="card flush">
        <ol ref={list} aria-label="Your verdicts">
          {questions.map((one, at) => {
            const verdict = verdicts[at];
            return (
              <li key={one.id}>
                <button
                  type="button"
                  tabIndex={-1}
                  aria-current={at === session.at}
                  onClick={act(() => session.moveTo(at))}
                >
                  <span>{props.labelOf(one, at)}</span>
                  {failed && own.isUnsaved(one.id) && <small>not saved</small>}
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

/** The one thing to do next, which Enter does. */
export function NextStep({ onClick, children }: { onClick(): void; children: ComponentChildren }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  return (
    <button ref={button} type="button" class="primary" {...useSinglePress().on(onClick)}>
      {children}
    </button>
  );
}

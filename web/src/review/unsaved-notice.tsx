/** Stands over every view for as long as a verdict has failed to save, or has not had its plain effect. */

import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Verdict } from "../answers.js";
import { counted, inPageWords } from "../format.js";
import { useKeys } from "../keys.js";
import { outbox, type Remark, useOutbox } from "./outbox.js";
import { labels } from "./own-verdicts.js";
import { VERDICT_NAMES } from "./words.js";

export function UnsavedNotice(): VNode | null {
  const { failure, waiting, sending, remarks } = useOutbox();
  useLayoutEffect(() => {
    outbox.start();
    const holdBack = (event: Event): void => {
      if (outbox.waiting.length > 0) event.preventDefault();
    };
    addEventListener("beforeunload", holdBack);
    return () => removeEventListener("beforeunload", holdBack);
  }, []);
  useKeys({ r: failure && (() => outbox.send()) });
  const isStuck = failure !== undefined && waiting.length > 0;
  if (!isStuck && remarks.length === 0) return null;
  return (
    <div class="unsaved" role="alert">
      {isStuck && (
        <div class="notice problem">
          <p>
            <b>{counted(waiting.length, "verdict is", "verdicts are")} not saved.</b> {failure.message} This
            browser keeps trying, also if you close the tab and open the link again.
          </p>
          <button type="button" class="primary" onClick={() => outbox.send()}>
            {sending ? "Sending…" : "Send again"} <kbd>R</kbd>
          </button>
        </div>
      )}
      {remarks.length > 0 && <RemarkNotice remark={remarks[0]} more={remarks.length - 1} />}
    </div>
  );
}

function nameOf(verdict: Verdict | null): string {
  return verdict === null ? "no verdict" : `“${VERDICT_NAMES[verdict]}”`;
}

function RemarkNotice({ remark, more }: { remark: Remark; more: number }): VNode {
  const { write } = remark;
  const label = labels.get(write.id);
  const question = label ? `“${label}”` : `${write.id} in “${write.study}”`;
  const dismiss = (): void => outbox.dismiss(remark);
  const rest = more > 0 && <small> And {more} more.</small>;
  if (remark.type === "conflict") {
    const replace = (): void => {
      dismiss();
      outbox.add({ ...write, replaces: remark.stored });
    };
    return (
      <div class="notice problem">
        <p>
          <b>Conflict:</b> {question} has been changed to {nameOf(remark.stored)} in another tab or a sheet,
          so your {write.verdict ? nameOf(write.verdict) : "undo"} was not saved.{rest}
        </p>
        <span class="row">
          <button type="button" onClick={dismiss}>
            Keep {nameOf(remark.stored)}
          </button>
          <button type="button" onClick={replace}>
            Save {nameOf(write.verdict)} instead
          </button>
        </span>
      </div>
    );
  }
  return remark.type === "overruled" ? (
    <div class="notice caution">
      <p>
        Your verdict on {question} is recorded, but the list does not follow it: the organiser's ruling
        decides.{rest}
      </p>
      <button type="button" onClick={dismiss}>
        Close
      </button>
    </div>
  ) : (
    <div class="notice problem">
      <p>
        <b>
          Your {write.verdict ? "verdict" : "undo"} on {question} was refused.
        </b>{" "}
        {inPageWords(remark.failure.message).replace(` of ${write.id}`, "")}
        {rest}
      </p>
      <button type="button" onClick={dismiss}>
        Discard it
      </button>
    </div>
  );
}

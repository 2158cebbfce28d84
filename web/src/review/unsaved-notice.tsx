import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { counted } from "../format.js";
import { useKeys } from "../keys.js";
import { useOutbox } from "./outbox.js";

/** Stands over every view for as long as a verdict has failed to save. */
export function UnsavedNotice(): VNode | null {
  const outbox = useOutbox();
  const { failure, waiting, sending } = outbox;
  useEffect(() => {
    outbox.send();
    const holdBack = (event: Event): void => {
      if (outbox.waiting.length > 0) event.preventDefault();
    };
    addEventListener("beforeunload", holdBack);
    return () => removeEventListener("beforeunload", holdBack);
  }, []);
  useKeys({ r: failure && (() => outbox.send()) });
  if (!failure || waiting.length === 0) return null;
  const drop = (): void => {
    outbox.dropFirst();
    location.reload();
  };
  return (
    <div class="notice problem unsaved" role="alert">
      <p>
        <b>{counted(waiting.length, "verdict is", "verdicts are")} not saved.</b> {failure.message} Keep this
        tab open.
      </p>
      <span class="row">
        {["not-found", "forbidden", "bad-input"].includes(failure.code) && (
          <button type="button" onClick={drop}>
            Discard the refused verdict
          </button>
        )}
        <button type="button" class="primary" onClick={() => outbox.send()}>
          {sending ? "Sending…" : "Send again"} <kbd>R</kbd>
        </button>
      </span>
    </div>
  );
}

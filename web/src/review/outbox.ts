/**
 * Verdicts on their way to the server. Each is kept in the browser until the server has it, so it outlasts
 * its tab, and is sent again by itself. It names the verdict that it replaces, so it never overwrites a newer one.
 */

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Receipts, Verdict, Viewer } from "../answers.js";
import { ask, type Failure, studyRoute } from "../api.js";

/** It holds no text of the corpus, since the browser may be shared. */
export interface Write {
  study: string;
  studyId: string;
  judge: string;
  id: string;
  verdict: Verdict | null;
  replaces: Verdict | null;
  /** Unique, and sorts in the order of writing. */
  source: string;
}

/** What the judge should know about a write that did not have its plain effect. */
export type Remark = { write: Write } & (
  | { type: "conflict"; stored: Verdict | null }
  | { type: "overruled" }
  | { type: "refused"; failure: Failure }
);

const PREFIX = "medsem verdict ";
const TIMEOUT_MS = 15_000;
const RETRY_MS = 2000;
const LARGEST_BATCH = 200;
/** Sending again would not help, and would hold up the other writes. */
const REFUSALS = ["bad-input", "bad-option", "not-found", "forbidden"];

export function keyOf({ studyId, judge, id }: Pick<Write, "studyId" | "judge" | "id">): string {
  return JSON.stringify([studyId, judge, id]);
}

class Outbox {
  /** Why the writes that wait have not been saved. */
  failure: Failure | undefined;
  sending: boolean = false;
  remarks: readonly Remark[] = [];
  /** Rises with each acknowledgement, so that a view can tell whether its copy of a verdict is older. */
  acknowledgements: number = 0;
  /** By `keyOf`: what the server held after its latest acknowledgement. */
  readonly saved: Map<string, { verdict: Verdict | null; acknowledgement: number }> = new Map();
  readonly listeners: Set<() => void> = new Set();
  /** By source. They come from every tab. */
  readonly #writes = new Map<string, Write>();
  readonly #fromThisTab = new Set<string>();
  #viewer: Viewer | undefined;
  #lastTime = 0;
  #retry: number | undefined;

  /** Takes up what earlier tabs left, and follows the other tabs. */
  start(): void {
    for (const [key, value] of Object.entries(localStorage)) this.#follow(key, value);
    addEventListener("storage", ({ key, newValue }) => {
      this.#follow(key ?? "", newValue);
      this.#announce();
      // The tab that wrote it sends it first, unless it is closed.
      if (newValue !== null) this.#sendLater();
    });
    this.send();
  }

  /** The writes that this viewer may send, oldest first. Another judge's stay for that judge's link. */
  get waiting(): Write[] {
    const { role, study, judge } = this.#viewer ?? {};
    const refused = new Set(this.remarks.map(({ write }) => write.source));
    return [...this.#writes.values()]
      .filter(
        (write) =>
          this.#fromThisTab.has(write.source) ||
          role === "local" ||
          (write.study === study && write.judge === judge),
      )
      .filter(({ source }) => !refused.has(source))
      .sort((a, b) => (a.source < b.source ? -1 : 1));
  }

  /** A view that knows the viewer says so before it shows any verdict. */
  set viewer(viewer: Viewer) {
    this.#viewer = viewer;
  }

  add(unnamed: Omit<Write, "source">): void {
    this.#lastTime = Math.max(Date.now(), this.#lastTime + 1);
    const write = { ...unnamed, source: `w${this.#lastTime}-${Math.random().toString(36).slice(2)}` };
    this.remarks = this.remarks.filter(
      (remark) => this.#writes.has(remark.write.source) || keyOf(remark.write) !== keyOf(write),
    );
    this.#writes.set(write.source, write);
    this.#fromThisTab.add(write.source);
    try {
      localStorage.setItem(PREFIX + write.source, JSON.stringify(write));
    } catch {
      // With its storage full, the browser keeps the write for as long as the tab is open.
    }
    this.#announce();
    this.send();
  }

  async send(): Promise<void> {
    if (this.sending || this.#writes.size === 0) return;
    this.sending = true;
    this.#announce();
    try {
      if (this.#writes.size > this.waiting.length) this.#viewer ??= await ask<Viewer>("viewer");
      while (this.waiting.length > 0) await this.#post(firstBatch(this.waiting));
    } catch (failure) {
      this.failure = failure as Failure;
      this.#sendLater();
    }
    this.sending = false;
    this.#announce();
  }

  /** Also gives up a write that was refused. */
  dismiss(remark: Remark): void {
    this.remarks = this.remarks.filter((other) => other !== remark);
    this.#forget(remark.write);
    this.#announce();
  }

  async #post(batch: Write[]): Promise<void> {
    const [{ study, studyId, judge }] = batch;
    const answers = batch.map(({ id, verdict, replaces, source }) => ({ id, verdict, replaces, source }));
    const body = { studyId, judge, answers, keepAuditOpen: true };
    try {
      const { receipts } = await ask<Receipts>(studyRoute(study, "judge"), {
        body,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      for (const write of batch) this.#acknowledge(write, receipts);
    } catch (error) {
      const failure = error as Failure;
      if (!REFUSALS.includes(failure.code)) throw failure;
      if (batch.length > 1) for (const write of batch) await this.#post([write]);
      else this.#refuse(batch[0], failure);
    }
    this.failure = undefined;
    this.#announce();
  }

  #acknowledge(write: Write, receipts: Receipts["receipts"]): void {
    const conflict = receipts.flatMap(({ conflicts }) => conflicts).find(({ id }) => id === write.id);
    this.#noteSaved(write, conflict ? conflict.stored : write.verdict);
    this.#forget(write);
    if (conflict && !conflict.repeated)
      this.remarks = [...this.remarks, { type: "conflict", write, stored: conflict.stored }];
    if (receipts.some(({ overruled }) => overruled.includes(write.id)))
      this.remarks = [...this.remarks, { type: "overruled", write }];
  }

  /** A study that is not found may be back when its own server runs again, so its writes are kept until they are dismissed. */
  #refuse(write: Write, failure: Failure): void {
    if (failure.code === "bad-input" && write.verdict === null) this.#forget(write);
    this.remarks = [...this.remarks, { type: "refused", write, failure }];
  }

  #follow(key: string, value: string | null): void {
    if (!key.startsWith(PREFIX)) return;
    const source = key.slice(PREFIX.length);
    const known = this.#writes.get(source);
    if (value !== null) this.#writes.set(source, JSON.parse(value));
    else if (known) {
      this.#writes.delete(source);
      this.#noteSaved(known, known.verdict);
    }
  }

  #noteSaved(write: Write, verdict: Verdict | null): void {
    this.saved.set(keyOf(write), { verdict, acknowledgement: ++this.acknowledgements });
  }

  #forget({ source }: Write): void {
    this.#writes.delete(source);
    localStorage.removeItem(PREFIX + source);
  }

  #sendLater(): void {
    clearTimeout(this.#retry);
    this.#retry = window.setTimeout(() => this.send(), RETRY_MS);
  }

  #announce(): void {
    for (const listener of this.listeners) listener();
  }
}

/** The first writes that one request can carry: of one judge in one study, and no two of one question. */
function firstBatch(writes: Write[]): Write[] {
  const [first] = writes;
  const ids = new Set<string>();
  const end = writes.findIndex(
    ({ study, studyId, judge, id }, at) =>
      study !== first.study ||
      studyId !== first.studyId ||
      judge !== first.judge ||
      ids.add(id).size <= at ||
      at === LARGEST_BATCH,
  );
  return end < 0 ? writes : writes.slice(0, end);
}

export const outbox: Outbox = new Outbox();

export function useOutbox(): Outbox {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    outbox.listeners.add(redraw);
    return () => void outbox.listeners.delete(redraw);
  }, []);
  return outbox;
}

/** Verdicts on their way to the server. One that fails stays here, through a reload too, until it is saved. */

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Verdict } from "../answers.js";
import { ask, type Failure } from "../api.js";
import { routeOf } from "./context.js";

export interface Unsaved {
  study: string;
  judge: string;
  id: string;
  verdict: Verdict | null;
}

const ITEM = "medsem unsaved verdicts";
const PATIENCE_MS = 15_000;

class Outbox {
  waiting: readonly Unsaved[] = JSON.parse(sessionStorage.getItem(ITEM) ?? "[]");
  /** Why the first of those waiting was not saved. */
  failure: Failure | undefined;
  sending: boolean = false;
  readonly listeners: Set<() => void> = new Set();

  add(unsaved: Unsaved): void {
    const same = ({ study, judge, id }: Unsaved): boolean =>
      study === unsaved.study && judge === unsaved.judge && id === unsaved.id;
    this.#keep([...this.waiting.filter((earlier) => !same(earlier)), unsaved]);
    this.send();
  }

  /** One at a time, so that an undo never overtakes its verdict. */
  async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    this.#announce();
    try {
      while (this.waiting.length > 0) {
        const [first] = this.waiting;
        const { study, judge, ...answer } = first;
        const signal = AbortSignal.timeout(PATIENCE_MS);
        await ask(routeOf(study, "judge"), { body: { judge, answers: [answer] }, signal });
        this.failure = undefined;
        this.#keep(this.waiting.filter((unsaved) => unsaved !== first));
      }
    } catch (failure) {
      this.failure = failure as Failure;
    }
    this.sending = false;
    this.#announce();
  }

  /** Gives up the verdict that the server refuses, which would hold up the rest for ever. */
  dropFirst(): void {
    this.#keep(this.waiting.slice(1));
  }

  #keep(waiting: readonly Unsaved[]): void {
    this.waiting = waiting;
    sessionStorage.setItem(ITEM, JSON.stringify(waiting));
    this.#announce();
  }

  #announce(): void {
    for (const listener of this.listeners) listener();
  }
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

import type { Verdict } from "../answers.js";

/** Where a session reads and writes the verdict of the question at a position. */
export interface VerdictStore {
  at(position: number): Verdict | null;
  set(position: number, verdict: Verdict | null): void;
  /** False once a verdict can only be changed. */
  canWithdraw: boolean;
}

/** One judge's way through a list of questions. */
export class JudgingSession {
  /** The question in view. One past the last is the end of the list. */
  at: number;
  store: VerdictStore;
  readonly #size: number;
  readonly #history: { at: number; before: Verdict | null }[] = [];

  constructor(size: number, store: VerdictStore) {
    this.#size = size;
    this.store = store;
    this.at = this.#nextUnanswered(0);
  }

  get verdicts(): (Verdict | null)[] {
    return Array.from({ length: this.#size }, (_, at) => this.store.at(at));
  }

  get canUndo(): boolean {
    return (
      this.#history.length > 0 ||
      (this.at === this.#size ? this.#size > 0 : this.store.canWithdraw && !!this.store.at(this.at))
    );
  }

  give(verdict: Verdict): void {
    if (this.at === this.#size) return;
    this.#history.push({ at: this.at, before: this.store.at(this.at) });
    this.store.set(this.at, verdict);
    this.at = this.#nextUnanswered(this.at);
  }

  /**
   * Takes back the latest verdict of this session or, when there is none, the one in view.
   * A verdict that cannot be withdrawn is only brought into view, to be changed.
   */
  undo(): void {
    if (!this.canUndo) return;
    const last = this.#history.pop();
    if (!last && this.at === this.#size) {
      this.at--;
      return;
    }
    const { at, before } = last ?? { at: this.at, before: null };
    this.at = at;
    if (before !== null || this.store.canWithdraw) this.store.set(at, before);
  }

  moveTo(at: number): void {
    const last = this.#size - (this.verdicts.includes(null) ? 1 : 0);
    this.at = Math.max(0, Math.min(last, at));
  }

  /** Leaves the end of the list if a verdict has gone, as when it was refused or withdrawn elsewhere. */
  resume(): void {
    if (this.at === this.#size) this.at = this.#nextUnanswered(0);
  }

  #nextUnanswered(from: number): number {
    const { verdicts } = this;
    return [verdicts.indexOf(null, from), verdicts.indexOf(null)].find((at) => at >= 0) ?? this.#size;
  }
}

import type { Verdict } from "../answers.js";

export interface Question {
  id: string;
  verdict?: Verdict;
}

/** One judge's way through a list of questions. */
export class Sitting {
  /** The question in view. One past the last is the end of the list. */
  at: number;
  readonly verdicts: (Verdict | null)[];
  readonly #history: { at: number; before: Verdict | null }[] = [];
  readonly #save: (at: number, verdict: Verdict | null) => void;

  constructor(verdicts: (Verdict | null)[], save: (at: number, verdict: Verdict | null) => void) {
    this.verdicts = verdicts;
    this.#save = save;
    this.at = this.#nextUnanswered(0);
  }

  get answered(): number {
    return this.verdicts.filter(Boolean).length;
  }

  get canUndo(): boolean {
    return this.#history.length > 0 || Boolean(this.verdicts[this.at]);
  }

  give(verdict: Verdict): void {
    if (this.at === this.verdicts.length) return;
    this.#history.push({ at: this.at, before: this.verdicts[this.at] });
    this.#set(verdict);
    this.at = this.#nextUnanswered(this.at);
  }

  /** Takes back the latest verdict of this sitting or, when there is none, the one in view. */
  undo(): void {
    if (!this.canUndo) return;
    const { at, before } = this.#history.pop() ?? { at: this.at, before: null };
    this.at = at;
    this.#set(before);
  }

  moveTo(at: number): void {
    const last = this.verdicts.length - (this.verdicts.includes(null) ? 1 : 0);
    this.at = Math.max(0, Math.min(last, at));
  }

  #set(verdict: Verdict | null): void {
    this.verdicts[this.at] = verdict;
    this.#save(this.at, verdict);
  }

  #nextUnanswered(from: number): number {
    const found = [this.verdicts.indexOf(null, from), this.verdicts.indexOf(null)].find((at) => at >= 0);
    return found ?? this.verdicts.length;
  }
}

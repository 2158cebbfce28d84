import { MedsemError, type Place, type Warn } from "../../errors.js";
import { counted } from "../../wording.js";

export interface ReadOptions {
  /** The text's encoding, such as `windows-1252`. UTF-8 by default. */
  encoding?: string;
  /** The flag that messages name for the encoding, `--encoding` by default, or false if there is none. */
  encodingFlag?: string | false;
  onWarning?: Warn;
}

export interface SkipOptions extends ReadOptions {
  /** Count records that cannot be read and go on, instead of stopping at the first. */
  skipBad?: boolean;
}

const NAMED_FAULTS = 3;

/** Decides what a bad record does to the reading of one file: stop it, or be counted. */
export class BadRecords {
  count: number = 0;
  #first?: MedsemError;
  readonly #file: string;
  readonly #options: SkipOptions;

  constructor(file: string, options: SkipOptions) {
    this.#file = file;
    this.#options = options;
  }

  get skipping(): boolean {
    return this.#options.skipBad ?? false;
  }

  report(message: string, line: number | undefined): void {
    this.add(badInput(message, { file: this.#file, line }));
  }

  /** Takes whatever reading one record threw. Only bad input can be skipped. */
  add(error: unknown): void {
    if (!(error instanceof MedsemError)) throw error;
    if (!this.skipping || (error.code !== "bad-input" && error.code !== "over-limit")) throw error;
    this.#first ??= error;
    if (++this.count <= NAMED_FAULTS) this.#options.onWarning?.(`Skipped ${error.message}`);
  }

  /** Tells the total. A file of nothing but bad records is an error even when they may be skipped. */
  finish(goodRecords: number): void {
    if (!this.#first) return;
    if (goodRecords === 0) {
      throw new MedsemError("bad-input", `No record could be read. The first fault: ${this.#first.message}`);
    }
    this.#options.onWarning?.(`${this.#file}: Skipped ${counted(this.count, "bad record")}.`);
  }
}

export function badInput(message: string, place?: Place): MedsemError {
  return new MedsemError("bad-input", message, place);
}

/** What kind of thing went wrong. Codes are stable; messages may be reworded. */
export type ErrorCode =
  | "bad-option"
  | "bad-input"
  | "missing-file"
  | "over-limit"
  | "unknown-term"
  | "not-found"
  | "already-exists"
  | "later-format"
  | "damaged"
  | "busy"
  | "out-of-date"
  | "unsupported"
  | "cluster-failed";

/** Where in the user's input a fault lies. */
export interface Place {
  file: string;
  line?: number;
}

/** A fault that the user can mend. Its message names the place, the cause and the next step. */
export class MedsemError extends Error {
  override readonly name = "MedsemError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, place?: Place) {
    super(place ? `${describePlace(place)}: ${message}` : message);
    this.code = code;
  }
}

export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}, line ${line}`;
}

/** Receives notes on input that is legal but probably not what the user meant. */
export type Warn = (message: string) => void;

/** The code of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error ? (error as NodeJS.ErrnoException).code : undefined;
}

/** The names that users give to models and studies, and the names of their uploads. Each becomes a file's name. */

import { MedsemError } from "../errors.js";
import { fold, quoted } from "../wording.js";

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const NEW_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,59}$/u;
/** Characters take up to four bytes, and most systems allow 255 in a name. */
const LONGEST_FILE_NAME = 60;
const LONGEST_FILE_NAME_BYTES = 240;

/** Refuses a name that some system would not take, or that differs from a `taken` one only in letter case. */
export function checkNewName(kind: "model" | "study", name: string, taken: readonly string[]): void {
  if (!NEW_NAME.test(name) || WINDOWS_DEVICE.test(name)) {
    const rule = "Use up to 60 letters, digits, spaces and hyphens.";
    throw new MedsemError("bad-option", `${quoted(name)} cannot be a ${kind}'s name. ${rule}`);
  }
  if (taken.some((other) => fold(other) === fold(name)))
    throw new MedsemError("already-exists", `There is a ${kind} named ${quoted(name)}. Choose another name.`);
}

/** A name that leads to no other folder. It keeps its ending, which tells the file's format. */
export function safeFileName(name: string): string {
  const last = name.split(/[\\/]/).at(-1) ?? "";
  const cleaned = last.replace(/[\p{C}<>:"|?*]/gu, "_");
  const short =
    Buffer.byteLength(cleaned) > LONGEST_FILE_NAME_BYTES
      ? [...cleaned].slice(-LONGEST_FILE_NAME).join("")
      : cleaned;
  const bare = short.replace(/^[. ]+|[. ]+$/g, "");
  // A lone hyphen would mean standard input.
  return ["", "-"].includes(bare) || WINDOWS_DEVICE.test(bare) ? `file-${bare}` : bare;
}

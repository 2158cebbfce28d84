/** The operating system's errors, in words that say what to do. */

import { systemCode } from "./errors.js";

/** `usage` marks those that come from what the user typed. */
const ADVICE: Readonly<Record<string, [advice: string, usage: boolean]>> = {
  ENOENT: ["there is no such file or folder. Check the path.", true],
  ENOTDIR: ["a part of this path is not a folder. Check the path.", true],
  EISDIR: ["this is a folder. Name a file.", true],
  EEXIST: ["something of this name is in the way. Choose another path.", true],
  ENAMETOOLONG: ["the path is too long. Choose a shorter one.", true],
  ELOOP: ["this path has a link that leads back to itself. Check the path.", true],
  EACCES: ["permission was denied. Check the permissions, or choose another path.", true],
  EPERM: ["this is not permitted. Close any program that has the file open, or check the permissions.", true],
  EBUSY: ["another program has this file open. Close it there, and run the command again.", true],
  EROFS: ["the disk is read-only. Choose another path.", true],
  EMFILE: ["too many files are open. Raise the limit (`ulimit -n`) and run the command again.", false],
  ENOSPC: ["the disk is full. Free some space and run the command again.", false],
  EIO: ["the disk failed to read or write. Check that it has space, and run the command again.", false],
  EDQUOT: ["the disk quota is used up. Free some space and run the command again.", false],
  EFBIG: ["a file has reached the largest size allowed. Raise the limit and run the command again.", false],
};

export interface SystemFault {
  /** The cause and the next step, to follow a file's name. */
  advice: string;
  /** The user's path or permissions are at fault, and not the machine. */
  usage: boolean;
}

/** Undefined for an error that the user cannot mend. */
export function systemFault(error: unknown): SystemFault | undefined {
  const known = ADVICE[systemCode(error) ?? ""];
  return known && { advice: known[0], usage: known[1] };
}

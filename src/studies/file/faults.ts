/** What can be wrong with a study's file, in the user's words. */

import { MedsemError } from "../../errors.js";

export function studyExists(file: string): MedsemError {
  const message = "This file exists, and a study is never overwritten. Choose another name, or resume it.";
  return new MedsemError("already-exists", message, { file });
}

export function notAStudy(file: string): MedsemError {
  return new MedsemError("bad-input", "This is not a study. Give a file made by `medsem patterns start`.", {
    file,
  });
}

export function damaged(file: string): MedsemError {
  const message = "This study is damaged, or another program has changed it. Restore it from a copy.";
  return new MedsemError("damaged", message, { file });
}

export function readOnly(file: string): MedsemError {
  const message =
    "This study cannot be opened for writing. Check the permissions of the file and its folder.";
  return new MedsemError("bad-input", message, { file });
}

export function isLocked(error: unknown): boolean {
  return error instanceof Error && /database is locked/.test(error.message);
}

/** Turns the faults of SQLite that a user can mend into messages. libsql often gives only their text. */
export function explain(error: unknown, file: string): unknown {
  if (error instanceof MedsemError || !(error instanceof Error)) return error;
  if (/not a database/.test(error.message)) return notAStudy(file);
  if (error instanceof SyntaxError || /malformed|no such (table|column)/.test(error.message))
    return damaged(file);
  if (isLocked(error))
    return new MedsemError("busy", "Another program has this study locked. Close it and try again.", {
      file,
    });
  if (/disk is full|disk I\/O error/.test(error.message))
    return Object.assign(error, { code: /full/.test(error.message) ? "ENOSPC" : "EIO", path: file });
  return /readonly database|unable to open/i.test(error.message) ? readOnly(file) : error;
}

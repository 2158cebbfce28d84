/** Identifies all that decides what a study finds in a text. */

import { PATTERN_KEY_VERSION } from "../lists/pattern.js";
import { VERSION } from "../package.js";
import { ANALYSER_VERSION } from "../text/word-form.js";
import type { Database } from "./file/database.js";
import { digest } from "./names.js";
import { readCandidates, readKind, readSettings } from "./tables.js";

/** Any release may change the context rules. */
export const MATCHING_RULES: string = `medsem ${VERSION}, analyser ${ANALYSER_VERSION}, patterns ${PATTERN_KEY_VERSION}`;

export function hashList(database: Database): string {
  const { countOthers, subject, language, cues, status } = readSettings(database);
  const { identity } = readKind(database).entries;
  const parts = readCandidates(database).flatMap((candidate) => {
    const { type, category, key, decision, removed, concept, narrower = false } = candidate;
    if (type === "sentence") return decision === "undecided" || removed ? [] : [[category, key, decision]];
    return decision === "accepted" ? [[category, identity(candidate), concept, narrower]] : [];
  });
  const lines = new Set(parts.map((part) => JSON.stringify(part)));
  return digest([MATCHING_RULES, [...lines].sort(), countOthers.toSorted(), subject, language, cues, status]);
}

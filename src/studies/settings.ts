/** What a study stores about how it is run and how its list is matched. */

import type { Cue } from "../formats/cues.js";
import type { Method } from "../lists/propose/settings.js";
import type { Status } from "../text/context/options.js";
import type { Subject } from "../text/context/subject.js";

export const STUDY_KINDS = ["patterns", "terms", "sentences"] as const;
export type StudyKindName = (typeof STUDY_KINDS)[number];

/** The settings that only some kinds of study have. */
export interface KindSettings {
  method: Method;
  /** Numbers of words in a pattern, ascending. Empty unless patterns are proposed. */
  lengths: number[];
  /** Rounds of pseudo feedback that follow the judged ones of each length. */
  pseudoRounds: number;
  window?: number;
  beam?: number;
  minCount?: number;
  /** A study of sentences asks only about documents whose kept column has this value. */
  where?: { column: string; value: string };
}

/** Which mentions count. The table and the audit both follow these. */
export interface CountingSettings {
  /** Categories in which other people's events count. */
  countOthers: string[];
  /** Whom the documents are about. By default each one's wording decides. */
  subject?: Subject;
  /** The documents' language. By default it is found from the text. */
  language?: string;
  /** The user's own cues and section titles. */
  cues?: readonly Cue[];
  /** The statuses that count. By default all do. */
  status?: Status[];
}

export interface StudySettings extends KindSettings, CountingSettings {
  kind: StudyKindName;
  /** Judged rounds for each seed and length or, in a study of sentences, for each category. */
  rounds: number;
  /** Candidates in a round. */
  roundSize: number;
  judges: string[];
}

/** The name of the one judge of a study that names none. */
export const SOLE_JUDGE = "judge";

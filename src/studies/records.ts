/** What a study holds, as plain records. */

import type { Pattern, Relation } from "../lists/entry.js";
import type { Example } from "../model/examples.js";
import type { Decision, Ruling, Verdict } from "./decisions.js";

/** What has rounds: a seed or, in a study of sentences, a category under its own name. */
export interface SeedRow {
  id: number;
  seed: string;
  category: string;
  /** How many of the study's lengths are finished. */
  stage: number;
}

/** Questions that are opened and closed together: a round or an audit. */
export interface Batch {
  id: number;
  /** Counts from 1: the rounds of one seed and length, or the audits. */
  number: number;
  opened: string;
  closed: string | null;
  closedEarly: 0 | 1;
}

export interface RoundRow extends Batch {
  seedId: number;
  length: number | null;
  /** For a round of pseudo feedback: the least score that it accepts. */
  threshold: number | null;
  plateau: 0 | 1;
}

export interface Question {
  id: string;
  batchId: number | null;
  ruling: Ruling | null;
  /** All that it quoted has left the model, so it is not asked. */
  removed: boolean;
  /** By judge. Show a judge only their own. */
  given: Map<string, Verdict>;
  /** The verdicts that count and that anybody may see: with several judges, none until the batch closes. */
  verdicts: Map<string, Verdict>;
  /** Those of `verdicts` as they stood when the batch closed. */
  blindVerdicts: Map<string, Verdict>;
  decision: Decision;
}

/** How an entry came into the list. `ruled`: it was put to the judges, but a ruling accepted it and they did not. */
export type Origin = (typeof ORIGINS)[number];
export const ORIGINS = ["seed", "listed", "judged", "ruled", "added", "pseudo"] as const;

/** An entry is a pattern or term of the list. A sentence only teaches a classifier. */
export type CandidateType = "entry" | "sentence";

export interface CandidateDetails {
  score?: number;
  /** Matching sentences of the corpus, when it came into the study. */
  count: number;
  /** The documents that it would have added to the table, when it was proposed. */
  newDocuments?: number;
  /** `newDocuments` comes from a sample of the pattern's documents. */
  estimated?: boolean;
  /** For a term: how it stands to its seed. */
  relation?: Relation;
  /** For a term: the id of a dictionary's concept. */
  concept?: string;
  /** For a term: everything under its concept counts too. */
  narrower?: boolean;
}

export interface CandidateRow extends Question, Pattern, CandidateDetails {
  type: CandidateType;
  seedId: number;
  category: string;
  origin: Origin;
  /** Whether it was put to the judges. */
  asked: boolean;
  /** For a term: the relation that was proposed. `relation` is the one decided, if it is accepted. */
  proposed?: Relation;
}

/** Text of the corpus: an example, a sentence to judge or an audited document. */
export interface Quote {
  document: string;
  text: string;
  highlights?: Example["highlights"];
  /** For a sentence to judge: its offsets in the document, and why it was asked. */
  start?: number;
  end?: number;
  reason?: string;
}

export interface NewCandidate extends Pattern, CandidateDetails {
  quotes?: Quote[];
}

export interface AcceptedPattern
  extends Pattern,
    Omit<CandidateDetails, "score" | "newDocuments" | "estimated"> {
  id: string;
  category: string;
  seed: string;
  origin: Origin;
}

/** What a report says of a model. It holds no text, document id or name of an input file. */
export interface ModelDescription {
  /** The version of medsem that drew on the model. */
  version: string;
  documents: number;
  tokens: number;
  inputs: { sha256: string }[];
  dictionaries: string[];
  /** Of the whole model, so it also covers the dictionaries, and documents that a program passed in. */
  fingerprint: string;
}

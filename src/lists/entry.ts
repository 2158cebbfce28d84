/** What a list holds, and the contract between a study, which keeps verdicts, and a method, which proposes candidates. */

import type { Example } from "../model/examples.js";
import type { ContextOptions, Status } from "../text/context/options.js";
import type { Classifier } from "./classifier.js";
import type { ListKind } from "./kinds.js";

export interface Pattern {
  /** The normalised words, which identify the pattern in any model. */
  key: string;
  /** Readable words, in the order in which the text usually has them. */
  words: string[];
}

/** How a term of a term list stands to its seed. */
export type Relation = "same" | "narrower" | "suggests";

export interface Proposal extends Pattern {
  /** Larger is better. */
  score: number;
  /** Sentences of the corpus that match. */
  count: number;
  /** For a pattern: the documents that it would add to its category's column of the table. */
  newDocuments?: number;
  /** `newDocuments` comes from a sample of the pattern's documents. */
  estimated?: boolean;
  /** For a term: the relation that the evidence points to. The judges decide. */
  relation?: Relation;
}

/** The decided candidates of one closed round. Undecided ones are in neither list. */
export interface Feedback {
  /** Absent in a term list, whose rounds have no length. */
  length?: number;
  accepted: Pattern[];
  rejected: Pattern[];
}

export interface ProposalRequest {
  seed: string;
  length?: number;
  /** This seed's closed rounds, oldest first, shorter lengths included. */
  rounds: Feedback[];
  /** What else is decided in the seed's category: other seeds' rounds and patterns added by hand. */
  category: Feedback;
  /** The category's part of the study's list. Given this, only patterns that would add documents to the table are proposed. */
  list?: List;
  /** Keys that were asked already and must not be proposed. */
  exclude: ReadonlySet<string>;
  limit: number;
}

/** Proposals depend on the request and the model alone, so a study can resume at any time. */
export interface Proposer {
  /** Normalises typed text. With `known`, a word that the model lacks is an `unknown-term` error. */
  parse(text: string, options?: { known?: boolean }): Promise<Pattern>;
  /** The best candidates, best first. */
  propose(request: ProposalRequest): Promise<Proposal[]>;
  /** The number of matching sentences, and a seeded random sample of them. */
  evidence(pattern: Pattern, examples: number): Promise<{ count: number; examples: Example[] }>;
}

export interface ListEntry extends Pattern {
  category: string;
  relation?: Relation;
  /** For a term: the id of a dictionary's concept, whose other names count too. */
  concept?: string;
  /** For a term: everything under its concept counts too. */
  narrower?: boolean;
  /** It is no pattern, but stands for the sentences that its category's classifier finds without one. */
  byClassifier?: boolean;
}

/** Plain data, so that it can be sent to another thread. */
export interface List {
  kind: ListKind;
  accepted: readonly ListEntry[];
  /** Categories in which other people's events count. */
  countOthers: readonly string[];
  /** A study's own settings for matching. A caller's options stand above them. */
  rules?: Pick<ContextOptions, "subject" | "language" | "cues"> & { status?: readonly Status[] };
  /** From a study of sentences. Each decides for its category, and the category's patterns are part of its evidence. */
  classifiers?: readonly Classifier[];
}

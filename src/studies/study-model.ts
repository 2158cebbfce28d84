/** All that a study asks of its model. */

import type { List, Proposer } from "../lists/entry.js";
import type { SentenceLearner } from "../lists/propose/sentences/learner.js";
import type { ModelDescription, Quote } from "./records.js";
import type { StudySettings } from "./settings.js";

/** The model's documents by number, and what a list finds in them. */
export interface MatchedCorpus {
  /** Of each document's text. */
  hashes: Uint32Array;
  /** For each category, the documents in which a mention counts. */
  matched: ReadonlyMap<string, ReadonlySet<number>>;
  /** For each entry of the list, its mentions, whatever their context. */
  mentions: number[];
}

export interface StudyModel {
  id?: string;
  description: ModelDescription;
  /** The language and cues that it was built with. */
  context?: Pick<StudySettings, "language" | "cues">;
  /** Changes whenever text leaves the model. Empty if none ever has. */
  removals: string;
  proposer(): Promise<Proposer>;
  sentenceLearner(): Promise<SentenceLearner>;
  /** The list with the names of its concepts, and of those under them, as entries of their own. */
  withConcepts(list: List): Promise<List>;
  match(list: List): Promise<MatchedCorpus>;
  /** Refuses a filter that selects no document. */
  checkFilter(where: NonNullable<StudySettings["where"]>): Promise<void>;
  read(documents: number[]): Promise<Quote[]>;
  /** For each quote, a document that has its text: its own if that still does. */
  locate(quotes: Quote[]): Promise<(string | undefined)[]>;
  /** A header and rows, for the synonyms that the dictionary lacks. */
  dictionaryRows(pairs: { term: string; synonym: string }[]): Promise<string[][]>;
  /** For each normalised word, the ways in which the corpus writes it. */
  writtenForms(words: string[]): Promise<string[][]>;
  close(): Promise<void>;
}

export type ConnectModel = (folder: string, settings: StudySettings) => Promise<StudyModel>;

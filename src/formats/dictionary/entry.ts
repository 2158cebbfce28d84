/** What the readers of dictionaries yield, whatever the file's format. */

/** One name of a concept. */
export interface DictionaryEntry {
  id: string;
  term: string;
  /** A concept may have several. */
  types?: string[];
  /** This term is the concept's name. Without such a mark, its first term is. */
  preferred?: boolean;
  /** Other ids that lead to this concept, such as UMLS cross-references. */
  aliases?: string[];
  /** The ids of the concepts directly above it. */
  parents?: string[];
}

/** A concept and one directly above it. */
export interface ParentLink {
  id: string;
  parent: string;
}

export type DictionaryRecord = DictionaryEntry | ParentLink;

export interface FoundTerm {
  concept: number;
  /** Up to but not including `endToken`. */
  firstToken: number;
  endToken: number;
  /** Offsets count UTF-16 units of the text. */
  start: number;
  end: number;
  /** Why the words were taken for the concept, where that is not plain from them. */
  reason: string | undefined;
}

/** What each piece of evidence adds to a concept's log odds. `npm run bench -- link --fit` prints these. */

export const WEIGHTS = {
  letters: 2.05,
  phraseShare: -1.36,
  termShare: 2.49,
  bothShares: 5.34,
  phraseShareByUse: 0.18,
  termShareByUse: -0.52,
  phraseShareOfAnyTerm: 0.01,
  phraseShareOfAnyTermByUse: 2.08,
  nameShare: 0.34,
  wholeTerm: -1.63,
  wholePhrase: -0.31,
  mentioned: -0.06,
  lastWord: -0.14,
  firstWord: -0.19,
  addedWeight: -1.61,
  addedNumber: -1.46,
  matchedWords: -0.04,
  opposite: -1.33,
  sibling: -1.59,
  cosine: 2.93,
  sameConcept: 2.19,
  documents: 0.73,
  synonyms: -0.4,
} as const;

/** The log odds that the right concept is none of the candidates. */
export const NONE: number = 5.07;

export type Feature = keyof typeof WEIGHTS;

/** The shape of what the context rules know of a language. */

/**
 * How far a cue reaches.
 * - `list`: over a list of things, as in "no fever, chills or cough".
 * - `statement`: the same, or over a clause with its own subject, as in "if I lose my job".
 * - `clause`: to the end of its own clause, as in "did not fail the exam".
 * - `verb`: over the next verb, and over its object only if the verb is a light one, as in "may have asthma".
 * - `word`: over the next word.
 * - `examples`: to the end of the sentence, if "including" or the like comes soon.
 * - `before`: back over what its clause is about, as in "pneumonia was ruled out".
 * - `previous`: over the word before, as in "pain-free".
 * - `answer`: back over a form's label, as in "fever: none".
 */
export type Reach =
  "list" | "statement" | "clause" | "verb" | "word" | "examples" | "before" | "previous" | "answer";

/** Phrases between commas. In a phrase, `a|b` is either word, and `a?` may be left out. */
export type Phrases = string;

/** Words between spaces. */
export type Words = string;

export interface Language {
  /** A phrase under several reaches takes the first that covers anything. */
  negated: Partial<Record<Reach, Phrases>>;
  hypothetical: Partial<Record<Reach, Phrases>>;
  /** These hold a cue's words and mean nothing of the kind, as "not only" does. */
  harmless: Phrases;
  /** What follows these is a relative's. */
  familyBefore: Phrases;
  /** What comes before these is a relative's. */
  familyAfter: Phrases;
  words: {
    /** Each ends the reach of a cue. */
    turns: Words;
    /** An item of a list that holds one of these states something, and is not under the list's cue. */
    assertions: Words;
    and: Words;
    or: Words;
    subjects: Words;
    writer: Words;
    patient: Words;
    /** Pronouns for someone other than the writer. */
    others: Words;
    /** People who are never the patient of a note. */
    relatives: Words;
    /** Further people who are not the writer of a post. */
    people: Words;
    /** A relative who does one of these is a witness, and not the one who is ill. */
    reporting: Words;
    /** The person after one of these is not the subject. */
    prepositions: Words;
    /** Words of which section headings are made. */
    headings: Words;
  };
}

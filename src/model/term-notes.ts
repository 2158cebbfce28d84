/** What a user should know about how a term was understood. */

import { counted, listed, quoted } from "../wording.js";
import type { Term } from "./terms.js";

/** A term in fewer documents than this is too rare for its scores to be trusted. */
export const TRUSTED_DOCUMENTS: number = 5;

/** `scored` tells whether the measure could say anything about the term. */
export function notesOn(term: Term, scored: boolean): string[] {
  const input = quoted(term.input);
  const notes: string[] = [];
  if (term.caseDiffers)
    notes.push(`${input} was taken for ${quoted(term.name)}, whose entry is in other letter case.`);
  if (term.alternatives) {
    const others = listed(
      term.alternatives.map(({ id, name }) => `${quoted(name)} (${id})`),
      "and",
    );
    notes.push(
      `${input} was taken for ${quoted(term.name)} (${term.id}), but also names ${others}. Give an id to choose.`,
    );
  }
  if (term.documents === 0) notes.push(absence(term, scored));
  else if (term.documents < TRUSTED_DOCUMENTS)
    notes.push(`${input} is in only ${counted(term.documents, "document")}: too rare to trust.`);
  return notes;
}

export function absence({ input, match, missingWords, suggestions }: Term, scored: boolean): string {
  const where =
    match === "unknown"
      ? "is unknown"
      : match === "concept"
        ? "is in the dictionary, but in no document"
        : "is in no document as a phrase";
  const lacking = missingWords ? ` The corpus lacks ${listed(missingWords.map(quoted), "and")}.` : "";
  const offer = suggestions?.length ? ` Did you mean ${listed(suggestions.map(quoted))}?` : "";
  return `${quoted(input)} ${where}${scored ? ", so it is scored from its words" : ""}.${lacking}${offer}`;
}

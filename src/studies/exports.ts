/** The accepted list, in the forms that other tools read. */

import { MedsemError } from "../errors.js";
import { equivalenceRule } from "../formats/solr.js";
import { oneOf } from "../options.js";
import type { AcceptedPattern } from "./candidates.js";
import type { StudyKind } from "./settings.js";
import type { StudyModel } from "./study-model.js";
import { groupBy } from "./tables.js";

export const EXPORT_FORMATS = ["csv", "spacy", "synonyms"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface AcceptedList {
  kind: StudyKind;
  accepted: AcceptedPattern[];
}

export async function exportList(
  format: ExportFormat,
  list: AcceptedList,
  model: () => Promise<StudyModel>,
): Promise<string> {
  if (oneOf("The format", format, EXPORT_FORMATS) === "synonyms") return toSynonyms(list);
  if (format === "spacy") return (await model()).spacyRules(list);
  return (await import("../formats/table/write.js")).toCsv(toRows(list));
}

/** `patterns match` reads the same columns as a plain list. */
function toRows({ kind, accepted }: AcceptedList): (string | number)[][] {
  const ofTerms = kind === "terms";
  return [
    [
      "category",
      ofTerms ? "term" : "pattern",
      ...(ofTerms ? ["relation"] : []),
      "from_seed",
      "origin",
      "count",
      "id",
    ],
    ...accepted.map(({ category, words, relation, seed, origin, count, id }) => {
      return [category, words.join(" "), ...(relation ? [relation] : []), seed, origin, count, id];
    }),
  ];
}

/** Only "same" is an equivalence: a search for a narrower term must not find the broader one's notes. */
function toSynonyms({ kind, accepted }: AcceptedList): string {
  if (kind !== "terms") {
    const message =
      "Patterns are events of a kind, not synonyms. Export them as csv or spacy, or start a term list with --kind terms.";
    throw new MedsemError("unsupported", message);
  }
  const same = accepted.filter(({ relation }) => relation === "same");
  return [...groupBy(same, ({ seed }) => seed).values()]
    .map((terms) => equivalenceRule(terms.map(({ words }) => words.join(" "))))
    .join("");
}

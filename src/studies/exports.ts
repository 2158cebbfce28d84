/** The accepted list, in the forms that other tools read. */

import { equivalenceRule, expansionRule } from "../formats/solr.js";
import type { ListKind } from "../lists/kinds.js";
import { oneOf } from "../options.js";
import type { AcceptedPattern } from "./candidates.js";
import type { StudyModel } from "./study-model.js";
import { groupBy } from "./tables.js";

export const EXPORT_FORMATS = ["csv", "spacy", "synonyms"] as const;
export type StudyExportFormat = (typeof EXPORT_FORMATS)[number];

export interface AcceptedList {
  kind: ListKind;
  accepted: AcceptedPattern[];
}

export async function exportList(
  format: StudyExportFormat,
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

/**
 * Only "same" is an equivalence: a search for a narrower term must not find the broader one's notes.
 * Patterns are other events of the seed's kind, so they widen a search for the seed, and never the reverse.
 */
function toSynonyms({ kind, accepted }: AcceptedList): string {
  const chosen = accepted.filter(({ relation }) => kind === "patterns" || relation === "same");
  return Array.from(
    groupBy(chosen, ({ seed }) => seed),
    ([seed, entries]) => {
      const texts = entries.map(({ words }) => words.join(" "));
      if (kind === "terms") return equivalenceRule(texts);
      return expansionRule(
        seed,
        texts.filter((_, at) => entries[at].origin !== "seed"),
      );
    },
  ).join("");
}

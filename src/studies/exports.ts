/** A study's results, in the forms that other tools read. */

import { MedsemError } from "../errors.js";
import { type Cell, toCsv } from "../formats/table/write.js";
import { oneOf } from "../options.js";
import { listAccepted, readStoredList } from "./candidates.js";
import type { Database } from "./file/database.js";
import { categoriesOf, groupBy } from "./names.js";
import { toSentenceVerdicts } from "./quotes.js";
import type { AcceptedPattern } from "./records.js";
import type { StudyModel } from "./study-model.js";
import { readCandidates, readKind, readSeedRows, readSettings } from "./tables.js";

export const EXPORT_FORMATS = ["csv", "spacy", "synonyms", "dictionary", "sentences"] as const;
export type StudyExportFormat = (typeof EXPORT_FORMATS)[number];

type Exporter = (database: Database, model: () => Promise<StudyModel>) => string | Promise<string>;

const EXPORTERS: Record<StudyExportFormat, Exporter> = {
  csv: (database) => toCsv(database.read(listRows)),
  spacy: toSpacy,
  synonyms: (database) => database.read(toSynonyms),
  dictionary: toDictionary,
  sentences: (database) => toCsv(database.read(sentenceRows)),
};

export async function exportStudy(
  database: Database,
  format: StudyExportFormat,
  model: () => Promise<StudyModel>,
): Promise<string> {
  return EXPORTERS[oneOf("The format", format, EXPORT_FORMATS)](database, model);
}

/** `patterns match` reads the same columns as a plain list. The last three appear only where they say something. */
function listRows(database: Database): Cell[][] {
  const accepted = listAccepted(database);
  const { noun, hasRelations } = readKind(database).entries;
  const { countOthers } = readSettings(database);
  const all: [name: string, isWanted: boolean, cell: (entry: AcceptedPattern) => Cell][] = [
    ["category", true, ({ category }) => category],
    [noun, true, ({ words }) => words.join(" ")],
    ["relation", hasRelations, ({ relation }) => relation],
    ["from_seed", true, ({ seed }) => seed],
    ["origin", true, ({ origin }) => origin],
    ["count", true, ({ count }) => count],
    ["id", true, ({ id }) => id],
    ["whose", countOthers.length > 0, ({ category }) => (countOthers.includes(category) ? "anyone" : "own")],
    ["concept", accepted.some(({ concept }) => concept), ({ concept }) => concept],
    ["narrower", accepted.some(({ narrower }) => narrower), ({ narrower }) => (narrower ? "yes" : "no")],
  ];
  const columns = all.filter(([, isWanted]) => isWanted);
  return [
    columns.map(([name]) => name),
    ...accepted.map((entry) => columns.map(([, , cell]) => cell(entry))),
  ];
}

function toSynonyms(database: Database): string {
  const { synonymRule } = readKind(database).entries;
  const bySeed = groupBy(listAccepted(database), ({ seed }) => seed);
  return Array.from(bySeed, ([seed, entries]) => synonymRule(seed, entries)).join("");
}

/** One JSON object a line, labelled with the category. */
async function toSpacy(database: Database, open: () => Promise<StudyModel>): Promise<string> {
  const model = await open();
  const { accepted } = await model.withConcepts(database.read(readStoredList));
  const patterns = await database.read(readKind).entries.spacyPatterns(model, accepted);
  return accepted
    .flatMap(({ category, words }, at) =>
      patterns[at].map((pattern) => ({ label: category, pattern, id: words.join(" ") })),
    )
    .map((rule) => `${JSON.stringify(rule)}\n`)
    .join("");
}

/** The terms judged "same" that the model's dictionary lacks, each under the concept of its seed. */
async function toDictionary(database: Database, open: () => Promise<StudyModel>): Promise<string> {
  if (!database.read(readKind).entries.hasRelations)
    throw new MedsemError(
      "bad-option",
      "Only a term list gives rows of a dictionary. Choose another format.",
    );
  const same = database.read(listAccepted).filter(({ relation }) => relation === "same");
  const pairs = same.map(({ seed, words }) => ({ term: seed, synonym: words.join(" ") }));
  return toCsv(await (await open()).dictionaryRows(pairs), { exact: true });
}

function sentenceRows(database: Database): Cell[][] {
  if (readKind(database).asks !== "sentence")
    throw new MedsemError(
      "bad-option",
      "Only a study of sentences has judged sentences. Choose another format.",
    );
  const rows = categoriesOf(readSeedRows(database)).flatMap((category) =>
    toSentenceVerdicts(database, readCandidates(database, ["category", category]))
      .filter(({ accepted }) => accepted !== null)
      .map(({ document, start, end, sentence, accepted }) => [
        category,
        document,
        start,
        end,
        sentence,
        accepted ? "yes" : "no",
      ]),
  );
  return [["category", "document", "start", "end", "sentence", "decision"], ...rows];
}

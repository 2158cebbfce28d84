/** How many of a dictionary's synonyms are found again when they are withheld from it. */

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { formatFigure } from "../src/evaluation/agreement.js";
import type { Model } from "../src/model/model.js";
import { mean } from "../src/numeric/correlation.js";
import { withModel } from "../src/open-model.js";
import { similar } from "../src/queries/similar.js";
import { synonyms } from "../src/synonyms/synonyms.js";
import { outermost } from "../src/text/analyser.js";
import { benchModel, dataFiles, medicalModel, medicalTerms, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

/** The ranker's settings and the shipped trees were chosen on fifths 0 and 1 of the concepts. */
const REPORTED_FIFTH = 2;
const LEAST_DOCUMENTS = 5;
const FLOORS = { recall: 0.55, unlike: 0.45, reciprocalRank: 0.45 };

interface Question {
  id: string;
  /** The concept's commonest name, which stays in the dictionary. */
  term: string;
  withheld: string[];
}

type Scores = typeof FLOORS;

export async function run(): Promise<void> {
  const questions = await withModel(await medicalModel(), chooseQuestions);
  const terms = questions.map(({ term }) => term);
  const bySynonyms = async (model: Model): Promise<Scores> => {
    const found = await synonyms(model, terms);
    return scoreLists(
      questions,
      found.terms.map((term) => term.synonyms.map(({ text }) => text)),
    );
  };
  const bySimilar = async (model: Model): Promise<Scores> => {
    const lists: string[][] = [];
    for (const term of terms) lists.push((await similar(model, term)).neighbours.map(({ name }) => name));
    return scoreLists(questions, lists);
  };
  const reduced = await benchModel("medical-withheld", dataFiles("medical"), {
    dictionaries: [reducedDictionary(questions)],
  });
  const bare = await benchModel("medical-bare", dataFiles("medical"), { vectors: false });
  const rows: [string, Scores][] = [
    ["`synonyms`, trained by the rest of the dictionary", await withModel(reduced, bySynonyms)],
    ["`synonyms`, with no dictionary", await withModel(bare, bySynonyms)],
    ["`similar`", await withModel(reduced, bySimilar)],
  ];
  console.log(
    `${questions.length} terms, ${questions.flatMap(({ withheld }) => withheld).length} withheld names\n`,
  );
  printTable(
    ["Ranked by", "Recall at 10", "Of unlike names", "Reciprocal rank"],
    rows.map(([label, scores]) => [label, ...Object.values(scores).map((value) => formatFigure(value))]),
  );
  for (const name of Object.keys(FLOORS) as (keyof Scores)[]) {
    if (rows[0][1][name] >= FLOORS[name]) continue;
    console.error(`${name} is below its floor of ${FLOORS[name]}.`);
    process.exitCode = 1;
  }
}

/** The concepts of one fifth that the corpus writes in several of the dictionary's ways. */
async function chooseQuestions(model: Model): Promise<Question[]> {
  const { analyser, dictionary } = model;
  const counts = new Map<string, Map<string, number>>();
  for await (const documents of model.text.scan()) {
    for (const document of documents) {
      const seen = new Set<string>();
      for (const { concept, start, end } of outermost(analyser.mentions(document))) {
        const key = keyOf(document.text.slice(start, end));
        if (seen.has(`${concept.id} ${key}`)) continue;
        seen.add(`${concept.id} ${key}`);
        const own = counts.get(concept.id) ?? new Map<string, number>();
        counts.set(concept.id, own.set(key, (own.get(key) ?? 0) + 1));
      }
    }
  }
  return [...counts].flatMap(([id, own]) => {
    if (createHash("sha256").update(id).digest()[0] % 5 !== REPORTED_FIFTH) return [];
    const unambiguous = dictionary
      .synonyms(dictionary.byExactId(id))
      .filter((name) => !name.includes(",") && analyser.lookUp(name)?.rivals.length === 0);
    const [term, ...withheld] = [...new Map(unambiguous.toReversed().map((name) => [keyOf(name), name]))]
      .filter(([key]) => (own.get(key) ?? 0) >= LEAST_DOCUMENTS)
      .sort(([a], [b]) => (own.get(b) ?? 0) - (own.get(a) ?? 0))
      .map(([, name]) => name);
    return withheld.length > 0 ? [{ id, term, withheld }] : [];
  });
}

function reducedDictionary(questions: readonly Question[]): string {
  const kept = new Map(questions.map(({ id, term }) => [id, term]));
  const lines = readFileSync(medicalTerms(), "utf8")
    .split("\n")
    .filter((line) => {
      const [id, term] = line.split("\t");
      return (kept.get(id) ?? term) === term;
    });
  const file = scratchPath("withheld-terms.tsv");
  writeFileSync(file, lines.join("\n"));
  return file;
}

function scoreLists(questions: readonly Question[], lists: readonly string[][]): Scores {
  const beginnings = (name: string): string[] => wordsOf(name).map((word) => word.slice(0, 5));
  const results = questions.map(({ term, withheld }, at) =>
    withheld.map((name) => ({
      place: lists[at].map(keyOf).indexOf(keyOf(name)) + 1,
      isUnlike: !beginnings(name).some((start) => beginnings(term).includes(start)),
    })),
  );
  const recallOf = (names: readonly { place: number }[]): number =>
    mean(names.map(({ place }) => Number(place > 0)));
  return {
    recall: recallOf(results.flat()),
    unlike: recallOf(results.flat().filter(({ isUnlike }) => isUnlike)),
    reciprocalRank: mean(
      results.map((names) => Math.max(...names.map(({ place }) => (place > 0 ? 1 / place : 0)))),
    ),
  };
}

/** Names that differ only in case, plural, British spelling, spacing or word order have one key. */
function keyOf(name: string): string {
  return [...wordsOf(name).join("")].sort().join("");
}

function wordsOf(name: string): string[] {
  const plain = name
    .toLowerCase()
    .replace(/['’]s\b/g, "")
    .replace(/[ao]e/g, "e")
    .replace(/(?<=\w{3})our/g, "or");
  return (plain.match(/[\p{L}\d]+/gu) ?? []).map((word) =>
    word.replace(/(?<=..)ies$/, "y").replace(/(?<=..[^siu])s$/, ""),
  );
}

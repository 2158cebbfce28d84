/**
 * `link` against a match by letter trigrams, on wordings that the dictionary lacks. `--fit` prints the weights of
 * src/linking/weights.ts, fitted on the training parts; `--errors` lists the test wordings that are ranked wrongly.
 */

import { readCorpus } from "../src/formats/corpus/read.js";
import { readColumns } from "../src/formats/table/read.js";
import type { Linker } from "../src/linking/linker.js";
import { type Feature, WEIGHTS } from "../src/linking/weights.js";
import { invertedIndex, setCosines } from "../src/numeric/inverted-index.js";
import { topPositions } from "../src/numeric/order.js";
import { hashText } from "../src/numeric/random.js";
import { withModel } from "../src/open-model.js";
import { linkerFor } from "../src/queries/link.js";
import { trigramsOf } from "../src/synonyms/spelling.js";
import type { Dictionary } from "../src/text/concepts/dictionary.js";
import { dataPath, medicalModel } from "./support/data.js";
import { printTable } from "./support/report.js";

/** A wording, and the concepts that people gave it. */
type Wordings = Map<string, Set<number>>;

interface LabelledSet {
  name: string;
  linker: Linker;
  train: Wordings;
  test: Wordings;
}

const FEATURES = Object.keys(WEIGHTS) as Feature[];

export async function run(args: readonly string[]): Promise<void> {
  await withModel(await medicalModel(), async (model) => {
    const diseases = await linkerFor(model, { dictionaries: [dataPath("dictionaries", "medic.tsv")] });
    const symptoms = await linkerFor(model, { dictionaries: [dataPath("labelled", "psytar-concepts.tsv")] });
    const sets = [
      await curatedSet("BC5CDR", "cdr", diseases),
      await curatedSet("NCBI Disease", "ncbi", diseases),
      await patientSet(symptoms),
    ];
    if (args.includes("--fit")) printFittedWeights(sets);
    else
      printTable(
        ["Set", "Wordings", "Trigrams at 1", "at 5", "link at 1", "at 5", "ms a phrase"],
        sets.map((set) => score(set, args.includes("--errors"))),
      );
  });
}

async function curatedSet(name: string, file: string, linker: Linker): Promise<LabelledSet> {
  const read = async (part: string): Promise<[string, string][]> => {
    const labels: [string, string][] = [];
    for await (const records of readCorpus([dataPath("labelled", `${file}-${part}.pubtator.gz`)]))
      for (const record of records)
        for (const { start, end, concept, type } of ("text" in record && record.mentions) || [])
          if (type !== "Chemical")
            labels.push([(record as { text: string }).text.slice(start, end), concept]);
    return labels.filter(([wording]) => wording.length > 3 && !/[A-Z]{2}/.test(wording));
  };
  const train = unlisted(await read("train"), linker);
  const test = new Map([...unlisted(await read("dev"), linker)].filter(([wording]) => !train.has(wording)));
  return { name, linker, train, test };
}

async function patientSet(linker: Linker): Promise<LabelledSet> {
  const rows = await readColumns(dataPath("labelled", "psytar-phrases.tsv"), {
    required: { phrase: ["phrase"], ids: ["ids"] },
  });
  const labels = rows.flatMap(({ values }) =>
    values.ids.split("|").map((id): [string, string] => [values.phrase, id]),
  );
  const half = (which: number): Wordings =>
    unlisted(
      labels.filter(([phrase]) => hashText(phrase) % 2 === which),
      linker,
    );
  return { name: "PsyTAR", linker, train: half(0), test: half(1) };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\w+/g) ?? [];
}

/** Those whose words, in any order and number, are no term of the dictionary. */
function unlisted(labels: readonly [string, string][], linker: Linker): Wordings {
  const { dictionary } = linker.evidence.analyser;
  const bagOf = (text: string): string =>
    [...new Set(wordsOf(text).map((word) => word.replace(/s+$/, "")))].sort().join(" ");
  const listed = new Set(dictionary.terms.all().map(bagOf));
  const wordings: Wordings = new Map();
  for (const [wording, id] of labels) {
    const concept = dictionary.byId(id.trim().replace(/^\w+:/, ""));
    if (concept >= 0 && !listed.has(bagOf(wording)))
      wordings.set(
        wording.toLowerCase(),
        (wordings.get(wording.toLowerCase()) ?? new Set<number>()).add(concept),
      );
  }
  return wordings;
}

function trigramRanker(dictionary: Dictionary): (phrase: string) => number[] {
  const terms = Array.from({ length: dictionary.size }, (_, concept) =>
    dictionary.synonyms(concept).map((term) => ({ term, concept })),
  ).flat();
  const index = invertedIndex(terms.length, (at) => trigramsOf(wordsOf(terms[at].term)));
  const cosines = new Float32Array(terms.length);
  return (phrase) => [
    ...new Set(
      topPositions(setCosines(index, trigramsOf(wordsOf(phrase)), cosines), 200, 0).map(
        (at) => terms[at].concept,
      ),
    ),
  ];
}

function score({ name, linker, test }: LabelledSet, showErrors: boolean): (string | number)[] {
  const { dictionary } = linker.evidence.analyser;
  const phrases = [...test.keys()];
  const accuracies = (rankings: readonly number[][]): string[] =>
    [1, 5].map((top) =>
      (
        phrases.filter((phrase, at) =>
          rankings[at].slice(0, top).some((concept) => test.get(phrase)?.has(concept)),
        ).length / phrases.length
      ).toFixed(3),
    );
  const started = performance.now();
  const rankings = phrases.map((phrase) => linker.link(phrase, 5).map(({ id }) => dictionary.byExactId(id)));
  const time = (performance.now() - started) / phrases.length;
  for (const [at, [phrase, concepts]] of showErrors ? [...test].entries() : [])
    if (!concepts.has(rankings[at][0]))
      console.log(
        `${phrase}: ${rankings[at].slice(0, 1).map((concept) => dictionary.name(concept))}, not ${dictionary.name([...concepts][0])}`,
      );
  return [
    name,
    phrases.length,
    ...accuracies(phrases.map(trigramRanker(dictionary))),
    ...accuracies(rankings),
    time.toFixed(1),
  ];
}

const [STEPS, RATE, MOMENTUM, SHRINKAGE] = [600, 0.5, 0.9, 0.0005];

/** Maximum likelihood of a softmax over each wording's candidates and "none of them", whose weight is the last. */
function printFittedWeights(sets: readonly LabelledSet[]): void {
  const none = [...FEATURES.map(() => 0), 1];
  const examples = sets.flatMap(({ linker, train }) =>
    [...train].map(([phrase, concepts]) => {
      const candidates = linker.evidence.candidates(phrase);
      const isRight = candidates.map(({ concept }) => concepts.has(concept));
      const rows = [
        ...candidates.map(({ features }) => [...FEATURES.map((name) => features[name]), 0]),
        none,
      ];
      return {
        rows: rows.map((row) => Float64Array.from(row)),
        isRight: [...isRight, !isRight.includes(true)],
      };
    }),
  );
  const [weights, velocity] = [new Float64Array(none.length), new Float64Array(none.length)];
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight, at) => (at < FEATURES.length ? -SHRINKAGE * weight : 0));
    for (const { rows, isRight } of examples) {
      const odds = rows.map((row) => {
        let sum = 0;
        for (let at = 0; at < row.length; at++) sum += row[at] * weights[at];
        return Math.exp(sum);
      });
      const all = odds.reduce((sum, one) => sum + one, 0);
      const right = odds.reduce((sum, one, at) => sum + (isRight[at] ? one : 0), 0);
      for (let candidate = 0; candidate < rows.length; candidate++) {
        const error =
          ((isRight[candidate] ? odds[candidate] / right : 0) - odds[candidate] / all) / examples.length;
        for (let at = 0; at < none.length; at++) slope[at] += error * rows[candidate][at];
      }
    }
    for (let at = 0; at < none.length; at++) {
      velocity[at] = MOMENTUM * velocity[at] + RATE * slope[at];
      weights[at] += velocity[at];
    }
  }
  for (const [at, name] of [...FEATURES, "NONE"].entries())
    console.log(`  ${name}: ${Number(weights[at].toFixed(2))},`);
}

/** Search on the MED collection, and on three collections made from other data as a check on the defaults. */

import { writeFileSync } from "node:fs";
import { type CorpusOptions, readCorpus } from "../src/formats/corpus/read.js";
import type { Source } from "../src/formats/input/open.js";
import type { SourceDocument } from "../src/formats/records.js";
import { readSeeds } from "../src/formats/seeds.js";
import { type BatchResults, searchBatch } from "../src/index.js";
import { withModel } from "../src/open-model.js";
import { outermost } from "../src/text/analyser.js";
import { benchModel, dataPath, medicalTerms, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

interface Collection {
  name: string;
  folder: string;
  queries: Source;
  qrels: Source;
}

interface Topic {
  text: string;
  relevant: string[];
}

const MAP_FLOOR = 0.62;

export async function run(): Promise<void> {
  const [med, ...others] = await collections();
  const onMed = await measure(med);
  printTable(
    ["Method", "MAP", "P@10", "nDCG@10", "p of MAP against `te`"],
    onMed.results.map(({ expand, map, precision10, ndcg10, p }) => [
      `\`${expand}\``,
      ...[map, precision10, ndcg10].map((value) => value.toFixed(4)),
      p?.map.toFixed(4) ?? "",
    ]),
  );
  const rows: (string | number)[][] = [];
  for (const collection of others) {
    const { judged, results } = await measure(collection);
    rows.push([collection.name, judged, ...results.map(({ map }) => map.toFixed(3))]);
  }
  printTable(["MAP on", "Queries", ...onMed.results.map(({ expand }) => `\`${expand}\``)], rows);
  const [te, , rm3] = onMed.results;
  if (te.map < MAP_FLOOR || te.map <= rm3.map)
    throw new Error(`te must reach a MAP of ${MAP_FLOOR} and beat rm3.`);
}

function measure({ folder, queries, qrels }: Collection): Promise<BatchResults> {
  return withModel(folder, (model) =>
    searchBatch(model, queries, { qrels, expand: "te", against: ["paper", "rm3", "none"] }),
  );
}

async function collections(): Promise<Collection[]> {
  const folder = await benchModel("med", [dataPath("retrieval", "MED.ALL")], {
    dictionaries: [medicalTerms()],
  });
  const med = {
    name: "MED",
    folder,
    queries: dataPath("retrieval", "MED.QRY"),
    qrels: dataPath("retrieval", "MED.REL"),
  };
  return [med, ...(await fromTitles()), await fromStressors()];
}

/** Every fourth OHSUMED abstract is indexed without its title, and the titles give the queries and judgments. */
async function fromTitles(): Promise<Collection[]> {
  const articles = (await documentsOf(dataPath("medical", "ohsumed.jsonl.gz")))
    .filter((_, at) => at % 4 === 0)
    .map(({ id = "", text }) => {
      const [title, ...lines] = text.split("\n");
      return { id, title, abstract: lines.join("\n") };
    });
  const abstracts = scratchPath("abstracts.jsonl");
  writeFileSync(
    abstracts,
    articles.map(({ id, abstract }) => `${JSON.stringify({ id, text: abstract })}\n`).join(""),
  );
  const folder = await benchModel("untitled", [abstracts], { dictionaries: [medicalTerms()] });
  const byConcept = new Map<string, Set<string>>();
  await withModel(folder, ({ analyser }) => {
    for (const { id, title } of articles) {
      for (const { concept } of outermost(analyser.analyse({ text: title }).mentions))
        byConcept.set(concept.name, (byConcept.get(concept.name) ?? new Set<string>()).add(id));
    }
  });
  const concepts = [...byConcept]
    .map(([text, ids]) => ({ text, relevant: [...ids] }))
    .filter(({ relevant }) => relevant.length >= 8 && relevant.length <= 60)
    .filter((_, at) => at % 5 === 0);
  const titles = articles
    .filter((_, at) => at % 100 === 0)
    .map(({ id, title }) => ({ text: title, relevant: [id] }));
  return [
    collectionOf("Concepts in titles", folder, concepts),
    collectionOf("A title's own abstract", folder, titles),
  ];
}

/** A seed such as "lost job" is a query, and the sentences that raters put in its category are relevant. */
async function fromStressors(): Promise<Collection> {
  const file = dataPath("patterns", "sad.tsv");
  const columns = { textColumn: "sentence", idColumn: "sID", keepColumns: ["top_label"] };
  const sentences = await documentsOf(file, columns);
  const topics = (await readSeeds(dataPath("patterns", "seeds.tsv"))).map(({ seed, category }) => ({
    text: seed,
    relevant: sentences
      .filter((sentence) => sentence.columns?.top_label === category)
      .map(({ id = "" }) => id),
  }));
  return collectionOf("Stressors", await benchModel("stressors", [file], columns), topics);
}

async function documentsOf(file: string, options: CorpusOptions = {}): Promise<SourceDocument[]> {
  const documents: SourceDocument[] = [];
  for await (const batch of readCorpus([file], options))
    documents.push(...batch.filter((record) => "text" in record));
  return documents;
}

function collectionOf(name: string, folder: string, topics: readonly Topic[]): Collection {
  const inMemory = (lines: string[]): Source => ({ name, bytes: Buffer.from(lines.join("\n")) });
  return {
    name,
    folder,
    queries: inMemory(topics.map(({ text }, id) => JSON.stringify({ id, text }))),
    qrels: inMemory(
      topics.flatMap(({ relevant }, id) => relevant.map((document) => `${id} 0 ${document} 1`)),
    ),
  };
}

/** The concept mapper against the mentions that curators marked in the CDR sample. `--errors` lists the disagreements. */

import { readCorpus } from "../src/formats/corpus/read.js";
import type { Document, GivenMention } from "../src/formats/records.js";
import type { Model } from "../src/model/model.js";
import { withModel } from "../src/open-model.js";
import { type Annotation, annotate } from "../src/queries/annotate.js";
import { buildModel } from "../src/write-model.js";
import { dataPath, medicalTerms, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

/** The curators marked only diseases and chemicals, so precision is over our mentions of those types. */
const MARKED_TYPES = ["disease", "drug or chemical"];

type Marked = Pick<GivenMention, "start" | "end" | "concept">;

interface Comparison {
  text: string;
  found: Marked[];
  ofMarkedTypes: Marked[];
  marked: Marked[];
}

const LEVELS: Record<string, (mention: Marked) => string> = {
  "Exact span": ({ start, end }) => `${start} ${end}`,
  "Exact span and concept": ({ start, end, concept }) => `${start} ${end} ${concept}`,
  "Concepts of a document": ({ concept }) => concept,
};

export async function run(args: readonly string[]): Promise<void> {
  const documents: Document[] = [];
  for await (const records of readCorpus([dataPath("formats", "CDR_sample.pubtator.txt")]))
    documents.push(...records.filter((record) => "text" in record));
  const folder = scratchPath("model");
  await buildModel(folder, [{ text: "" }], { dictionaries: [medicalTerms()], vectors: false });
  await withModel(folder, (model) => {
    const pairs = documents.map((document) => compare(model, document));
    const rows = Object.entries(LEVELS).map(([level, keyOf]) => {
      const [marked, recall] = shareAmong(
        pairs.map((pair) => [pair.marked, pair.found]),
        keyOf,
      );
      const [found, precision] = shareAmong(
        pairs.map((pair) => [pair.ofMarkedTypes, pair.marked]),
        keyOf,
      );
      return [level, found, precision.toFixed(2), marked, recall.toFixed(2)];
    });
    printTable(["Level", "Found", "Precision", "Marked", "Recall"], rows);
    if (args.includes("--errors")) for (const pair of pairs) printErrors(pair);
  });
}

function compare(model: Model, { text, mentions = [] }: Document): Comparison {
  const annotations = annotate(model, text);
  const asMarked = ({ start, end, concept }: Annotation): Marked => ({ start, end, concept: concept.id });
  return {
    text,
    found: annotations.map(asMarked),
    ofMarkedTypes: annotations
      .filter(({ concept }) => concept.types.some((type) => MARKED_TYPES.includes(type)))
      .map(asMarked),
    marked: mentions.map((mention) => ({ ...mention, concept: model.analyser.describe(mention).id })),
  };
}

/** The number of distinct keys on the first sides, and the share of them that the second sides have too. */
function shareAmong(sides: Marked[][][], keyOf: (mention: Marked) => string): [number, number] {
  const shared = sides.flatMap((pair) => {
    const [first, second] = pair.map((mentions) => new Set(mentions.map(keyOf)));
    return [...first].map((key) => second.has(key));
  });
  return [shared.length, shared.filter(Boolean).length / shared.length];
}

function printErrors({ text, found, ofMarkedTypes, marked }: Comparison): void {
  const lacking = (mentions: Marked[], others: Marked[]): string => {
    const lone = mentions.filter(
      ({ start, end }) => !others.some((other) => other.start === start && other.end === end),
    );
    return [...new Set(lone.map(({ start, end }) => text.slice(start, end)))].join("; ");
  };
  console.log(`missed: ${lacking(marked, found)}\nextra: ${lacking(ofMarkedTypes, marked)}\n`);
}

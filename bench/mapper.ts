/** The concept mapper against the mentions that curators marked in the CDR sample. `--errors` lists the disagreements. */

import { readCorpus } from "../src/formats/corpus/read.js";
import type { Document, GivenMention } from "../src/formats/records.js";
import { buildModel } from "../src/indexing/build.js";
import type { Model } from "../src/model/model.js";
import { withModel } from "../src/open-model.js";
import { type Annotation, annotate } from "../src/queries/annotate.js";
import { dataPath, medicalTerms, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

/** The curators marked only diseases and chemicals, so mentions of other types are neither right nor wrong. */
const MARKED_TYPES = ["disease", "finding", "mental", "drug or chemical"];

type Marked = Pick<GivenMention, "start" | "end" | "concept">;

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
    const pairs = documents.map((document) => ({ text: document.text, ...compare(model, document) }));
    const rows = Object.entries(LEVELS).map(([level, keyOf]) => {
      let [right, found, marked] = [0, 0, 0];
      for (const pair of pairs) {
        const [ours, theirs] = [pair.found, pair.marked].map((mentions) => new Set(mentions.map(keyOf)));
        right += [...ours].filter((key) => theirs.has(key)).length;
        found += ours.size;
        marked += theirs.size;
      }
      const shares = [right / found, right / marked, (2 * right) / (found + marked)];
      return [level, marked, found, ...shares.map((share) => share.toFixed(2))];
    });
    printTable(["Level", "Marked", "Found", "Precision", "Recall", "F1"], rows);
    if (args.includes("--errors")) for (const pair of pairs) printErrors(pair);
  });
}

function compare(model: Model, { text, mentions = [] }: Document): { found: Marked[]; marked: Marked[] } {
  const isOfMarkedType = ({ concept }: Annotation): boolean =>
    concept.types.some((type) => MARKED_TYPES.includes(type));
  return {
    found: annotate(model, text)
      .filter(isOfMarkedType)
      .map(({ start, end, concept }) => ({ start, end, concept: concept.id })),
    marked: mentions.map((mention) => ({ ...mention, concept: model.analyser.describe(mention).id })),
  };
}

function printErrors({ text, found, marked }: { text: string; found: Marked[]; marked: Marked[] }): void {
  const lacking = (mentions: Marked[], others: Marked[]): string[] => [
    ...new Set(
      mentions
        .filter(({ start, end }) => !others.some((other) => other.start === start && other.end === end))
        .map(({ start, end }) => text.slice(start, end)),
    ),
  ];
  console.log(`missed: ${lacking(marked, found).join("; ")}\nextra: ${lacking(found, marked).join("; ")}\n`);
}

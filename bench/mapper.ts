/**
 * The term finder against the diseases that curators marked, with the dictionary that they used.
 * `--train` takes the training parts in place of the development parts, and `--errors` lists the commonest disagreements.
 */

import { readCorpus } from "../src/formats/corpus/read.js";
import type { Document } from "../src/formats/records.js";
import type { Model } from "../src/model/model.js";
import { withModel } from "../src/open-model.js";
import { outermost } from "../src/text/analyser.js";
import { buildModel } from "../src/write-model.js";
import { dataPath, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

interface Marked {
  document: number;
  start: number;
  end: number;
  concept: string;
  text: string;
}

const SETS = { BC5CDR: "cdr", "NCBI Disease": "ncbi" };
const LEVELS: Record<string, (mention: Marked) => string> = {
  "Concepts of a document": ({ document, concept }) => `${document} ${concept}`,
  "Exact span and concept": ({ document, start, end, concept }) => `${document} ${start} ${end} ${concept}`,
};
const MOST_ERRORS = 300;

export async function run(args: readonly string[]): Promise<void> {
  const folder = scratchPath("model");
  await buildModel(folder, [{ text: "word" }], {
    dictionaries: [dataPath("dictionaries", "medic.tsv")],
    vectors: false,
  });
  const rows: string[][] = [];
  for (const [name, file] of Object.entries(SETS)) {
    const documents: Document[] = [];
    for await (const records of readCorpus([
      dataPath("labelled", `${file}-${args.includes("--train") ? "train" : "dev"}.pubtator.gz`),
    ]))
      documents.push(...records.filter((record) => "text" in record));
    const { found, marked } = await withModel(folder, (model) => compare(model, documents));
    for (const [level, keyOf] of Object.entries(LEVELS)) {
      const [ours, theirs] = [found, marked].map((mentions) => new Set(mentions.map(keyOf)));
      const right = [...ours].filter((key) => theirs.has(key)).length;
      const figures = [right / ours.size, right / theirs.size, (2 * right) / (ours.size + theirs.size)];
      rows.push([name, level, ...figures.map((figure) => figure.toFixed(3))]);
    }
    if (args.includes("--errors"))
      console.log(`${name}\nExtra: ${lacking(found, marked)}\nMissed: ${lacking(marked, found)}\n`);
  }
  printTable(["Set", "Level", "Precision", "Recall", "F"], rows);
}

function compare(
  { analyser, dictionary }: Model,
  documents: readonly Document[],
): Record<"found" | "marked", Marked[]> {
  const [found, marked]: Marked[][] = [[], []];
  for (const [document, { text, mentions = [] }] of documents.entries()) {
    for (const { start, end, concept } of outermost(analyser.mentions({ text })))
      found.push({ document, start, end, concept: concept.id, text: text.slice(start, end) });
    for (const { start, end, concept: id, type } of mentions) {
      const bare = id.trim().replace(/^\w+:/, "");
      const listed = dictionary.byId(bare);
      if (type !== "Chemical")
        marked.push({
          document,
          start,
          end,
          concept: listed < 0 ? bare : dictionary.ids.at(listed),
          text: text.slice(start, end),
        });
    }
  }
  return { found, marked };
}

/** The wordings of the concepts that one side gives a document and the other does not, the commonest first. */
function lacking(mentions: readonly Marked[], others: readonly Marked[]): string {
  const keyOf = LEVELS["Concepts of a document"];
  const seen = new Set(others.map(keyOf));
  const counts = new Map<string, number>();
  for (const mention of mentions)
    if (seen.size < seen.add(keyOf(mention)).size)
      counts.set(mention.text, (counts.get(mention.text) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_ERRORS)
    .map(([text, count]) => `${text} ${count}`)
    .join("; ");
}

/**
 * Trains the synonym ranker that serves a model without a dictionary, and writes src/synonyms/shipped-trees.ts.
 *
 *     node build/scripts/train-synonyms.js MODEL...
 *
 * Each model needs a dictionary, which supplies the right answers and nothing else. docs/methods/synonyms.md names
 * the models behind the shipped trees.
 */

import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { type TrainingRows, trainTrees } from "../src/numeric/boosted-trees.js";
import { withModel } from "../src/open-model.js";
import { builtFile } from "../src/package.js";
import { Candidates, emptyListing, readListing } from "../src/synonyms/candidates.js";
import { loadPhraseTable } from "../src/synonyms/ranker.js";
import { BOOSTING, joinRows, questionsOf, trainingRows } from "../src/synonyms/training.js";
import { treesToText } from "../src/synonyms/tree-text.js";

/** Two fifths of the concepts, so that the benchmark can report on others. */
function isForTraining(id: string): boolean {
  return createHash("sha256").update(id).digest()[0] % 5 < 2;
}

const parts: TrainingRows[] = [];
for (const folder of process.argv.slice(2)) {
  await withModel(folder, async (model) => {
    const table = await loadPhraseTable(model);
    const questions = questionsOf(model, table, readListing(model, table)).filter(({ concept }) =>
      isForTraining(model.dictionary.ids.at(concept)),
    );
    console.error(`${folder}: ${questions.length} questions`);
    parts.push(trainingRows(new Candidates(model, table, emptyListing(table)), questions, () => {}));
  });
}
if (parts.length === 0) throw new Error("Name the models to train on.");
const text = treesToText(trainTrees(joinRows(parts), BOOSTING));
writeFileSync(
  builtFile("../src/synonyms/shipped-trees.ts"),
  `// Written by scripts/train-synonyms.ts, in the form that tree-text.ts reads. Do not edit.\nexport const SHIPPED_TREES: string = \`${text}\`;\n`,
);

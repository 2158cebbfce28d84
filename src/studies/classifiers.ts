/** Keeps the classifiers of a study of sentences in step with its verdicts. */

import type { Classifier } from "../lists/classifier.js";
import type { List } from "../lists/entry.js";
import type { Database } from "./file/database.js";
import type { CategoryEvidence, StudyKind } from "./kinds/kind.js";
import { MATCHING_RULES } from "./list-hash.js";
import { readModelState } from "./model-link.js";
import { categoriesOf, digest } from "./names.js";
import { toSentenceVerdicts } from "./quotes.js";
import type { StudyModel } from "./study-model.js";
import { readCandidates, readSeedRows } from "./tables.js";

/** Each category's classifier. One that is stored and current is not trained again, and needs no model. */
export async function currentClassifiers(
  database: Database,
  train: NonNullable<StudyKind["train"]>,
  list: List,
  model: () => Promise<StudyModel>,
): Promise<Classifier[]> {
  const { evidence, fingerprint } = database.read(() => ({
    evidence: categoriesOf(readSeedRows(database)).map((category) => readEvidence(database, category, list)),
    fingerprint: readModelState(database)?.fingerprint,
  }));
  const classifiers: Classifier[] = [];
  for (const one of evidence) {
    const source = digest([MATCHING_RULES, one]);
    const stored = database.read(() =>
      readClassifier(database, one.category, `${source} ${fingerprint ?? "%"}`),
    );
    if (stored) classifiers.push(stored);
    else {
      const opened = await model();
      const classifier = await train(opened, one);
      storeClassifier(database, classifier, `${source} ${opened.description.fingerprint}`);
      classifiers.push(classifier);
    }
  }
  return classifiers;
}

/** Undecided sentences teach nothing, so opening a round leaves the classifier as it is. */
function readEvidence(database: Database, category: string, list: List): CategoryEvidence {
  const decided = readCandidates(database, ["category", category]).filter(
    ({ decision }) => decision !== "undecided",
  );
  return { category, list, verdicts: toSentenceVerdicts(database, decided) };
}

function readClassifier(database: Database, category: string, learnedFrom: string): Classifier | undefined {
  const sql = "SELECT classifier FROM classifiers WHERE category = ? AND learned_from LIKE ?";
  const [found] = database.all<{ classifier: string }>(sql, category, learnedFrom);
  return found && JSON.parse(found.classifier);
}

function storeClassifier(database: Database, classifier: Classifier, learnedFrom: string): void {
  const values = [classifier.category, learnedFrom, JSON.stringify(classifier)];
  database.writeIfWritable(() => database.run("REPLACE INTO classifiers VALUES (?, ?, ?)", ...values));
}

/** Agreement with clinicians' ratings on the whole medical corpus. `all` adds the baselines. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type CorrelationName, formatFigure } from "../src/evaluation/agreement.js";
import { evaluate } from "../src/evaluation/evaluate.js";
import type { RatingOptions } from "../src/evaluation/rated.js";
import type { MeasureOptions } from "../src/measures/measure.js";
import { MEASURE_NAMES, PATH_MEASURES } from "../src/measures/registry.js";
import { withModel } from "../src/open-model.js";
import { dataPath, medicalModel, scratchPath } from "./support/data.js";
import { timeMedsem, timePython } from "./support/process.js";
import { printTable } from "./support/report.js";

interface GoldSet extends RatingOptions {
  label: string;
  file: string;
  correlation: CorrelationName;
  /** What `adaptive` must reach. */
  floor?: number;
}

const SETS: readonly GoldSet[] = [
  {
    label: "MiniMayoSRS r",
    file: "MiniMayoSRS.csv",
    scoreColumn: "Physicians",
    correlation: "pearson",
    floor: 0.82,
  },
  { label: "Caviedes r", file: "caviedes-umls.txt", distance: true, correlation: "pearson", floor: 0.85 },
  { label: "MayoSRS ρ", file: "MayoSRS.csv", correlation: "spearman", floor: 0.67 },
  { label: "UMNSRS similarity ρ", file: "UMNSRS_similarity.csv", correlation: "spearman", floor: 0.66 },
  { label: "UMNSRS relatedness ρ", file: "UMNSRS_relatedness.csv", correlation: "spearman", floor: 0.59 },
  { label: "EHR-RelA ρ", file: "EHR-RelA.tsv", correlation: "spearman" },
];

export async function run(args: readonly string[]): Promise<void> {
  const folder = await medicalModel();
  const names = args.includes("all")
    ? MEASURE_NAMES.filter((name) => !PATH_MEASURES.includes(name))
    : ["adaptive", "te", "ppmi"];
  const entrants: [label: string, options: MeasureOptions][] = [
    ...names.map((measure): [string, MeasureOptions] => [`\`${measure}\``, { measure }]),
    ["word2vec, gensim's defaults", { measure: "vectors", vectors: word2vec("default", folder) }],
    ["word2vec, tuned", { measure: "vectors", vectors: word2vec("tuned", folder) }],
  ];
  const rows: string[][] = [];
  await withModel(folder, async (model) => {
    for (const [label, options] of entrants) {
      const cells: string[] = [];
      for (const set of SETS) {
        const [result] = (await evaluate(model, dataPath("gold", set.file), { ...set, ...options })).results;
        const value = result[set.correlation];
        cells.push(`${formatFigure(value)} (${result.scored}/${result.pairs})`);
        if (options.measure !== "adaptive" || set.floor === undefined || (value ?? 0) >= set.floor) continue;
        console.error(`adaptive is below its floor of ${set.floor} on ${set.label}.`);
        process.exitCode = 1;
      }
      rows.push([label, ...cells]);
    }
  });
  printTable(["Measure", ...SETS.map(({ label }) => label)], rows);
}

/** Trained on the model's own tokens and concepts. That is slow, so under MEDSEM_MODELS the vectors are kept. */
function word2vec(settings: "default" | "tuned", model: string): string {
  const name = `word2vec-${settings}.bin`;
  const file = process.env.MEDSEM_MODELS ? join(process.env.MEDSEM_MODELS, name) : scratchPath(name);
  if (!existsSync(file)) {
    console.error(`Training word2vec with the ${settings} settings.`);
    const tokens = scratchPath("tokens.txt");
    timeMedsem("export", model, "--format", "tokens", "--out", tokens, "--force");
    timePython("word2vec.py", settings, file, tokens);
  }
  return file;
}

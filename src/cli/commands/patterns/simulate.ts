import { extname } from "node:path";
import type { Command } from "commander";
import { MedsemError } from "../../../errors.js";
import {
  describeFeedback,
  type SimulateOptions,
  type Simulation,
  simulatePatterns,
} from "../../../lists/trials/simulate.js";
import { withModel } from "../../../open-model.js";
import { writeOutput } from "../../../storage/output.js";
import { counted, formatCount } from "../../../wording.js";
import { withEncodingFlag } from "../../input-flags.js";
import { defineCommand, toNumber, withCsvFlags } from "../../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../../out-flags.js";
import { type CsvFlags, decimal, type JsonFlag, print, showProgress, table, warn } from "../../output.js";
import { withLabelsFlag, withMethodFlags } from "../../pattern-options.js";

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "simulate <model>",
    "let labelled sentences stand in for the judges, and give the precision at 30 after 0 to 20 rounds",
    "medsem patterns simulate forum.model --seeds seeds.tsv --labels sad.tsv --out precision.svg",
  ).requiredOption("--seeds <file>", "a table with the columns seed and category");
  withLabelsFlag(withCsvFlags(command)).option("--length <n>", "words in a pattern (default: 2)", toNumber);
  withEncodingFlag(withMethodFlags(withOutFlags(command, "draw the plot, as an .svg file"))).action(
    (folder: string, flags: SimulateOptions & OutFlags & JsonFlag & CsvFlags) =>
      withModel(folder, async (model) => {
        const { out } = flags;
        if (out !== undefined && extname(out).toLowerCase() !== ".svg")
          throw new MedsemError("bad-option", "The plot's name must end in .svg.", { file: out });
        checkOut(
          flags,
          [flags.seeds, flags.labels].filter((input) => typeof input === "string"),
        );
        const result = await simulatePatterns(model, { ...flags, onWarning: warn, onProgress: showProgress });
        print(flags, result, render, toRows);
        if (out === undefined) return;
        const { simulationFigure } = await import("../../../lists/trials/figure.js");
        await writeOutput(out, simulationFigure(result), flags);
      }),
  );
}

function render({ method, length, sentences, precision, seeds }: Simulation): string[] {
  const rows = precision.map((variant) => [
    describeFeedback(variant),
    decimal(variant.steering, 2),
    decimal(variant.test, 2),
  ]);
  return [
    ...table(["Feedback", "Steering half", "Test half"], rows),
    "",
    `Precision at 30 of the ${method} method at length ${length}, as a mean over ${counted(seeds.length, "seed")}.`,
    `${counted(sentences.steering, "sentence")} stood in for the judges, and ${formatCount(sentences.test)} were held out as a test.`,
    "Each half sees only a pattern's topic, and rejects whatever its sentences lack.",
  ];
}

/** A row for each seed and amount of feedback. */
function toRows({ seeds }: Simulation): (string | number)[][] {
  return [
    ["seed", "category", "rounds", "pseudo_rounds", "steering", "test"],
    ...seeds.flatMap(({ seed, category, precision }) =>
      precision.map(({ rounds, pseudoRounds, steering, test }) => [
        seed,
        category,
        rounds,
        pseudoRounds,
        steering,
        test,
      ]),
    ),
  ];
}

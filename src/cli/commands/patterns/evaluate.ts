import { type Command, Option } from "commander";
import { MedsemError } from "../../../errors.js";
import type { Coverage } from "../../../lists/trials/coverage.js";
import {
  type EvaluatePatternsOptions,
  evaluatePatterns,
  type PatternEvaluation,
} from "../../../lists/trials/evaluate.js";
import { withModel } from "../../../open-model.js";
import type { AcceptedPattern } from "../../../studies/records.js";
import type { Study } from "../../../studies/study.js";
import { counted, formatCount } from "../../../wording.js";
import { withEncodingFlag } from "../../input-flags.js";
import { defineCommand, toNumber, withCsvFlags } from "../../options.js";
import { type CsvFlags, decimal, type JsonFlag, print, showProgress, table, warn } from "../../output.js";
import { withCascadeFlags, withLabelsFlag, withMethodFlags } from "../../pattern-options.js";
import { withStudy } from "../../study.js";

interface Flags extends EvaluatePatternsOptions, JsonFlag, CsvFlags {
  study?: string;
}

const INDUCTION_FLAGS = [
  "seeds",
  "rounds",
  "lengths",
  "pseudoRounds",
  "method",
  "window",
  "beam",
  "minCount",
];

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "evaluate <model>",
    "give the share of labelled sentences that the patterns miss, against the mutual-information baseline",
    "medsem patterns evaluate forum.model --seeds seeds.tsv --labels sad.tsv",
    "medsem patterns evaluate forum.model --study events.study --labels sad.tsv",
  )
    .option("--seeds <file>", "induce patterns from these, with half of the sentences as the judge")
    .addOption(
      new Option("--study <file>", "take this study's accepted patterns instead").conflicts(INDUCTION_FLAGS),
    );
  withLabelsFlag(withCsvFlags(command)).option(
    "--baseline-sentences <n>",
    "how many the baseline learns from (default: 300)",
    toNumber,
  );
  withEncodingFlag(withMethodFlags(withCascadeFlags(command))).action((folder: string, flags: Flags) => {
    if (flags.seeds === undefined && flags.study === undefined)
      command.error("error: give --seeds FILE or --study FILE");
    return withModel(folder, async (model) => {
      const patterns = flags.study === undefined ? undefined : await withStudy(flags.study, {}, patternsOf);
      print(
        flags,
        await evaluatePatterns(model, { ...flags, patterns, onWarning: warn, onProgress: showProgress }),
        render,
        toRows,
      );
    });
  });
}

function patternsOf(study: Study): AcceptedPattern[] {
  if (study.settings.kind === "patterns") return study.accepted();
  throw new MedsemError(
    "unsupported",
    "This is no study of patterns. Measure it with `medsem patterns audit`.",
  );
}

function render({ sentences, induced, baseline, wholeBaseline, categories }: PatternEvaluation): string[] {
  const cells = ({ outOfPattern, precision }: Coverage): string[] => [
    decimal(outOfPattern, 2),
    decimal(precision, 2),
  ];
  const row = (name: string, coverage: Coverage): string[] => [
    name,
    formatCount(coverage.patterns),
    ...cells(coverage),
  ];
  const reached = (baseline.precision ?? 0) >= (induced.precision ?? 0);
  return [
    ...table(
      ["", "Patterns", "Out of pattern", "Precision"],
      [
        row("Induced", induced),
        row(`Baseline, at ${reached ? "that" : "its best"} precision`, baseline),
        row("Baseline, with no threshold", wholeBaseline),
      ],
    ),
    "",
    ...table(
      ["Category", "Sentences", "Out of pattern", "Precision", "Baseline's", "Precision"],
      categories.map((each) => [
        each.category,
        formatCount(each.sentences),
        ...cells(each.induced),
        ...cells(each.baseline),
      ]),
    ),
    "",
    `Tested on ${counted(sentences.test, "held-out sentence")}. The baseline learned from ${formatCount(sentences.baseline)} of the other ${formatCount(sentences.steering)}.`,
  ];
}

/** The rows for all categories together have no category. */
function toRows({
  induced,
  baseline,
  wholeBaseline,
  categories,
}: PatternEvaluation): (string | number | null)[][] {
  const row = (
    category: string,
    name: string,
    { patterns, outOfPattern, precision }: Coverage,
  ): (string | number | null)[] => [category, name, patterns, outOfPattern, precision];
  return [
    ["category", "patterns_from", "patterns", "out_of_pattern", "precision"],
    row("", "induced", induced),
    row("", "baseline", baseline),
    row("", "baseline with no threshold", wholeBaseline),
    ...categories.flatMap((each) => [
      row(each.category, "induced", each.induced),
      row(each.category, "baseline", each.baseline),
    ]),
  ];
}

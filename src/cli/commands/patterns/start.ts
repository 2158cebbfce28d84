import { type Command, Option } from "commander";
import { LIST_KINDS } from "../../../lists/kinds.js";
import type { StudySettings } from "../../../studies/settings.js";
import { startStudy } from "../../../studies/study.js";
import { counted, formatCount, listed } from "../../../wording.js";
import { withEncodingFlag } from "../../input-flags.js";
import { commaList, defineCommand, repeated, toNumber } from "../../options.js";
import { type JsonFlag, print, table, warn } from "../../output.js";
import { withCascadeFlags, withMethodFlags } from "../../pattern-options.js";
import { shellWord } from "../../study.js";

interface Flags extends Partial<StudySettings>, JsonFlag {
  study: string;
  seeds?: string;
  seed?: string[];
  encoding?: string;
}

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "start <model>",
    "start a study of patterns, or a term list, from a few seeds",
    "medsem patterns start forum.model --study events.study --seeds seeds.tsv --judges ann,bo,cy",
    'medsem patterns start notes.model --study hf.study --kind terms --seed "heart failure"',
  )
    .requiredOption("--study <file>", "the new file that will hold the seeds, rounds and verdicts")
    .option("--seeds <file>", "one seed a line, or a table with the columns seed and category")
    .addOption(
      new Option("--seed <text>", "a seed, in place of a file; may be repeated")
        .argParser<string[]>(repeated)
        .conflicts("seeds"),
    )
    .addOption(
      new Option("--kind <kind>", "sets of words that name events, or terms (default: patterns)").choices(
        LIST_KINDS,
      ),
    )
    .option("--judges <names>", "between commas (default: one judge, who needs no name)", commaList)
    .option("--round-size <n>", "candidates in a round (default: 30)", toNumber)
    .option("--count-others <category>", "let other people's events count in it; may be repeated", repeated);
  withEncodingFlag(withMethodFlags(withCascadeFlags(command))).action(async (model: string, flags: Flags) => {
    const seeds =
      flags.seeds ?? flags.seed ?? command.error("error: give the seeds, with --seeds FILE or --seed TEXT");
    const study = await startStudy(flags.study, { ...flags, model, seeds, onWarning: warn });
    try {
      const counts = new Map(study.accepted().map(({ seed, count }) => [seed, count]));
      const started = {
        study: flags.study,
        settings: study.settings,
        seeds: study.seeds.map((seed) => ({ ...seed, count: counts.get(seed.seed) ?? null })),
      };
      print(flags, started, render);
    } finally {
      await study.close();
    }
  });
}

interface Started {
  study: string;
  settings: StudySettings;
  seeds: { seed: string; category: string; count: number | null }[];
}

function render({ study, settings: { kind, lengths, rounds, roundSize, judges }, seeds }: Started): string[] {
  const rows = seeds.map(({ category, seed, count }) => [
    category,
    seed,
    count === null ? "-" : formatCount(count),
  ]);
  const each =
    kind === "terms"
      ? ""
      : ` at ${lengths.length > 1 ? "each of the lengths" : "length"} ${listed(lengths.map(String), "and")}`;
  const by = judges.length > 1 ? `, judged by ${listed(judges, "and")}` : "";
  return [
    ...table(["Category", "Seed", "Sentences"], rows),
    "",
    `Started ${study}. A seed gets up to ${counted(rounds, "round")} of ${roundSize}${each}${by}.`,
    `Next: medsem patterns next ${shellWord(study)} --seed ${shellWord(seeds[0].seed)}`,
  ];
}

import { type Command, InvalidArgumentError, Option } from "commander";
import { KINDS } from "../../../studies/kinds/all.js";
import { groupBy } from "../../../studies/names.js";
import { STUDY_KINDS, type StudySettings } from "../../../studies/settings.js";
import { type Study, startStudy } from "../../../studies/study.js";
import { counted, formatCount, listed } from "../../../wording.js";
import {
  type ContextFlags,
  contextOptionsOf,
  withContextFlags,
  withStatusFlag,
} from "../../context-flags.js";
import { withEncodingFlag } from "../../input-flags.js";
import { commaList, defineCommand, repeated, toNumber, withCsvFlags } from "../../options.js";
import { type CsvFlags, type JsonFlag, print, showProgress, table, warn } from "../../output.js";
import { withCascadeFlags, withMethodFlags } from "../../pattern-options.js";
import { shellWord } from "../../study.js";

interface Flags extends Partial<Omit<StudySettings, "cues">>, ContextFlags, JsonFlag, CsvFlags {
  study: string;
  seeds?: string;
  seed?: string[];
  list?: string;
  narrower?: boolean;
  encoding?: string;
}

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "start <model>",
    "start a study of patterns, terms or sentences, from a few seeds or a whole list",
    "medsem patterns start forum.model --study events.study --seeds seeds.tsv --judges ann,bo,cy",
    "medsem patterns start forum.model --study events.study --kind sentences --list starter.csv",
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
      new Option(
        "--list <file>",
        "a whole list, such as the starter: all is accepted, and its commonest entries are the seeds",
      ).conflicts(["seeds", "seed"]),
    )
    .addOption(
      new Option("--kind <kind>", "what the judges are asked about (default: patterns)").choices(STUDY_KINDS),
    )
    .option(
      "--where <column=value>",
      "ask only about sentences of documents with this value in a kept column",
      toFilter,
    )
    .option("--narrower", "each term also means everything under it in the model's dictionary")
    .option("--judges <names>", "between commas (default: one judge, who needs no name)", commaList)
    .option("--round-size <n>", "candidates in a round (default: 30)", toNumber)
    .option("--count-others <category>", "let other people's events count in it; may be repeated", repeated);
  withEncodingFlag(
    withMethodFlags(withCascadeFlags(withStatusFlag(withContextFlags(withCsvFlags(command))))),
  ).action(async (model: string, flags: Flags) => {
    const seeds =
      flags.list ??
      flags.seeds ??
      flags.seed ??
      command.error("error: give the seeds, with --seeds FILE, --seed TEXT or --list FILE");
    const { cues } = await contextOptionsOf(flags);
    const asList = flags.list === undefined ? undefined : true;
    const study = await startStudy(flags.study, {
      ...flags,
      cues,
      model,
      seeds,
      asList,
      onWarning: warn,
      onProgress: showProgress,
    });
    try {
      print(flags, describe(flags.study, study), render, ({ seeds }) => [
        ["category", "seed", "count", "entries"],
        ...seeds.map(({ category, seed, count, entries }) => [category, seed, count, entries]),
      ]);
    } finally {
      await study.close();
    }
  });
}

function toFilter(text: string): StudySettings["where"] {
  const [, column, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (column === undefined) throw new InvalidArgumentError("Write a column and its value, as in site=north.");
  return { column: column.trim(), value: value.trim() };
}

interface Started {
  study: string;
  settings: StudySettings;
  /** `count` is of the seed's own sentences, and `entries` of the list's entries in its category. */
  seeds: { seed: string; category: string; count: number | null; entries: number; done: boolean }[];
  fromList: boolean;
}

function describe(path: string, study: Study): Started {
  const accepted = study.accepted();
  const counts = new Map(
    accepted.filter(({ origin }) => origin === "seed").map(({ seed, count }) => [seed, count]),
  );
  const byCategory = groupBy(accepted, ({ category }) => category);
  const seeds = study.status().seeds.map(({ seed, category, done }) => {
    return {
      seed,
      category,
      done,
      count: counts.get(seed) ?? null,
      entries: byCategory.get(category)?.length ?? 0,
    };
  });
  return {
    study: path,
    settings: study.settings,
    seeds,
    fromList: accepted.some(({ origin }) => origin === "listed"),
  };
}

function render({
  study,
  settings: { kind, lengths, rounds, roundSize, judges },
  seeds,
  fromList,
}: Started): string[] {
  const { roundsOf } = KINDS[kind];
  const byCategory = [...groupBy(seeds, ({ category }) => category)];
  const seedsOf = (own: Started["seeds"]): string =>
    own.flatMap(({ seed, done }) => (done ? [] : [seed])).join(", ");
  const summary =
    roundsOf === "category"
      ? table(
          ["Category", "Entries"],
          seeds.map(({ category, entries }) => [category, formatCount(entries)]),
        )
      : fromList
        ? table(
            ["Category", "Entries", "Seeds"],
            byCategory.map(([category, own]) => [category, formatCount(own[0].entries), seedsOf(own)]),
          )
        : table(
            ["Category", "Seed", "Sentences"],
            seeds.map(({ category, seed, count }) => [
              category,
              seed,
              count === null ? "-" : formatCount(count),
            ]),
          );
  const each =
    lengths.length === 0
      ? ""
      : ` at ${lengths.length > 1 ? "each of the lengths" : "length"} ${listed(lengths.map(String), "and")}`;
  const by = judges.length > 1 ? `, judged by ${listed(judges, "and")}` : "";
  return [
    ...summary,
    "",
    `Started ${study}. A ${roundsOf} gets up to ${counted(rounds, "round")} of ${roundSize}${each}${by}.`,
    `Next: medsem patterns next ${shellWord(study)} --seed ${shellWord(seeds[0].seed)}`,
  ];
}

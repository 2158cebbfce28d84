/** Times `patterns next` as a whole process: `npm run bench -- patterns-speed [COPIES...]`, by default 1 and 10 of the forum. */

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { resolveLengths } from "../src/lists/propose/settings.js";
import { CACHE_FOLDER } from "../src/model/cache.js";
import type { Round } from "../src/studies/rounds.js";
import { benchModel, dataFiles, scratchPath } from "./support/data.js";
import { readTexts, writeCopy } from "./support/generate.js";
import { formatSeconds, median, timeMedsem, type Usage } from "./support/process.js";
import { printTable } from "./support/report.js";

const SEEDS = ["lost parents", "lost job"];
const LENGTHS = resolveLengths("default");
const ROUNDS = 3;

export async function run(args: readonly string[]): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const copies of args.length > 0 ? args.map(Number) : [1, 10])
    rows.push(timeStudies(await modelOf(copies), copies));
  printTable(
    [
      "Corpus",
      "Start and first round",
      "Its memory",
      ...LENGTHS.map((length) => `Length ${length}`),
      "Most memory",
    ],
    rows,
  );
}

async function modelOf(copies: number): Promise<string> {
  const texts = await readTexts(dataFiles("forum"));
  const files = Array.from({ length: copies }, (_, copy) => writeCopy(texts, copy));
  return benchModel(`forum-times-${copies}`, files, { vectors: false });
}

/** Each seed has a study of its own, in which the judge accepts every other candidate. */
function timeStudies(model: string, copies: number): (string | number)[] {
  rmSync(join(model, CACHE_FOLDER), { recursive: true, force: true });
  const verdicts = scratchPath("verdicts.csv");
  const starts: Usage[] = [];
  const rounds: (Usage & Round)[] = [];
  for (const seed of SEEDS) {
    const study = scratchPath(`${seed}-${copies}.study`);
    starts.push(
      timeMedsem("patterns", "start", model, "--study", study, "--seed", seed, "--rounds", `${ROUNDS}`),
    );
    for (let round = 0; round < ROUNDS * LENGTHS.length; round++) {
      const usage = timeMedsem("patterns", "next", study, "--seed", seed, "--json");
      const shown: Round = JSON.parse(usage.output);
      if (shown.done) break;
      rounds.push({ ...usage, ...shown });
      const lines = shown.candidates.map(({ id }, at) => `${id},${at % 2 === 0 ? "yes" : "no"}\n`);
      writeFileSync(verdicts, `id,verdict\n${lines.join("")}`);
      timeMedsem("patterns", "judge", study, verdicts);
    }
  }
  const [first, ...later] = rounds;
  const peak = (usages: readonly Usage[]): string =>
    `${Math.max(...usages.map(({ mebibytes }) => mebibytes))} MiB`;
  return [
    `Forum × ${copies}`,
    formatSeconds(starts[0].seconds + first.seconds),
    peak([starts[0], first]),
    ...LENGTHS.map((length) =>
      formatSeconds(median(later.filter((round) => round.length === length).map(({ seconds }) => seconds))),
    ),
    peak(later),
  ];
}

/** The jobs that make a table, which are timed beside a peer and at a larger size. */

import { writeFileSync } from "node:fs";
import { scratchPath } from "./data.js";
import { timeMedsem, type Usage } from "./process.js";

export interface TableJob {
  job: string;
  /** As a multiple of the speed of scikit-learn's count. */
  floor: number;
  run(): Usage;
}

/** Model-written: five common conditions, each under a few names. */
const SHORT_LIST: Readonly<Record<string, string[]>> = {
  "heart failure": ["heart failure", "cardiac failure", "CHF"],
  infarction: ["myocardial infarction", "heart attack"],
  diabetes: ["diabetes", "diabetic", "NIDDM"],
  asthma: ["asthma", "asthmatic"],
  stroke: ["stroke", "cerebrovascular accident", "CVA"],
};

/** `model` holds the corpus, with a dictionary. */
export function tableJobs(corpus: readonly string[], model: string): TableJob[] {
  const list = scratchPath("list.csv");
  const rows = Object.entries(SHORT_LIST).flatMap(([category, terms]) =>
    terms.map((term) => `${term},${category}\n`),
  );
  writeFileSync(list, `term,category\n${rows.join("")}`);
  const match = ["patterns", "match", list, "--by", "document"];
  return [
    {
      job: `\`patterns match\` of ${rows.length} terms, from files`,
      floor: 1.5,
      run: () => timeTable(...match, ...corpus),
    },
    { job: "`patterns match --in MODEL`", floor: 3, run: () => timeTable(...match, "--in", model) },
    { job: "`annotate` with the dictionary", floor: 0.3, run: () => timeTable("annotate", model, ...corpus) },
  ];
}

/** Times a command that writes its table to a CSV file. */
export function timeTable(...args: string[]): Usage {
  return timeMedsem(...args, "--out", scratchPath("table.csv"), "--force");
}

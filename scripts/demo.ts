/** `npm run demo [FOLDER]`: the main job, offline, through the command line itself. */

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { builtFile } from "../src/package.js";

const folder = process.argv[2] ?? "demo";
const inDemo = (name: string): string => join(folder, name);
const example = (name: string): string => relative(".", builtFile(`../examples/${name}`));

function shown(args: readonly string[]): string {
  return `medsem ${args.map((arg) => (arg.includes(" ") ? `"${arg}"` : arg)).join(" ")}`;
}

function medsem(...args: string[]): void {
  console.log(`\n$ ${shown(args)}`);
  const { status } = spawnSync(process.execPath, [builtFile("cli.js"), ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

const [glosses, terms, model] = ["glosses.csv", "terms.csv", "wordnet.model"].map(inDemo);
mkdirSync(folder, { recursive: true });
for (const name of ["glosses.csv", "terms.csv", "WORDNET-LICENSE"])
  copyFileSync(builtFile(`demo/${name}`), inDemo(name));

console.log("Similarity, learned from WordNet's medical glosses (copyright Princeton University).");
medsem("index", glosses, "--dictionary", terms, "--out", model, "--force");
medsem("similar", model, "asthma", "--top", "8");
medsem("compare", model, "high blood pressure", "diuretic", "--examples", "1");

console.log("\nPatterns, learned from model-written forum posts.");
const [posts, study] = ["posts.model", "events.study"].map(inDemo);
rmSync(study, { force: true });
medsem("index", example("posts.jsonl"), "--out", posts, "--force");
medsem("patterns", "start", posts, "--study", study, "--seeds", example("seeds.tsv"), "--round-size", "8");
medsem("patterns", "next", study, "--seed", "lost job", "--no-examples");

console.log("\nTo explore the glosses and judge these patterns in your browser, run:");
console.log(`  node dist/cli.js serve --workspace ${folder}`);

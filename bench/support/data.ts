/** Where benchmarks find their data and keep their files. */

import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { builtFile } from "../../src/package.js";
import { type BuildOptions, buildModel } from "../../src/write-model.js";

export const REPOSITORY: string = resolve(builtFile(".."));

export function dataPath(...parts: string[]): string {
  if (process.env.MEDSEM_DATA) return join(process.env.MEDSEM_DATA, ...parts);
  console.error("Set MEDSEM_DATA to the data folder that docs/benchmarks.md describes.");
  process.exit(2);
}

/** The files in one folder of the data, in name order. */
export function dataFiles(folder: string): string[] {
  return readdirSync(dataPath(folder))
    .sort()
    .map((name) => dataPath(folder, name));
}

export function medicalTerms(): string {
  return dataPath("dictionaries", "medical-terms.tsv");
}

let scratch: string | undefined;

/** A path in a folder that is removed when the benchmark ends. */
export function scratchPath(name: string): string {
  if (scratch === undefined) {
    const folder = mkdtempSync(join(tmpdir(), "medsem-bench-"));
    process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    scratch = folder;
  }
  return join(scratch, name);
}

/** Builds a model and returns its folder. Under MEDSEM_MODELS, models are kept from one run to the next. */
export async function benchModel(
  name: string,
  inputs: readonly string[],
  options: BuildOptions = {},
): Promise<string> {
  const folder = process.env.MEDSEM_MODELS ? join(process.env.MEDSEM_MODELS, name) : scratchPath(name);
  if (!existsSync(folder)) await buildModel(folder, inputs, options);
  return folder;
}

export function medicalModel(): Promise<string> {
  return benchModel("medical", dataFiles("medical"), { dictionaries: [medicalTerms()] });
}

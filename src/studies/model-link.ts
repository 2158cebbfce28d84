/** How a study finds its model again, and remembers which states of it were used. */

import { existsSync, realpathSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Database } from "./database.js";
import { now } from "./tables.js";

/** What a report says of a model. It holds no corpus text. */
export interface ModelDescription {
  /** The version of medsem that drew on the model. */
  version: string;
  documents: number;
  tokens: number;
  inputs: { file: string; sha256: string }[];
  dictionaries: string[];
  /** Of the whole model, so it also covers the dictionaries, and documents that a program passed in. */
  fingerprint: string;
}

export interface ModelUse extends ModelDescription {
  firstUsed: string;
}

function folderOf(database: Database): string {
  return dirname(realpathSync(database.path));
}

export function storeModelPath(database: Database, model: string): void {
  const absolute = realpathSync(model);
  const fromStudy = relative(folderOf(database), absolute).replaceAll(sep, "/");
  database.run("UPDATE study SET model_relative = ?, model_absolute = ?", fromStudy, absolute);
}

/** The model beside the study, if the two were moved together, or else where it last was. */
export function readModelPath(database: Database): string {
  const absolute = database.value<string>("SELECT model_absolute FROM study");
  const beside = resolve(folderOf(database), database.value<string>("SELECT model_relative FROM study"));
  return existsSync(beside) ? beside : absolute;
}

export function readModelUses(database: Database): ModelUse[] {
  return database
    .all<{ description: string; firstUsed: string }>(
      "SELECT description, first_used AS firstUsed FROM models ORDER BY id",
    )
    .map(({ description, firstUsed }) => ({ ...JSON.parse(description), firstUsed }));
}

/** Returns whether the model's inputs differ from those that the study last drew on. */
export function noteModelUse(database: Database, description: ModelDescription): boolean {
  const last = readModelUses(database).at(-1);
  const inputsOf = ({ inputs, documents, tokens }: ModelDescription): string =>
    JSON.stringify([inputs.map(({ sha256 }) => sha256), documents, tokens]);
  const changed = last !== undefined && inputsOf(last) !== inputsOf(description);
  if (changed || last?.version !== description.version || last.fingerprint !== description.fingerprint) {
    const sql = "INSERT INTO models (description, first_used) VALUES (?, ?)";
    database.run(sql, JSON.stringify(description), now());
  }
  return changed;
}

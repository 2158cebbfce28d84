/** How a study finds its model again, and remembers which states of it were used. */

import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { MedsemError, systemCode } from "../errors.js";
import { fingerprintOf, type Manifest, readManifest } from "../model/manifest.js";
import type { Database } from "./file/database.js";
import { digest } from "./names.js";
import type { ModelDescription } from "./records.js";
import { now } from "./tables.js";

export interface ModelUse extends ModelDescription {
  firstUsed: string;
}

/** A study that is being made is not at its path yet. */
function folderOf({ path }: Database): string {
  return dirname(existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path)));
}

export function storeModelLink(database: Database, model: string, id: string | undefined): void {
  const absolute = realpathSync(model);
  const fromStudy = relative(folderOf(database), absolute).replaceAll(sep, "/");
  const sql = "UPDATE study SET model_relative = ?, model_absolute = ?, model_id = ?";
  database.run(sql, fromStudy, absolute, id ?? null);
}

/** The model beside the study, if the two were moved together, or else where it last was. */
export function readModelPath(database: Database): string {
  const absolute = database.value<string>("SELECT model_absolute FROM study");
  const beside = resolve(folderOf(database), database.value<string>("SELECT model_relative FROM study"));
  return existsSync(beside) ? beside : absolute;
}

export function removalsOf({ id, removals }: Manifest): string {
  return removals ? `${id} ${removals}` : "";
}

/** Equal for two states of a model that hold the same documents. */
function corpusOf({ inputs, documents }: ModelDescription): string {
  return digest([inputs.map(({ sha256 }) => sha256).sort(), documents]);
}

/** What can be told of the model without opening it. Undefined if it is out of reach, as a judge's copy may find it. */
export function readModelState(database: Database): { fingerprint: string; removals: string } | undefined {
  try {
    const manifest = readManifest(readModelPath(database));
    return {
      fingerprint: fingerprintOf(manifest),
      removals: removalsOf(manifest),
    };
  } catch (error) {
    if (error instanceof MedsemError || systemCode(error)) return undefined;
    throw error;
  }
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
  const changed = last !== undefined && corpusOf(last) !== corpusOf(description);
  if (changed || last?.version !== description.version || last.fingerprint !== description.fingerprint) {
    const sql = "INSERT INTO models (description, first_used) VALUES (?, ?)";
    database.run(sql, JSON.stringify(description), now());
  }
  return changed;
}

/** Brings a study of an earlier release up to date. Every id and verdict is kept. */

import { chmodSync, statSync } from "node:fs";
import { PRIVATE_FILE } from "../../storage/files.js";
import { digest } from "../names.js";
import { readKind } from "../tables.js";
import type { Database } from "./database.js";
import { FORMAT, SCHEMA } from "./schema.js";

/** What format 1's files got by default. Any other permissions were chosen, and are left. */
const READABLE_BY_ALL = 0o644;

export function upgrade(database: Database): void {
  if (database.format < FORMAT) {
    const inFile = database.changeFileOrCopy(() => database.rebuild(fromFormat1));
    if (inFile) makePrivate(database.path);
  }
  if (database.read(hasOldKeys)) database.changeFileOrCopy(() => database.write(deriveKeys));
}

function makePrivate(path: string): void {
  const { mode, uid } = statSync(path);
  if ((mode & 0o777) === READABLE_BY_ALL && uid === process.getuid?.()) chmodSync(path, PRIVATE_FILE);
}

function hasOldKeys(database: Database): boolean {
  return database.value("SELECT key_rules FROM study") !== readKind(database).entries.keyRules;
}

/** A key is derived from an entry's words, by rules that change between releases. */
function deriveKeys(database: Database): void {
  const { currentKey, keyRules } = readKind(database).entries;
  const sql = "SELECT id, key, words FROM candidates WHERE type = 'entry'";
  for (const { id, key, words } of database.all<{ id: string; key: string; words: string }>(sql))
    database.run(
      "UPDATE candidates SET key = ? WHERE id = ?",
      currentKey({ key, words: JSON.parse(words) }),
      id,
    );
  database.run("UPDATE study SET key_rules = ?", keyRules);
}

/** Those that others refer to come last, so that they can be dropped in this order. */
const FORMAT_1_TABLES = "verdicts audit_items audits candidates questions rounds seeds models study".split(
  " ",
);

function fromFormat1(database: Database): void {
  // Another process may have got here first.
  if (database.format !== 1) return;
  for (const table of FORMAT_1_TABLES)
    database.exec(
      `CREATE TABLE main.old_${table} AS SELECT * FROM study.${table}; DROP TABLE study.${table}`,
    );
  database.exec(SCHEMA);
  // The id is derived, so that a read-only study has the same one each time.
  const id = digest(database.all("SELECT started, seed FROM old_study, old_seeds ORDER BY id")).slice(0, 32);
  database.exec(`
    INSERT INTO study SELECT '${id}', settings, started, '', model_relative, model_absolute, NULL, '' FROM old_study;
    INSERT INTO seeds SELECT * FROM old_seeds;
    INSERT INTO batches SELECT id, opened, closed, closed_early FROM old_rounds;
    INSERT INTO audits SELECT id, number, design FROM old_audits JOIN old_rounds ON id = round_id;
    INSERT INTO questions SELECT position, id, round_id, ruling, 0 FROM old_questions;
    INSERT INTO audit_items SELECT id, category, matched FROM old_audit_items;
    INSERT INTO verdicts (id, judge, verdict, given, late) SELECT * FROM old_verdicts ORDER BY given, id, judge`);
  copyJsonColumns(database);
  for (const table of FORMAT_1_TABLES) database.exec(`DROP TABLE main.old_${table}`);
}

/** Here and not in SQL, whose JSON rounds a score to 15 digits. */
function copyJsonColumns(database: Database): void {
  const rows = (sql: string): Record<string, string>[] => database.all(sql);
  const quote = (id: string, value: object): number =>
    database.run("INSERT INTO quotes (id, quote) VALUES (?, ?)", id, JSON.stringify(value));
  for (const { id, description, first_used } of rows("SELECT * FROM old_models")) {
    const withoutFileNames = JSON.stringify(JSON.parse(description), (key, value) =>
      key === "file" ? undefined : value,
    );
    database.run("INSERT INTO models VALUES (?, ?, ?)", id, withoutFileNames, first_used);
  }
  for (const { id, seed_id, length, number, threshold } of rows(
    "SELECT * FROM old_rounds WHERE seed_id IS NOT NULL",
  )) {
    const least = threshold === null ? null : JSON.stringify(threshold);
    database.run("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, 0)", id, seed_id, length, number, least);
  }
  for (const { id, seed_id, category, key, words, origin, ...rest } of rows("SELECT * FROM old_candidates")) {
    const details = {
      score: rest.score ?? undefined,
      count: rest.count,
      relation: rest.relation ?? undefined,
    };
    const values = [id, seed_id, category, key, words, origin, JSON.stringify(details)];
    database.run("INSERT INTO candidates VALUES (?, 'entry', ?, ?, ?, ?, ?, ?)", ...values);
    for (const { document, sentence, highlights } of JSON.parse(rest.examples))
      quote(id, { document, text: sentence, highlights });
  }
  for (const { id, document } of rows("SELECT * FROM old_audit_items")) {
    const audited = JSON.parse(document);
    quote(id, { document: audited.id, text: audited.text });
  }
}

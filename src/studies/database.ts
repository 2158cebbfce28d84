import { closeSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type Libsql from "libsql";
import { MedsemError, systemCode } from "../errors.js";
import { requireLazily } from "../package.js";
import { APPLICATION_ID, FORMAT, SCHEMA } from "./schema.js";

/** No booleans: libsql aborts the process when one is bound. */
type Value = string | number | null;

const BUSY_TIMEOUT_MS = 30_000;

/**
 * A connection to a study file. It uses SQLite's rollback journal, not a write-ahead log, so that the
 * one file holds every acknowledged verdict and can be copied alone.
 */
export class Database {
  readonly path: string;
  readonly #connection: Libsql.Database;
  readonly #statements: Map<string, Libsql.Statement<[Value[]]>> = new Map();

  private constructor(path: string) {
    this.path = path;
    const Connection: typeof Libsql = requireLazily("libsql");
    // An absolute path, because libsql takes some relative ones for addresses.
    this.#connection = new Connection(resolve(path), { timeout: BUSY_TIMEOUT_MS });
  }

  /** Makes a new file and fills it in one transaction. */
  static create(path: string, fill: (database: Database) => void): Database {
    reserve(path);
    try {
      return Database.#connect(path, (database) =>
        database.write(() => {
          database.#connection.exec(SCHEMA);
          fill(database);
        }),
      );
    } catch (error) {
      rmSync(path, { force: true });
      throw error;
    }
  }

  static open(path: string): Database {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) {
      throw new MedsemError("missing-file", "No such study. Start one with `medsem patterns start`.", {
        file: path,
      });
    }
    if (!found.isFile()) throw notAStudy(path);
    return Database.#connect(path, (database) => database.read(() => database.#checkFormat()));
  }

  static #connect(path: string, prepare: (database: Database) => void): Database {
    let database: Database | undefined;
    try {
      database = new Database(path);
      database.#connection.exec("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON");
      prepare(database);
      return database;
    } catch (error) {
      database?.close();
      throw explain(error, path);
    }
  }

  #checkFormat(): void {
    if (this.value("PRAGMA application_id") !== APPLICATION_ID) throw notAStudy(this.path);
    const format = this.value<number>("PRAGMA user_version");
    if (format > FORMAT) {
      const message = `This study has format ${format}, and this medsem reads up to ${FORMAT}. Upgrade medsem.`;
      throw new MedsemError("later-format", message, { file: this.path });
    }
    // SQLite reads a last page that was cut short as if it ended in zeros.
    const isCut = statSync(this.path).size % this.value<number>("PRAGMA page_size") !== 0;
    if (isCut || this.value("PRAGMA quick_check(1)") !== "ok") throw damaged(this.path);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(values) as Row[];
  }

  /** The first column of the first row, of a query that always has one. */
  value<T>(sql: string, ...values: Value[]): T {
    return Object.values(this.all<Record<string, T>>(sql, ...values)[0])[0];
  }

  /** Returns the number of the row inserted, if any. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  /** Runs queries against one state of the study. */
  read<T>(work: (database: Database) => T): T {
    return this.#transaction("BEGIN", work);
  }

  /** Makes all of the changes or none. Other writers wait, so the work must be short. */
  write<T>(work: (database: Database) => T): T {
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  close(): void {
    if (!this.#connection.open) return;
    this.#statements.clear();
    this.#connection.close();
  }

  #statement(sql: string): Libsql.Statement<[Value[]]> {
    const statement = this.#statements.get(sql) ?? this.#connection.prepare<[Value[]]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #transaction<T>(begin: string, work: (database: Database) => T): T {
    // libsql aborts the process when a closed connection is used.
    if (!this.#connection.open) throw new Error(`The study ${this.path} has been closed.`);
    try {
      this.#connection.exec(begin);
      const result = work(this);
      this.#connection.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.inTransaction) this.#connection.exec("ROLLBACK");
      throw explain(error, this.path);
    }
  }
}

export function studyExists(path: string): MedsemError {
  const message = "This file exists, and a study is never overwritten. Choose another name, or resume it.";
  return new MedsemError("already-exists", message, { file: path });
}

function reserve(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    closeSync(openSync(path, "wx"));
  } catch (error) {
    throw systemCode(error) === "EEXIST" ? studyExists(path) : error;
  }
}

function notAStudy(file: string): MedsemError {
  return new MedsemError("bad-input", "This is not a study. Give a file made by `medsem patterns start`.", {
    file,
  });
}

function damaged(file: string): MedsemError {
  return new MedsemError("damaged", "This study is damaged. Restore it from a copy.", { file });
}

/** Turns the faults of SQLite that a user can mend into messages. libsql often gives only their text. */
function explain(error: unknown, file: string): unknown {
  if (error instanceof MedsemError || !(error instanceof Error)) return error;
  if (/not a database/.test(error.message)) return notAStudy(file);
  if (error instanceof SyntaxError || /malformed|no such (table|column)/.test(error.message)) {
    return damaged(file);
  }
  if (/database is locked/.test(error.message)) {
    return new MedsemError("busy", "Another program has this study locked. Close it and try again.", {
      file,
    });
  }
  if (/disk is full|disk I\/O error/.test(error.message)) {
    return Object.assign(error, { code: /full/.test(error.message) ? "ENOSPC" : "EIO", path: file });
  }
  if (/readonly database|unable to open/i.test(error.message)) {
    const message =
      "This study cannot be opened for writing. Check the permissions of the file and its folder.";
    return new MedsemError("bad-input", message, { file });
  }
  return error;
}

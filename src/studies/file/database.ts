import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, linkSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type Libsql from "libsql";
import { MedsemError, systemCode } from "../../errors.js";
import { requireLazily } from "../../package.js";
import { DraftFile, erase, syncFolder } from "../../storage/files.js";
import { damaged, explain, isLocked, notAStudy, readOnly, studyExists } from "./faults.js";
import { APPLICATION_ID, FORMAT, SCHEMA } from "./schema.js";

/** No booleans: libsql aborts the process when one is bound. */
type Value = string | number | null;

const BUSY_TIMEOUT_MS = 30_000;
const CHANGED_TABLE = /^(?:INSERT INTO|REPLACE INTO|UPDATE|DELETE FROM) (\w+)/;

/**
 * A connection to a study file.
 *
 * It uses SQLite's rollback journal, not a write-ahead log, so that the one file holds every acknowledged verdict and
 * can be copied alone. The file is attached to an empty database, because libsql keeps a connection's own file open
 * until the garbage collector has freed every statement. Each table has a checksum, since SQLite keeps none.
 */
export class Database {
  readonly path: string;
  readonly #connection: Libsql.Database;
  readonly #statements: Map<string, Libsql.Statement<[Value[]]>> = new Map();
  /** The tables whose checksums must be renewed when the transaction ends. */
  readonly #changed: Set<string> = new Set();
  #checksumsHold: boolean = true;
  #isReadOnly: boolean = false;

  private constructor(path: string) {
    this.path = path;
    const Connection: typeof Libsql = requireLazily("libsql");
    this.#connection = new Connection(":memory:");
  }

  /** Makes a new file, which appears whole or not at all. */
  static create(path: string, fill: (database: Database) => void): void {
    const draft = new DraftFile(path);
    const database = new Database(path);
    try {
      database.#attach(draft.path);
      database.exec("PRAGMA study.journal_mode = MEMORY");
      database.rebuild(() => {
        database.exec(SCHEMA);
        fill(database);
      });
      database.close();
      putInPlace(draft, path);
    } catch (error) {
      throw explain(error, path);
    } finally {
      database.close();
      draft.discard();
    }
  }

  /** Opens a file of any format up to the current one, and checks that it is whole. */
  static open(path: string): Database {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) {
      throw new MedsemError("missing-file", "No such study. Start one with `medsem patterns start`.", {
        file: path,
      });
    }
    if (!found.isFile()) throw notAStudy(path);
    const database = new Database(path);
    try {
      database.#attach(path);
      database.read(() => database.#check());
      return database;
    } catch (error) {
      database.close();
      // Attaching says no more of a header that it cannot read.
      if (/^unable to open database: /.test((error as Error).message) && isReadable(path))
        throw damaged(path);
      const explained = explain(error, path);
      throw explained instanceof MedsemError || systemCode(explained) === "EIO" ? explained : damaged(path);
    }
  }

  get format(): number {
    return this.value("PRAGMA study.user_version");
  }

  #attach(file: string): void {
    const attach = (): void => void this.all("ATTACH ? AS study", resolve(file));
    try {
      attach();
    } catch (error) {
      if (!isLocked(error)) throw error;
      if (file !== this.path || !Database.#canLockBeside(file)) throw withoutLocks(this.path);
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
      attach();
    }
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA foreign_keys = ON; PRAGMA fullfsync = ON;
      PRAGMA study.synchronous = EXTRA; PRAGMA study.secure_delete = ON`);
  }

  /** SQLite reports a drive without locks as it does a file that is in use. Nobody can be using a new file. */
  static #canLockBeside(file: string): boolean {
    const probe = new Database(file);
    let draft: DraftFile | undefined;
    try {
      draft = new DraftFile(file);
      probe.all("ATTACH ? AS study", resolve(draft.path));
      return true;
    } catch (error) {
      return !isLocked(error);
    } finally {
      probe.close();
      draft?.discard();
    }
  }

  #check(): void {
    if (this.value("PRAGMA study.application_id") !== APPLICATION_ID) throw notAStudy(this.path);
    const { format } = this;
    if (format > FORMAT) {
      const message = `This study has format ${format}, and this medsem reads up to ${FORMAT}. Upgrade medsem.`;
      throw new MedsemError("later-format", message, { file: this.path });
    }
    // SQLite reads a last page that was cut short as if it ended in zeros.
    const isCut = statSync(this.path).size % this.value<number>("PRAGMA study.page_size") !== 0;
    const isSound = this.value("SELECT min(integrity_check = 'ok') FROM pragma_integrity_check(1, 'study')");
    if (isCut || !isSound) throw damaged(this.path);
    if (format === 1 && !this.value("SELECT count(*) FROM study.sqlite_schema WHERE name = 'checksums'"))
      return;
    this.#verify("sqlite_schema");
    for (const table of this.#tables()) this.#verify(table);
    if (format < 2) throw damaged(this.path);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#statement(sql).all(values) as Row[];
  }

  /** The first column of the first row, of a query that always has one. */
  value<T>(sql: string, ...values: Value[]): T {
    return Object.values(this.all<Record<string, T>>(sql, ...values)[0])[0];
  }

  /** Changes one table, inside `write`. Returns the number of the row inserted, if any. */
  run(sql: string, ...values: Value[]): number {
    const [, table] = CHANGED_TABLE.exec(sql) as RegExpExecArray;
    // A new checksum must not cover damage that has happened since the file was opened.
    if (this.#checksumsHold && !this.#changed.has(table)) this.#verify(table);
    this.#changed.add(table);
    return Number(this.#statement(sql).run(values).lastInsertRowid);
  }

  /** For statements that change no rows, and for any inside `rebuild`. */
  exec(sql: string): void {
    this.#connection.exec(sql);
  }

  /** Runs queries against one state of the study. */
  read<T>(work: (database: Database) => T): T {
    return this.#transaction("BEGIN", work);
  }

  /** Makes all of the changes or none. Other writers wait, so the work must be short. */
  write<T>(work: (database: Database) => T): T {
    if (this.#isReadOnly) throw readOnly(this.path);
    return this.#transaction("BEGIN IMMEDIATE", work);
  }

  /** As `write`, for what a read-only study can do without. */
  writeIfWritable<T>(work: (database: Database) => T): T | undefined {
    try {
      return this.write(work);
    } catch (error) {
      if (!this.#refusesWriting(error)) throw error;
      return undefined;
    }
  }

  /** As `write`, for work that replaces tables. */
  rebuild(work: (database: Database) => void): void {
    this.#checksumsHold = false;
    try {
      this.write(() => {
        work(this);
        for (const table of ["sqlite_schema", ...this.#tables()]) this.#changed.add(table);
      });
    } finally {
      this.#checksumsHold = true;
    }
  }

  /**
   * Runs a change that reading depends on. If the file cannot be written to, the change is made to a copy in memory,
   * and the study refuses all other writes. Returns whether the file itself was changed.
   */
  changeFileOrCopy(change: () => void): boolean {
    if (!this.#isReadOnly) {
      try {
        change();
        return true;
      } catch (error) {
        if (!this.#refusesWriting(error)) throw error;
        this.#moveToMemory();
      }
    }
    this.#isReadOnly = false;
    try {
      change();
    } finally {
      this.#isReadOnly = true;
    }
    return false;
  }

  /** Writes the file again with nothing in it but its rows. */
  vacuum(): void {
    try {
      this.exec("VACUUM study");
    } catch (error) {
      throw explain(error, this.path);
    }
  }

  close(): void {
    if (!this.#connection.open) return;
    if (this.value("SELECT count(*) FROM pragma_database_list WHERE name = 'study'"))
      this.exec("DETACH study");
    this.#statements.clear();
    this.#connection.close();
  }

  #refusesWriting(error: unknown): boolean {
    return error instanceof MedsemError && error.message === readOnly(this.path).message;
  }

  #moveToMemory(): void {
    const { format } = this;
    const sql = "SELECT name, type, sql FROM study.sqlite_schema WHERE sql IS NOT NULL";
    const parts = this.read(() => {
      const found = this.all<{ name: string; type: string; sql: string }>(sql);
      for (const { name, type } of found)
        if (type === "table") this.exec(`CREATE TABLE main.${name} AS SELECT * FROM study.${name}`);
      return found;
    });
    this.exec(`DETACH study; ATTACH ':memory:' AS study; PRAGMA study.user_version = ${format}`);
    this.#statements.clear();
    for (const { name, type, sql } of parts) {
      this.exec(sql.replace(/^CREATE (TABLE|INDEX) /, "$&study."));
      if (type === "table")
        this.exec(`INSERT INTO study.${name} SELECT * FROM main.${name}; DROP TABLE main.${name}`);
    }
  }

  #tables(): string[] {
    const sql = "SELECT name FROM study.sqlite_schema WHERE type = 'table' AND name <> 'checksums'";
    return this.all<{ name: string }>(sql).map(({ name }) => name);
  }

  /** Of the values, not of the pages, so that it outlasts VACUUM. They are read as bytes, as they may be damaged. */
  #checksum(table: string): string {
    const columns =
      table === "sqlite_schema"
        ? ["sql"]
        : this.all<{ name: string }>("SELECT name FROM pragma_table_info(?, 'study')", table).map(
            ({ name }) => name,
          );
    const cells = columns
      .map((name) => `typeof(${name}) || ':' || coalesce(${name}, '')`)
      .join(" || ',' || ");
    const order = table === "sqlite_schema" ? "name" : "rowid";
    const rows = `SELECT ${cells} AS line FROM study.${table} NOT INDEXED ORDER BY ${order}`;
    const bytes = this.value<ArrayBuffer>(
      `SELECT CAST('.' || coalesce(group_concat(line), '') AS BLOB) FROM (${rows})`,
    );
    return createHash("sha256").update(new Uint8Array(bytes)).digest("hex");
  }

  #verify(table: string): void {
    const sql = "SELECT count(*) FROM checksums WHERE name = ? AND sha256 = ?";
    if (!this.value(sql, table, this.#checksum(table))) throw damaged(this.path);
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
      this.exec(begin);
      const result = work(this);
      for (const table of this.#changed)
        this.#statement("REPLACE INTO checksums VALUES (?, ?)").run([table, this.#checksum(table)]);
      this.exec("COMMIT");
      return result;
    } catch (error) {
      if (this.#connection.inTransaction) this.exec("ROLLBACK");
      throw explain(error, this.path);
    } finally {
      this.#changed.clear();
    }
  }
}

/** A hard link fails if the name is taken, where a rename would replace the file. Not every drive has links. */
function putInPlace(draft: DraftFile, path: string): void {
  if (existsSync(path)) throw studyExists(path);
  // SQLite would apply a deleted study's journal to the new one.
  erase(`${path}-journal`);
  try {
    linkSync(draft.path, path);
    syncFolder(dirname(path));
  } catch (error) {
    if (systemCode(error) === "EEXIST") throw studyExists(path);
    draft.commit();
  }
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

function withoutLocks(file: string): MedsemError {
  const message =
    "This drive has no file locks, which keep a study's verdicts safe. Put the study on a local disk.";
  return new MedsemError("unsupported", message, { file });
}

import { chmodSync, copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Libsql from "libsql";
import { describe, expect, it } from "vitest";
import { openStudy } from "../../src/index.js";
import { Database } from "../../src/studies/file/database.js";
import { copyOfFixture, filesHolding } from "../support/models.js";

/** What format 1's own tables say. */
function rowsOf(path, sql) {
  copyFileSync(path, `${path}.copy`);
  return new Libsql(`${path}.copy`).prepare(sql).all();
}

/** Permissions do not stop root, but SQLite never writes to a file whose header names a later writer. */
function makeReadOnly(path) {
  const WRITE_VERSION_AT = 18;
  writeFileSync(path, readFileSync(path).fill(3, WRITE_VERSION_AT, WRITE_VERSION_AT + 1));
}

describe.each(["events.study", "terms.study"])("%s of format 1", (name) => {
  it("keeps every id, verdict, ruling and example", async () => {
    const path = join(copyOfFixture("format-1"), name);
    const verdicts = rowsOf(path, "SELECT id, judge, verdict FROM verdicts");
    const candidates = rowsOf(
      path,
      "SELECT id, words, examples, ruling FROM candidates JOIN questions USING (id)",
    );
    await openStudy(path).close();
    await using study = openStudy(path);
    const kept = study.settings.judges.flatMap((judge) =>
      Object.entries(study.verdictsOf(judge)).map(([id, verdict]) => ({ id, judge, verdict })),
    );
    expect(new Set(kept)).toEqual(new Set(verdicts));
    for (const { id, words, examples, ruling } of candidates) {
      expect(study.examples(id)).toEqual(JSON.parse(examples));
      expect(study.judged().find((one) => one.id === id)?.ruling ?? null).toBe(ruling);
      expect(study.settle(id, ruling).words).toEqual(JSON.parse(words));
    }
  });

  it("gives the same answers when it is read-only, and is left as it is", async () => {
    const [writable, fixed] = [0, 1].map(() => join(copyOfFixture("format-1"), name));
    makeReadOnly(fixed);
    const bytes = readFileSync(fixed);
    await using upgraded = openStudy(writable);
    await using study = openStudy(fixed);
    expect([study.id, study.report(), await study.list()]).toEqual([
      upgraded.id,
      upgraded.report(),
      await upgraded.list(),
    ]);
    expect(() => study.configure({ rounds: 9 })).toThrow(/cannot be opened for writing/);
    expect(readFileSync(fixed).equals(bytes)).toBe(true);
  });
});

it("keeps an audit's documents, drops the names of input files, and becomes its owner's alone", async () => {
  const folder = copyOfFixture("format-1");
  const path = join(folder, "terms.study");
  chmodSync(path, 0o644);
  const documents = rowsOf(
    path,
    "SELECT id, document FROM audit_items JOIN questions USING (id) ORDER BY position",
  );
  const [{ file }] = JSON.parse(rowsOf(path, "SELECT description FROM models")[0].description).inputs;
  await using study = openStudy(path);
  expect(study.auditItems()).toMatchObject(
    documents.map(({ id, document }) => ({ id, text: JSON.parse(document).text })),
  );
  expect(filesHolding(folder, file)).not.toContain("terms.study");
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it.each([false, true])(
  "derives keys again when their rules have changed (read-only: %s)",
  async (readOnly) => {
    const path = join(copyOfFixture("format-1"), "events.study");
    const keys = async () => {
      await using study = openStudy(path);
      return study.accepted().map(({ id, key }) => `${id} ${key}`);
    };
    const current = await keys();
    // Format 1 sorted a key's words.
    expect(current[0]).toBe("ca0aeeb6912bd lose job");
    const database = Database.open(path);
    database.write(() => {
      database.run("UPDATE study SET key_rules = 'earlier'");
      database.run("UPDATE candidates SET key = 'outdated'");
    });
    database.close();
    if (readOnly) makeReadOnly(path);
    expect(await keys()).toEqual(current);
  },
);

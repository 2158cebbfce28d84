import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { erase } from "../../src/storage/files.js";
import { checkOutput, writeOutput } from "../../src/storage/output.js";
import { scratchFile, scratchPath } from "../support/files.js";

const read = (path) => readFileSync(path, "utf8");
const isPosix = process.platform !== "win32";

describe("an output", () => {
  it.runIf(isPosix)("is the owner's alone, as are the folders made for it", async () => {
    const path = scratchPath("new/table.csv");
    await writeOutput(path, "a");
    expect([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777]).toEqual([0o600, 0o700]);
  });

  it("replaces an empty file freely, and another only by force", async () => {
    const path = scratchFile("table.csv", "");
    await writeOutput(path, "first");
    await expect(writeOutput(path, "second")).rejects.toThrow(/--force/);
    await writeOutput(path, "third", { force: true });
    expect(read(path)).toBe("third");
  });

  it("leaves the old file and nothing else when its content fails", async () => {
    const path = scratchFile("table.csv", "old");
    async function* failing() {
      yield "half";
      throw new Error("no more");
    }
    await expect(writeOutput(path, failing(), { force: true })).rejects.toThrow("no more");
    expect([read(path), readdirSync(dirname(path))]).toEqual(["old", ["table.csv"]]);
  });

  it("does not replace a file that appeared during the work", async () => {
    const path = scratchPath("table.csv");
    async function* slow() {
      writeFileSync(path, "theirs");
      yield "ours";
    }
    await expect(writeOutput(path, slow())).rejects.toThrow(/exists/);
    expect(read(path)).toBe("theirs");
  });

  it.runIf(isPosix)("goes through a link, which stays one", async () => {
    const [target, link] = [scratchFile("real.csv", "old"), scratchPath("link.csv")];
    symlinkSync(target, link);
    await writeOutput(link, "new", { force: true });
    expect([read(target), lstatSync(link).isSymbolicLink()]).toEqual(["new", true]);
  });
});

describe("not even force replaces", () => {
  it("an input, under any name or inside a folder that is read", () => {
    const input = scratchFile("notes.csv", "id,text\n");
    const other = scratchPath("same.csv");
    linkSync(input, other);
    for (const [path, inputs] of [
      [input, [input]],
      [other, [input]],
      [input, [dirname(input)]],
    ])
      expect(() => checkOutput(path, { force: true, inputs })).toThrow(/an input/);
  });

  it("a study or its log", () => {
    const study = scratchFile("a.study", "SQLite format 3\0");
    for (const path of [study, `${study}-wal`])
      expect(() => checkOutput(path, { force: true })).toThrow(/a study/);
  });

  it("a model's file", () => {
    const folder = dirname(scratchFile("medsem.json", "{}"));
    for (const name of ["medsem.json", "tuning.json", "1-segment-0.bin"])
      expect(() => checkOutput(join(folder, name), { force: true })).toThrow(/part of a model/);
  });
});

describe.runIf(isPosix)("a write that is stopped", () => {
  async function stopped(path, signal) {
    const script = `
      import { writeOutput } from ${JSON.stringify(new URL("../../dist/storage/output.js", import.meta.url))};
      await writeOutput(process.argv[1], (async function* () {
        yield "a patient's sentence";
        console.log("begun");
        await new Promise((resolve) => setTimeout(resolve, 60_000));
      })());`;
    const child = spawn(process.execPath, ["--input-type=module", "-e", script, path]);
    await once(child.stdout, "data");
    expect(readdirSync(dirname(path))).toHaveLength(1);
    child.kill(signal);
    expect((await once(child, "close"))[1]).toBe(signal);
  }

  it.each(["SIGINT", "SIGTERM"])("by %s leaves nothing", async (signal) => {
    const path = scratchPath("table.csv");
    await stopped(path, signal);
    expect(readdirSync(dirname(path))).toEqual([]);
  });

  it("by SIGKILL is cleared away by the next", async () => {
    const path = scratchPath("table.csv");
    await stopped(path, "SIGKILL");
    await writeOutput(path, "whole");
    expect(readdirSync(dirname(path))).toEqual(["table.csv"]);
  });
});

it.runIf(isPosix)("erases a folder, but not what a link in it leads to", () => {
  const [kept, folder] = [scratchFile("kept.txt", "kept"), scratchPath("病历")];
  mkdirSync(join(folder, "inner"), { recursive: true });
  symlinkSync(dirname(kept), join(folder, "inner", "link"));
  erase(folder);
  erase(folder);
  expect([readdirSync(dirname(folder)), read(kept)]).toEqual([[], "kept"]);
});

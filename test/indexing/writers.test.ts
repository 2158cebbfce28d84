import fs, { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { addDocuments, buildModel, info, openModel, removeDocuments } from "../../src/index.js";
import { tryLock } from "../../src/indexing/lock.js";
import { cached } from "../../src/model/cache.js";
import { requireLazily } from "../../src/package.js";
import { medsem } from "../support/cli.js";
import { scratchPath } from "../support/files.js";
import { documentsIn, modelFolder, open } from "../support/models.js";
import { randomNotes } from "../support/notes.js";

const small = (texts = ["Asthma."]) => modelFolder(texts, { vectors: false });

describe("writes in one process", () => {
  it("take turns in the order of their calls, whichever fail", async () => {
    const folder = scratchPath("model");
    const outcomes = await Promise.allSettled([
      buildModel(folder, [{ id: "a", text: "Asthma." }], { vectors: false }),
      addDocuments(folder, [{ id: "b", text: "Gout." }]),
      removeDocuments(folder, { ids: ["nobody"] }),
      addDocuments(`${folder}/.`, [{ id: "c", text: "Rash." }]),
      removeDocuments(folder, { ids: ["b"] }),
    ]);
    expect(outcomes.map(({ status }) => status === "fulfilled")).toEqual([true, true, false, true, true]);
    expect((await documentsIn(folder)).map(({ id }) => id)).toEqual(["a", "c"]);
  });

  it("can be stopped while they wait", async () => {
    const folder = await small();
    const stop = new AbortController();
    async function* slow() {
      const waiting = addDocuments(folder, [{ text: "Rash." }], { signal: stop.signal });
      stop.abort();
      await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
      yield { text: "Gout." };
    }
    expect(await addDocuments(folder, slow())).toMatchObject({ documents: 2 });
  });
});

it.each(["Reading", "Merging", "Fitting vectors"])(
  "a build that is stopped at %s leaves nothing",
  async (at) => {
    const folder = scratchPath("model");
    const stop = new AbortController();
    function* documents() {
      yield* randomNotes(30);
      if (at === "Reading") stop.abort();
    }
    const onProgress = ({ stage }) => stage === at && stop.abort();
    await expect(buildModel(folder, documents(), { signal: stop.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(existsSync(folder)).toBe(false);
  },
);

describe("the lock", () => {
  it("refuses a second writer, and says when the drive has no locks", async () => {
    const folder = await small();
    const unlock = tryLock(folder);
    await expect(addDocuments(folder, [{ text: "Gout." }])).rejects.toThrow(/another process is writing/);
    unlock();
    const exec = vi.spyOn(requireLazily("libsql").prototype, "exec").mockImplementation(() => {
      throw Object.assign(new Error("database is locked"), { code: "SQLITE_BUSY" });
    });
    onTestFinished(() => exec.mockRestore());
    await expect(addDocuments(folder, [{ text: "Gout." }])).rejects.toThrow(/does not support file locks/);
    expect(readdirSync(folder).join()).not.toMatch(/draft/);
  });
});

it("keeps a model on a drive that cannot flush a folder", async () => {
  const { fsyncSync, fstatSync } = fs;
  const flush = vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    if (fstatSync(descriptor).isDirectory()) throw Object.assign(new Error("fsync"), { code: "EINVAL" });
    fsyncSync(descriptor);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    flush.mockRestore();
    syncBuiltinESMExports();
  });
  expect(await documentsIn(await small())).toHaveLength(1);
  expect(flush.mock.results.some(({ type }) => type === "throw")).toBe(process.platform !== "win32");
});

it.skipIf(process.platform === "win32")("a model in a folder that existed is its owner's alone", async () => {
  const folder = scratchPath("model");
  mkdirSync(folder, { mode: 0o755 });
  await buildModel(folder, randomNotes(20));
  await cached(await open(folder), "anything", () => 1);
  const modes = readdirSync(folder, { recursive: true }).map(
    (name) => statSync(join(folder, name)).mode & 0o077,
  );
  expect(new Set(modes)).toEqual(new Set([0]));
});

it("info names the files of a killed write, and --verify erases them", async () => {
  const folder = await small();
  writeFileSync(join(folder, "2-segment-0.bin"), "A note.");
  expect(info(await open(folder)).leftovers).toEqual(["2-segment-0.bin"]);
  expect(medsem("info", folder, "--verify").stderr).toMatch(/Erased .* 2-segment-0\.bin/);
  expect(existsSync(join(folder, "2-segment-0.bin"))).toBe(false);
});

it("await using closes a model", async () => {
  const escaped = await (async () => {
    await using model = await openModel(await small());
    return model;
  })();
  await expect(escaped.text.read([0])).rejects.toThrow(/closed/);
});

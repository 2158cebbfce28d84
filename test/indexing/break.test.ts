import { cpSync, existsSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel } from "../../src/index.js";
import { filesOf, readManifest } from "../../src/model/manifest.js";
import { seededRandom } from "../../src/numeric/random.js";
import { withModel } from "../../src/open-model.js";
import { expectRefusal, medsem, medsemOnFullDisk, startMedsem } from "../support/cli.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";
import { modelFolder } from "../support/models.js";
import { NOTE_CONCEPTS, randomNotes } from "../support/notes.js";
import { answersOf } from "./answers.js";

const more = scratchFile(
  "more.jsonl",
  jsonLines([...randomNotes(20, "old", 2), ...randomNotes(600, "new", 8)]),
);
const verify = (folder) => withModel(folder, (model) => model.verify());

const original = await modelFolder(randomNotes(150, "old"), {
  concepts: NOTE_CONCEPTS,
  segmentCharacters: 10_000,
});
const before = await answersOf(original);

function copyOfModel() {
  const folder = scratchPath("model");
  cpSync(original, folder, { recursive: true });
  rmSync(join(folder, "cache"), { recursive: true, force: true });
  return folder;
}

function strays(folder) {
  const own = [
    "medsem.json",
    "write.lock",
    "cache",
    ...filesOf(readManifest(folder)).map(({ name }) => name),
  ];
  return readdirSync(folder).filter((name) => !own.includes(name));
}

/** Runs a command and kills it at the given change to the folder. Returns how many changes there were. */
async function killAtChange(change, folder, args) {
  const { child, ended } = startMedsem(...args);
  let changes = 0;
  const watcher = watch(folder, () => {
    if (++changes === change) child.kill("SIGKILL");
  });
  const { status } = await ended;
  watcher.close();
  return { killed: status === null, changes };
}

const WRITES = [
  ["add", (folder) => ["add", folder, more]],
  ["remove", (folder) => ["remove", folder, "--id", "old3", "--id", "old140"]],
  ["index --force", (folder) => ["index", more, "--out", folder, "--force"]],
];

describe.each(WRITES)("%s", (name, command) => {
  it("leaves the old model or the new one when it is killed, and the next write tidies up", async () => {
    const finished = copyOfModel();
    const { changes } = await killAtChange(Infinity, finished, command(finished));
    const after = await answersOf(finished);
    expect(after).not.toEqual(before);
    const random = seededRandom(name);
    const KILLS = 4;
    let kills = 0;
    for (let slice = 0; slice < KILLS; slice++) {
      const folder = copyOfModel();
      const change = Math.ceil(((slice + random()) / KILLS) * changes);
      if ((await killAtChange(change, folder, command(folder))).killed) kills++;
      await verify(folder);
      expect([before, after]).toContainEqual(await answersOf(folder));
      await addDocuments(folder, [{ text: "One more." }]);
      expect(strays(folder)).toEqual([]);
    }
    expect(kills).toBeGreaterThan(0);
  });

  it.skipIf(process.platform === "win32").each([0, 20])(
    "on a disk full at %i blocks changes nothing",
    async (blocks) => {
      const folder = copyOfModel();
      expectRefusal(medsemOnFullDisk(blocks, ...command(folder)), /largest size allowed/, 1);
      expect(await answersOf(folder)).toEqual(before);
      expect(strays(folder)).toEqual([]);
    },
  );
});

describe("a first index", () => {
  it("that is killed leaves no model, and can be run again without --force", async () => {
    const folder = scratchPath("model");
    const { child, ended } = startMedsem("index", "-", "--out", folder);
    await new Promise((resolve) => child.stdin.write(readFileSync(more), resolve));
    while (!existsSync(folder) || readdirSync(folder).length < 2) await setTimeout(10);
    child.kill("SIGKILL");
    await ended;
    expectRefusal(medsem("info", folder), /not a model/);
    expect((await buildModel(folder, [more], { vectors: false })).documents).toBe(620);
    expect(strays(folder)).toEqual([]);
  });

  it.skipIf(process.platform === "win32")("on a full disk leaves nothing behind", () => {
    const folder = scratchPath("model");
    expectRefusal(medsemOnFullDisk(100, "index", more, "--out", folder), /largest size allowed/, 1);
    expect(existsSync(folder)).toBe(false);
  });
});

describe("a spoilt file of a model", () => {
  const names = (folder) => ["medsem.json", ...filesOf(readManifest(folder)).map(({ name }) => name)];
  const REFUSALS = ["damaged", "later-format"];

  it("is refused by name when it is cut short or missing", async () => {
    const folder = copyOfModel();
    for (const name of names(folder)) {
      const path = join(folder, name);
      const whole = readFileSync(path);
      for (const length of [
        0,
        5,
        whole.length >> 1,
        whole.length - 2,
        ...(name === "medsem.json" ? [] : [-1]),
      ]) {
        if (length < 0) rmSync(path);
        else writeFileSync(path, whole.subarray(0, length));
        await expect(answersOf(folder)).rejects.toMatchObject({
          code: "damaged",
          message: expect.stringContaining(name),
        });
      }
      writeFileSync(path, whole);
    }
  });

  it("with one bit altered gives an error or the right answer, and never passes --verify", async () => {
    const folder = copyOfModel();
    const random = seededRandom("bits");
    for (const name of names(folder)) {
      const path = join(folder, name);
      const whole = readFileSync(path);
      for (let trial = 0; trial < 12; trial++) {
        const altered = Buffer.from(whole);
        const at = Math.floor(((trial + random()) / 12) * whole.length);
        altered[at] ^= 1 << Math.floor(random() * 8);
        writeFileSync(path, altered);
        const outcome = await answersOf(folder).catch((error) => error);
        const isRight = isDeepStrictEqual(outcome, before);
        expect(isRight || REFUSALS.includes(outcome.code), `${name}, byte ${at}: ${outcome.message}`).toBe(
          true,
        );
        if (name !== "medsem.json") await expect(verify(folder)).rejects.toMatchObject({ code: "damaged" });
      }
      writeFileSync(path, whole);
    }
  });

  it("stops an add that would write it again under new checksums, and index --force mends it", async () => {
    const folder = copyOfModel();
    const path = join(folder, readManifest(folder).corpus.segments[0].file.name);
    const bytes = readFileSync(path);
    bytes[bytes.indexOf("Seen with")] ^= 1;
    writeFileSync(path, bytes);
    expectRefusal(medsem("add", folder, more), /truncated or altered/);
    writeFileSync(join(folder, "medsem.json"), "");
    await buildModel(folder, [more], { force: true, vectors: false });
    expect(strays(folder)).toEqual([]);
    await verify(folder);
  });
});

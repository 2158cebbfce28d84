import {
  copyFileSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import Libsql from "libsql";
import { describe, expect, it } from "vitest";
import { sample, seededRandom } from "../../src/numeric/random.js";
import { openStudy, startStudy } from "../../src/studies/study.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { fakeModel, fakeStudy, playRound, texts } from "./fake-model.js";

function altered(path, sql) {
  const database = new Libsql(path);
  database.exec(sql);
  database.close();
  return path;
}

async function judgedStudy() {
  const started = await fakeStudy();
  await playRound(started.study, "yes no no");
  return started;
}

describe("a study file", () => {
  it("is never overwritten, even by a start that began first", async () => {
    const { path, model, connect } = await judgedStudy();
    const before = readFileSync(path);
    const start = (at) => startStudy(at, { model, seeds: ["pay rent"], connect });
    await expect(start(path)).rejects.toMatchObject({ code: "already-exists" });
    const contested = scratchPath("study.db");
    const starting = start(contested);
    copyFileSync(path, contested);
    await expect(starting).rejects.toMatchObject({ code: "already-exists" });
    expect([path, contested].map((file) => before.equals(readFileSync(file)))).toEqual([true, true]);
  });

  it("holds every verdict by itself, while it is still open", async () => {
    const { path } = await judgedStudy();
    expect(readdirSync(dirname(path)).sort()).toEqual(["model", "study.db"]);
    expect(texts(openStudy(scratchFile("copy.db", readFileSync(path))).accepted())).toEqual([
      "lost job",
      "w1 x",
    ]);
  });

  it.each([
    ["missing-file", () => scratchPath("none.db")],
    ["bad-input", (path) => dirname(path)],
    ["bad-input", () => scratchFile("empty.db", "")],
    ["bad-input", () => scratchFile("seeds.txt", "lost job\n".repeat(100))],
    ["bad-input", () => altered(scratchPath("other.db"), "CREATE TABLE study (x)")],
    ["later-format", (path) => altered(path, "PRAGMA user_version = 3")],
    ["damaged", (path) => scratchFile("cut.db", readFileSync(path).subarray(0, 20_000))],
    ["damaged", (path) => scratchFile("holed.db", readFileSync(path).fill(7, 8192, 16_384))],
    ["damaged", (path) => altered(path, "DROP TABLE verdicts")],
    ["damaged", (path) => altered(path, "UPDATE study SET settings = '{'")],
  ])("is refused as %s (%#)", async (code, spoil) => {
    const path = spoil((await judgedStudy()).path);
    expect(() => openStudy(path).status()).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(path) }),
    );
  });

  it("is refused, or gives the same answers, whichever byte is changed", async () => {
    const { study, path } = await judgedStudy();
    const answers = (one) => [one.report(), one.judged(), one.examples(one.accepted()[1].id)];
    const [whole, expected] = [readFileSync(path), answers(study)];
    const random = seededRandom("bytes");
    const used = [...whole.keys()].filter((at) => whole[at] !== 0);
    const places = [whole.indexOf("w1 x"), whole.lastIndexOf("judgeyes") + 5, ...sample(used, 150, random)];
    let refused = 0;
    for (const at of places) {
      writeFileSync(
        `${path}.changed`,
        Buffer.from(whole).fill(whole[at] ^ (1 << Math.floor(random() * 8)), at, at + 1),
      );
      try {
        await using changed = openStudy(`${path}.changed`);
        expect(answers(changed)).toEqual(expected);
      } catch (error) {
        expect(["damaged", "bad-input", "later-format"], `byte ${at}: ${error.message}`).toContain(
          error.code,
        );
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(100);
  });

  it("is its owner's alone, has an id that a new study lacks, and is let go when it is closed", async () => {
    const { study, path } = await judgedStudy();
    expect(statSync(path).mode & 0o777).toBe(0o600);
    await using copy = openStudy(scratchFile("copy.db", readFileSync(path)));
    expect([copy.id === study.id, (await fakeStudy()).study.id === study.id]).toEqual([true, false]);
    await study.close();
    const { ino } = statSync(path);
    const descriptors = readdirSync("/dev/fd").map(
      (fd) => statSync(`/dev/fd/${fd}`, { throwIfNoEntry: false })?.ino,
    );
    expect(descriptors).not.toContain(ino);
  });

  it("throws, and does not abort, when used after closing", async () => {
    const { study } = await fakeStudy();
    await study.close();
    await study.close();
    expect(() => study.status()).toThrow(/has been closed/);
  });
});

describe("the link to the model", () => {
  it("holds when both move together, or the study alone", async () => {
    const { path, model } = await judgedStudy();
    expect(openStudy(scratchFile("alone.db", readFileSync(path))).modelPath).toBe(realpathSync(model));
    const moved = scratchPath("moved");
    renameSync(dirname(path), moved);
    expect(openStudy(join(moved, "study.db")).modelPath).toBe(realpathSync(join(moved, "model")));
  });

  it("is mended once, when the model alone has moved", async () => {
    const { path, model, connect } = await judgedStudy();
    const moved = scratchPath("elsewhere");
    renameSync(model, moved);
    const study = openStudy(path, { connect });
    await expect(study.next("lost job")).rejects.toThrow(/no longer here.* --model/);
    await study.useModel(moved);
    expect((await openStudy(path, { connect }).next("lost job")).round).toBe(2);
  });

  it("notes a model rebuilt from other inputs, once", async () => {
    const { path } = await judgedStudy();
    const warnings = [];
    const study = openStudy(path, {
      ...fakeModel({ sha256: "cd34" }),
      onWarning: (text) => warnings.push(text),
    });
    await playRound(study, "no no no");
    await playRound(study, "no no no");
    expect(warnings).toEqual([expect.stringContaining("inputs have changed")]);
    expect(study.report().models.map(({ inputs }) => inputs[0].sha256)).toEqual(["ab12", "cd34"]);
  });
});

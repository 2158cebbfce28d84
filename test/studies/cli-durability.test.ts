import { readdirSync, readFileSync, renameSync, watch } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { buildModel, openStudy } from "../../src/index.js";
import { seededRandom } from "../../src/numeric/random.js";
import { expectRefusal, medsem, medsemJson, medsemOnFullDisk, startMedsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { forumModel, forumPosts, forumStudy, verdictFile } from "./forum.js";

const model = await forumModel();

async function verdictsIn(path, judge) {
  const study = openStudy(path);
  const { candidates } = study.round("lost job", judge);
  await study.close();
  return candidates.map(({ verdict }) => verdict);
}

describe("a verdict given on the command line", () => {
  it("survives SIGKILL once acknowledged, and a killed file counts whole or not at all", async () => {
    const { path, candidates } = await forumStudy(model, { judges: ["ann", "bo"] });
    const random = seededRandom("kill");
    let held: string | undefined;
    let interrupted = 0;
    for (let trial = 0; trial < 10; trial++) {
      const verdict = held === "yes" ? "no" : "yes";
      const { child, ended } = startMedsem(
        "patterns",
        "judge",
        path,
        verdictFile(candidates, verdict),
        "--judge",
        "ann",
      );
      // Every other run is killed in the middle of its write, and the rest as they acknowledge it.
      let changesLeft = trial % 2 === 0 ? 1 + Math.floor(random() * 3) : Infinity;
      const watcher = watch(dirname(path), () => --changesLeft === 0 && child.kill("SIGKILL"));
      child.stdout.once("data", () => child.kill("SIGKILL"));
      const { stdout } = await ended;
      watcher.close();
      const stored = [...new Set(await verdictsIn(path, "ann"))];
      expect(stdout === "" ? [[held], [verdict]] : [[verdict]]).toContainEqual(stored);
      if (stdout === "") interrupted++;
      [held] = stored;
    }
    expect(interrupted).toBeGreaterThan(0);
  });

  it("survives other judges who write, and open the next round, at the same moment", async () => {
    const judges = ["ann", "bo", "cy", "di"];
    const { path, candidates } = await forumStudy(model, { judges });
    const file = verdictFile(candidates, "yes", "no");
    const together = (args) =>
      Promise.all(judges.map((judge) => startMedsem("patterns", ...args, "--judge", judge, "--json").ended));
    expect((await together(["judge", path, file])).map(({ status }) => status)).toEqual([0, 0, 0, 0]);
    const shown = await together(["next", path, "--seed", "lost job"]);
    expect(new Set(shown.map(({ stdout }) => stdout)).size).toBe(1);
    expect(medsemJson("patterns", "status", path)).toMatchObject({
      agreement: { items: 30, kappa: 1 },
      seeds: [{ accepted: 16, open: { round: 2 } }, {}],
    });
  });

  it("survives a model that is moved, and rebuilt from other documents", async () => {
    const own = await forumModel();
    const { path, candidates } = await forumStudy(own, { roundSize: 10 });
    const moved = scratchPath("moved");
    renameSync(own, moved);
    expect(medsem("patterns", "judge", path, verdictFile(candidates, "yes", "no")).status).toBe(0);
    const list = medsem("patterns", "export", path).stdout;
    const next = ["patterns", "next", path, "--seed", "lost job", "--json"];
    expectRefusal(medsem(...next), /no longer here.*--model/);
    expectRefusal(medsem(...next, "--model", dirname(path)), /not a model/);
    await buildModel(moved, [{ text: "Aardvarks abound." }, ...forumPosts(700).reverse()], {
      force: true,
      vectors: false,
    });
    const { stdout, stderr } = medsem(...next, "--model", moved);
    expect(stderr).toMatch(/inputs have changed/);
    const ids = [...candidates, ...JSON.parse(stdout).candidates].map(({ id }) => id);
    expect(new Set(ids).size).toBe(20);
    expect(medsem("patterns", "export", path).stdout).toBe(list);
    expect(medsem("patterns", "export", path, "--format", "spacy").status).toBe(0);
  });

  it.skipIf(process.platform === "win32").each([0, 20, 60])(
    "is not acknowledged on a disk full at %i blocks, and earlier ones stay",
    async (blocks) => {
      const { path, candidates } = await forumStudy(model, { judges: ["ann", "bo"] });
      const judge = (verdict) => [
        "patterns",
        "judge",
        path,
        verdictFile(candidates, verdict),
        "--judge",
        "ann",
      ];
      medsem(...judge("yes"));
      expectRefusal(medsemOnFullDisk(blocks, ...judge("no")), /events\.study: the disk/, 1);
      expect(await verdictsIn(path, "ann")).toEqual(Array(30).fill("yes"));
    },
  );
});

it.skipIf(process.platform === "win32")("a study started on a full disk leaves no file", () => {
  const study = scratchPath("events.study");
  expectRefusal(
    medsemOnFullDisk(20, "patterns", "start", model, "--study", study, "--seed", "lost job"),
    /the disk/,
    1,
  );
  expect(readdirSync(dirname(study))).toEqual([]);
});

it("a study that is cut short or of a later format is refused, and left as it is", async () => {
  const { path, candidates } = await forumStudy(model);
  const whole = readFileSync(path);
  const later = Buffer.from(whole);
  const USER_VERSION_AT = 60;
  later.writeUInt32BE(3, USER_VERSION_AT);
  for (const [bytes, message] of [
    [whole.subarray(0, whole.length / 2), /damaged/],
    [whole.subarray(0, -100), /damaged/],
    [whole.subarray(0, 50), /damaged|not a study/],
    [later, /format 3.*Upgrade/],
  ]) {
    const spoilt = scratchFile("spoilt.study", bytes);
    expectRefusal(medsem("patterns", "judge", spoilt, verdictFile(candidates, "yes")), message);
    expect(readFileSync(spoilt).equals(bytes)).toBe(true);
  }
});

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../src/numeric/random.js";
import { openStudy, startStudy } from "../../src/studies/study.js";
import { scratchPath } from "../support/files.js";
import { fakeModel, fakeStudy } from "./fake-model.js";

const BUILT = new URL("../../dist/studies/study.js", import.meta.url);
const BATCH = 4;

/** Says yes to the candidates that it has not answered, a batch at a time, and prints each acknowledged batch. */
const JUDGE = `
  import { writeSync } from "node:fs";
  import { openStudy } from "${BUILT}";
  const [path, judge] = process.argv.slice(1);
  const study = openStudy(path);
  const ids = study.round("lost job", judge).candidates.filter((one) => !one.verdict).map(({ id }) => id);
  while (ids.length > 0) {
    const batch = ids.splice(0, ${BATCH});
    study.judge(batch.map((id) => ({ id, verdict: "yes", judge })));
    writeSync(1, batch.join(" ") + " ");
  }`;

function startJudge(path, judge) {
  const options = { stdio: ["ignore", "pipe", "inherit"] };
  const child = spawn(process.execPath, ["--input-type=module", "-e", JUDGE, path, judge], options);
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const ended = once(child, "close").then(([status]) => ({ status, acknowledged: output.trim().split(" ") }));
  return { child, ended };
}

async function openRound(judges) {
  const { study, path } = await fakeStudy({ judges, roundSize: 500 }, fakeModel({ supply: 500 }));
  await study.next("lost job");
  await study.close();
  return path;
}

it("a start that is killed while it writes leaves no study, and can be run again", async () => {
  const path = scratchPath("study.db");
  const script = `import { Database } from "${new URL("file/database.js", BUILT)}";
    Database.create(process.argv[1], () => process.kill(process.pid, "SIGKILL"));`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", script, path]).signal).toBe("SIGKILL");
  expect(existsSync(path)).toBe(false);
  await (await startStudy(path, { model: ".", seeds: ["lost job"], connect: fakeModel().connect })).close();
  expect(readdirSync(dirname(path))).toEqual(["study.db"]);
});

describe("an acknowledged verdict", () => {
  it("survives SIGKILL at any moment, and no batch is half recorded", async () => {
    const judges = [..."abcdefghijkl"];
    const path = await openRound([...judges, "absent"]);
    const random = seededRandom(4);
    let interrupted = 0;
    for (const judge of judges) {
      const { child, ended } = startJudge(path, judge);
      await once(child.stdout, "data");
      await setTimeout(random() * 20);
      child.kill("SIGKILL");
      const { acknowledged } = await ended;
      const study = openStudy(path);
      const stored = study.round("lost job", judge).candidates.filter(({ verdict }) => verdict);
      await study.close();
      expect(stored.slice(0, acknowledged.length).map(({ id }) => id)).toEqual(acknowledged);
      expect([0, BATCH]).toContain(stored.length - acknowledged.length);
      if (stored.length < 500) interrupted++;
    }
    expect(interrupted).toBeGreaterThan(0);
  });

  it("survives other processes that judge at the same time", async () => {
    const judges = ["a", "b", "c"];
    const path = await openRound(judges);
    const results = await Promise.all(judges.map((judge) => startJudge(path, judge).ended));
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0]);
    const { seeds, agreement } = openStudy(path).status();
    expect([seeds[0].open, seeds[0].accepted, agreement.items]).toEqual([null, 501, 500]);
  });
});

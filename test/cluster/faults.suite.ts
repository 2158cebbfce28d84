import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, compare, openModel, similar } from "../../src/index.js";
import { serve } from "../../src/server/serve.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";
import { open } from "../support/models.js";
import { PASSWORD } from "./servers.js";
import {
  build,
  configFile,
  expectSameCounts,
  newCluster,
  notes,
  proxyFor,
  SMALL,
  servers,
  start,
} from "./support.js";

const NOTES = notes(300, "faults");
const isRows = (sql) => sql.includes("groupArray(term)");
const failed = (pattern) => ({ code: "cluster-failed", message: expect.stringMatching(pattern) });

async function localAnswer() {
  return compare(await open(await build(NOTES)), "fever", "aspirin");
}

describe("a shard that fails", () => {
  it("gives an error when it is killed in the middle of a query", async () => {
    // 500 rows of 1,500 words, from 200 documents each, keep a server busy for seconds.
    const words = Array.from({ length: 1500 }, (_, at) => `term${at}`).join(" ");
    const documents = Array.from({ length: 400 }, () => ({ text: `fever ${words}` }));
    const model = await open(await build(documents, { cluster: newCluster(), segmentCharacters: 1e7 }));
    const counting = model.counts.rows(
      Array.from({ length: 500 }, (_, id) => model.words.unit(id)),
      "words",
    );
    counting.catch(() => {});
    const running = "SELECT count() FROM system.processes WHERE query LIKE 'SELECT unit%'";
    await expect.poll(() => servers[1].query(running), { interval: 5, timeout: 30_000 }).toBe("1");
    await Promise.all([servers[1].kill(), expect(counting).rejects.toMatchObject(failed(/^Shard 2 \(http/))]);
    // The other shard is still counting for nobody.
    await servers[0].kill();
  });

  it("fails every command while it is down, and answers again once it is back", async () => {
    const folder = await build(NOTES, { cluster: newCluster() });
    const model = await open(folder);
    await servers[1].kill();
    await expect(similar(model, "fever")).rejects.toMatchObject(failed(/Shard 2 .* did not answer/));
    await expect(addDocuments(folder, notes(5, 1, "x"), SMALL)).rejects.toMatchObject(failed(/Shard 2/));
    const run = await start("compare", folder, "fever", "aspirin", "--json").done;
    expect(run).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(servers[1].url) });
    await servers[1].resume();
    expect(await compare(model, "fever", "aspirin")).toEqual(await localAnswer());
  });

  it("fails the web app's explorer while it is down, and no longer", async () => {
    const serving = await serve(await build(NOTES, { cluster: newCluster() }), { port: 0 });
    const ask = () => fetch(new URL("api/compare?a=fever&b=aspirin", serving.url));
    try {
      await servers[1].kill();
      expect((await ask()).status).toBe(502);
      await servers[1].resume();
      expect(await (await ask()).json()).toMatchObject(await localAnswer());
    } finally {
      await serving.close();
    }
  });

  it("gives an error when its answer is cut short, even between two rows", async () => {
    const proxy = await proxyFor(servers[1]);
    const model = await open(await build(NOTES, { cluster: newCluster([servers[0], proxy]) }));
    const [a, b, c] = ["fever", "cough", "aspirin"].map((word) => model.words.unitOf([word]));
    proxy.after = (sql) => (isRows(sql) || sql.startsWith("SELECT a, b")) && "cut";
    await expect(model.counts.rows([a], "words")).rejects.toMatchObject(failed(/Shard 2/));
    await expect(
      model.counts.together([
        [a, b],
        [a, c],
      ]),
    ).rejects.toMatchObject(failed(/Shard 2/));
  });

  it("gives an error when it hangs", async () => {
    const model = await open(await build(NOTES, { cluster: newCluster() }));
    servers[1].signal("SIGSTOP");
    try {
      await expect(compare(model, "fever", "aspirin")).rejects.toMatchObject(
        failed(/Shard 2 .*no reply to a ping/),
      );
    } finally {
      servers[1].signal("SIGCONT");
    }
  });

  it("gives an error when it has lost documents, and a forced load mends it", async () => {
    const cluster = newCluster();
    const folder = await build(NOTES, { cluster });
    const model = await open(folder);
    await servers[1].query(`TRUNCATE TABLE ${cluster.database}.documents`);
    await expect(compare(model, "fever", "aspirin")).rejects.toMatchObject(
      failed(/Shard 2 .* holds 0 records/),
    );
    await expect(openModel(folder)).rejects.toMatchObject(failed(/holds 0 records/));
    await expect(addDocuments(folder, [], { refresh: true })).rejects.toMatchObject(
      failed(/where 300 were loaded/),
    );
    await buildModel(folder, NOTES, { ...SMALL, cluster, force: true });
    await expectSameCounts(folder, await build(NOTES));
  });

  it("gives an error where its profile would have it answer in part", async () => {
    const cluster = { ...newCluster(), user: "hasty" };
    await expect(build(NOTES, { cluster })).rejects.toMatchObject(failed(/error 158/));
  });
});

describe("the password", () => {
  it("is in no file of the model and no message, whether right or wrong", async () => {
    const folder = scratchPath("model");
    const input = scratchFile("notes.jsonl", jsonLines(NOTES));
    const built = await start("index", input, "--out", folder, "--cluster", configFile(newCluster())).done;
    expect(built.status).toBe(0);
    const files = readdirSync(folder).map((name) => readFileSync(join(folder, name), "latin1"));
    expect([built.stdout, built.stderr, ...files].filter((text) => text.includes(PASSWORD))).toEqual([]);

    process.env.MEDSEM_CLUSTER_PASSWORD = "mistaken-s3cret";
    const { status, stderr } = await start("info", folder).done;
    expect([status, stderr]).toEqual([1, expect.stringContaining("MEDSEM_CLUSTER_PASSWORD")]);
    expect(stderr).not.toContain("s3cret");
  });
});

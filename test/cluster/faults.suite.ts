import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { connectShards } from "../../src/cluster/shard.js";
import { sql } from "../../src/cluster/sql.js";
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
  SMALL_BATCHES,
  servers,
  setTiming,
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
    const proxy = await proxyFor(servers[1]);
    const model = await open(await build(NOTES, { cluster: newCluster([servers[0], proxy]) }));
    // The query that the server gets never ends, so the kill cannot come too late.
    proxy.before = (sql) => isRows(sql) && "SELECT sum(sleep(0.5)) FROM system.numbers";
    const outcome = model.counts.rows([model.words.unit(0)], "words").catch((error) => error);
    const running = "SELECT count() FROM system.processes WHERE query LIKE 'SELECT sum(sleep%'";
    await expect.poll(() => servers[1].query(running), { timeout: 60_000 }).toBe("1");
    await servers[1].kill();
    expect(await outcome).toMatchObject(failed(/^Shard 2 \(http/));
  });

  it("fails every command while it is down, and answers again once it is back", async () => {
    const folder = await build(NOTES, { cluster: newCluster() });
    const model = await open(folder);
    await servers[1].kill();
    await expect(similar(model, "fever")).rejects.toMatchObject(failed(/Shard 2 .* did not answer/));
    await expect(addDocuments(folder, notes(5, 1, "x"), SMALL_BATCHES)).rejects.toMatchObject(
      failed(/Shard 2/),
    );
    const run = await start("compare", folder, "fever", "aspirin", "--json").done;
    expect(run).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(servers[1].url) });
    await servers[1].resume();
    expect(await compare(model, "fever", "aspirin")).toEqual(await localAnswer());
  });

  it("fails the web app's explorer while it is down, and no longer", async () => {
    const serving = await serve(await build(NOTES, { cluster: newCluster() }), { port: 0 });
    const ask = () =>
      fetch(new URL("api/compare?a=fever&b=aspirin", serving.url), {
        headers: { Authorization: `Bearer ${serving.link.split("secret=")[1]}` },
      });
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
    setTiming({ pingEvery: 100, pingTimeout: 1500 });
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

describe("a long query", () => {
  const shardAt = ({ url }) => connectShards({ shards: [url], database: "default", user: "default" })[0];
  const slowly = (value) =>
    sql`SELECT sum(sleep(0.2) + ${value}) FROM (SELECT number FROM system.numbers LIMIT 2560)`;

  it("goes on behind a proxy that answers pings with 404", async () => {
    setTiming({ pingEvery: 50 });
    const proxy = await proxyFor(servers[0]);
    let pings = 0;
    proxy.before = (_, path) => path.startsWith("/ping") && ++pings && 404;
    expect(await shardAt(proxy).count(slowly(1))).toBe(2560);
    expect(pings).toBeGreaterThan(0);
  });

  it("that fails after its progress headers have gone out gives the error, not an answer", async () => {
    setTiming({ progressEvery: 50 });
    await expect(shardAt(servers[0]).count(slowly(sql`throwIf(number = 2500)`))).rejects.toMatchObject(
      failed(/gave error 395/),
    );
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

import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, openModel, removeDocuments } from "../../src/index.js";
import { readManifest } from "../../src/model/manifest.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { documentsIn, filesHolding } from "../support/models.js";
import {
  build,
  expectSameCounts,
  newCluster,
  notes,
  proxyFor,
  SMALL,
  SMALL_BATCHES,
  servers,
  setTiming,
} from "./support.js";

const OTHERS = notes(150, "others");
const SECRET = { id: "mrn7731", text: "Zorblatt has fever.", columns: { patient: "qx9z" } };
const ALL = [...OTHERS.slice(0, 70), SECRET, ...OTHERS.slice(70)];

async function rowsHolding({ database }, text) {
  const found = [];
  for (const server of servers) {
    for (const table of ["documents", "terms", "loads"])
      if ((await server.query(`SELECT * FROM ${database}.${table}`)).toLowerCase().includes(text))
        found.push(table);
  }
  return found;
}

/** Compression leaves a short text that is not repeated as it is. */
const shardFilesHolding = (text) => servers.flatMap((server) => filesHolding(server.dataFolder, text));

describe("text that leaves a cluster", () => {
  it("by remove is on no shard's disk, nor is its id, even from an attempt that failed", async () => {
    const proxy = await proxyFor(servers[1]);
    const cluster = newCluster([servers[0], proxy]);
    setTiming({ mostWaitForFiles: 60_000 });
    const drops = [1];
    proxy.after = (sql) => sql.startsWith("INSERT INTO documents") && drops.pop() && "drop";
    const folder = await build([SECRET, ...OTHERS], { cluster });
    expect(shardFilesHolding("zorblatt").length).toBeGreaterThan(1);
    const warnings = [];
    const summary = await removeDocuments(
      folder,
      { where: { patient: "qx9z" } },
      { onWarning: (line) => warnings.push(line) },
    );
    expect([summary, warnings]).toMatchObject([{ removed: 1, documents: 150 }, []]);
    for (const text of ["zorblatt", "mrn7731", "qx9z"])
      expect(
        [...(await rowsHolding(cluster, text)), ...shardFilesHolding(text), ...filesHolding(folder, text)],
        text,
      ).toEqual([]);
    expect(await documentsIn(folder)).toEqual(OTHERS);
    expect(readManifest(folder).removals).toBe(1);
    await expectSameCounts(folder, await build(OTHERS));
  });

  it("by add is in no shard's rows, and the documents keep a local model's order", async () => {
    const cluster = newCluster();
    const [folder, local] = [await build(ALL, { cluster }), await build(ALL)];
    for (const model of [folder, local])
      await addDocuments(model, [{ id: SECRET.id, text: "Withdrawn." }], SMALL_BATCHES);
    expect(await rowsHolding(cluster, "zorblatt")).toEqual([]);
    expect(await documentsIn(folder)).toEqual(await documentsIn(local));
    expect(readManifest(folder).vocabulary.checksum).toBe(readManifest(local).vocabulary.checksum);
  });

  it("takes its file's name out of the record of loads", async () => {
    const [cluster, folder] = [newCluster(), scratchPath("model")];
    await buildModel(folder, [scratchFile("doe_mrn123.txt", "Gout."), scratchFile("roe.txt", "Asthma.")], {
      ...SMALL,
      cluster,
    });
    await removeDocuments(folder, { ids: [(await documentsIn(folder))[0].id] });
    await addDocuments(folder, [], { refresh: true });
    expect([...(await rowsHolding(cluster, "mrn123")), ...filesHolding(folder, "mrn123")]).toEqual([]);
  });

  it("is erased by the next write, if remove is cut off once it has counted", async () => {
    const proxy = await proxyFor(servers[0]);
    const cluster = newCluster([proxy, servers[1]]);
    const folder = await build(ALL, { cluster });
    proxy.after = (sql) => sql.startsWith("INSERT INTO loads") && "drop";
    await expect(removeDocuments(folder, { ids: [SECRET.id] })).rejects.toMatchObject({
      code: "cluster-failed",
    });
    proxy.after = () => {};
    await expect(openModel(folder)).rejects.toThrow(/--refresh/);
    await addDocuments(folder, [], { refresh: true });
    expect(await rowsHolding(cluster, "zorblatt")).toEqual([]);
    expect([await documentsIn(folder), readManifest(folder).removals]).toEqual([OTHERS, 1]);
  });

  it("does not come back when two folders remove from one batch at once", async () => {
    const proxy = await proxyFor(servers[0]);
    const cluster = newCluster([proxy, servers[1]]);
    const few = OTHERS.slice(0, 5);
    const slow = await build(few, { cluster });
    const quick = await build([], { cluster });
    proxy.before = async (sql) => {
      if (!sql.startsWith("INSERT INTO terms")) return;
      proxy.before = () => {};
      await removeDocuments(quick, { ids: ["d1"] });
    };
    await expect(removeDocuments(slow, { ids: ["d2"] })).rejects.toMatchObject({ code: "busy" });
    await addDocuments(slow, [], { refresh: true });
    await removeDocuments(slow, { ids: ["d2"] });
    expect((await documentsIn(slow)).map(({ id }) => id)).toEqual(["d0", "d3", "d4"]);
  });
});

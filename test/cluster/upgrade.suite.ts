import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { addDocuments } from "../../src/index.js";
import { readManifest, serialiseManifest } from "../../src/model/manifest.js";
import { scratchPath } from "../support/files.js";
import { copyOfFixture, documentsIn } from "../support/models.js";
import { build, expectSameCounts, newCluster, proxyFor, SMALL_BATCHES, servers } from "./support.js";

it("analyses a cluster of the first release again, once for all its folders", async () => {
  const fixture = copyOfFixture("format-1-cluster");
  const proxy = await proxyFor(servers[0]);
  const cluster = newCluster([proxy, servers[1]]);
  for (const [at, server] of servers.entries()) {
    await server.query(`CREATE DATABASE ${cluster.database}`);
    for (const { table, create, rows } of JSON.parse(
      readFileSync(join(fixture, `shard-${at + 1}.json`), "utf8"),
    )) {
      await server.query(create.replace("medsem.", `${cluster.database}.`));
      if (rows) await server.query(`INSERT INTO ${cluster.database}.${table} FORMAT TSV\n${rows}`);
    }
  }
  const [folder, copy] = [join(fixture, "model"), scratchPath("model")];
  const { id, removals, ...stored } = readManifest(folder);
  const moved = { ...stored, cluster: { ...stored.cluster, config: { ...cluster, user: "default" } } };
  writeFileSync(join(folder, "medsem.json"), serialiseManifest(moved));
  cpSync(folder, copy, { recursive: true });

  const expected = [
    { id: "1", text: "Heart attack, on aspirin." },
    { id: "3", text: "Pneu-\nmonia and fever." },
    { id: "2", text: "Asthma, corrected." },
  ];
  expect(await documentsIn(folder)).toEqual(expected);
  await expectSameCounts(folder, await build(expected, { dictionaries: [join(fixture, "terms.csv")] }));
  expect(await servers[0].query(`SELECT count() FROM ${cluster.database}.terms WHERE key = 'pneu'`)).toBe(
    "0",
  );

  proxy.statements.length = 0;
  expect(await documentsIn(copy)).toEqual(expected);
  expect(proxy.statements.filter((sql) => sql.startsWith("INSERT INTO documents"))).toEqual([]);
  expect(await addDocuments(copy, [{ id: "3", text: "Fever." }], SMALL_BATCHES)).toMatchObject({
    replaced: 1,
    documents: 3,
  });
});

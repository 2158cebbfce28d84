/** `npm run bench -- cluster [DOCUMENTS]`: load and query times at that size and ten times it, on one shard and two. */

import { fork } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { loadavg } from "node:os";
import { readDocumentBatches } from "../src/documents/inputs.js";
import { buildModel, compare, evaluate, type Model, score, similar } from "../src/index.js";
import { pearson } from "../src/numeric/correlation.js";
import { sample, seededRandom } from "../src/numeric/random.js";
import { withModel } from "../src/open-model.js";
import { formatCount } from "../src/wording.js";
import { findServerProgram, PASSWORD, Server } from "../test/cluster/servers.js";
import type { LoadCosts } from "./support/cluster-loader.js";
import { dataFiles, dataPath, medicalModel, medicalTerms, scratchPath } from "./support/data.js";
import { printTable } from "./support/report.js";

const QUERIES: Record<string, (model: Model) => Promise<unknown>> = {
  "`compare`": (model) => compare(model, "heart attack", "aspirin"),
  "`similar`": (model) => similar(model, "asthma"),
  "`score`, 101 pairs": (model) => score(model, dataPath("gold", "MayoSRS.csv")),
  "`compare` by `te`": (model) => compare(model, "heart attack", "aspirin", { measure: "te" }),
  "`similar` by `te`": (model) => similar(model, "asthma", { measure: "te" }),
};

export async function run([small = "10000"]: string[]): Promise<void> {
  process.env.MEDSEM_CLUSTER_PASSWORD = PASSWORD;
  const texts: string[] = [];
  for await (const records of readDocumentBatches(dataFiles("medical"), {}))
    for (const record of records) if ("text" in record) texts.push(record.text);
  const shuffled = sample(texts, texts.length, seededRandom("cluster"));

  const columns = new Map<string, Record<string, string>>();
  for (const size of [Number(small), 10 * Number(small)]) {
    const input = scratchPath(`${size}.jsonl`);
    // Past the corpus's end, its documents come again under new ids.
    for (let id = 0; id < size; id++)
      appendFileSync(input, `${JSON.stringify({ id: `${id}`, text: shuffled[id % shuffled.length] })}\n`);
    for (const shards of [1, 2])
      columns.set(`${formatCount(size)} on ${shards}`, await measure(input, size, shards));
  }
  const results = [...columns.values()];
  printTable(
    ["Documents on shards", ...columns.keys()],
    Object.keys(results[0]).map((name) => [name, ...results.map((result) => result[name])]),
  );
  await compareWithLocal();
}

/** What fitting the vectors on a fifth of the corpus costs `adaptive`. */
async function compareWithLocal(): Promise<void> {
  const server = await Server.start(findServerProgram());
  try {
    const options = {
      dictionaries: [medicalTerms()],
      cluster: { shards: [server.url] },
      sampledDocuments: 11_000,
    };
    const folders = [scratchPath("sampled.model"), await medicalModel()];
    await buildModel(folders[0], dataFiles("medical"), options);
    const rows: string[][] = [];
    for (const set of ["MayoSRS", "UMNSRS_similarity"]) {
      const pairs = dataPath("gold", `${set}.csv`);
      const ask = async (model: Model): Promise<{ scores: number[]; spearman: string }> => ({
        scores: (await score(model, pairs)).pairs.flatMap((pair) => pair.score ?? []),
        spearman: `${(await evaluate(model, pairs, { measure: "adaptive" })).results[0].spearman?.toFixed(3)}`,
      });
      const [sampled, local] = [await withModel(folders[0], ask), await withModel(folders[1], ask)];
      const agreement = pearson(sampled.scores, local.scores);
      rows.push([set, `${agreement?.toFixed(3)}`, sampled.spearman, local.spearman]);
    }
    printTable(
      ["Pairs", "r of the two models' scores", "Cluster's ρ with people", "Local ρ with people"],
      rows,
    );
  } finally {
    await server.stop();
  }
}

async function measure(input: string, size: number, shards: number): Promise<Record<string, string>> {
  const servers: Server[] = [];
  try {
    while (servers.length < shards) servers.push(await Server.start(findServerProgram()));
    const serverSeconds = (): number => servers.reduce((sum, server) => sum + server.cpuSeconds(), 0);
    const folder = scratchPath(`${size}-${shards}.model`);
    const job = { folder, input, dictionary: medicalTerms(), shards: servers.map(({ url }) => url) };
    const loader = fork(new URL("./support/cluster-loader.js", import.meta.url), [JSON.stringify(job)]);
    let costs: LoadCosts | undefined;
    loader.on("message", (message: LoadCosts) => {
      costs = message;
    });
    await once(loader, "close");
    if (!costs) throw new Error("The load failed.");
    const disks = servers.map((server) =>
      server.query("SELECT sum(bytes_on_disk) FROM system.parts WHERE active"),
    );
    const disk = (await Promise.all(disks)).reduce((sum, bytes) => sum + Number(bytes), 0);
    const result: Record<string, string> = {
      "Loading, documents a second": formatCount(Math.round(size / costs.loadingSeconds)),
      "Loading, loader's CPU s": costs.loadingCpuSeconds.toFixed(1),
      "Loading, loader's peak MB": costs.loadingMegabytes.toFixed(0),
      "Counting and fitting, s": costs.finishingSeconds.toFixed(1),
      "Counting and fitting, loader's peak MB": costs.megabytes.toFixed(0),
      "All of `index`, servers' CPU s": serverSeconds().toFixed(1),
      "Servers' disk, MB": (disk / 1e6).toFixed(0),
    };
    for (const [name, query] of Object.entries(QUERIES)) {
      // Newly opened, so that no count comes from an earlier answer.
      const [started, used] = [performance.now(), serverSeconds()];
      await withModel(folder, query);
      const seconds = (performance.now() - started) / 1000;
      result[`${name}, s (servers' CPU s)`] =
        `${seconds.toFixed(2)} (${(serverSeconds() - used).toFixed(2)})`;
    }
    return {
      ...result,
      "Load average": loadavg()[0].toFixed(1),
      ClickHouse: await servers[0].query("SELECT version()"),
    };
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}

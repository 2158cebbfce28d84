import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { TIMING } from "../../src/cluster/shard.js";
import { buildModel } from "../../src/index.js";
import { FIELDS } from "../../src/model/counts.js";
import { seededRandom } from "../../src/numeric/random.js";
import { CLI } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { dictionaryFile, open } from "../support/models.js";
import { findServerProgram, PASSWORD, Server } from "./servers.js";

export const servers = [];
const proxies = [];
let databases = 0;

// A server looks for files to delete every ten seconds, which only the tests of its disk need wait for.
TIMING.mostWaitForFiles = 0;

/** For the length of one test. */
export function setTiming(timing) {
  const usual = { ...TIMING };
  Object.assign(TIMING, timing);
  onTestFinished(() => Object.assign(TIMING, usual));
}

beforeAll(async () => {
  process.env.MEDSEM_CLUSTER_PASSWORD = PASSWORD;
  for (let shard = 0; shard < 2; shard++) servers.push(await Server.start(findServerProgram()));
});
afterEach(async () => {
  process.env.MEDSEM_CLUSTER_PASSWORD = PASSWORD;
  await Promise.all(servers.map((server) => server.resume()));
});
afterAll(async () => {
  for (const proxy of proxies) proxy.close().closeAllConnections();
  await Promise.all(servers.map((server) => server.stop()));
});

/** The configuration of a new, empty corpus. */
export function newCluster(shards = servers) {
  return { shards: shards.map(({ url }) => url), database: `corpus_${databases++}` };
}

export function configFile(cluster) {
  return scratchFile("cluster.json", JSON.stringify(cluster));
}

/**
 * Stands before a server and notes the SQL. `before(sql)` runs ahead of a request, and `after(sql)` once the
 * server has answered; that may return "drop" to lose the answer, or "cut" to lose its second half. What `before`
 * returns, if it is a string, is asked in the query's place; if it is a number, it is the status of an empty answer.
 */
export async function proxyFor(server) {
  const proxy = { statements: [], before() {}, after() {} };
  const listener = createServer(async (incoming, outgoing) => {
    try {
      const body = Buffer.concat(await incoming.toArray());
      const sql = new URL(incoming.url, server.url).searchParams.get("query") ?? body.toString();
      proxy.statements.push(sql);
      const instead = await proxy.before(sql, incoming.url);
      if (typeof instead === "number") return outgoing.writeHead(instead).end();
      const { method } = incoming;
      const { "content-length": _, ...headers } = incoming.headers;
      const [answer] = await once(
        request(server.url + incoming.url, { method, headers }).end(
          typeof instead === "string" ? instead : body,
        ),
        "response",
      );
      const bytes = Buffer.concat(await answer.toArray());
      const fate = await proxy.after(sql);
      if (fate === "drop") return outgoing.destroy();
      outgoing.writeHead(answer.statusCode);
      if (fate !== "cut") return outgoing.end(bytes);
      outgoing.write(bytes.subarray(0, bytes.length / 2), () => outgoing.destroy());
    } catch {
      outgoing.destroy();
    }
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  proxies.push(listener);
  return Object.assign(proxy, { url: `http://127.0.0.1:${listener.address().port}` });
}

/** Runs the command line without blocking, so that a proxy in this process can answer it. */
export function start(...args) {
  const child = spawn(process.execPath, [CLI, ...args], { env: { ...process.env, MEDSEM_DEBUG: "1" } });
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, done: done.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

export const DICTIONARY = dictionaryFile(
  {
    MI: ["myocardial infarction", "heart attack"],
    INF: ["infarction"],
    ASP: ["aspirin"],
    AST: ["asthma"],
    CP: ["chest pain"],
    FEV: ["fever", "pyrexia"],
  },
  { MI: "disease", AST: "disease", ASP: "drug" },
);

const PIECES = [
  ..."heart attack|myocardial infarction|aspirin|Aspirin|asthma|chest pain|fever|pyrexia|no fever|denies".split(
    "|",
  ),
  ..."lost|job|lost job|lost, job|lost. Job|the|of|night|nights|sweats|night sweats|café|失眠|cough".split(
    "|",
  ),
];

/** Model-written notes of very different lengths, some of them empty. */
export function notes(count, seed, prefix = "d") {
  const random = seededRandom(seed);
  const piece = () =>
    random() < 0.5 ? PIECES[Math.floor(random() * PIECES.length)] : `term${Math.floor(random() ** 2 * 400)}`;
  return Array.from({ length: count }, (_, at) => ({
    id: `${prefix}${at}`,
    text: Array.from({ length: Math.floor(random() ** 5 * 300) + (at % 17) }, piece).join(" "),
  }));
}

export const SMALL_BATCHES = { threads: 1, segmentCharacters: 20_000 };
export const SMALL = { ...SMALL_BATCHES, vectors: false, dictionaries: [DICTIONARY] };

export async function build(documents, options) {
  const folder = scratchPath("model");
  await buildModel(folder, documents, { ...SMALL, ...options });
  return folder;
}

/** Every term with its counts, and the rows of the commonest, which no lost or doubled document leaves alone. */
export async function countsOf(folder) {
  const model = await open(folder);
  const { documents, tokens, scales } = model.manifest;
  const counts = { documents, tokens, scales };
  for (const field of FIELDS) {
    const vocabulary = model[field];
    const units = Array.from({ length: Math.min(40, vocabulary.size) }, (_, id) => vocabulary.unit(id));
    counts[field] = {
      keys: vocabulary.keys.all(),
      documents: vocabulary.documents.all(),
      occurrences: vocabulary.occurrences.all(),
      rows: await model.counts.rows(units, "words", { weighted: true }),
    };
  }
  return counts;
}

export async function expectSameCounts(folder, reference) {
  expect(await countsOf(folder)).toEqual(await countsOf(reference));
}

/** medsem beside its peers, on the same files and cores. Arguments choose rows: counts, vectors, tables, queries. */

import { writeFileSync } from "node:fs";
import { readPairs } from "../src/formats/pairs.js";
import { unitsOf } from "../src/measures/measure.js";
import type { Unit } from "../src/model/counts.js";
import type { Model } from "../src/model/model.js";
import { WIDTH } from "../src/model/vectors.js";
import { sample, seededRandom } from "../src/numeric/random.js";
import { withModel } from "../src/open-model.js";
import { resolvePairs, score } from "../src/queries/score.js";
import { similar } from "../src/queries/similar.js";
import { dataFiles, dataPath, medicalModel, medicalTerms, scratchPath } from "./support/data.js";
import { formatSeconds, median, timeMedsem, timePython, type Usage } from "./support/process.js";
import { printTable } from "./support/report.js";
import { tableJobs } from "./support/table-jobs.js";

interface Race {
  job: string;
  peer: string;
  floor: number;
  ours: number;
  theirs: number;
  mebibytes?: number;
}

const QUERIES = 1000;
const TE_RUNS = 25;

export async function run(args: readonly string[]): Promise<void> {
  const wants = (part: string): boolean => args.length === 0 || args.includes(part);
  const corpus = dataFiles("medical");
  const [model, vectors] = [scratchPath("model"), scratchPath("word2vec")];
  const index = (...flags: string[]): Usage =>
    timeMedsem("index", ...corpus, "--out", model, "--force", ...flags);
  const races: Race[] = [];
  if (wants("counts")) {
    races.push({
      job: "`index --no-vectors`, no dictionary",
      peer: "CountVectorizer",
      floor: 3,
      ...race(5, () => index("--no-vectors"), ["count", ...corpus]),
    });
  }
  if (wants("vectors")) {
    races.push(
      {
        job: "`index` with dictionary and vectors",
        peer: "word2vec",
        floor: 3,
        ...race(3, () => index("--dictionary", medicalTerms()), ["word2vec", vectors, ...corpus]),
      },
      {
        job: "One `similar` from a cold start",
        peer: "gensim",
        floor: 2,
        ...race(9, () => timeMedsem("similar", model, "asthma"), ["similar", vectors, "asthma"]),
      },
    );
  }
  const withDictionary = async (): Promise<string> => (wants("vectors") ? model : await medicalModel());
  if (wants("tables")) races.push(...tableRaces(corpus, await withDictionary()));
  if (wants("queries")) {
    const folder = await withDictionary();
    races.push(await withModel(folder, manyNeighbours), await withModel(folder, teScores));
  }
  printTable(
    ["Job", "medsem", "Peer", "Ratio", "Peak memory"],
    races.map(({ job, peer, ours, theirs, mebibytes }) => [
      job,
      formatSeconds(ours),
      `${formatSeconds(theirs)}, ${peer}`,
      `${(theirs / ours).toFixed(theirs < ours ? 2 : 1)}×`,
      mebibytes ? `${mebibytes} MiB` : "",
    ]),
  );
  for (const { job, floor } of races.filter(({ ours, theirs, floor }) => theirs / ours < floor)) {
    console.error(`${job} is below its floor of ${floor}×.`);
    process.exitCode = 1;
  }
}

function tableRaces(corpus: readonly string[], model: string): Race[] {
  return tableJobs(corpus, model).map(({ job, floor, run }) => ({
    job,
    peer: "CountVectorizer",
    floor,
    ...race(3, run, ["count", ...corpus]),
  }));
}

/** The two sides take turns, so that a drift in the machine's speed falls on both. */
function race(
  runs: number,
  ours: () => Usage,
  peerArgs: readonly string[],
): Pick<Race, "ours" | "theirs" | "mebibytes"> {
  const turns = Array.from({ length: runs }, () => ({
    own: ours(),
    peer: timePython("peers.py", ...peerArgs),
  }));
  return {
    ours: median(turns.map(({ own }) => own.seconds)),
    theirs: median(turns.map(({ peer }) => peer.seconds)),
    mebibytes: Math.max(...turns.map(({ own }) => own.mebibytes)),
  };
}

/** Each term is asked once, so nothing is answered from an earlier answer. */
async function manyNeighbours(model: Model): Promise<Race> {
  const keys = model.vectors?.keys.all() ?? [];
  const [warmUp, ...terms] = sample(keys, QUERIES + 1, seededRandom("terms")).map((key) => key.slice(2));
  await similar(model, warmUp);
  const start = performance.now();
  for (const term of terms) await similar(model, term);
  const ours = (performance.now() - start) / 1000;
  const theirs = JSON.parse(
    timePython("peers.py", "scan", ...[keys.length, WIDTH, QUERIES].map(String)).output,
  ).seconds;
  return { job: "`similar` for 1,000 terms, model open", peer: "gensim", floor: 1, ours, theirs };
}

/** The peer is handed each term's documents; medsem starts from the terms as typed. Their scores must agree. */
async function teScores(model: Model): Promise<Race> {
  const { pairs } = await readPairs(dataPath("gold", "UMNSRS_similarity.csv"));
  const times: number[] = [];
  let scores: number[] = [];
  for (let turn = 0; turn < TE_RUNS; turn++) {
    const start = performance.now();
    scores = (await score(model, pairs, { measure: "te" })).pairs.flatMap((pair) => pair.score ?? []);
    times.push((performance.now() - start) / 1000);
  }
  const unitPairs = (await resolvePairs(model, pairs)).map(unitsOf).filter((units) => units !== undefined);
  const peer = JSON.parse(timePython("peers.py", "te", await writeMatrix(model, unitPairs)).output);
  if (scores.some((value, at) => !(Math.abs(value - peer.scores[at]) < 1e-4)))
    throw new Error("The peer's te scores differ from medsem's.");
  return {
    job: "`te` scores for UMNSRS, model open",
    peer: "SciPy",
    floor: 2,
    ours: median(times),
    theirs: peer.seconds,
  };
}

async function writeMatrix(model: Model, pairs: readonly [Unit, Unit][]): Promise<string> {
  const { contexts, manifest } = model;
  const documentsOf = async (some: Unit[]): Promise<number[][]> =>
    (await model.text.postings(some)).map(({ ids }) => [...ids]);
  const units = new Map(pairs.flat().map((unit) => [unit.key, unit]));
  const numbers = new Map([...units.keys()].map((key, number) => [key, number]));
  const file = scratchPath("matrix.json");
  const job = {
    runs: TE_RUNS,
    documents: manifest.documents,
    scales: manifest.scales,
    contextDocuments: await documentsOf(Array.from({ length: contexts.size }, (_, id) => contexts.unit(id))),
    termDocuments: await documentsOf([...units.values()]),
    termContexts: [...units.values()].map(({ field, ids }) => (field === contexts.field ? ids[0] : -1)),
    pairs: pairs.map((pair) => pair.map(({ key }) => numbers.get(key))),
  };
  writeFileSync(file, JSON.stringify(job));
  return file;
}

import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { addDocuments, compare, exportModel, info, score, similar } from "../../src/index.js";
import { pearson } from "../../src/numeric/correlation.js";
import { open } from "../support/models.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { build, newCluster, notes, SMALL_BATCHES } from "./support.js";

const TERMS = ["heart attack", "aspirin", "lost job", "term3", "asthma cough café term390"];

describe("a corpus that is no larger than the sample", () => {
  it("has the local vectors, and so the same adaptive answers and exports", async () => {
    const documents = notes(500, "vectors");
    const folders = [
      await build(documents, { vectors: true, cluster: newCluster() }),
      await build(documents, { vectors: true }),
    ];
    const ask = async (folder) => {
      const model = await open(folder);
      const exported = async (format) => text((await exportModel(model, format, { terms: TERMS })).chunks);
      return {
        vectors: info(model).vectors,
        comparison: await compare(model, TERMS[0], TERMS[4]),
        neighbours: await similar(model, "lost job"),
        files: [await exported("word2vec"), await exported("matrix"), await exported("neighbours")],
      };
    };
    const answers = await ask(folders[0]);
    expect(answers).toEqual(await ask(folders[1]));
    expect(answers.comparison).toMatchObject({
      measure: "adaptive",
      status: "estimated",
      b: { match: "parts" },
    });

    for (const folder of folders) await addDocuments(folder, notes(200, "more", "more"), SMALL_BATCHES);
    const later = await ask(folders[0]);
    expect(later).toEqual(await ask(folders[1]));
    expect(later.vectors.changedDocuments).toBe(200);
  });
});

describeWithData("a corpus that is larger than the sample", () => {
  it("gives adaptive scores close to the local ones, and exact counts", async () => {
    const inputs = [dataPath("medical", "mtsamples.jsonl.gz")];
    const options = { vectors: true, dictionaries: [], segmentCharacters: undefined, threads: undefined };
    const cluster = await open(
      await build(inputs, { ...options, cluster: newCluster(), sampledDocuments: 1200 }),
    );
    const local = await open(await build(inputs, options));
    expect(cluster.vectors.fittedDocuments / 1200).toBeCloseTo(1, 0.7);
    expect(cluster.manifest.vocabulary.checksum).toBe(local.manifest.vocabulary.checksum);

    const scoresOf = async (model) => (await score(model, dataPath("gold", "MayoSRS.csv"))).pairs;
    const [ours, theirs] = [await scoresOf(cluster), await scoresOf(local)];
    const terms = ({ a, b, score }) => [a, b, score === null];
    expect(ours.map(terms)).toEqual(theirs.map(terms));
    const values = (pairs) => pairs.flatMap((pair) => pair.score ?? []);
    expect(pearson(values(ours), values(theirs))).toBeGreaterThan(0.9);
  });
});

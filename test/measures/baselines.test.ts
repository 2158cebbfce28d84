import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { vectorBytes } from "../../src/formats/word2vec/write.js";
import { compare } from "../../src/index.js";
import { Model } from "../../src/model/model.js";
import { scratchFile } from "../support/files.js";
import { modelOf, open } from "../support/models.js";
import { allPairs, idsModel, scoreOf, scoresOf, topicFolder } from "./support.js";

const BASELINES = ["doc-cosine", "random-indexing", "lsa", "hal", "lm-jsd", "cer", "lda"];
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe("values worked out by hand", async () => {
  const model = await idsModel(["A A B", "A C", "B C C", "D D"]);
  const of = (measure, options) => scoreOf(model, "A", "B", { measure, ...options });

  it("doc-cosine compares (2, 1, 0) with (1, 0, 1)", async () => {
    expect(await of("doc-cosine")).toBeCloseTo(2 / Math.sqrt(10), 12);
  });

  it("random-indexing comes near doc-cosine", async () => {
    expect(Math.abs((await of("random-indexing", { dimensions: 1000 })) - 2 / Math.sqrt(10))).toBeLessThan(
      0.1,
    );
  });

  it("lsa at full rank compares the logarithms of those counts", async () => {
    expect(await of("lsa")).toBeCloseTo(Math.log(3) / Math.hypot(Math.log(3), Math.log(2)) / Math.SQRT2, 5);
  });

  it("hal weighs neighbours 5, 4 and so on, left apart from right", async () => {
    // A has A 5 on its left, and A 5, B 9, C 5 on its right. B has A 9 on its left and C 9 on its right.
    expect(await of("hal")).toBeCloseTo(90 / Math.sqrt(156 * 162), 12);
  });

  const corpus = [3 / 10, 2 / 10, 3 / 10, 2 / 10];
  const smoothed = (shares) => shares.map((share, at) => (share + corpus[at]) / 2);
  const [p, q] = [smoothed([3 / 5, 1 / 5, 1 / 5, 0]), smoothed([1 / 3, 1 / 3, 1 / 3, 0])];

  it("lm-jsd is 1 less the divergence of the smoothed models", async () => {
    const entropy = (shares) => -sum(shares.map((share) => share * Math.log2(share)));
    const divergence = entropy(p.map((share, at) => (share + q[at]) / 2)) - (entropy(p) + entropy(q)) / 2;
    expect(await of("lm-jsd")).toBeCloseTo(1 - divergence, 12);
  });

  it("cer is the mean of its two directions", async () => {
    const reduction = (from, to) => sum(to.map((share, at) => share * Math.log(from[at] / corpus[at])));
    expect(await of("cer")).toBeCloseTo((reduction(p, q) + reduction(q, p)) / 2, 12);
  });
});

describe("phrases", () => {
  const texts = ["lung tumor grows. Lung tumor, fever", "lung, tumor fever", "big lung tumor of the fever"];

  it.each(["doc-cosine", "hal"])(
    "%s counts a phrase as it counts the same words as a concept",
    async (measure) => {
      const [plain, mapped] = [
        await modelOf(texts),
        await modelOf(texts, { concepts: { K1: ["lung tumor"] } }),
      ];
      // Over documents, (2, 0, 1) against (1, 1, 1). In windows, big 5, grow 5 and fever 10 against
      // big 4, grow 4, fever 15, and lung 15 on the left.
      const [other, expected] =
        measure === "hal"
          ? ["tumor", (20 + 25 + 150) / Math.sqrt(150 * (16 + 25 + 225 + 400))]
          : ["fever", 3 / Math.sqrt(15)];
      for (const model of [plain, mapped])
        expect(await scoreOf(model, "lung tumor", other, { measure })).toBeCloseTo(expected, 12);
    },
  );

  it("scores a phrase that is in no document from its words, and says so", async () => {
    const model = await modelOf(["lung", "fever", "rash"]);
    const { score, status } = await compare(model, "fever of the lung", "lung", { measure: "doc-cosine" });
    expect([score, status]).toEqual([expect.closeTo(Math.SQRT1_2, 12), "estimated"]);
  });
});

describe("latent topics", () => {
  // A and B never meet, but keep the same company.
  const lines = Array.from({ length: 60 }, (_, at) => ["A P Q R", "B P Q R", "C X Y Z"][at % 3]);

  it.each(["lsa", "lda"])("%s joins terms that never meet", async (measure) => {
    const [near, far] = await scoresOf(
      await idsModel(lines),
      [
        ["A", "B"],
        ["A", "C"],
      ],
      { measure, dimensions: 2 },
    );
    expect(near).toBeGreaterThan(0.95);
    expect(far).toBeLessThan(0.25);
  });

  it("is built only when asked for, once for each number of dimensions", async () => {
    const model = await idsModel(lines);
    const cache = join(model.folder, "cache");
    await scoreOf(model, "A", "B", { measure: "doc-cosine" });
    expect(existsSync(cache)).toBe(false);
    const at = (dimensions) => scoreOf(model, "A", "B", { measure: "lsa", dimensions });
    expect([await at(2), await at(3), await at(2)]).toEqual(
      [1, 0, 1].map((value) => expect.closeTo(value, 4)),
    );
    expect(readdirSync(cache)).toHaveLength(2);
    await expect(at(1)).rejects.toThrow("dimensions must be a whole number from 2 to 1,000");
  });
});

it.each(BASELINES)("%s copes with one document, and with no content word", async (measure) => {
  const pairs = allPairs(["fever", "the"]);
  for (const text of ["the fever", "the of"]) {
    const scores = await scoresOf(await modelOf([text]), pairs, { measure });
    expect(scores.filter((score) => score !== null && !Number.isFinite(score))).toEqual([]);
  }
});

it("refuses each baseline by name where the documents are on a cluster", async () => {
  const local = await open(await topicFolder({ vectors: false }));
  const remote = new Model(local.folder, { ...local.manifest, corpus: undefined }, () => local);
  for (const measure of BASELINES) {
    await expect(scoreOf(remote, "aspirin", "angina", { measure })).rejects.toThrow(
      `${measure} is not available on a cluster's model`,
    );
  }
  await remote.close();
});

describe("outside vectors", async () => {
  const entries = Object.entries({
    chest: [2, 0],
    pain: [0, 2],
    ASA: [3, 4],
    foot_ulcer: [-1, 0],
    Rabies: [0, 1],
    nil: [0, 0],
  });
  const model = await open(await topicFolder({ vectors: false }));

  it.each([false, true])("finds a term whole, by its id or by its words (binary: %s)", async (binary) => {
    const keyed = entries.map(([key, values]) => ({ key, vector: Float32Array.from(values) }));
    const chunks = [];
    for await (const chunk of vectorBytes(keyed, { count: keyed.length, dimensions: 2, binary }))
      chunks.push(chunk);
    const vectors = scratchFile("vectors", Buffer.concat(chunks));
    const terms = [
      "acetylsalicylic acid",
      "Foot Ulcer",
      "pain in the chest",
      "zzyzx chest",
      "Rabies",
      "nil",
      "asthma",
    ];
    expect(
      await scoresOf(
        model,
        terms.map((term) => [term, "chest"]),
        { vectors },
      ),
    ).toEqual([...[0.6, -1, Math.SQRT1_2, 1, 0].map((value) => expect.closeTo(value, 12)), null, null]);
  });

  it("asks for the file", async () => {
    await expect(scoreOf(model, "a", "b", { measure: "vectors" })).rejects.toThrow("--vectors");
    await expect(scoreOf(model, "a", "b", { vectors: "absent.bin" })).rejects.toThrow(
      "absent.bin: There is no such file",
    );
  });
});

import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { connectShards } from "../../src/cluster/shard.js";
import { Snapshot } from "../../src/cluster/snapshot.js";
import { fetchVocabulary } from "../../src/cluster/vocabulary.js";
import { compare, evaluate, type Model, score, similar } from "../../src/index.js";
import { FIELDS } from "../../src/model/counts.js";
import { resolveTerms } from "../../src/model/terms.js";
import { hashText } from "../../src/numeric/random.js";
import { scratchFile } from "../support/files.js";
import { open } from "../support/models.js";
import { build, expectSameCounts, newCluster, notes, proxyFor, servers, start } from "./support.js";

const TERMS = [
  ...["heart attack", "aspirin", "fever", "infarction", "cough", "the", "失眠", "term3", "nowhere"],
  ...["lost job", "lost, job", "night sweats", "the night sweats", "job lost", "cough café term399 term398"],
];
const PAIRS = TERMS.flatMap((a, at) => TERMS.slice(at).map((b) => ({ a, b, rating: hashText(a + b) % 10 })));

async function bothModels(documents, options, shards = servers) {
  const cluster = newCluster(shards);
  return [
    await open(await build(documents, { ...options, cluster })),
    await open(await build(documents, options)),
  ];
}

describe.each([
  ["concepts", {}],
  ["words alone", { dictionaries: [] }],
  ["negated mentions left out", { skipNegated: true }],
])("a cluster and a local index with %s", (_, options) => {
  let cluster: Model;
  let local: Model;
  beforeAll(async () => {
    [cluster, local] = await bothModels(notes(600, "answers"), options);
  });

  it("have the same vocabulary, byte for byte, and the same scales", () => {
    expect(cluster.manifest.vocabulary.checksum).toBe(local.manifest.vocabulary.checksum);
    expect(cluster.manifest).toMatchObject({
      documents: 600,
      tokens: local.manifest.tokens,
      scales: local.manifest.scales,
    });
  });

  it("give the same counts for any mix of concepts, words and phrases", async () => {
    const units = (await resolveTerms(local, TERMS)).flatMap(({ unit }) => unit ?? []);
    const unit = fc.constantFrom(
      ...units,
      local.words.unitOf(["cafe", "term399", "term398", "cough"]) ?? units[0],
    );
    const asks = fc.tuple(
      fc.array(fc.tuple(unit, unit), { minLength: 1 }),
      fc.constantFrom(...FIELDS),
      fc.boolean(),
    );
    const property = fc.asyncProperty(asks, async ([pairs, field, weighted]) => {
      const ask = async ({ counts }) => [
        await counts.frequencies(pairs.flat()),
        await counts.together(pairs),
        await counts.rows(pairs.flat(), field, { weighted }),
        (await counts.documents(pairs[0], 5)).map(({ text }) => text),
      ];
      expect(await ask(cluster)).toEqual(await ask(local));
    });
    await fc.assert(property, { numRuns: 8 });
  });

  it.each(["ppmi", "para", "te"])("give the same answers by %s", async (measure) => {
    const ask = async (model) => [
      await score(model, PAIRS, { measure }),
      await compare(model, "heart attack", "night sweats", { measure }),
      await similar(model, "lost job", { measure }),
      await evaluate(model, PAIRS, { measure }),
    ];
    expect(await ask(cluster)).toEqual(await ask(local));
  });
});

describe("a cluster", () => {
  it("counts a phrase exactly, within its punctuation and at a document's end", async () => {
    const texts = [
      "I lost job",
      "lost job, lost job",
      "lost, job",
      "I lost. Job offers came",
      "job lost",
      "job",
    ];
    const [model] = await bothModels(texts.map((text) => ({ text })));
    const terms = await resolveTerms(model, ["lost job", "lost, job", "job offers came", "offers lost"]);
    expect(terms.map(({ term }) => [term.match, term.documents])).toEqual([
      ["phrase", 2],
      ["phrase", 3],
      ["phrase", 1],
      ["parts", 0],
    ]);
    await expect(compare(model, "job ".repeat(101), "job")).rejects.toThrow(
      /over 100 words is not available/,
    );
    expect((await compare(model, "job ".repeat(100), "job")).a.documents).toBe(0);
  });

  it("tells apart terms whose codes have the same high half", async () => {
    const seen = new Map();
    let twins: string[] | undefined;
    for (let number = 0; !twins; number++) {
      const id = `C${number}`;
      if (seen.has(hashText(id))) twins = [seen.get(hashText(id)), id];
      seen.set(hashText(id), id);
    }
    const file = scratchFile("visits.txt", `A ${twins[0]}\nA ${twins[1]}\nA ${twins[1]} B\n`);
    const [cluster, local] = await bothModels([file], { format: "ids", dictionaries: [] });
    await expectSameCounts(cluster.folder, local.folder);
  });

  it("answers more pairs than fit one query, on a single shard", async () => {
    const [cluster, local] = await bothModels(notes(300, "many"), {}, [servers[0]]);
    const pairs = Array.from({ length: 2500 }, (_, at) => ({
      a: `term${at % 50}`,
      b: `term${Math.floor(at / 50)} fever`,
    }));
    expect(await score(cluster, pairs)).toEqual(await score(local, pairs));

    const { config, snapshot } = cluster.manifest.cluster;
    const stored = new Snapshot(connectShards(config), snapshot);
    expect(await fetchVocabulary(stored, 100)).toEqual(await fetchVocabulary(stored));
  });

  it("puts no text of documents, ids or terms into SQL", async () => {
    const hostile = `zebra'); DROP TABLE documents; -- \\ \`quagga\` {okapi:String}`;
    const proxies = await Promise.all(servers.map(proxyFor));
    const ids = scratchFile("ids.txt", `zebra');-- quagga\\\n`);
    const documents = [
      { id: hostile, text: `${hostile}\u0000\t\n`, columns: { [hostile]: hostile } },
      ...notes(20, "sql"),
    ];
    const [cluster, local] = await bothModels(documents, {}, proxies);
    const answer = await compare(cluster, hostile, "quagga");
    expect(answer).toEqual(await compare(local, hostile, "quagga"));
    expect(answer.examples.b[0].document).toBe(hostile);
    const [verbatim] = await bothModels([ids], { format: "ids" }, proxies);
    expect((await compare(verbatim, "zebra');--", "quagga\\")).together).toBe(1);

    const statements = proxies.flatMap((proxy) => proxy.statements);
    expect(statements.length).toBeGreaterThan(50);
    expect(statements.filter((statement) => /zebra|quagga|okapi|['"\\]/.test(statement))).toEqual([]);
  });

  it("names what needs a local index", async () => {
    const folder = await build(notes(30, "local"), { cluster: newCluster() });
    const { status, stderr } = await start("compare", folder, "fever", "cough", "--measure", "lsa").done;
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/lsa is not available on a cluster's model/i),
    ]);
    await expect(build(notes(3, 1), { cluster: newCluster(), groupBy: "id" })).rejects.toThrow(
      /--group-by is not available/,
    );
  });
});

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, compare, openModel } from "../../src/index.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";
import { dictionaryFile, open } from "../support/models.js";
import {
  build,
  configFile,
  DICTIONARY,
  expectSameCounts,
  newCluster,
  notes,
  proxyFor,
  SMALL,
  SMALL_BATCHES,
  servers,
  start,
} from "./support.js";

const isDocuments = (sql) => sql.startsWith("INSERT INTO documents");

async function storedRows({ database }) {
  const counts = servers.map((server) => server.query(`SELECT count() FROM ${database}.documents`));
  return (await Promise.all(counts)).reduce((sum, count) => sum + Number(count), 0);
}

function pubmed(citations, deletions = []) {
  const articles = Object.entries(citations).map(
    ([id, title]) =>
      `<PubmedArticle><MedlineCitation><PMID>${id}</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`,
  );
  const deleted = deletions.map((id) => `<DeleteCitation><PMID>${id}</PMID></DeleteCitation>`);
  return scratchFile(
    "update.xml",
    `<?xml version="1.0"?><PubmedArticleSet>${[...articles, ...deleted].join("\n")}</PubmedArticleSet>`,
  );
}

describe("adding to a cluster", () => {
  it("replaces, deletes and restores documents just as a local index does", async () => {
    const first = pubmed({ 1: "Fever and cough", 2: "Aspirin for fever", 3: "Asthma at night", 4: "Zebra" });
    const second = pubmed({ 2: "Aspirin for chest pain", 5: "Heart attack", 6: "Brief" }, [4, 6, 99]);
    const [cluster, local] = [await build([first], { cluster: newCluster() }), await build([first])];
    const summaries = [];
    for (const inputs of [[second], [first], [first], [second, first, second]]) {
      summaries.push(await addDocuments(cluster, inputs, SMALL_BATCHES));
      expect(summaries.at(-1)).toEqual(await addDocuments(local, inputs, SMALL_BATCHES));
      await expectSameCounts(cluster, local);
    }
    expect(summaries[0]).toMatchObject({ documents: 4, added: 2, replaced: 1, removed: 2 });
  });

  it("counts every document without an id, but not the same file twice", async () => {
    const [a, b] = ["a.txt", "b.txt"].map((name) => scratchFile(name, "fever cough\nfever cough\naspirin\n"));
    const options = { ...SMALL_BATCHES, format: "lines" };
    const folder = await build([a], { ...options, cluster: newCluster() });
    expect(await addDocuments(folder, [b, a], options)).toMatchObject({
      documents: 6,
      added: 3,
      replaced: 3,
    });
    await expectSameCounts(folder, await build([a, b], options));
  });

  it("changes nothing when a later record is bad, and keeps the batches before it", async () => {
    const cluster = newCluster();
    // Documents are checked 2,000 at a time, so the bad one must come later than that.
    const [old, more] = [notes(50, "old", "old"), notes(2000, "more")];
    const folder = await build(old, { cluster });
    await expect(
      addDocuments(folder, [...more, { text: { nested: true } }], SMALL_BATCHES),
    ).rejects.toMatchObject({
      code: "bad-input",
    });
    await expectSameCounts(folder, await build(old));
    expect(await storedRows(cluster)).toBeGreaterThan(50);
    await addDocuments(folder, more, SMALL_BATCHES);
    await expectSameCounts(folder, await build([...old, ...more]));
    expect(await storedRows(cluster)).toBe(2050);
  });

  it("starts afresh with force, and then erases the old documents", async () => {
    const cluster = newCluster();
    const folder = await build(notes(200, "old", "old"), { cluster });
    await expect(buildModel(folder, [], { ...SMALL, cluster, force: true })).rejects.toThrow(
      /no document to index/,
    );
    await buildModel(folder, notes(30, "new"), { ...SMALL, cluster, force: true, dictionaries: [] });
    await expectSameCounts(folder, await build(notes(30, "new"), { dictionaries: [] }));
    expect(await storedRows(cluster)).toBe(30);
  });

  it("follows shards that have moved, but not to a database without its documents", async () => {
    const cluster = newCluster();
    const folder = await build(notes(30, "moved"), { cluster });
    const other = newCluster();
    await build(notes(5, "other"), { cluster: other });
    await expect(addDocuments(folder, [], { refresh: true, cluster: other })).rejects.toThrow(
      /does not hold this model's/,
    );
    const proxy = await proxyFor(servers[1]);
    await addDocuments(folder, [], {
      refresh: true,
      cluster: { ...cluster, shards: [servers[0].url, proxy.url] },
    });
    proxy.statements.length = 0;
    await expectSameCounts(folder, await build(notes(30, "moved")));
    expect(proxy.statements).not.toEqual([]);
  });
});

describe("an interrupted load", () => {
  it("resumes after the loader is killed in mid-batch, with nothing lost or doubled", async () => {
    // Long runs of spaces fill four batches of the real size at little cost.
    const documents = notes(280, "killed").map(({ id, text }, at) => ({
      ...(at % 2 && { id }),
      text: `${text}${" ".repeat(5e4)}end`,
    }));
    const files = [0, 1].map((kind) =>
      scratchFile(`${kind}.jsonl`, jsonLines(documents.filter((_, at) => at % 2 === kind))),
    );
    const proxy = await proxyFor(servers[1]);
    const cluster = newCluster([servers[0], proxy]);
    const folder = scratchPath("model");
    const command = ["index", ...files, "--out", folder, "--cluster", configFile(cluster)];
    command.push("--dictionary", DICTIONARY, "--no-vectors", "--threads", "1", "--json");

    const loader = start(...command);
    let inserts = 0;
    proxy.after = (sql) => isDocuments(sql) && ++inserts === 4 && loader.child.kill("SIGKILL") && "drop";
    expect((await loader.done).status).toBe(null);
    expect(existsSync(join(folder, "medsem.json"))).toBe(false);

    proxy.statements.length = 0;
    const { stdout } = await start(...command).done;
    expect(JSON.parse(stdout)).toMatchObject({ documents: 280, added: 280, replaced: 0 });
    expect(proxy.statements.filter(isDocuments).length).toBeLessThanOrEqual(2);
    expect(await storedRows(cluster)).toBeGreaterThan(280);
    await expectSameCounts(folder, await build(files));
    expect(readdirSync(folder).filter((name) => /batch|segment/.test(name))).toEqual([]);
  });

  it("resumes after a failure in the counting that follows the last batch", async () => {
    const proxy = await proxyFor(servers[1]);
    const options = { ...SMALL, cluster: newCluster([servers[0], proxy]) };
    const documents = notes(200, "late").map(({ text }) => ({ text }));
    const folder = scratchPath("model");
    proxy.after = (sql) => sql.startsWith("INSERT INTO hidden") && "drop";
    await expect(buildModel(folder, documents, options)).rejects.toMatchObject({ code: "cluster-failed" });
    proxy.after = () => {};
    expect(await buildModel(folder, documents, options)).toMatchObject({ added: 200, replaced: 0 });
    await expectSameCounts(folder, await build(documents));
  });

  it("sends a batch again when its acknowledgement is lost, and counts it once", async () => {
    const proxy = await proxyFor(servers[0]);
    const cluster = newCluster([proxy, servers[1]]);
    const losses = ["INSERT INTO documents", "INSERT INTO batches"];
    proxy.after = (sql) => losses.length > 0 && sql.startsWith(losses[0]) && losses.shift() && "drop";
    const documents = notes(300, "retried").map(({ text }) => ({ text }));
    const [folder, local] = [await build(documents, { cluster }), await build(documents)];
    expect(await storedRows(cluster)).toBeGreaterThan(300);
    await expectSameCounts(folder, local);
    expect((await open(folder)).manifest.vocabulary.checksum).toBe(
      (await open(local)).manifest.vocabulary.checksum,
    );
  });
});

describe("several loaders", () => {
  it("make one corpus when they run at once", async () => {
    const cluster = configFile(newCluster());
    const files = ["a", "b", "c"].map((part) =>
      scratchFile(`${part}.jsonl`, jsonLines(notes(150, part, part))),
    );
    const folders = files.map(() => scratchPath("model"));
    const flags = ["--cluster", cluster, "--dictionary", DICTIONARY, "--no-vectors", "--json"];
    const runs = await Promise.all(
      files.map((file, at) => start("index", file, "--out", folders[at], ...flags).done),
    );
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0]);
    // The last to finish has seen them all.
    expect(Math.max(...runs.map(({ stdout }) => JSON.parse(stdout).documents))).toBe(450);
    expect((await start("add", folders[0], "--refresh").done).status).toBe(0);
    await expectSameCounts(folders[0], await build(files));
  });

  it("leave an open model as it was, and an older folder refused until it is refreshed", async () => {
    const cluster = newCluster();
    const [first, second] = [notes(100, "first"), notes(150, "second", "s")];
    const folder = await build(first, { cluster });
    const model = await open(folder);
    const warnings = [];
    await build(second, { cluster, onWarning: (warning) => warnings.push(warning) });
    expect(warnings).toContainEqual(expect.stringContaining("also holds 1 other load"));

    expect(await compare(model, "fever", "lost job")).toEqual(
      await compare(await open(await build(first)), "fever", "lost job"),
    );
    await expect(openModel(folder)).rejects.toMatchObject({
      code: "out-of-date",
      message: expect.stringContaining("--refresh"),
    });
    await addDocuments(folder, [], { refresh: true });
    await expectSameCounts(folder, await build([...first, ...second]));
  });

  it("must agree on the dictionary, the settings and the shards", async () => {
    const cluster = newCluster();
    await build(notes(10, "agree"), { cluster });
    const attempt = (options) => expect(build(notes(10, "other", "x"), { cluster, ...options })).rejects;
    await attempt({ dictionaries: [dictionaryFile({ C1: ["cough"] })] }).toThrow(/another dictionary/);
    await attempt({ skipNegated: true }).toThrow(/--skip-negated/);
    await attempt({ cluster: { ...cluster, shards: cluster.shards.toReversed() } }).toThrow(/same order/);
    await attempt({ cluster: { ...cluster, shards: [cluster.shards[0]] } }).toThrow(/is shard 1 of 2/);
    await attempt({ cluster: newCluster([servers[0], await proxyFor(servers[0])]) }).toThrow(
      /is shard 1 of 2/,
    );
    expect(await storedRows(cluster)).toBe(10);
  });

  it("leave out a load with another dictionary that began before any had finished", async () => {
    const cluster = newCluster();
    let winner = "";
    async function* overtaken() {
      winner = await build(notes(20, "winner"), { cluster });
      yield* notes(30, "loser", "x");
    }
    await expect(build(overtaken(), { cluster, dictionaries: [] })).rejects.toThrow(/another dictionary/);
    await expectSameCounts(winner, await build(notes(20, "winner")));
  });
});

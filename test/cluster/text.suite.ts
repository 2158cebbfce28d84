import { beforeAll, describe, expect, it } from "vitest";
import { compare, getDocument, type Model, match, search, startStudy } from "../../src/index.js";
import { DOCUMENTS, textIndexContract } from "../model/text-index-contract.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { dictionaryFile, open } from "../support/models.js";
import { NOTE_CONCEPTS } from "../support/notes.js";
import { ON_ENGINE } from "./servers.js";
import { build, newCluster, notes, proxyFor, servers } from "./support.js";

describe.each([false, true])("a cluster's text, with skipNegated %s", (skipNegated) => {
  let model: Model;
  beforeAll(async () => {
    const options = { dictionaries: [dictionaryFile(NOTE_CONCEPTS)], segmentCharacters: 900, skipNegated };
    model = await open(await build(DOCUMENTS, { ...options, cluster: newCluster() }));
  });
  textIndexContract(() => model);
});

describe("a cluster and a local model", () => {
  const documents = [
    ...notes(300, "text"),
    { id: "all-1", text: "Treated for ALL in childhood, and all went well." },
    { id: "all-2", text: "All is well, and all are home. A zebra." },
  ];
  let cluster: Model;
  let local: Model;
  let proxies: Awaited<ReturnType<typeof proxyFor>>[];
  beforeAll(async () => {
    proxies = await Promise.all(servers.map(proxyFor));
    // Only a current engine has the settings of this user's profile.
    const config = { ...newCluster(proxies), ...(ON_ENGINE && { user: "odd" }) };
    [cluster, local] = [
      await open(await build(documents, { cluster: config })),
      await open(await build(documents)),
    ];
  });
  const expectSame = async (ask) => {
    const answer = await ask(local);
    expect(await ask(cluster)).toEqual(answer);
    return answer;
  };

  it.each(["none", "rm3", "te"])("search alike, expanding by %s", async (expand) => {
    const { hits } = await expectSame((model) => search(model, "heart attack night sweats", { expand }));
    expect(hits).toHaveLength(10);
  });

  it("tell an acronym from its word", async () => {
    const counts = await expectSame(async ({ words, counts, text }) => {
      const unit = { ...words.unitOf(["all"]), key: "w:ALL", acronym: "ALL" };
      const [{ ids, values }] = await text.postings([unit]);
      return [await counts.frequencies([unit, words.unitOf(["all"])]), [...ids], [...values]];
    });
    expect(counts).toEqual([[1, 2], [300], [1]]);
    await expectSame((model) => compare(model, "ALL", "childhood"));
    await expectSame((model) => getDocument(model, "all-2"));
  });

  it("make the same table, for which the shards send only the text that may match", async () => {
    const table = async (model, terms) => {
      const rows = [];
      for await (const row of await match(scratchFile("terms.txt", terms), model)) rows.push(row);
      return rows;
    };
    const rows = await expectSame((model) => table(model, "fever\nnight sweats\n"));
    expect(rows.filter(({ matches }) => matches.length > 0).length).toBeGreaterThan(20);
    const batches = [];
    for await (const batch of cluster.text.scanAll(
      await cluster.text.withWords([cluster.words.unitOf(["zebra"]).ids]),
    ))
      batches.push(...batch);
    expect(batches.filter(({ text }) => text).map(({ id }) => id)).toEqual(["all-2"]);
  });

  it.each([
    ["patterns", "lost job"],
    ["terms", "heart attack"],
  ])("open the same round of a study of %s", async (kind, seed) => {
    const { candidates } = await expectSame(async ({ folder }) => {
      await using study = await startStudy(scratchPath("a.study"), {
        model: folder,
        kind,
        seeds: [{ seed }],
      });
      return await study.next(seed);
    });
    expect(candidates).not.toEqual([]);
  });

  it("find more ids than fit one query", async () => {
    const ids = Array.from({ length: 15_000 }, (_, at) => `d${14_999 - at}`);
    expect((await expectSame(({ text }) => text.numbersOf(ids))).at(-2)).toBe(1);
    const longest = proxies[0].statements.reduce((most, { length }) => Math.max(most, length), 0);
    expect(longest).toBeGreaterThan(50_000);
    expect(longest).toBeLessThan(262_144);
  });
});

import { describe, expect, it } from "vitest";
import { match, openStudy, startStudy } from "../../src/index.js";
import { roundSheet } from "../../src/studies/sheets.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelFolder, open } from "../support/models.js";
import { answer, fakeModel, fakeStudy, playRound } from "./fake-model.js";
import { forumModel, forumPosts } from "./forum.js";

async function found(list, documents, options) {
  const ids = [];
  for await (const { document, matches } of await match(list, documents, options))
    if (matches.length > 0) ids.push(document);
  return ids;
}

describe("a study of sentences", () => {
  const seeds = [
    { seed: "lost job", category: "Work" },
    { seed: "got fired", category: "Work" },
    { seed: "mother died", category: "Loss", whose: "anyone" },
  ];
  const start = (options) => fakeStudy({ kind: "sentences", seeds, roundSize: 2, rounds: 2, ...options });

  it("has rounds for each category, which learn from the verdicts before", async () => {
    const where = { column: "site", value: "MRN4711" };
    const { study, sentenceRequests } = await start({ where });
    const first = await playRound(study, "yes unsure", "work");
    expect(first.candidates[0]).toMatchObject({
      document: "d1",
      start: 10,
      end: 28,
      sentence: "Private sentence 1",
    });
    expect((await study.next("Loss")).question).toMatch(/"Loss" as a fact about anybody/);
    expect(String(await roundSheet([first], { format: "csv" }))).toMatch(
      /^\ufeffcategory,sentence,question,verdict/,
    );
    expect(await playRound(study, "no no", "Work")).toMatchObject({ round: 2, plateau: true });
    expect(sentenceRequests.at(-1)).toMatchObject({
      category: "Work",
      where,
      verdicts: [{ round: 1, accepted: true }, { accepted: null }],
    });
    expect((await study.next("Work")).done).toBe(true);
    expect((await study.export("sentences")).split("\n")[1]).toBe("Work,d1,10,28,Private sentence 1,yes");
    expect(study.report().methods).toMatch(
      /classifier of sentences .* reviewed 4 sentences, in 2 rounds\. The list holds 3 patterns/,
    );
    expect(JSON.stringify(study.report())).not.toMatch(/Private|MRN4711/);
  });

  it("trains a classifier again only when its verdicts have changed, and its audit is then out of date", async () => {
    const fake = fakeModel({ documents: [{ id: "a", text: "A post.", categories: new Set() }] });
    const { study, path } = await fakeStudy({ kind: "sentences", seeds }, fake);
    const { candidates } = await study.next("Work");
    await study.drawAudit();
    const learned = async (one) => (await one.list()).classifiers.map(({ verdicts }) => verdicts);
    answer(study, candidates, "yes no");
    fake.trained.length = 0;
    expect([await learned(study), fake.trained, study.audit().stale]).toEqual([[2, 0], ["Work"], true]);
    await using withoutModel = openStudy(path);
    expect(await learned(withoutModel)).toEqual([2, 0]);
  });

  it("refuses a filter that selects nothing", async () => {
    const model = await forumModel(forumPosts(20).map((post) => ({ ...post, columns: { site: "north" } })));
    const where = (column, value) =>
      startStudy(scratchPath("s.study"), { model, seeds, kind: "sentences", where: { column, value } });
    await expect(where("Ward", "north")).rejects.toThrow(/no column "Ward". Choose "site"/);
    await expect(where("site", "south")).rejects.toThrow(/No document has "south"/);
  });
});

it("a study starts from a list, with entries that the corpus lacks and whose events count", async () => {
  const model = await forumModel();
  const unknown = Array.from({ length: 60 }, (_, at) => `Travel,missed flight${at},anyone`);
  const rows = ["category,pattern,whose", "Work,lost|quit job,own", "Work,got sacked,own", ...unknown];
  const warnings = [];
  const options = {
    model,
    seeds: scratchFile("list.csv", rows.join("\n")),
    onWarning: (text) => warnings.push(text),
  };
  await using study = await startStudy(scratchPath("list.study"), options);
  expect(warnings).toEqual([expect.stringMatching(/lacks 61 of the 62 entries, such as "got sacked"/)]);
  expect(study.status()).toMatchObject({
    settings: { countOthers: ["Travel"] },
    seeds: [
      { seed: "lost job", done: false, accepted: 2 },
      { seed: "Travel", done: true, accepted: 60 },
    ],
  });
  expect((await study.next("lost job")).candidates.length).toBeGreaterThan(0);
  await expect(study.next("got sacked")).rejects.toThrow(/corpus lacks "(got|sacked)"/);
  expect(study.seeds).toHaveLength(2);
  expect(await found(study, [{ id: "new", text: "I got sacked." }])).toEqual(["new"]);
});

it("any entry of a starting list gets rounds when it is named", async () => {
  const seeds = ["lost job", "quit job", "boss yelled", "got fired"].map((seed) => ({
    seed,
    category: "Work",
  }));
  const { study } = await fakeStudy({ seeds, asList: true });
  expect(study.seeds).toHaveLength(3);
  expect(await study.next("Got fired")).toMatchObject({ category: "Work", round: 1 });
});

describe("a term list", () => {
  const NOTES = {
    broad: "The patient has cardiomyopathy.",
    narrow: "The patient has takotsubo syndrome.",
    ended: "The patient's cardiomyopathy has resolved.",
    cued: "The patient is wobbly on cardiomyopathy.",
    other: "The patient has gout.",
  };
  const notes = Object.entries(NOTES).map(([id, text]) => ({ id, text }));
  const start = async (options) => {
    const concepts = { CM: ["cardiomyopathy"], TS: ["takotsubo syndrome"], GO: ["gout"] };
    const model = await modelFolder(notes, {
      vectors: false,
      concepts,
      parents: scratchFile("parents.csv", "id,parent\nTS,CM\n"),
    });
    return startStudy(scratchPath("cm.study"), {
      model,
      kind: "terms",
      seeds: ["cardiomyopathy"],
      ...options,
    });
  };

  it("can mean everything under an entry, in the study and in its export", async () => {
    await using study = await start();
    expect(await found(study, notes)).not.toContain("narrow");
    await study.add("cardiomyopathy", { narrower: true });
    expect(await found(study, notes)).toContain("narrow");
    expect(
      await found(scratchFile("list.csv", await study.export("csv")), await open(study.modelPath)),
    ).toContain("narrow");
    await study.add("cardiomyopathy", { narrower: false });
    expect(await found(study, notes)).not.toContain("narrow");
  });

  it("is audited by its own cues and statuses, as its table is made", async () => {
    await using study = await start({
      narrower: true,
      status: ["current"],
      cues: [{ cue: "wobbly on", effect: "negated" }],
    });
    expect(await found(study, notes)).toEqual(["broad", "narrow"]);
    await study.drawAudit({ unmatched: 0 });
    expect(
      study
        .auditItems()
        .map(({ text }) => text)
        .sort(),
    ).toEqual([NOTES.broad, NOTES.narrow]);
    expect(study.auditItems()[0].question).toMatch(/as a fact .* only if it is current/);
  });

  it("gives its new synonyms as rows of a dictionary", async () => {
    await using study = await start();
    await study.add("weak heart", { relation: "same" });
    await study.add("gout", { relation: "suggests" });
    expect((await study.export("dictionary")).trim().split("\n").slice(1)).toEqual([
      expect.stringMatching(/^CM,weak heart/),
    ]);
  });
});

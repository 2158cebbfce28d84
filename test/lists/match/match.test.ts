import { describe, expect, it } from "vitest";
import { match } from "../../../src/index.js";
import { scratchFile } from "../../support/files.js";
import { asDocuments } from "../../support/models.js";

async function run(list, texts, options = {}) {
  const warnings = [];
  const matching = await match(list, asDocuments(texts), {
    ...options,
    onWarning: (text) => warnings.push(text),
  });
  const rows = [];
  for await (const row of matching) rows.push(row);
  return { rows, warnings, matches: rows.flatMap((row) => row.matches), summary: matching.summary() };
}

const countsOf = ({ rows }, category) => rows.map(({ counts }) => counts[category]);

describe("a list of terms", () => {
  const list = ["heart failure", "congestive heart failure", "CHF"].map((seed) => ({ seed, category: "HF" }));
  const notes = [
    "ASSESSMENT: 😀 Congestive heart failure. Her CHF is stable.",
    "No heart failure.",
    "Mother had CHF.",
    "Rule out CHF.",
    "",
    "Heart failure.",
  ];

  it("gives every document a count, in which overlapping terms are one mention", async () => {
    expect(countsOf(await run(list, notes), "HF")).toEqual([2, 0, 0, 0, 0, 1]);
  });

  it("points out an entry that many documents never mention, and the other way to read it", async () => {
    const posts = Array(100).fill("I lost my job. No fever.");
    const warnings = async (...given) => (await run(given[0], posts, given[1])).warnings;
    expect(await warnings(["fever", "lost job"])).toEqual([
      expect.stringMatching(/1 of the list's 2 entries, such as "lost job".*--kind patterns/),
    ]);
    expect(await warnings(["fevr"])).toEqual([expect.stringMatching(/"fevr". Check the spelling.$/)]);
    expect(await warnings(["lost job"], { kind: "patterns" })).toEqual([]);
  });

  it("gives the evidence for a match", async () => {
    expect((await run(list, ["ASSESSMENT: Stable. 😀 She has congestive heart failure."])).matches).toEqual([
      {
        document: "d0",
        category: "HF",
        pattern: "congestive heart failure",
        start: 31,
        end: 55,
        text: "congestive heart failure",
        context: "affirmed",
        cue: null,
        section: "ASSESSMENT",
        status: "current",
        sentence: "She has congestive heart failure.",
        highlights: [[8, 32]],
      },
    ]);
  });

  it("counts the rest on request", async () => {
    const { matches } = await run(list, notes.slice(1, 4), { all: true });
    expect(matches.map(({ context, cue }) => [context, cue])).toEqual([
      ["negated", "No"],
      ["other", "Mother"],
      ["hypothetical", "Rule out"],
    ]);
  });

  it("says what each term finds that no other does", async () => {
    const { summary } = await run(list, notes);
    expect(summary.documents).toBe(6);
    expect(summary.categories).toEqual([{ category: "HF", documents: 2, matches: 3 }]);
    const zero = { category: "HF", onlyDocuments: 0, negated: 0, hypothetical: 0, other: 0, otherStatus: 0 };
    expect(summary.patterns).toEqual([
      { ...zero, pattern: "heart failure", documents: 2, onlyDocuments: 1, matches: 2, negated: 1 },
      { ...zero, pattern: "congestive heart failure", documents: 1, matches: 1 },
      { ...zero, pattern: "CHF", documents: 1, matches: 1, hypothetical: 1, other: 1 },
    ]);
  });

  it("makes each term without a category its own, once", async () => {
    const { rows } = await run(["fever", "Fevers", "cough", "__proto__"], ["Fever and more fever. Proto."]);
    expect(Object.entries(rows[0].counts)).toEqual([
      ["fever", 2],
      ["cough", 0],
      ["__proto__", 1],
    ]);
  });

  it("warns that a word in a list of capitals is taken for an acronym", async () => {
    expect((await run(["RASH", "CHEST PAIN"], ["rash"])).warnings).toEqual([
      expect.stringContaining('"RASH" is read as an acronym'),
    ]);
  });
});

describe("a list of patterns", () => {
  const list = scratchFile(
    "list.csv",
    "category,pattern\nWork,lost job\nFamily,mother died\nMoney,can't afford bills\n",
  );
  const posts = [
    "I lost my job.",
    "I'm scared of losing my job.",
    "He lost a job.",
    "Her mother died.",
    "Her mother never died.",
    "I cant afford my bills.",
    "I can afford my bills.",
  ];
  const flat = ({ matches }) => matches.map(({ document, category }) => `${document} ${category}`);

  it("counts the writer's own events, and a negation that is the event", async () => {
    expect(flat(await run(list, posts))).toEqual(["d0 Work", "d5 Money"]);
  });

  it("counts other people's events in the categories named, if they happened", async () => {
    expect(flat(await run(list, posts, { countOthers: ["family"] }))).toEqual([
      "d0 Work",
      "d3 Family",
      "d5 Money",
    ]);
    await expect(run(list, posts, { countOthers: ["Famly"] })).rejects.toThrow(
      /no category "Famly".*"Family"/,
    );
  });

  it("suggests the negated pattern where the negation seems to be the event", async () => {
    const texts = Array(5).fill("I can't pay rent.");
    expect((await run(["pay rent"], texts, { kind: "patterns" })).warnings).toEqual([
      expect.stringContaining('"not pay rent"'),
    ]);
    expect((await run(["pay rent", "not pay rent"], texts, { kind: "patterns" })).warnings).toEqual([]);
  });

  it("matches Chinese in either script", async () => {
    const result = await run(
      ["丈夫 吵架"],
      ["我和丈夫吵架了。", "我和丈夫沒有吵架。", "我朋友和丈夫吵架了。"],
      { kind: "patterns" },
    );
    expect(countsOf(result, "丈夫 吵架")).toEqual([1, 0, 0]);
  });
});

it("reads a stream's document only when its result is taken", async () => {
  let read = 0;
  async function* endless() {
    for (;;) yield { id: String(read++), text: "Fever." };
  }
  for await (const { document } of await match(["fever"], endless())) if (document === "2") break;
  expect(read).toBe(3);
});

it("refuses an empty list and an unknown option's value", async () => {
  await expect(run([], ["x"])).rejects.toThrow(/list is empty/);
  await expect(run(["x"], ["x"], { subject: "me" })).rejects.toThrow(/patient or writer/);
});

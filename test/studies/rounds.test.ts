import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { formatPrecisions } from "../../src/studies/figures.js";
import { openStudy, startStudy } from "../../src/studies/study.js";
import { scratchPath } from "../support/files.js";
import { answer, fakeModel, fakeStudy, playRound, texts } from "./fake-model.js";

const WORK = [
  { seed: "lost job", category: "Work" },
  { seed: "boss yelled", category: "work " },
  { seed: "failed exam", category: "School" },
];

async function playOut(study, verdicts) {
  const steps = [];
  while (!(await study.next("lost job")).done) {
    const { length, round } = await playRound(study, verdicts);
    steps.push(`${length}.${round}`);
  }
  return steps;
}

describe("starting", () => {
  it("accepts the seeds, and gives each a category", async () => {
    const { study } = await fakeStudy({ seeds: [...WORK, "pay rent", " Lost  keys", WORK[0]] });
    expect(study.categories).toEqual(["Work", "School", "pay rent", "Lost keys"]);
    expect(texts(study.accepted())).toEqual([
      "lost job",
      "boss yelled",
      "failed exam",
      "pay rent",
      "lost keys",
    ]);
  });

  it.each([
    [{ seeds: ["lost zzz"] }, /"zzz" is not in the model/],
    [{ seeds: [" "] }, /at least one seed/],
    [{ seeds: [WORK[0], { seed: "Lost job", category: "Money" }] }, /both "Work" and "Money"/],
    [{ judges: ["a", "A"] }, /"A" is named twice/],
    [{ judges: ["a", ""] }, /needs a name/],
    [{ lengths: [5] }, /from 1 to 4, not 5/],
    [{ pseudoRounds: 1 }, /only the paper's method/],
    [{ where: { column: "site", value: "a" } }, /no filter of documents/],
    [{ narrower: true }, /Only a term/],
    [{ rounds: 0 }, /1 or more, not 0/],
    [{ method: "best" }, /default or paper, not "best"/],
    [{ countOthers: ["Family"] }, /no category "Family"/],
    [{ kind: "terms", lengths: [2], minCount: 0 }, /no lengths or least count/],
  ])("refuses %j and leaves no file", async (options, message) => {
    const path = scratchPath("study.db");
    const all = { model: ".", seeds: ["lost job"], connect: fakeModel().connect, ...options };
    await expect(startStudy(path, all)).rejects.toThrow(message);
    expect(existsSync(path)).toBe(false);
  });
});

describe("rounds", () => {
  it("stay open until every judge has answered every candidate", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const first = await playRound(study, ["yes no unsure", "yes no -"]);
    expect(await study.next("LOST  job")).toMatchObject({ round: 1, awaited: [{ judge: "b", left: 1 }] });
    answer(study, first.candidates, "- - no", "b");
    expect(study.round("lost job")).toBeUndefined();
    const second = await study.next("lost job");
    expect([second.round, texts(second.candidates)]).toEqual([2, ["w4 x", "w5 x", "w6 x"]]);
  });

  it("give the proposer what is decided, and leave out the undecided", async () => {
    const { study, requests } = await fakeStudy({ seeds: WORK });
    await playRound(study, "yes no unsure");
    await playRound(study, "no yes no", "boss yelled");
    await playRound(study, "yes yes yes", "failed exam");
    await study.add("got fired", { category: "work" });
    await study.next("lost job");
    const { rounds, category, exclude } = requests.at(-1);
    expect(rounds.map((round) => [round.length, texts(round.accepted), texts(round.rejected)])).toEqual([
      [2, ["w1 x"], ["w2 x"]],
    ]);
    expect([texts(category.accepted), texts(category.rejected)]).toEqual([
      ["w5 x", "got fired"],
      ["w4 x", "w6 x"],
    ]);
    expect(exclude.size).toBe(9);
  });

  it("ask a pattern once in a category, even when two rounds are proposed at the same moment", async () => {
    const { study } = await fakeStudy({ seeds: WORK });
    const rounds = await Promise.all([...WORK, WORK[0]].map(({ seed }) => study.next(seed)));
    expect(rounds.map(({ candidates }) => candidates[0].words[0])).toEqual(["w1", "w4", "w1", "w1"]);
    expect(rounds[3]).toEqual(rounds[0]);
  });

  it("let another connection write while the proposer works", async () => {
    const fake = fakeModel({ beforeProposing: () => other.configure({ rounds: 9 }) });
    const { study, path } = await fakeStudy({}, fake);
    const other = openStudy(path, fake);
    await study.next("lost job");
    expect(study.settings.rounds).toBe(9);
  });

  it("give a candidate the same id for the same seed and words", async () => {
    const ids = async (seeds, seed) => (await (await fakeStudy({ seeds })).study.next(seed)).candidates[0].id;
    expect(await ids(WORK, "lost job")).toBe(await ids(["Lost job"], "lost job"));
    expect(await ids(WORK, "lost job")).not.toBe(await ids(WORK, "failed exam"));
  });

  it.each([
    ["default", "no no no", ["2.1", "2.2", "3.1", "3.2"]],
    ["paper", "no no unsure", ["2.1", "3.1"]],
    ["paper", "no yes no", ["2.1", "2.2", "3.1", "3.2"]],
  ])("of the method %s, answered %s, run %j", async (method, verdicts, steps) => {
    const { study } = await fakeStudy({ method, lengths: [2, 3], rounds: 2 });
    expect(await playOut(study, verdicts)).toEqual(steps);
    expect(await study.next("lost job")).toMatchObject({ done: true, length: 3, candidates: [] });
  });

  it("go on to the next length when the candidates run out", async () => {
    const { study } = await fakeStudy({ lengths: [2, 4] }, fakeModel({ supply: 3 }));
    expect(await playOut(study, "yes no no")).toEqual(["2.1", "4.1"]);
  });

  it("go on when the limit is raised", async () => {
    const { study } = await fakeStudy({ rounds: 1 });
    await playOut(study, "yes no no");
    study.configure({ rounds: 2 });
    expect(await playOut(study, "yes no no")).toEqual(["2.2"]);
  });

  it("have no length in a term list", async () => {
    const { study, requests } = await fakeStudy({ kind: "terms", rounds: 2 });
    expect(await playOut(study, "yes no no")).toEqual(["null.1", "null.2"]);
    expect(requests[1].length).toBeUndefined();
  });
});

describe("closing early", () => {
  it.each([
    ["round", { length: 2, round: 2, done: false }],
    ["length", { length: 3, round: 1, done: false }],
    ["seed", { done: true }],
  ])("a %s keeps its verdicts and moves on", async (extent, following) => {
    const { study } = await fakeStudy({ lengths: [2, 3, 4] });
    await playRound(study, "yes - -");
    study.closeEarly("lost job", extent);
    expect(await study.next("lost job")).toMatchObject(following);
    expect(texts(study.accepted())).toEqual(["lost job", "w1 x"]);
  });

  it("a length twice skips no other", async () => {
    const { study } = await fakeStudy({ lengths: [2, 3, 4] });
    await playRound(study, "yes no no");
    study.closeEarly("lost job", "length");
    study.closeEarly("lost job", "length");
    expect((await study.next("lost job")).length).toBe(3);
  });

  it("says when no round is open", async () => {
    const { study } = await fakeStudy();
    expect(() => study.closeEarly("lost job")).toThrow(/has no open round/);
  });
});

describe("pseudo feedback", () => {
  it("accepts down to the worst score that the judges accepted, and stops when nothing reaches it", async () => {
    const fake = fakeModel();
    const { study } = await fakeStudy({ method: "paper", rounds: 1, pseudoRounds: 5 }, fake);
    const scores = [9, 7, 5, 8, 7, 6, 6, 5, 4];
    const { propose } = fake.proposer;
    fake.proposer.propose = async (request) =>
      (await propose(request)).map((proposal) => ({ ...proposal, score: scores.shift() }));
    expect(await playOut(study, "yes yes no")).toEqual(["2.1"]);
    const pseudo = study.accepted().filter(({ origin }) => origin === "pseudo");
    expect(texts(pseudo)).toEqual(["w4 x", "w5 x"]);
    expect(study.status().seeds[0].rounds.map(({ state }) => state)).toEqual(["closed", "pseudo", "pseudo"]);
    expect(formatPrecisions(study.status().seeds[0].rounds)).toBe(
      "length 2: 0.67 (2 more by pseudo feedback)",
    );
  });
});

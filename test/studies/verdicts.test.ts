import { describe, expect, it } from "vitest";
import { fleissKappa } from "../../src/studies/agreement.js";
import { decide, decideRelation } from "../../src/studies/decisions.js";
import { openStudy } from "../../src/studies/study.js";
import { answer, fakeStudy, playRound, texts } from "./fake-model.js";

describe("decisions", () => {
  it.each([
    ["yes", 1, "accepted"],
    ["unsure", 1, "undecided"],
    ["yes no", 2, "undecided"],
    ["yes unsure", 2, "undecided"],
    ["yes", 3, "undecided"],
    ["yes yes", 3, "accepted"],
    ["same suggests no", 3, "accepted"],
    ["no no yes", 3, "rejected"],
    ["yes no unsure", 3, "undecided"],
    ["yes yes no no", 4, "undecided"],
  ])("%s of %i judges is %s", (verdicts, judges, decision) => {
    expect(decide(verdicts.split(" "), judges)).toBe(decision);
  });

  it.each([
    ["yes", "narrower"],
    ["same", "same"],
    ["same yes", "narrower"],
    ["same same suggests", "same"],
    ["same narrower suggests", "narrower"],
    ["same suggests no", "suggests"],
  ])("%s on a term proposed as narrower gives %s", (text, relation) => {
    const verdicts = text.split(" ");
    expect(decideRelation(verdicts, verdicts.length, "narrower")).toBe(relation);
  });
});

describe("verdicts", () => {
  it("can be changed in a past round, and the receipt says so", async () => {
    const { study } = await fakeStudy();
    const first = await playRound(study, "yes no no");
    await study.next("lost job");
    expect(answer(study, first.candidates, "no yes no")).toMatchObject([
      { seed: "lost job", round: 1, late: true, recorded: 0, changed: 2, unchanged: 1 },
    ]);
    expect(texts(study.accepted())).toEqual(["lost job", "w2 x"]);
  });

  it("can be withdrawn, which reopens the round unless the study has moved on", async () => {
    const { study } = await fakeStudy();
    const { candidates } = await playRound(study, "no no yes");
    study.judge([{ id: candidates[2].id, verdict: null }]);
    expect(study.round("lost job").candidates.map(({ verdict }) => verdict)).toEqual(["no", "no", undefined]);
    await playRound(study, "- - no");
    await study.next("lost job");
    study.judge([{ id: candidates[2].id, verdict: null }]);
    expect(study.round("lost job").round).toBe(2);
  });

  it("can be changed but not withdrawn once other judges' can be seen, so the change counts as late", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const { candidates } = await playRound(study, ["yes no no", "no no -"]);
    const withdraw = () => study.judge([{ id: candidates[0].id, verdict: null, judge: "b" }]);
    expect(withdraw()).toMatchObject([{ withdrawn: 1 }]);
    answer(study, candidates, "no no no", "b");
    expect(withdraw).toThrow(/has closed.*Change yours instead/);
    expect(study.status().disagreements).toHaveLength(1);
    answer(study, candidates, "yes no no", "b");
    expect(study.report().judges.map(({ late }) => late)).toEqual([0, 1]);
  });

  it.each([
    [() => ({ id: "c000", verdict: "yes", judge: "a" }), /no candidate with the id "c000"/],
    [(ids) => ({ id: ids[1], verdict: "maybe", judge: "a" }), /"maybe" is not a verdict here/],
    [(ids) => ({ id: ids[1], verdict: "same", judge: "a" }), /Write yes, no or unsure/],
    [(ids) => ({ id: ids[1], verdict: true, judge: "a" }), /"true" is not a verdict/],
    [(ids) => ({ id: ids[0], verdict: "no", judge: "A" }), /two different verdicts/],
    [(ids) => ({ id: ids[1], verdict: "no", judge: "z" }), /no judge "z". Choose "a" or "b"/],
    [(ids) => ({ id: ids[1], verdict: "no" }), /several judges/],
  ])("are refused whole when one is faulty (%#)", async (faulty, message) => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const ids = (await study.next("lost job")).candidates.map(({ id }) => id);
    expect(() => study.judge([{ id: ids[0], verdict: "yes", judge: "a" }, faulty(ids)])).toThrow(message);
    expect(study.status().awaited[0]).toEqual({ judge: "a", left: 3 });
  });

  it("under a name are refused by a study whose one judge has none", async () => {
    const { study } = await fakeStudy();
    const { candidates } = await study.next("lost job");
    expect(() => answer(study, candidates, "yes", "b")).toThrow(/one judge, who has no name/);
  });

  it("need no model", async () => {
    const { study, path } = await fakeStudy();
    await study.next("lost job");
    const alone = openStudy(path, { connect: () => expect.unreachable() });
    await playRound(alone, "yes no no");
    expect(alone.status().seeds[0].accepted).toBe(2);
  });
});

describe("blinding", () => {
  it("shows a judge only their own verdicts", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b", "c"] });
    await playRound(study, ["yes yes no", "yes - unsure"]);
    const seen = (judge) => study.round("lost job", judge).candidates.map(({ verdict }) => verdict ?? "-");
    expect([seen("b"), seen("c"), seen()].map((verdicts) => verdicts.join(" "))).toEqual([
      "yes - unsure",
      "- - -",
      "- - -",
    ]);
  });

  it("gives the same status, list and export, however an open round was answered", async () => {
    const views = [];
    for (const verdicts of [
      ["yes yes no", "yes no no", "yes no -"],
      ["no no no", "no no unsure", "no no -"],
    ]) {
      const { study } = await fakeStudy({ judges: ["a", "b", "c"] });
      await playRound(study, verdicts);
      views.push([
        { ...study.status(), id: "" },
        study.accepted(),
        await study.list(),
        await study.export("csv"),
      ]);
    }
    expect(views[0]).toEqual(views[1]);
  });
});

describe("settling and adding", () => {
  it("decides a tie, and can be taken back", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const { candidates } = await playRound(study, ["yes yes no", "no yes no"]);
    expect(study.status().disagreements).toMatchObject([{ id: candidates[0].id, decision: "undecided" }]);
    study.settle(candidates[0].id, "yes");
    expect(study.status().disagreements).toMatchObject([{ decision: "accepted", ruling: "yes" }]);
    study.settle(candidates[0].id, null);
    expect(texts(study.accepted())).toEqual(["lost job", "w2 x"]);
  });

  it("drops a seed or an addition from the list", async () => {
    const { study } = await fakeStudy();
    await study.add("got zzz");
    for (const { id } of study.accepted()) study.settle(id, "no");
    expect(study.accepted()).toEqual([]);
  });

  it("never asks what was added, and lists once what was asked before", async () => {
    const { study } = await fakeStudy({ kind: "terms" });
    await study.add("w1", { relation: "same" });
    expect(texts((await playRound(study, "no no no")).candidates)).toEqual(["w2", "w3", "w4"]);
    await study.add("w2", { relation: "same" });
    expect(study.accepted().map(({ origin }) => origin)).toEqual(["seed", "added", "ruled"]);
  });

  it("wants a term's seed and relation", async () => {
    const seeds = ["heart failure", "edema"].map((seed) => ({ seed, category: "HF" }));
    const { study } = await fakeStudy({ kind: "terms", seeds });
    await expect(study.add("chf", { seed: "edema" })).rejects.toThrow(
      /--relation same, narrower or suggests/,
    );
    await expect(study.add("chf", { relation: "same" })).rejects.toThrow(/with --seed/);
    const added = await study.add("oedema", { seed: "edema", relation: "same" });
    expect(added).toMatchObject({ seed: "edema", category: "HF", relation: "same", count: 7 });
  });
});

describe("status", () => {
  it("gives precision by round, the work left and agreement", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"], lengths: [2, 3], rounds: 3 });
    await playRound(study, ["yes yes no", "yes no no"]);
    await playRound(study, ["yes no -", "yes - -"]);
    study.closeEarly("lost job");
    await playRound(study, ["no no no"]);
    const { seeds, awaited, agreement } = study.status();
    expect(seeds[0]).toMatchObject({ done: false, roundsLeft: 3, accepted: 3, open: { round: 3, asked: 3 } });
    expect(seeds[0].rounds.map(({ precision }) => precision)).toEqual([1 / 3, 1]);
    expect(awaited).toEqual([{ judge: "b", left: 3 }]);
    // Three of four items agree; chance is (5/8)² + (3/8)² = 17/32.
    expect(agreement).toEqual({ items: 4, unanimous: 0.75, kappa: expect.closeTo(7 / 15, 12) });
  });

  it("has no kappa where none is defined", () => {
    expect([[], [[1, 0]], [[2, 0]]].map(fleissKappa)).toEqual([null, null, null]);
  });

  it("has a kappa of -1/2 for three judges who always all differ", () => {
    expect(fleissKappa([[1, 1, 1]])).toBeCloseTo(-0.5, 12);
  });
});

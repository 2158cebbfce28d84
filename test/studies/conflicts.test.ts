import { describe, expect, it } from "vitest";
import { readVerdictRows, readVerdicts, roundSheet } from "../../src/studies/sheets.js";
import { scratchFile } from "../support/files.js";
import { answer, fakeStudy, playRound, texts } from "./fake-model.js";

const own = (study, judge) => Object.values(study.verdictsOf(judge));

/** A round's sheet with one verdict written into all of its empty rows. */
async function filledSheet(round, verdict) {
  const sheet = String(await roundSheet([round], { format: "csv" }));
  return scratchFile("sheet.csv", sheet.replaceAll('unsure",,', `unsure",${verdict},`));
}

describe("an older write", () => {
  it("is refused if it names a verdict that has been replaced, or is set aside, or is forced", async () => {
    const { study } = await fakeStudy();
    const [first, second] = (await study.next("lost job")).candidates;
    study.judge([{ id: first.id, verdict: "no" }]);
    const queued = [first, second].map(({ id }) => ({ id, verdict: "yes", replaces: null }));
    expect(() => study.judge(queued)).toThrow(/is yes here, but has since been judged no.*--keep-newer/);
    expect(own(study)).toEqual(["no"]);
    expect(study.judge(queued, { onConflict: "keep" })).toMatchObject([
      { recorded: 1, conflicts: [{ id: first.id, given: "yes", stored: "no", repeated: false }] },
    ]);
    study.judge(queued, { onConflict: "replace" });
    expect(own(study)).toEqual(["yes", "yes"]);
  });

  it("that is sent again never undoes the write after it", async () => {
    const { study } = await fakeStudy();
    const [{ id }] = (await study.next("lost job")).candidates;
    const yes = { id, verdict: "yes", replaces: null, source: "w1" };
    study.judge([yes]);
    study.judge([{ id, verdict: null, replaces: "yes", source: "w2" }]);
    expect(study.judge([yes], { onConflict: "keep" })[0].conflicts).toMatchObject([{ repeated: true }]);
    expect(own(study)).toEqual([]);
  });

  it("in a sheet may correct that sheet, but not a verdict given elsewhere since", async () => {
    const { study } = await fakeStudy();
    const round = await study.next("lost job");
    const [yes, no] = [await filledSheet(round, "yes"), await filledSheet(round, "no")];
    study.judge(await readVerdicts(yes));
    study.judge(await readVerdicts(no));
    answer(study, round.candidates, "unsure");
    for (const old of [yes, no])
      await expect(readVerdicts(old).then((rows) => study.judge(rows))).rejects.toThrow(
        /line 2: .*judged unsure/,
      );
    expect(own(study).sort()).toEqual(["no", "no", "unsure"]);
  });

  it("in a plain table is known when the same file is read again", async () => {
    const { study } = await fakeStudy();
    const { candidates } = await study.next("lost job");
    const table = scratchFile("verdicts.csv", `id,verdict\n${candidates[0].id},yes\n`);
    study.judge(await readVerdicts(table));
    answer(study, candidates, "no");
    await expect(readVerdicts(table).then((rows) => study.judge(rows))).rejects.toMatchObject({
      code: "out-of-date",
    });
  });
});

it("names every bad row of a file", async () => {
  const { study } = await fakeStudy();
  const [{ id }] = (await study.next("lost job")).candidates;
  const file = scratchFile("verdicts.csv", `id,verdict\n,yes\n${id},maybe\nc000,no\n${id},yes\n`);
  const { answers, faults } = await readVerdictRows(file, {});
  expect(() => study.judge(answers, { faults })).toThrow(
    /3 faults:\n.*line 2: .*no id.*\n.*line 3: "maybe".*\n.*line 4: .*"c000"/,
  );
  expect(own(study)).toEqual([]);
});

describe("a verdict after a ruling", () => {
  it("of a sole judge takes its place, even if it repeats the verdict before", async () => {
    const { study } = await fakeStudy({ kind: "terms" });
    const { candidates } = await playRound(study, "yes no no");
    study.settle(candidates[0].id, "no");
    await study.add("w2", { relation: "same" });
    expect(texts(study.accepted())).toEqual(["lost job", "w2"]);
    answer(study, candidates, "yes no");
    expect(texts(study.accepted())).toEqual(["lost job", "w1"]);
  });

  it("of one of several is recorded, and said to be overruled", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const { candidates } = await playRound(study, ["yes no no", "no no no"]);
    study.settle(candidates[0].id, "no");
    expect(answer(study, candidates, "yes", "b")).toMatchObject([
      { changed: 1, overruled: [candidates[0].id] },
    ]);
  });
});

it("lists what was rejected or removed, but nobody else's verdict in an open round", async () => {
  const { study } = await fakeStudy({ judges: ["a", "b"] });
  await playRound(study, ["yes no -", "yes no -"]);
  study.settle(study.accepted()[0].id, "no");
  const seen = (judge) =>
    study.judged(judge).map(({ words, decision, verdicts }) => `${words[0]} ${decision} ${verdicts.length}`);
  expect(seen()).toEqual(["lost rejected 0"]);
  expect(seen("a")).toEqual(["lost rejected 0", "w1 undecided 0", "w2 undecided 0"]);
  study.closeEarly("lost job");
  expect(seen()).toEqual(["lost rejected 0", "w1 accepted 2", "w2 rejected 2"]);
});

it("closes no round but the one that was meant", async () => {
  const { study } = await fakeStudy();
  const meant = await playRound(study, "yes no no");
  await study.next("lost job");
  for (const extent of ["round", "length"])
    expect(() => study.closeEarly("lost job", extent, meant)).toThrow(/closed by itself/);
  expect(study.status().seeds[0].open.round).toBe(2);
});

it("adds neither several terms as one, nor another relation to a term of the list", async () => {
  const { study } = await fakeStudy({ kind: "terms", seeds: ["heart failure"] });
  await expect(study.add("CHF, HFpEF", { relation: "same" })).rejects.toThrow(/several entries/);
  await expect(study.add("Heart failure", { relation: "suggests" })).rejects.toThrow(
    /in the list already, as same/,
  );
  await study.add("heart failure", { relation: "same" });
  await study.add("2,3-DPG", { relation: "suggests" });
  expect(study.accepted().map(({ relation }) => relation)).toEqual(["same", "suggests"]);
  expect(study.report().settled).toBe(0);
});

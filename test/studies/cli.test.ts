import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readColumns } from "../../src/formats/table/read.js";
import { toCsv } from "../../src/formats/table/write.js";
import { expectRefusal, medsem, medsemJson } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { forumModel, forumPosts, forumStudy, verdictFile } from "./forum.js";

const model = await forumModel();
const patterns = (...args) => medsem("patterns", ...args);
const json = (...args) => medsemJson("patterns", ...args);
const text = ({ words }) => words.join(" ");

/** Fills in a sheet as its judge would, and returns the rows. */
async function fillIn(sheet, verdictOn) {
  const names = { required: { id: ["id"] }, optional: { judge: ["judge"], text: ["text", "pattern"] } };
  const rows = (await readColumns(sheet, names)).map(({ values }) => values);
  const cells = rows.map((row, at) => [row.id, verdictOn(row, at), row.judge]);
  return scratchFile("filled.csv", toCsv([["id", "verdict", "judge"], ...cells]));
}

it("says that a model holds no documents to match", () => {
  expect(patterns("match", scratchFile("terms.txt", "job\n"), model)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("This is a model"),
  });
});

describe("patterns start", () => {
  it("points to --kind terms when every seed is one word", () => {
    const start = (...flags) =>
      patterns("start", model, "--study", scratchPath("job.study"), ...flags).stderr;
    expect(start("--seed", "job")).toContain("--kind terms");
    expect(start("--seed", "job", "--kind", "patterns")).toBe("");
  });

  it("begins a study that one judge takes to its end", () => {
    const study = scratchPath("events.study");
    const seeds = scratchFile("seeds.txt", "lost job\n");
    expect(
      patterns("start", model, "--study", study, "--seeds", seeds, "--lengths", 2, "--rounds", 1).status,
    ).toBe(0);
    const round = json("next", study, "--seed", "lost job");
    expect(round).toMatchObject({ seed: "lost job", length: 2, round: 1, done: false });
    expect(round.candidates).toHaveLength(30);
    const [first] = round.candidates;
    expect(first).toMatchObject({ score: expect.any(Number), count: expect.any(Number) });
    expect(first.examples[0].highlights).toHaveLength(2);
    expect(patterns("judge", study, verdictFile(round.candidates, "yes", "no", "unsure")).stdout).toMatch(
      /30 verdicts recorded.* 10 accepted, 10 rejected, 10 undecided/,
    );
    expect(json("next", study, "--seed", "lost job")).toMatchObject({ done: true, candidates: [] });
    const lines = patterns("export", study, "--format", "csv").stdout.trim().split("\n");
    expect(lines).toHaveLength(12);
    expect(lines[2]).toBe(`lost job,${text(first)},lost job,judged,${first.count},${first.id}`);
  });

  it.each([
    [["--seed", "lost jobb", "--seed", "lost parentz"], /"jobb".*"job".*\n.*"parentz".*"parents"/],
    [[], /--seeds FILE, --seed TEXT or --list FILE/],
    [["--seed", "lost job", "--lengths", "4-2"], /such as 2 or 2-4/],
    [["--seed", "lost job", "--lengths", "2-5"], /from 1 to 4, not 5/],
    [["--seeds", "missing.txt"], /missing\.txt/],
  ])("refuses %j and leaves no file", (flags, message) => {
    const study = scratchPath("events.study");
    expectRefusal(patterns("start", model, "--study", study, ...flags), message);
    expect(existsSync(study)).toBe(false);
  });
});

describe("judges on other computers", () => {
  it("get sheets, whose ties are settled and whose late changes are recognised", async () => {
    const { path, candidates } = await forumStudy(model, { judges: ["ann", "bo"], roundSize: 4 });
    const [ann, bo] = [scratchPath("ann.xlsx"), scratchPath("bo.csv")];
    patterns("next", path, "--judge", "ann", "--out", ann);
    patterns("next", path, "--judge", "bo", "--out", bo, "--seed", "lost job");
    const filled = [
      await fillIn(ann, (_, at) => (at < 2 ? "yes" : "no")),
      await fillIn(bo, (_, at) => (at < 1 ? "y" : "n")),
    ];
    expect(patterns("judge", path, ...filled).stdout).toMatch(
      /^Verdicts of ann and bo:\n"lost job".* 1 accepted, 2 rejected, 1 undecided.*\n"lost parents".*Waiting for 4 verdicts from bo/,
    );
    const tie = candidates[1];
    const { stdout } = patterns("status", path);
    expect(stdout).toMatch(/lost job .*length 2: 0\.25/);
    expect(stdout).toContain("Fleiss' kappa 0.47 over 4 items");
    expect(stdout).toMatch(new RegExp(`${tie.id} .* yes +no +undecided`));
    expect(json("settle", path, tie.id, "yes")).toMatchObject({ words: tie.words, decision: "accepted" });
    expect(json("settle", path, tie.id, "withdraw").decision).toBe("undecided");
    expect(json("next", path, "--seed", "lost job").round).toBe(2);
    expect(patterns("judge", path, await fillIn(bo, (_, at) => (at < 2 ? "y" : "n"))).stdout).toMatch(
      /round 1 \(a past round\): 1 verdict changed and 3 unchanged\. It now has 2 accepted/,
    );
  });

  it("never lose a sheet, or the study, to --out", async () => {
    const { path } = await forumStudy(model);
    const sheet = scratchFile("round.csv", "an afternoon's verdicts");
    expectRefusal(patterns("next", path, "--out", sheet), /--force/);
    expect(readFileSync(sheet, "utf8")).toBe("an afternoon's verdicts");
    expectRefusal(patterns("export", path, "--out", path, "--force"), /never overwritten/);
    expectRefusal(patterns("next", path, "--out", scratchPath("round.xls")), /\.xlsx or \.csv/);
  });
});

describe("patterns judge", () => {
  it("refuses a faulty file whole, and the good files beside it", async () => {
    const { path, candidates } = await forumStudy(model);
    const good = verdictFile(candidates.slice(0, 2), "yes");
    const before = readFileSync(path);
    expectRefusal(
      patterns("judge", path, good, verdictFile(candidates.slice(2, 5), "yes", "no", "maybe")),
      /line 4: "maybe"/,
    );
    expectRefusal(
      patterns("judge", path, verdictFile([candidates[0], { id: "c0" }], "yes")),
      /line 3: .*"c0"/,
    );
    expectRefusal(patterns("judge", path), /--id and --verdict/);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it("changes and withdraws a verdict without a file", async () => {
    const { path, candidates } = await forumStudy(model);
    const answer = (verdict) =>
      json("judge", path, "--id", candidates[0].id, "--verdict", verdict).receipts[0];
    expect(["yes", "no", "withdraw"].map(answer)).toMatchObject([
      { recorded: 1 },
      { changed: 1 },
      { withdrawn: 1 },
    ]);
  });
});

it("adds a pattern, closes early and changes settings", async () => {
  const { path } = await forumStudy(model, { lengths: [2, 3] });
  expectRefusal(patterns("add", path, "got fired"), /--category.*"Work" or "Family"/);
  const added = patterns("add", path, "got fired", "--category", "work");
  expect(added).toMatchObject({
    stdout: expect.stringMatching(/accepted in Work/),
    stderr: expect.stringMatching(/no sentence/),
  });
  expect(json("close", path, "--seed", "lost job", "--extent", "length").seeds).toEqual([
    { seed: "lost job", done: false, roundsLeft: 5 },
  ]);
  expect(json("close", path, "--all", "--extent", "seed").seeds.map(({ done }) => done)).toEqual([
    true,
    true,
  ]);
  expect(json("configure", path, "--count-others", "family").settings.countOthers).toEqual(["Family"]);
  expect(json("configure", path, "--rounds", 2).settings).toMatchObject({
    countOthers: ["Family"],
    rounds: 2,
  });
  expect(json("configure", path, "--no-count-others").settings.countOthers).toEqual([]);
});

it("audits what the list matches, and reports it without the text", async () => {
  const posts = [
    ...forumPosts(100).filter(({ text }) => !/lost|job/.test(text)),
    ...["I lost my job.", "Then I lost the job.", "I lost a job advert.", "I was sacked."],
    ...["I did not lose my job.", "My brother lost his job."],
  ];
  const own = await forumModel(posts);
  const { path } = await forumStudy(own, { seeds: ["lost job"] });
  const sheet = scratchPath("audit.xlsx");
  expectRefusal(patterns("audit", path), /--draw/);
  expectRefusal(patterns("audit", path, "--draw", "--judge", "ann"), /Leave out "ann"/);
  const drawn = json("audit", path, "--draw", "--unmatched", 200, "--out", sheet);
  expect(drawn).toMatchObject({ number: 1, items: posts.length, results: null });
  expect(JSON.stringify(drawn)).not.toMatch(/matched/);
  patterns(
    "judge",
    path,
    await fillIn(sheet, ({ text }) => (/I lost (my|the) job|sacked/.test(text) ? "yes" : "no")),
  );
  expect(patterns("audit", path, "--errors").stdout).toMatch(
    /lost job +3 +2 of 3 +\d+ +1 of \d+ +0\.67 .* 0\.67 .*wrongly matched/s,
  );

  const page = scratchPath("report.html");
  patterns("report", path, "--out", page);
  for (const report of [readFileSync(page, "utf8"), patterns("report", path).stdout]) {
    expect(report).toContain("lost job, 0.67 (0.67 to 0.67)");
    expect(report).not.toMatch(/sacked|advert/);
  }

  patterns("configure", path, "--count-others", "lost job");
  expect(patterns("export", path).stdout).toMatch(/,whose\n.*,anyone\n/);
  expect(patterns("audit", path).stderr).toMatch(/changed since the audit/);
  patterns("audit", path, "--draw");
  expect(json("audit", path, "--close").results.categories[0].matched.documents).toBe(4);
});

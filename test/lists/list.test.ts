import { expect, it } from "vitest";
import { readList } from "../../src/lists/list.js";
import { starterList } from "../../src/lists/starters.js";
import { expectRefusal, medsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";

it("reads whose events count, concepts and narrower terms from a list's columns", async () => {
  const rows =
    "Term;Category;Whose;Concept ID;Narrower\nstroke;Family;Anyone;D1;YES\nCVA;family;;;\ngout;Own;patient;;no\n";
  const { accepted, countOthers } = await readList(scratchFile("terms.csv", rows));
  expect(countOthers).toEqual(["Family"]);
  expect(accepted.map(({ category, concept, narrower }) => [category, concept, narrower])).toEqual([
    ["Family", "D1", true],
    ["Family", undefined, undefined],
    ["Own", undefined, undefined],
  ]);
});

it.each([
  ["pattern,category,whose\nlost job,Work,all of us\n", /line 2.*"own" or "anyone"/],
  ["pattern,category,whose\nlost job,Work,own\nwas fired,work,anyone\n", /line 3.*line 2 says otherwise/],
  ["term,narrower\ngout,perhaps\n", /line 2.*"yes" or "no"/],
  ['{"label":"HF","pattern":[{"LOWER":"heart"}]}\n', /spaCy's patterns/],
  ['["gout", "fever"]', /This is JSON/],
  ['seed\nlost job\n"husband left, Family"\n', /"husband left, Family" has a comma/],
])("refuses %j", async (text, message) => {
  await expect(readList(scratchFile("list.txt", text))).rejects.toThrow(message);
});

it.each(["csv", "tsv", "xlsx"])("the starter's .%s file reads back as the starter", async (ending) => {
  const out = scratchPath(`events.${ending}`);
  expect(medsem("patterns", "starter", "life-events", "--out", out).stdout).toMatch(
    /A language model wrote them/,
  );
  expect(await readList(out)).toEqual(await readList(starterList("life-events"), { kind: "patterns" }));
});

it("does not replace a starter that may have been edited", () => {
  const out = scratchFile("events.csv", "pattern\nlost job\n");
  expectRefusal(medsem("patterns", "starter", "life-events", "--out", out), /--force/);
});

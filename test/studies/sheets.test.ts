import { describe, expect, it } from "vitest";
import { readColumns } from "../../src/formats/table/read.js";
import { markExample } from "../../src/model/examples.js";
import { auditSheet, readVerdicts, roundSheet } from "../../src/studies/sheets.js";
import { answer, fakeStudy, texts } from "./fake-model.js";

const file = (content, name = "verdicts.csv") => ({ name, bytes: Buffer.from(content) });

describe.each(["csv", "xlsx"])("a sheet as %s", (format) => {
  it("carries a round out, and its verdicts back under the judge's name", async () => {
    const options = { judges: ["a", "b"], seeds: [{ seed: "lost job", category: "=工作" }] };
    const { study } = await fakeStudy(options);
    const { candidates } = await study.next("lost job");
    answer(study, candidates, "no no no", "a");
    answer(study, candidates, "yes - unsure", "b");
    const sheet = file(
      await roundSheet([study.round("lost job", "b")], { format, judge: "b" }),
      `r.${format}`,
    );
    const rows = await readColumns(sheet, { required: { pattern: ["pattern"], example: ["example 1"] } });
    expect(rows[1].values).toEqual({ pattern: "w2 x", example: "Private [w2] here." });
    expect(await readVerdicts(sheet)).toMatchObject([
      { id: candidates[0].id, verdict: "yes", judge: "b" },
      { id: candidates[2].id, verdict: "unsure", judge: "b" },
    ]);
    await expect(readVerdicts(sheet, { judge: "a" })).rejects.toThrow(/line 2: .* judge "b", not "a"/);
  });

  it("holds the whole of a long audited document", async () => {
    const text = "ab😀".repeat(15_000);
    const sheet = file(await auditSheet([{ id: "d1", category: "Work", text }], { format }), `a.${format}`);
    const [{ values }] = await readColumns(sheet, {
      required: { a: ["text"], b: ["text 2"], c: ["text 3"] },
    });
    expect(values.a + values.b + values.c).toBe(text);
  });
});

describe("a verdict file", () => {
  it("may be typed loosely", async () => {
    const { study } = await fakeStudy();
    const [a, b, c] = (await study.next("lost job")).candidates.map(({ id }) => id);
    study.judge(
      await readVerdicts(file(`Verdict;ID\r\n Y ;${a.toUpperCase()}\r\n;\r\nNo;${b}\r\n?;${c}\r\ny;${a}`)),
    );
    expect(texts(study.accepted())).toEqual(["lost job", "w1 x"]);
    study.judge(await readVerdicts(file(`id,verdict\n${a},withdraw\n`)));
    expect(study.round("lost job").candidates.map(({ verdict }) => verdict)).toEqual([
      undefined,
      "no",
      "unsure",
    ]);
  });

  it("takes a term's relation from the verdict, else from the relation column, else as proposed", async () => {
    const { study } = await fakeStudy({ kind: "terms" });
    const [a, b, c] = (await study.next("lost job")).candidates.map(({ id }) => id);
    study.judge(
      await readVerdicts(file(`id,verdict,relation\n${a},same,narrower\n${b},yes,Suggests\n${c},yes,\n`)),
    );
    expect(study.accepted().map(({ relation }) => relation)).toEqual([
      "same",
      "same",
      "suggests",
      "narrower",
    ]);
  });

  it.each([
    ["id,answer\nc1,yes\n", /no column "verdict"/],
    ["id,verdict\nc1,\n", /verdicts.csv: The file holds no verdict/],
    ["id,verdict\nc1,no\n,yes\n", /line 3: The row has a verdict but no id/],
    ["id,verdict,relation\nc1,yes,broader\n", /line 2: "broader" is not a relation/],
  ])("%j is refused", async (content, message) => {
    await expect(readVerdicts(file(content))).rejects.toThrow(message);
  });
});

it("marks every highlight of an example", () => {
  const highlights = [
    [2, 6],
    [10, 13],
  ];
  expect(markExample({ sentence: "I lost my\njob.", highlights })).toBe("I [lost] my [job].");
});

it("refuses a format that it cannot write", async () => {
  await expect(roundSheet([], { format: "xls" })).rejects.toThrow(/must be csv or xlsx, not "xls"/);
});

import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { readSheet } from "read-excel-file/node";
import { expect, it } from "vitest";
import { toXlsx } from "../../../src/formats/table/write.js";
import { medsem, medsemJson } from "../../support/cli.js";
import { jsonLines, scratchFile, scratchPath } from "../../support/files.js";
import { modelFolder } from "../../support/models.js";

const terms = scratchFile("terms.txt", "fever\ncough\n");
const ROWS = [
  ["note", "patient", "change", "text"],
  ["007", "a", "-3", "Fever and cough."],
  ["n2", "b", "=1+1", "No fever."],
  ["n3", "a", "2.50", ""],
  ["n4", "a", "-0.50", "Fever again."],
];
const notes = scratchFile("notes.csv", ROWS.map((row) => row.join()).join("\n"));
const TABLE = `note,patient,change,fever,cough\n007,a,-3,1,1\nn2,b,"'=1+1",0,0\nn3,a,2.50,0,0\nn4,a,-0.50,1,0\n`;

const csv = (...args) => medsem("patterns", "match", terms, ...args, "--csv").stdout;

it("lists the matches that count", () => {
  const { matches, documents } = medsemJson("patterns", "match", terms, notes, "--id-column", "note");
  expect(documents).toBe(4);
  expect(matches.map(({ document, category, sentence }) => [document, category, sentence])).toEqual([
    ["007", "fever", "Fever and cough."],
    ["007", "cough", "Fever and cough."],
    ["n4", "fever", "Fever again."],
  ]);
});

it("gives valid JSON and a header when nothing matches", () => {
  const none = scratchFile("none.csv", "id,text\n1,Well.\n");
  expect(medsemJson("patterns", "match", terms, none).matches).toEqual([]);
  expect(csv(none)).toMatch(/^document,category,.*,sentence,status,reason\n$/);
});

it("gives one row for every row, with zeros and the user's columns, from any kind of table", async () => {
  const columnData = ROWS[0].map((name, column) => ({ name, data: ROWS.slice(1).map((row) => row[column]) }));
  const records = ROWS.slice(1).map((row) =>
    Object.fromEntries(ROWS[0].map((name, column) => [name, row[column]])),
  );
  for (const file of [
    notes,
    scratchFile("notes.xlsx", await toXlsx(ROWS)),
    scratchFile("notes.parquet", Buffer.from(parquetWriteBuffer({ columnData }))),
    scratchFile("notes.jsonl", jsonLines(records)),
  ])
    expect(csv(file, "--id-column", "note", "--by", "document")).toBe(TABLE);
});

it("gives one row for every group", () => {
  expect(csv(notes, "--group-by", "patient", "--keep-columns", "note", "--by", "document")).toBe(
    "patient,note,fever,cough\na,007 | n3 | n4,2,1\nb,n2,0,0\n",
  );
});

it("tells a category from a column of the same name", () => {
  const labelled = scratchFile("labelled.csv", "id,fever,text\n1,yes,Fever.\n");
  const { stdout, stderr } = medsem("patterns", "match", terms, labelled, "--by", "document", "--csv");
  expect(stdout).toBe("id,fever,fever_2,cough\n1,yes,1,0\n");
  expect(stderr).toContain('written as "fever_2"');
});

it("shows what each term finds alone", () => {
  expect(csv(notes, "--by", "pattern").split("\n")[1]).toBe("fever,fever,2,2,2,1,0,0");
});

it("joins its batches into one value", () => {
  const many = scratchFile("many.csv", `text\n${"Fever.\n".repeat(2001)}`);
  expect(medsemJson("patterns", "match", terms, many).matches).toHaveLength(2001);
  expect(csv(many, "--by", "document").split("\n")).toHaveLength(2003);
});

it("writes a file, and replaces one only when forced", async () => {
  const write = (out, ...more) =>
    medsem(
      "patterns",
      "match",
      terms,
      notes,
      "--id-column",
      "note",
      "--by",
      "document",
      "--out",
      out,
      ...more,
    );
  const out = scratchPath("table.csv");
  expect(write(out).status).toBe(0);
  expect(readFileSync(out, "utf8")).toBe(TABLE);
  expect(write(out).status).toBe(2);
  expect(write(out, "--force").status).toBe(0);
  const workbook = scratchPath("table.xlsx");
  write(workbook);
  expect((await readSheet(workbook))[1]).toEqual(["007", "a", -3, 1, 1]);
});

it("leaves no file when the input fails part of the way through", () => {
  const broken = scratchFile("broken.jsonl", `${jsonLines(Array(1500).fill({ text: "Fever." }))}{oops\n`);
  const out = scratchPath("table.csv");
  const { status, stderr } = medsem("patterns", "match", terms, broken, "--out", out);
  expect([status, readdirSync(dirname(out))]).toEqual([2, []]);
  expect(stderr).toContain("line 1501");
});

it("applies a study, with its own choice of whose events count", async () => {
  const texts = ["I lost my job.", "My brother lost his job.", "I might lose my job."];
  const study = scratchPath("events.study");
  const model = await modelFolder(texts, { vectors: false });
  medsemJson(
    "patterns",
    "start",
    model,
    "--study",
    study,
    "--seed",
    "lost job",
    "--count-others",
    "lost job",
  );
  const posts = scratchFile("posts.csv", `text\n${texts.join("\n")}\n`);
  expect(medsemJson("patterns", "match", study, posts).matches.map(({ context }) => context)).toEqual([
    "affirmed",
    "other",
  ]);
});

it("names a list that is missing", () => {
  const { status, stderr } = medsem("patterns", "match", scratchPath("nowhere.txt"), notes);
  expect(status).toBe(2);
  expect(stderr).toContain("nowhere.txt");
});

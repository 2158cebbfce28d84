import { describe, expect, it } from "vitest";
import { readDocumentBatches } from "../../src/documents/inputs.js";
import { previewInput } from "../../src/documents/preview.js";
import { toXlsx } from "../../src/formats/table/write.js";
import { corpus, corpusOf, expectRefusal, given, listening, texts, upload } from "../formats/support.js";
import { jsonLines, scratchFile } from "../support/files.js";

describe("a program's documents", () => {
  const records = [
    { id: "1", text: "Gout.", patient: "p", ward: "A", day: "13/02/2024" },
    { id: "2", text: "Rash.", patient: "q", ward: "B", day: "01/02/2024" },
    { id: "3", text: { no: "string" }, patient: "q", ward: "B", day: "" },
    { id: "4", text: "Well.", patient: "p", ward: "A", day: "02/01/2024" },
  ];
  const inColumns = records.map(({ id, text, ...columns }) => ({ id, text, columns }));
  const placeless = (documents) => documents.map(({ place, ...document }) => document);

  it.each([
    { keepColumns: ["ward"] },
    { groupBy: "patient", dateColumn: "day", keepColumns: [] },
    { idColumn: "day", textColumn: ["ward", "text"], keepColumns: [] },
  ])("are read as a file is with %j", async (chosen) => {
    const options = { ...chosen, skipBad: true };
    const expected = placeless(await corpusOf("a.jsonl", jsonLines(records), options));
    expect(expected.length).toBeGreaterThan(1);
    async function* arriving() {
      yield* inColumns;
    }
    for (const documents of [records, inColumns, new Set(inColumns), arriving()]) {
      expect(placeless(await given(documents, options))).toEqual(expected);
    }
  });

  it("keep all their columns unless some are chosen", async () => {
    expect((await given(inColumns.slice(0, 1)))[0].columns).toEqual(inColumns[0].columns);
  });

  it.each([
    "Jane Doe has gout.",
    "Jane Doe\nBP 120/80",
    "张三有痛风",
    "Doe.",
    "Jane Doe: see scan of the knee.pdf",
    "Doe\0",
  ])("are not quoted when given as the text %j", async (text) => {
    for (const documents of [
      [text],
      [scratchFile("a.txt", "x"), text],
      new Set([text]),
      [{ text: "x" }, text],
    ]) {
      const { message } = await given(documents).catch((error) => error);
      expect(message).toMatch(/such as \{ text \}/);
      expect(message).not.toMatch(/Doe|张三/);
    }
  });

  it.each(["notes", "my notes.csv", "data/notes.jsonl.gz"])(
    "are not meant by the missing path %j",
    async (path) => {
      await expectRefusal(given([path]), `${path}: There is no such file`, "missing-file");
    },
  );
});

it("a signal stops the reading of files, of documents and of groups", async () => {
  const rows = Array.from({ length: 6000 }, (_, id) => ({ id: `${id}`, text: "word ".repeat(100) }));
  const file = scratchFile("a.jsonl", jsonLines(rows));
  for (const [documents, options] of [
    [[file], {}],
    [rows, {}],
    [rows, { groupBy: "id" }],
  ]) {
    const controller = new AbortController();
    let batches = 0;
    const reading = async () => {
      for await (const _ of readDocumentBatches(documents, { ...options, signal: controller.signal })) {
        batches++;
        controller.abort(new Error("stop"));
      }
    };
    await expect(reading()).rejects.toThrow("stop");
    expect(batches).toBe(1);
  }
});

describe("before a table is indexed", () => {
  it("its columns are named, once for the parts of one export", async () => {
    const notices = [];
    const files = ["a", "b"].map((name) =>
      scratchFile(`${name}.csv`, `ID,Text,birth_date,Chart Date\n${name},x,,`),
    );
    await corpus(files, { onNotice: (notice) => notices.push(notice) });
    expect(notices).toEqual([
      `${files[0]}: Text from "Text", ids from "ID", no dates (to read them, add --date-column "Chart Date").`,
    ]);
  });

  it.each([
    ["1,\n2,NULL\n3,Gout", [/text is empty in 2 of 3 rows/]],
    [
      "1,Chest pain at rest.\n2,Gout\n3,Chest pain at rest.",
      [/copy .* in 1 of 3 rows: line 4 repeats line 2/],
    ],
    ["1,No change.\n2,No change.\n3,", []],
  ])("the rows %j are looked over", async (rows, expected) => {
    const [options, warnings] = listening({ review: true });
    expect(texts(await corpusOf("a.csv", `id,text\n${rows}`, options))).toHaveLength(3);
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});

describe("a preview", () => {
  const table = [
    ["Row ID", "MRN", "DOB", "Seen", "Visit", "Narrative"],
    ["1", "007", "1950-01-02", "01/02/2024", "44165", "Chest pain at rest."],
    ["2", "007", "1950-01-02", "03/02/2024", "44166", "Well today."],
  ];
  const objects = table
    .slice(1)
    .map((cells) => Object.fromEntries(cells.map((cell, at) => [table[0][at], cell])));

  it.each([
    ["a.csv", () => table.map((cells) => cells.join(";")).join("\n")],
    ["a.xlsx", () => toXlsx([["Export"], [], ...table])],
    ["a.json", () => JSON.stringify(objects)],
  ])("of %s guesses its columns", async (name, content) => {
    expect(await previewInput(upload(await content(), name), { rows: 1 })).toMatchObject({
      columns: table[0],
      rows: [table[1]],
      guesses: { text: "Narrative", id: "Row ID", patient: "MRN", date: "Seen", order: undefined },
    });
  });

  it("finds nested fields and split notes, and shows other formats as they are read", async () => {
    const nested = await previewInput(
      upload('{"id":"c","note":[{"text":"Gout again"},{"text":"Rash"}]}\nbad'),
    );
    expect(nested).toMatchObject({ rows: [["c", "Gout again\nRash"]], guesses: { text: "note.text" } });
    expect(nested.warnings).toEqual([expect.stringMatching(/line 2/)]);
    const split = await previewInput(upload("NOTE_ID,LINE,NOTE_TEXT\n1,1,No\n1,2,fever"));
    expect(split.guesses).toMatchObject({ text: "NOTE_TEXT", id: "NOTE_ID", order: "LINE" });
    expect(await previewInput(upload("PMID- 1\nTI  - Gout"))).toMatchObject({
      hasColumns: false,
      rows: [["1", "Gout"]],
    });
  });
});

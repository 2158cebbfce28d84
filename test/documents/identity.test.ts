import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { withoutIds } from "../../src/documents/input-record.js";
import { readDocumentBatches } from "../../src/documents/inputs.js";
import { SeenIds } from "../../src/documents/seen-ids.js";
import { streamDocuments } from "../../src/documents/stream.js";
import {
  collect,
  corpus,
  corpusOf,
  expectRefusal,
  folderOf,
  idsAndTexts,
  listening,
  pubmed,
} from "../formats/support.js";
import { scratchFile } from "../support/files.js";

/** Reads as a model does: the first call is `index`, and each later one `add`. Gives every document held. */
function model() {
  const held = new Map();
  const inputs = [];
  async function write(documents, options = {}) {
    const earlier = inputs.length > 0 ? structuredClone(inputs) : undefined;
    for (const record of await collect(readDocumentBatches(documents, { ...options, earlier }, inputs))) {
      if ("text" in record) held.set(record.id, record.text);
      else held.delete(record.deletedId);
    }
    return Object.fromEntries(held);
  }
  return Object.assign(write, { inputs });
}

describe("in one reading", () => {
  it("ids that restart keep every document, and a copy is left out", async () => {
    const files = [
      scratchFile("jan.csv", "id,text\n1,a\n2,b"),
      scratchFile("feb.csv", "id,text\n1,c\n2,b\n3,d"),
    ];
    const [options, warnings] = listening();
    expect(idsAndTexts(await corpus(files, options))).toEqual([
      ["1", "a"],
      ["2", "b"],
      ["feb.csv#1", "c"],
      ["3", "d"],
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/Left out 1 document/),
      expect.stringMatching(/"1" is "feb.csv#1"/),
    ]);
  });

  it("files and folders of one name are told apart, and one named twice is read once", async () => {
    const root = folderOf({
      "a/notes.csv": "text\nx",
      "b/notes.csv": "text\ny",
      "a/t/1.txt": "v",
      "b/t/1.txt": "w",
    });
    const paths = ["a/notes.csv", "b/notes.csv", "a/notes.csv", "a/t", "b/t"].map((path) => join(root, path));
    expect(await model()(paths)).toEqual({
      "a/notes.csv:2": "x",
      "b/notes.csv:2": "y",
      "a/t/1.txt": "v",
      "b/t/1.txt": "w",
    });
  });

  it("records on one line get an id each", async () => {
    expect(idsAndTexts(await corpusOf("a.json", '[{"text":"x"},{"text":"y"}]'))).toEqual([
      ["a.json:1", "x"],
      ["a.json:1.2", "y"],
    ]);
  });

  it("no text is lost, whatever the ids", async () => {
    const ids = fc.uniqueArray(fc.constantFrom("1", "2", "a.csv#1", "b.csv#1", "c.csv#2", "a.csv:2", ""), {
      minLength: 1,
    });
    await fc.assert(
      fc.asyncProperty(fc.tuple(ids, ids, ids), async (lists) => {
        const rows = lists.map((list, file) => list.map((id, row) => `${id},text ${file} ${row}`));
        const files = rows.map((lines, file) =>
          scratchFile(`${"abc"[file]}.csv`, `id,text\n${lines.join("\n")}`),
        );
        const held = await model()(files).catch((error) => error);
        if (held instanceof Error) expect(held.message).toMatch(/is repeated from line/);
        else expect(Object.keys(held)).toHaveLength(rows.flat().length);
      }),
    );
  });
});

describe("adding", () => {
  it("a file again, renamed or grown, doubles nothing, and another of its name replaces nothing", async () => {
    const write = model();
    const file = scratchFile("notes.csv", "text\nx\n");
    await write([file]);
    expect(await write([file])).toEqual({ "notes.csv:2": "x" });
    expect(await write([scratchFile("copy.csv", "text\nx\n")])).toEqual({ "notes.csv:2": "x" });
    appendFileSync(file, "y\n");
    await write([file]);
    expect(await write([scratchFile("notes.csv", "text\nx\nz\nz\n")])).toEqual({
      "notes.csv:2": "x",
      "notes.csv:3": "y",
      "notes.csv (2):2": "x",
      "notes.csv (2):3": "z",
      "notes.csv (2):4": "z",
    });
  });

  it("another column of a file replaces nothing", async () => {
    const write = model();
    const file = scratchFile("a.csv", "question,answer\nx,y\n");
    await write([file], { textColumn: "question" });
    expect(Object.values(await write([file], { textColumn: "answer" }))).toEqual(["x", "y"]);
  });

  it("the same text through a pipe is refused", async () => {
    const write = model();
    const stdin = vi
      .spyOn(process, "stdin", "get")
      .mockImplementation(() => Readable.from([Buffer.from("x\n")]));
    await write(["-"]);
    await expectRefusal(write(["-"]), /holds these documents already/);
    stdin.mockRestore();
  });

  it("a program's documents without ids replaces none", async () => {
    const write = model();
    for (const text of ["x", "y"]) await write([{ text }]);
    expect(await write([{ text: "z" }])).toEqual({
      "documents:1": "x",
      "documents (2):1": "y",
      "documents (3):1": "z",
    });
  });

  it("to a model whose ids restart replaces only by a full id", async () => {
    const write = model();
    const [jan, feb, mar] = ["jan", "feb", "mar"].map((month) =>
      scratchFile(`${month}.csv`, `id,text\n1,${month}`),
    );
    await write([jan, feb]);
    for (const file of [jan, feb, mar, mar]) await write([file]);
    expect(await write([{ id: "feb.csv#1", text: "new" }])).toEqual({
      1: "jan",
      "feb.csv#1": "new",
      "mar.csv#1": "mar",
    });
  });

  it("takes the model's columns, and refuses ids of another kind", async () => {
    const write = model();
    await write([scratchFile("a.csv", "ref,body,day\nn1,x,13/02/2024")], {
      idColumn: "ref",
      textColumn: "body",
      dateColumn: "day",
    });
    const more = scratchFile("b.csv", "id,ref,body,day\n1,n1,y,01/02/2024");
    expect(await corpus(more, { earlier: write.inputs })).toMatchObject([
      { id: "n1", text: "y", date: "2024-02-01" },
    ]);
    const plain = scratchFile("c.csv", "id,text\nn1,z");
    await expectRefusal(write([plain]), /ids come from "ref".*--id-column/);
    await expectRefusal(write([more], { groupBy: "id" }), /not groups/, "bad-option");
    expect(await write([plain], { idColumn: "id" })).toEqual({ n1: "z" });
  });

  it("to groups needs the column of groups", async () => {
    const write = model();
    await write([scratchFile("a.csv", "patient,text\n1,x")], { groupBy: "patient" });
    for (const documents of [[scratchFile("b.csv", "id,text\n1,y")], [{ id: "1", text: "y" }]]) {
      await expectRefusal(write(documents), /grouped by "patient".*--group-by/);
    }
  });
});

describe("PubMed's revisions", () => {
  const cited = (version, title) =>
    `<MedlineCitation><PMID Version="${version}">7</PMID><Article><ArticleTitle>${title}</ArticleTitle></Article></MedlineCitation>\n`;
  const deleted = (version) => `<DeleteCitation><PMID Version="${version}">7</PMID></DeleteCitation>\n`;

  it.each([
    [[cited(1, "old"), cited(1, "new")], { 7: "new" }],
    [[cited(2, "new"), cited(1, "old")], { 7: "new" }],
    [[cited(1, "old"), cited(2, "new"), deleted(1)], { 7: "new" }],
    [[cited(2, "new"), deleted(2)], {}],
    [[cited(1, "old"), deleted(1), cited(1, "new")], { 7: "new" }],
  ])("leave the latest of the highest version: %#", async (records, expected) => {
    const files = records.map((record, index) => scratchFile(`${index}.xml`, pubmed(record)));
    expect(await model()(files)).toEqual(expected);
    const write = model();
    for (const file of files.slice(0, -1)) await write([file]);
    expect(await write(files.slice(-1))).toEqual(expected);
    const streamed = [];
    for await (const { id, text } of streamDocuments(files, {})) streamed.push([id, text]);
    expect(streamed).toEqual(Object.entries(expected));
  });

  it("leave a table's document of the same number alone", async () => {
    const files = [
      scratchFile("a.csv", "id,text\n7,note"),
      scratchFile("b.xml", pubmed(cited(1, "title") + cited(1, "new"))),
    ];
    expect(await model()(files)).toEqual({ 7: "note", "b.xml#7": "new" });
    expect(await model()([...files, scratchFile("c.xml", pubmed(deleted(1)))])).toMatchObject({ 7: "note" });
  });
});

it("the record of inputs forgets a removed document", () => {
  const inputs = [
    { file: "Doe_123.txt", format: "text", sha256: "a" },
    { file: "a.xml", format: "pubmed", sha256: "b", versions: { 7: 2, 8: 3 } },
  ];
  expect(withoutIds(inputs, ["notes/Doe_123.txt", "7"])).toEqual([{ ...inputs[1], versions: { 8: 3 } }]);
});

describe("the ids seen", () => {
  it("are those of a Map", () => {
    const [seen, reference] = [new SeenIds(false), new Map()];
    const ids = fc.sample(fc.string({ maxLength: 3 }), { numRuns: 20_000, seed: 1 });
    const expected = ids.map(
      (id, at) => reference.get(id) ?? void reference.set(id, { content: at, position: at + 1 }),
    );
    expect(ids.map((id, at) => seen.findOrAdd(id, at, at + 1))).toEqual(expected);
  });

  it("are the first and the latest when memory is bounded", () => {
    const seen = new SeenIds(true);
    let repeats = 0;
    for (let id = 1; id <= 1_600_000; id++) if (seen.findOrAdd(`${id}`, 0, id)) repeats++;
    expect(repeats).toBe(0);
    expect([1, 1_000_000, 1_600_000].map((id) => seen.findOrAdd(`${id}`, 0, 1)?.position)).toEqual([
      1,
      undefined,
      1_600_000,
    ]);
  });
});

import { createHash } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, it, vi } from "vitest";
import { readCorpus } from "../../src/formats/corpus/read.js";
import { readLines } from "../../src/formats/input/lines.js";
import { LIMITS } from "../../src/formats/limits.js";
import { toXlsx } from "../../src/formats/table/write.js";
import { jsonLines, scratchFile } from "../support/files.js";
import {
  collect,
  corpus,
  corpusOf,
  expectRefusal,
  folderOf,
  idsAndTexts,
  listening,
  texts,
} from "./support.js";

describe("lines", () => {
  it("are the same wherever the chunks are cut", async () => {
    const text = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\r", "\n"), maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(text, fc.integer({ min: 1, max: 7 }), async (content, size) => {
        const bytes = Buffer.from(`${content}z`);
        const chunks = Array.from({ length: bytes.length }, (_, index) =>
          bytes.subarray(index * size, (index + 1) * size),
        );
        const found = [];
        for await (const { first, lines } of readLines({ file: "f", head: bytes, chunks })) {
          expect(first).toBe(found.length + 1);
          found.push(...lines);
        }
        expect(found).toEqual(`${content}z`.split(/\r\n|\r|\n/));
      }),
      { numRuns: 300 },
    );
  });
});

describe("JSON records", () => {
  it("keep every digit of a numeric id, and may have empty text or no id", async () => {
    const content =
      '{"text": "a \\" 1", "ID": 12345678901234567891}\n{"id": 7, "Text": null}\n{"id": null, "text": ""}';
    expect(idsAndTexts(await corpusOf("a.jsonl", content))).toEqual([
      ["12345678901234567891", 'a " 1'],
      ["7", ""],
      ["a.jsonl:3", ""],
    ]);
  });

  it("may lack a kept field, unless all do", async () => {
    const content = jsonLines([{ text: "a" }, { text: "b", age: 41.5 }]);
    expect(
      (await corpusOf("a.jsonl", content, { keepColumns: ["age"] })).map(({ columns }) => columns),
    ).toEqual([{ age: "" }, { age: "41.5" }]);
    await expectRefusal(
      corpusOf("a.jsonl", content, { keepColumns: ["agee"] }),
      /No record has the field "agee"/,
    );
  });

  it("may hold braces in their strings, and an array must be closed", async () => {
    expect(
      texts(await corpusOf("a.json", '[{"text": "} \\" {", "more": {"a": [1]}}, {"text": "b"}]')),
    ).toEqual(['} " {', "b"]);
    await expectRefusal(corpusOf("a.json", '[{"text": "a"},'), /Check that it is whole/);
  });

  const faulty = Buffer.concat([
    Buffer.from(
      '{"id":1,"text":"a"}\n{"id":2,"te\n{"id":1,"text":"b"}\n{"body":"c"}\n{"text":{"d":1}}\n{"text":"',
    ),
    Buffer.from([0xe9]),
    Buffer.from('"}\n{"id":3,"text":"e"}\n'),
  ]);

  it("name the line and the cause of a fault", async () => {
    await expectRefusal(
      corpusOf("a.jsonl", '{"text":"a"}\n\n{"te'),
      /a\.jsonl, line 3: This is not valid JSON/,
    );
    await expectRefusal(
      corpusOf("a.jsonl", '{"id":1,"text":"a"}\n{"id":"1","text":"b"}'),
      /line 2: The id "1" is repeated from line 1/,
    );
    await expectRefusal(corpusOf("a.jsonl", '{"key":1,"body":"a"}'), /Found "key" and "body".*--text-column/);
  });

  it("are counted when skipped, but not all of them may be", async () => {
    const [options, warnings] = listening({ skipBad: true });
    expect(texts(await corpusOf("a.jsonl", faulty, options))).toEqual(["a", "e"]);
    expect(warnings.at(-1)).toMatch(/Skipped 5 bad records/);
    await expectRefusal(
      corpusOf("a.jsonl", '{"body":"c"}', options),
      /No record could be read.*--text-column/,
    );
  });
});

describe("tables", () => {
  const options = { textColumn: ["title", "body"], idColumn: "note id", keepColumns: ["day"] };
  const day = new Date("2024-03-01");
  const columnData = [
    { name: "Note_ID", data: [7n, 8n], type: "INT64" },
    { name: "Title", data: ["Gout", null], type: "STRING" },
    { name: "Body", data: ["Toe pain.", "Well."], type: "STRING" },
    { name: "Day", data: [day, null], type: "TIMESTAMP" },
  ];
  const parquet = Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1 }));
  const rows = [
    columnData.map(({ name }) => name),
    [7, "Gout", "Toe pain.", "2024-03-01"],
    [8, null, "Well.", null],
  ];

  it.each([
    ["a.csv", () => rows.map((row) => row.join(";")).join("\n")],
    ["a.xlsx", () => toXlsx([["Ward notes"], [], ...rows])],
    ["a.parquet", () => parquet],
    ["a.parquet.gz", () => gzipSync(parquet)],
  ])("give the chosen columns of %s", async (name, content) => {
    expect(await corpusOf(name, await content(), options)).toMatchObject([
      {
        id: "7",
        text: "Gout\nToe pain.",
        columns: { day: "2024-03-01" },
        place: { line: expect.any(Number) },
      },
      { id: "8", text: "Well.", columns: { day: "" } },
    ]);
  });

  it("are refused when cut short", async () => {
    await expectRefusal(
      corpusOf("a.parquet", parquet.subarray(0, -9), options),
      /Parquet file cannot be read/,
    );
    await expectRefusal(
      corpusOf("a.xlsx", (await toXlsx(rows)).subarray(0, 900), options),
      /not a whole \.xlsx/,
    );
    await expectRefusal(corpusOf("a.csv", 'id,text\n1,"a\nb"\n2,"c'), /line 4: A quotation mark opens/);
  });

  it("in Parquet are refused when a page would be decoded without end", async () => {
    const columns = [{ name: "text", data: ["gout", "flu"], type: "STRING" }];
    const bytes = Buffer.from(parquetWriteBuffer({ columnData: columns })).fill(0, 15, 16);
    const { setInterval } = globalThis;
    const hurried = vi.spyOn(globalThis, "setInterval").mockImplementation((tick) => setInterval(tick, 50));
    await expectRefusal(corpusOf("a.parquet", bytes), /Parquet file cannot be read/);
    hurried.mockRestore();
  });

  it("of one column keep their commas", async () => {
    expect(texts(await corpusOf("a.csv", 'text\nfever, cough\n"rash, itch"\n'))).toEqual([
      "fever, cough",
      "rash, itch",
    ]);
  });
});

describe("plain text", () => {
  it("is a document a file in a folder, beside other formats", async () => {
    const folder = folderOf({
      "b.txt": "Two\nlines",
      "a/c.txt": "",
      "d.jsonl": '{"id":"d","text":"D"}',
      ".hidden": "x",
      "scan.png": "\0",
    });
    symlinkSync(folder, join(folder, "loop"));
    const [options, warnings] = listening();
    expect(idsAndTexts(await corpus(`${folder}/`, options))).toEqual([
      ["notes/a/c.txt", ""],
      ["notes/b.txt", "Two\nlines"],
      ["d", "D"],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/Left out 1 file.*scan\.png/)]);
  });

  it("is a document a line when alone, and a file when there are several", async () => {
    const [a, b] = [scratchFile("a.txt", "one\ntwo\n"), scratchFile("b.txt", "three")];
    const [options, warnings] = listening();
    expect(texts(await corpus([a, scratchFile("c", ".I 1\n.W\nc")], options))).toEqual(["one", "two", "c"]);
    expect(warnings).toEqual([expect.stringMatching(/Each line is read as one document/)]);
    expect(idsAndTexts(await corpus([a, b]))).toEqual([
      [a, "one\ntwo\n"],
      [b, "three"],
    ]);
  });

  it("comes from standard input too, and as ids is verbatim", async () => {
    const stdin = vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([gzipSync("C1 c2\n\nC3")]));
    expect(await corpus("-", { format: "ids" })).toMatchObject([
      { text: "C1 c2", verbatim: true, place: { file: "standard input", line: 1 } },
      { text: "C3", verbatim: true, place: { file: "standard input", line: 3 } },
    ]);
    stdin.mockRestore();
  });
});

describe("reading", () => {
  it("reports progress and each input's hash", async () => {
    const bytes = gzipSync(jsonLines([{ text: "a" }]));
    const [file, folder] = [scratchFile("a.jsonl.gz", bytes), folderOf({ "a.txt": "1", "b.txt": "22" })];
    const [onInput, onProgress] = [vi.fn(), vi.fn()];
    await collect(readCorpus([file, folder], { onInput, onProgress }));
    expect(onInput.mock.calls.flat()).toMatchObject([
      { file, format: "jsonl", sha256: createHash("sha256").update(bytes).digest("hex") },
      { file: folder, format: "text" },
    ]);
    expect(onProgress).toHaveBeenLastCalledWith(bytes.length + 3, bytes.length + 3);
  });

  it("refuses what is past a limit", async () => {
    const long = "word ".repeat(LIMITS.documentCharacters / 5 + 1);
    await expectRefusal(corpusOf("a.txt", long), /line 1: The document is over the limit/, "over-limit");
    await expectRefusal(
      corpusOf("a.txt", Buffer.alloc(LIMITS.lineBytes + 1, "a ")),
      /The line is over the limit/,
      "over-limit",
    );
    await expectRefusal(
      corpusOf("a.csv", `text${",a".repeat(LIMITS.tableColumns)}`),
      /16,384 columns/,
      "over-limit",
    );
    const word = "a".repeat(LIMITS.tokenCharacters);
    await expectRefusal(
      corpusOf("a.txt", `${word} b\n${word}b`),
      /line 2: A word is over the limit/,
      "over-limit",
    );
    expect(texts(await corpusOf("a.txt", `${word}b\nc`, { skipBad: true }))).toEqual(["c"]);
  });

  it("refuses an unknown format or encoding, and a dictionary", async () => {
    await expectRefusal(corpusOf("a.txt", "a", { format: "word" }), /Use jsonl, /, "bad-option");
    await expectRefusal(
      corpusOf("a.txt", "a", { encoding: "latin-99" }),
      /--encoding "latin-99"/,
      "bad-option",
    );
    await expectRefusal(corpusOf("a.obo", "format-version: 1.2\n"), /This is a dictionary/);
  });
});

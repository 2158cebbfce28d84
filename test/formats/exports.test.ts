/** Files as other tools export them. */

import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { readQrels } from "../../src/formats/trec/qrels.js";
import { readQueries } from "../../src/formats/trec/queries.js";
import { readVectors } from "../../src/formats/word2vec/read.js";
import { jsonLines } from "../support/files.js";
import {
  collect,
  corpus,
  corpusOf,
  expectRefusal,
  folderOf,
  idsAndTexts,
  listening,
  texts,
  upload,
} from "./support.js";

describe("ids", () => {
  it.each(["1.23457E+15", "1,23457E+11", "1E+12", "4.1E+08", "1.234567890123457e+15"])(
    "rounded to %s are refused",
    async (id) => {
      for (const options of [{}, { groupBy: "id" }]) {
        await expectRefusal(
          corpusOf("a.csv", `id;text\n${id};x`, options),
          /line 2: .*rounded by a spreadsheet/,
        );
      }
    },
  );

  it("in JSON too", async () => {
    await expectRefusal(corpusOf("a.jsonl", '{"id": 1.23457e+15, "text": "x"}'), /rounded/);
  });

  it.each(["12E45", "1e+05", "1.23456789012E+11", "A+1"])("such as %s are whole", async (id) => {
    expect(idsAndTexts(await corpusOf("a.csv", `id,text\n${id},x`))).toEqual([[id, "x"]]);
  });
});

describe("a quotation mark", () => {
  it.each([
    'id,text\n1,"Cyst\n2,Asthma, mild\n3,Scar of 2"',
    'id;day;text;ward\nn-1;2020-01-01;"Cyst;A\n\nn-2;2020-01-02;Scar of 2";B',
    'text,id\n"Cyst,9f3a\nScar of 2",07bc',
  ])("that takes in the rows of %j is refused", async (content) => {
    await expectRefusal(corpusOf("a.csv", content), /line 2: .*look like whole rows, down to line [34]/);
  });

  it.each([
    "Heparin\n1,000 units",
    "Plan:\n1, rest\n2, fluids",
    "Labs\nNa,140\nK,4.1",
    "Doses\n2,daily\nThen stop, if well",
  ])("around the note %j is right", async (text) => {
    expect(texts(await corpusOf("a.csv", `id,text\n1,"${text}"`))).toEqual([text]);
  });

  it("that may take in rows without ids is warned of", async () => {
    const [options, warnings] = listening();
    await corpusOf("a.csv", 'author,text\nann,"Cyst\nbob,Scar of 2"', options);
    expect(warnings).toEqual([expect.stringMatching(/line 2: .*look like whole rows/)]);
  });

  it("around a note in the first column is right", async () => {
    expect(texts(await corpusOf("a.csv", 'text,id\n"Gout\nRash",1'))).toEqual(["Gout\nRash"]);
  });

  it("in unquoted TSV is why the splitter is our own: a general parser loses rows there, without an error", async () => {
    const content = 'id\ttext\n1\t"Stop\n2\tRash of 3"\n';
    expect(Papa.parse(content, { skipEmptyLines: true })).toMatchObject({ data: { length: 2 }, errors: [] });
    expect(texts(await corpusOf("a.tsv", content))).toEqual(['"Stop', 'Rash of 3"']);
  });
});

describe("JSON", () => {
  it("gives nested fields, lists as lines, and no text for a withdrawn post", async () => {
    const content = `{"who":{"id":12345678901234567891},"code":{"coding":[{"display":"Gout"},{"display":"Podagra"}]},"body":"[removed]"}`;
    const read = (textColumn) => corpusOf("a.jsonl", content, { idColumn: "who.id", textColumn });
    expect(idsAndTexts(await read(["code.coding.display", "body"]))).toEqual([
      ["12345678901234567891", "Gout\nPodagra"],
    ]);
    expect(texts(await read("code.coding[1].display"))).toEqual(["Podagra"]);
    await expectRefusal(read("code"), /Name a field inside it, such as "code.coding.display"/);
  });
});

describe("Parquet", () => {
  const TEXT = { name: "text", type: "BYTE_ARRAY", converted_type: "UTF8" };
  function parquet(elements, data) {
    const schema = [
      { name: "root", num_children: Object.keys(data).length },
      ...elements.map((element) => ({ repetition_type: "OPTIONAL", ...element })),
    ];
    const columnData = Object.entries(data).map(([name, data]) => ({ name, data }));
    return Buffer.from(parquetWriteBuffer({ columnData, schema }));
  }
  const decimal = (scale) => ({ converted_type: "DECIMAL", precision: 38, scale });
  const WIDE = { type: "FIXED_LEN_BYTE_ARRAY", type_length: 16 };

  it.each([
    [{ ...WIDE, ...decimal(0) }, [2n ** 53n + 1n, -5n], ["9007199254740993", "-5"]],
    [{ ...WIDE, ...decimal(10) }, [9835672865260000000000n, 500000000n], ["983567286526", "0.05"]],
    [{ type: "INT64", ...decimal(2), precision: 18 }, [900719925474099301n], ["9007199254740993.01"]],
    [
      { type: "BYTE_ARRAY" },
      [Uint8Array.of(128, 1), Uint8Array.of(144, 1), Buffer.from("é7")],
      ["8001", "9001", "é7"],
    ],
    [{ ...WIDE, type_length: 2 }, [Uint8Array.of(0, 1)], ["0001"]],
    [
      { type: "INT64", logical_type: { type: "TIME", unit: "MICROS", isAdjustedToUTC: false } },
      [47_100_000_000n],
      ["13:05:00"],
    ],
    [{ type: "INT32", converted_type: "TIME_MILLIS" }, [1500], ["00:00:01.500"]],
    [{ type: "FLOAT" }, [0.1], ["0.1"]],
  ])("gives exact values: %#", async (element, id, expected) => {
    const bytes = parquet([{ name: "id", ...element }, TEXT], { id, text: id.map(() => "x") });
    expect((await corpusOf("a.parquet", bytes)).map(({ id }) => id)).toEqual(expected);
  });

  it.each([
    ["DOUBLE", 2 ** 53 + 2],
    ["FLOAT", 123456789],
  ])("refuses an id that a %s cannot hold", async (type, id) => {
    await expectRefusal(
      corpusOf("a.parquet", parquet([{ name: "id", type }, TEXT], { id: [id], text: ["x"] })),
      /rounded/,
    );
  });

  it("gives a list as lines, and a nested field by its path", async () => {
    const list = [
      { name: "text", converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { ...TEXT, name: "element" },
    ];
    const who = [
      { name: "who", num_children: 1 },
      { name: "id", ...WIDE, ...decimal(0) },
    ];
    const bytes = parquet([...list, ...who], { text: [['a "b"', "c"]], who: [{ id: 2n ** 60n + 1n }] });
    expect(idsAndTexts(await corpusOf("a.parquet", bytes, { idColumn: "who.id" }))).toEqual([
      ["1152921504606846977", 'a "b"\nc'],
    ]);
    await expectRefusal(corpusOf("a.parquet", bytes, { idColumn: "who.mrn" }), /no column "who.mrn"/);
  });
});

describe("a table in a folder of parts", () => {
  it("has its markers and replaced parts passed over, and its partitions as columns", async () => {
    const folder = folderOf({
      _SUCCESS: "",
      _started_9: "",
      "year=2020/ward=A%2FB/part-0.csv": "id,text\n1,old",
      "year=2020/ward=A%2FB/part-1.csv": "id,text\n1,x",
      "year=2020/ward=A%2FB/_committed_9": '{"added":["part-1.csv"],"removed":["part-0.csv"]}',
      "year=2021/ward=__HIVE_DEFAULT_PARTITION__/part-0.jsonl": jsonLines([{ id: 2, text: "y" }]),
    });
    expect(await corpus(folder, { keepColumns: ["year", "ward"] })).toMatchObject([
      { text: "x", columns: { year: "2020", ward: "A/B" } },
      { text: "y", columns: { year: "2021", ward: "" } },
    ]);
  });

  it.each([
    ["_delta_log/0.json", /Delta/],
    ["metadata/v1.metadata.json", /Iceberg/],
  ])("is refused if %s decides which are live", async (log, name) => {
    await expectRefusal(corpus(folderOf({ [log]: "{}", "part-0.csv": "text\nx" })), name, "unsupported");
  });
});

describe("a known format that is not read", () => {
  it.each([
    ["(\xb5/\xfd\x04", /zstd -dc/],
    ["BZh91AY&SY", /bzip2 -dc/],
    ["\xfd7zXZ\0", /xz -dc/],
    [`${"a".padEnd(257, "\0")}ustar\0`, /tar archive/],
    ["SQLite format 3\0", /SQLite/],
    ["%PDF-1.7\n", /PDF/],
    ["{\\rtf1\\ansi Gout}", /RTF/],
    ["<!DOCTYPE html>\n<html>", /web page/],
    ["% Exported\n\n@article{key,\n title={Gout}}", /BibTeX.*RIS/],
    ["Scopus\nEXPORT DATE: 1 May 2024\n\n@ARTICLE{Key2020,\n title={Gout}}", /BibTeX/],
    ["FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\n", /Web of Science/],
    ["%0 Journal Article\n%T Gout\n", /EndNote/],
    ["MSH|^~\\&|LAB\r", /HL7/],
    ['<?xml version="1.0"?>\n<!DOCTYPE article PUBLIC "x" "y">\n<article>', /JATS/],
    ['<?xml version="1.0"?><collection>', /BioC/],
    ['<?xml version="1.0"?><notes><note>', /XML of another kind/],
  ])("is refused by name: %j", async (content, message) => {
    await expectRefusal(corpusOf("input", Buffer.from(content, "latin1")), message, "unsupported");
  });

  it("is left out of a folder, with a warning", async () => {
    const [options, warnings] = listening();
    expect(texts(await corpus(folderOf({ "a.txt": "x", "b.bib": "@book{a,}" }), options))).toEqual(["x"]);
    expect(warnings).toEqual([expect.stringMatching(/Left out 1 file.*b\.bib/)]);
  });

  it.each(["@ann (my sister), is ill", "<b>Gout</b> again", "ORC\tpanel was sent, twice", "fever,cough"])(
    "is not the line %j",
    async (line) => {
      expect(texts(await corpusOf("a.txt", `${line}\n${line}`))).toEqual([line, line]);
    },
  );

  it("is not needed for a table under another name to show its columns", async () => {
    await expectRefusal(
      corpusOf("a.txt", "PT\tAU\tAB\nJ\tDoe, A\tGout.\nJ\tRoe, B\tRash.\n"),
      /Found "PT", "AU" and "AB"/,
    );
  });
});

describe("queries, judgments and vectors", () => {
  it("take the text of a topic that has no title", async () => {
    const topics = `<topics>\n<topic number="1">\nA man of 45 &amp; gout.\n</topic>\n<topic number="2">\n<disease>glioma</disease><gene>IDH1</gene>\n<other>None</other>\n</topic>\n</topics>`;
    expect(idsAndTexts(await readQueries(upload(topics)))).toEqual([
      ["1", "A man of 45 & gout."],
      ["2", "glioma IDH1"],
    ]);
  });

  it("may be arrays, under the rules for files", async () => {
    expect(await readQueries(["gout", { id: "b", text: " a  rash" }])).toEqual(
      await readQueries(upload("1\tgout\nb\ta rash")),
    );
    await expectRefusal(
      readQueries([
        { id: "1", text: "a" },
        { id: "1", text: "b" },
      ]),
      /queries, line 2: .*repeated/,
    );
    expect(await readQrels([{ query: "1", document: "a", grade: 2 }])).toEqual(
      await readQrels(upload("1 0 a 2")),
    );
    await expectRefusal(readQrels([{ query: "1", grade: 1 }]), /\{ query, document, grade \}/);
  });

  it("may have a key with spaces, but not too many numbers", async () => {
    const read = async (line) =>
      (await collect(readVectors(upload(`2 2\nx 1 2\n${line}`)))).map(({ key }) => key);
    expect(await read("type 2 diabetes 3 4")).toEqual(["x", "type 2 diabetes"]);
    await expectRefusal(
      read("y 3 4 5"),
      /line 3: Expected a key and 2 numbers, not 3\. Correct the line, or remove it\./,
    );
  });
});

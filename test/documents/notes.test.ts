import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { extendGroup, notesOf } from "../../src/documents/notes.js";
import { Spool } from "../../src/documents/spool.js";
import { corpus, corpusOf, expectRefusal, given, idsAndTexts, listening } from "../formats/support.js";
import { jsonLines, scratchFile } from "../support/files.js";

const notes = (documents) =>
  Object.fromEntries(
    documents.map((document) => [document.id, notesOf(document).map(({ id, text }) => [id, text])]),
  );
const byPatient = async (content, options) =>
  notes(await corpusOf("a.csv", content, { groupBy: "patient", ...options }));

describe("a patient", () => {
  it("keeps each note's id, bounds, date and columns, across rows and files", async () => {
    const first = scratchFile(
      "a.csv",
      "id,patient,text,day,ward\n1,p,late,2021-05-01,A\n2,q,two,,A\n3,p,early,2020-01-02,B\n",
    );
    const second = scratchFile(
      "b.jsonl",
      jsonLines([{ patient: "q", text: "föur", day: "2022-01-01", ward: "A" }]),
    );
    const [options, warnings] = listening({ groupBy: "patient", dateColumn: "day", keepColumns: ["ward"] });
    expect(await corpus([first, second], options)).toMatchObject([
      {
        id: "p",
        text: "early\nlate",
        columns: { ward: "B | A" },
        notes: [
          { id: "3", start: 0, end: 5, date: "2020-01-02", columns: { ward: "B" } },
          { id: "1", start: 6, end: 10, date: "2021-05-01", columns: { ward: "A" } },
        ],
      },
      { id: "q", text: "föur\ntwo", columns: { ward: "A" }, notes: [{ id: "b.jsonl:1" }, { id: "2" }] },
    ]);
    expect(warnings).toEqual(["The date is empty in 1 row.", expect.stringMatching(/differ in "ward"\./)]);
  });

  it("has a note for each row, unless something says which rows are one note", async () => {
    const apart = {
      p: [
        ["a.csv:2", "x"],
        ["a.csv:3", "y"],
      ],
    };
    expect(await byPatient("patient,text\np,x\np,y")).toEqual(apart);
    expect(await byPatient("patient,line,text\np,1,x\np,2,y")).toEqual(apart);
    expect(await byPatient("patient,text\np,x\np,y", { idColumn: "patient" })).toEqual(apart);
    expect(await byPatient("id,patient,text\n1,p,x\n1,p,y")).toEqual({
      p: [
        ["1", "x"],
        ["a.csv:3", "y"],
      ],
    });
  });

  it.each(["", "NULL", "[deleted]"])("is never %j", async (value) => {
    await expectRefusal(byPatient(`patient,text\np,x\n${value},y`), /line 3: .*no value to group it by/);
  });

  it("needs a format with columns", async () => {
    await expectRefusal(
      corpusOf("a.txt", "x", { groupBy: "patient" }),
      /--group-by needs columns/,
      "bad-option",
    );
    await expectRefusal(
      corpusOf("a.txt", "x", { dateColumn: "day" }),
      /--date-column needs columns/,
      "bad-option",
    );
  });

  it("is the same when its notes are added later, or added again", async () => {
    const row = fc.record({ text: fc.string(), day: fc.constantFrom("", "2020-01-01", "2021-01-01") });
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 2 }), fc.nat(), async (rows, at) => {
        const all = rows.map((row, index) => ({ ...row, id: `${index}`, patient: "p" }));
        const cut = 1 + (at % (rows.length - 1));
        const [whole, stored, more] = await Promise.all(
          [all, all.slice(0, cut), all.slice(cut)].map(
            async (part) => (await given(part, { groupBy: "patient", dateColumn: "day" }))[0],
          ),
        );
        expect(notesOf(extendGroup(extendGroup(stored, more), more))).toEqual(notesOf(whole));
      }),
    );
  });

  it.each(["id", "note_id"])("is unchanged by a file again whose column %s restarts", async (column) => {
    const files = ["jan", "feb"].map((month) =>
      scratchFile(`${month}.csv`, `${column},patient,text\n1,p,${month}`),
    );
    const read = async (paths) => (await corpus(paths, { groupBy: "patient" }))[0];
    expect(extendGroup(await read(files), await read(files[1])).text).toBe("jan\nfeb");
  });

  it("has a note replaced by its own id, but not by a row's number", async () => {
    const extended = async (column) => {
      const read = async (text) =>
        (await corpusOf("a.csv", `${column},patient,text\n1,p,${text}`, { groupBy: "patient" }))[0];
      return notes([extendGroup(extendGroup(await read("old"), await read("new")), await read("new"))]).p;
    };
    expect(await extended("note_id")).toEqual([["1", "new"]]);
    expect(await extended("id")).toEqual([
      ["1", "old"],
      ["1 (2)", "new"],
    ]);
  });
});

describe("a note split over rows", () => {
  const split =
    "patient,note_id,line,text\np,a,10,cough.\np,b,1,Gout.\np,a,2,The patient denies\np,a,3,\np,b,1,Gout.\n";
  const joined = [
    ["a", "The patient denies\n\ncough."],
    ["b", "Gout."],
  ];

  it("is joined by its line numbers, as a document or inside a patient", async () => {
    expect(await byPatient(split)).toEqual({ p: joined });
    for (const options of [{ groupBy: "note_id" }, { orderColumn: "line" }]) {
      expect(idsAndTexts(await corpusOf("a.csv", split, options))).toEqual(joined);
    }
    const renamed = split.replace("note_id,line", "ref,seq");
    expect(await byPatient(renamed, { idColumn: "ref", orderColumn: "seq" })).toEqual({ p: joined });
    expect(idsAndTexts(await corpusOf("a.csv", renamed, { groupBy: "ref", orderColumn: "seq" }))).toEqual(
      joined,
    );
  });

  it.each([{ groupBy: "patient" }, { groupBy: "note_id" }, { orderColumn: "line" }])(
    "takes in its later rows when they are added, once, with %j",
    async (options) => {
      const read = async (row) =>
        (await corpusOf("a.csv", `patient,note_id,line,text\np,a,${row}`, options))[0];
      const [first, later] = [await read("1,She denies"), await read("2,fever.")];
      expect(later.grouped).toBe(true);
      expect(extendGroup(extendGroup(first, later), later).text).toBe("She denies\nfever.");
    },
  );

  it("is pointed out when it is not joined", async () => {
    const [options, warnings] = listening();
    await corpusOf("a.csv", split, options);
    expect(warnings).toEqual([expect.stringMatching(/add --order-column "line"/)]);
  });

  it("is not joined with another note", async () => {
    const options = { orderColumn: "line", dateColumn: "day" };
    const head = "patient,line,day,text\np,1,2020-01-01,x\n";
    await expectRefusal(
      byPatient(`${head}p,1,2020-01-01,y`, options),
      /line 3: .*same number as .*line 2.*--id-column/,
    );
    await expectRefusal(byPatient(`${head}p,2,2020-02-02,y`, options), /line 3: .*another date.*--id-column/);
    await expectRefusal(byPatient(head, { orderColumn: "day" }), /--date-column puts notes in order/);
  });

  it("has no break where a field's size cut it", async () => {
    const text = `${"x ".repeat(125)}pneumonia.`;
    const content = `note_id,line,text\n1,1,${text.slice(0, 255)}\n1,2,${text.slice(255)}`;
    expect(idsAndTexts(await corpusOf("a.csv", content, { orderColumn: "line" }))).toEqual([["1", text]]);
  });
});

describe("dates", () => {
  const dates = async (documents, options) =>
    (await given(documents, { dateColumn: "day", ...options })).map(({ date }) => date);
  const open = Array.from({ length: 5000 }, () => ({ text: "x", day: "01/02/2024" }));

  it("wait for a later row to settle them", async () => {
    expect(await dates([...open, { text: "y", day: "02/13/2024" }, ...open])).toEqual(
      [open, [0], open].flatMap((part) => part.map((row) => (row ? "2024-01-02" : "2024-02-13"))),
    );
  });

  it("that nothing settles need the flag, even when bad records are skipped", async () => {
    await expectRefusal(dates(open, { skipBad: true }), /line 1: .*--date-order/);
    expect(await dates(open.slice(0, 1), { dateOrder: "dmy" })).toEqual(["2024-02-01"]);
  });

  it("that are none make a bad record", async () => {
    const rows = [
      { text: "x", day: "soon" },
      { text: "y", day: new Date("2020-11-30") },
    ];
    await expectRefusal(dates(rows), /line 1: "soon" is not a date/);
    expect(await dates(rows, { skipBad: true })).toEqual(["2020-11-30"]);
  });
});

it("rows that wait are the same from memory and from the file", () => {
  const rows = ["a", "é\ud800\n", "", "😀"].map((text, line) => ({ text, place: { file: "f", line } }));
  const spool = new Spool(300);
  spool.add(rows.slice(0, 2));
  spool.add(rows.slice(2));
  expect([...spool]).toEqual(rows);
  spool.close();
});

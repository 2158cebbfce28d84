import { readFileSync } from "node:fs";
import fc from "fast-check";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { readSheet } from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { toXlsx } from "../../../src/formats/table/write.js";
import { annotate, annotationTable, buildModel, match, matchTable, saveTable } from "../../../src/index.js";
import { readList } from "../../../src/lists/list.js";
import { FINDERS } from "../../../src/lists/match/finders.js";
import { passageOf } from "../../../src/text/analyser.js";
import { ContextReader } from "../../../src/text/context/context.js";
import { Tokeniser } from "../../../src/text/tokeniser.js";
import { medsem } from "../../support/cli.js";
import { scratchFile, scratchPath } from "../../support/files.js";
import { modelOf, open } from "../../support/models.js";

const NOTES = scratchFile(
  "notes.csv",
  [
    "id,patient,ward,seen,operated,text",
    "n1,007,A,2020-03-05,2020-03-01,Gout again. Gout of the toe.",
    'n2,007,B,2019-12-31,2020-03-01,"Has gout.\nFAMILY HISTORY:"',
    "n3,007,A,2020-01-20,,Asthma is worse.",
    "n4,@ann,A,2021-06-01,2021-06-01,No gout.",
    "n5,李,B,,,Gout.",
    "n6,李,B,2018-02-03,,History of asthma.",
  ].join("\n"),
);
const TERMS = ["gout", "asthma"];
const BY_PATIENT = { by: "document", groupBy: "patient", dateColumn: "seen", keepColumns: [] };

/** The header and the rows, each as one line. */
async function linesOf(table) {
  const lines = [];
  for await (const { columns, rows } of await table) {
    if (lines.length === 0) lines.push(columns.map(({ name }) => name).join());
    lines.push(...rows.map((row) => row.join()));
  }
  return lines;
}

const tableOf = (options, documents = [NOTES]) => linesOf(matchTable(TERMS, documents, options));

function readingOf(text) {
  const tokens = new Tokeniser();
  tokens.tokenise(text);
  const passage = passageOf(text, tokens);
  return { text, tokens, passage, context: new ContextReader(passage, {}, "writer") };
}

async function modelWith(options) {
  const folder = scratchPath("model");
  await buildModel(folder, [NOTES], { vectors: false, threads: 1, ...options });
  return open(folder);
}

describe("a table by patient", () => {
  it("has each category's first and last date and its notes, and no heading runs into the next note", async () => {
    expect(await tableOf(BY_PATIENT)).toEqual([
      "patient,gout,gout_first,gout_last,gout_documents,asthma,asthma_first,asthma_last,asthma_documents",
      "007,3,2019-12-31,2020-03-05,2,1,2020-01-20,2020-01-20,1",
      "@ann,0,,,0,0,,,0",
      "李,1,,,1,1,2018-02-03,2018-02-03,1",
    ]);
  });

  it("counts only the statuses that are chosen", async () => {
    expect((await tableOf({ ...BY_PATIENT, status: ["past"] })).slice(1)).toEqual([
      "007,0,,,0,0,,,0",
      "@ann,0,,,0,0,,,0",
      "李,0,,,0,1,2018-02-03,2018-02-03,1",
    ]);
    expect(await tableOf({ by: "pattern", status: ["past"] })).toEqual([
      "category,pattern,documents,only_documents,matches,negated,hypothetical,other,other_status",
      "gout,gout,0,0,0,1,0,0,4",
      "asthma,asthma,1,1,1,0,0,0,1",
    ]);
  });

  it("gives each mention its note, its offsets there, and the note's own columns", async () => {
    const results = [];
    const options = { groupBy: "patient", dateColumn: "seen", keepColumns: ["ward"] };
    for await (const result of await match(["asthma"], [NOTES], options)) results.push(result);
    expect(results[0]).toMatchObject({
      columns: { ward: "B | A" },
      matches: [
        { start: 26, note: "n3", noteStart: 0, noteEnd: 6, date: "2020-01-20", columns: { ward: "A" } },
      ],
    });
  });
});

describe("a window", () => {
  const goutIn = async (window) =>
    (await tableOf({ ...BY_PATIENT, ...window }))
      .slice(1)
      .map((line) => line.split(","))
      .map((cells) => `${cells[1]} of ${cells.at(-1)}`);

  it("between two dates takes in both, and no note without a date", async () => {
    const warnings = [];
    expect(
      await goutIn({ from: "31 Dec 2019", to: "2020-01-20", onWarning: (warning) => warnings.push(warning) }),
    ).toEqual(["1 of 2", "0 of 0", "0 of 0"]);
    expect(warnings).toContain("Left out 1 note with no date, which no window can hold.");
  });

  it("around an index date leaves empty the cells of a patient who has none", async () => {
    // 2020 is a leap year, so 31 December is 61 days before 1 March.
    expect(
      await goutIn({ indexColumn: "Operated", daysBefore: 61, keepColumns: undefined }).then((rows) =>
        rows.map((row) => row.split(" of ")[1]),
      ),
    ).toEqual(["2", "1", ""]);
    const indexDates = scratchFile(
      "cohort.csv",
      "Cohort\n\nPatient;Index date\n007;01.03.2020\n@ann;13.06.2021\n",
    );
    expect(await goutIn({ indexDates, daysBefore: 61 })).toEqual(["1 of 2", "0 of 1", " of "]);
    expect(await goutIn({ indexDates, daysBefore: 60 })).toEqual(["0 of 1", "0 of 1", " of "]);
    expect(
      await goutIn({ indexDates: new Map([["007", "2020-03-01"]]), daysBefore: -1, daysAfter: 4 }),
    ).toEqual(["2 of 1", " of ", " of "]);
  });

  it("lets a much later row settle the order of an index date's day and month", async () => {
    const note = (index) => ({ text: "Gout.", columns: { seen: "2020-02-01", index } });
    const documents = [...Array(2500).fill(note("01/02/2020")), note("13/02/2020")];
    const options = {
      by: "document",
      dateColumn: "seen",
      indexColumn: "index",
      daysAfter: 0,
      keepColumns: [],
      threads: 1,
    };
    expect((await tableOf(options, documents))[1]).toMatch(/,01\/02\/2020,1,/);
    await expect(tableOf(options, documents.slice(0, 2))).rejects.toThrow(/--date-order dmy/);
  });

  it.each([
    [{ from: "2020-01-01", dateColumn: undefined }, /--date-column/],
    [{ from: "2021-01-01", to: "2020-01-01" }, /later than/],
    [{ from: "01/02/2020" }, /--date-order/],
    [{ daysBefore: 5 }, /need --index-column/],
    [{ indexColumn: "operated" }, /needs --days-before/],
    [{ indexColumn: "operated", daysBefore: -30 }, /closes before it opens/],
    [{ indexColumn: "seen", daysAfter: 1 }, /two index dates/],
    [{ indexDates: new Map([["7", "2020-01-01"]]), daysAfter: 1 }, /No document has an index date/],
  ])("refuses %o", (window, message) => expect(goutIn(window)).rejects.toThrow(message));
});

describe("a model's own documents give the rows of the files", () => {
  const KEPT = ["patient", "ward", "seen"];
  const CHOICES = [
    { keepColumns: ["ward"] },
    { keepColumns: [], groupBy: "patient" },
    { keepColumns: ["patient"], groupBy: "ward", dateColumn: "seen" },
    { keepColumns: [], dateColumn: "seen", to: "2020-02-01" },
  ];

  it.each(["mention", "document", "pattern"])("by %s, and by any kept column", async (by) => {
    const model = await modelWith({ keepColumns: KEPT, skipNegated: true });
    for (const choice of CHOICES)
      expect(await tableOf({ by, all: true, ...choice }, model)).toEqual(
        await tableOf({ by, all: true, ...choice }),
      );
  });

  it.each(["mention", "document"])("by %s, from a model of patients with dates", async (by) => {
    const model = await modelWith({ groupBy: "patient", dateColumn: "seen", keepColumns: ["ward"] });
    expect(await tableOf({ by, keepColumns: [] }, model)).toEqual(await tableOf({ ...BY_PATIENT, by }));
    const byWard = { ...BY_PATIENT, by, groupBy: "ward" };
    expect((await tableOf(byWard, model)).sort()).toEqual((await tableOf(byWard)).sort());
  });

  it("whatever the words, so that passing over documents loses no match", async () => {
    const words = [
      "heart",
      "hearts",
      "failure",
      "HF",
      "non-smoker",
      "nonsmoker",
      "lost",
      "my",
      "job",
      "not",
      "can't",
      "pay",
      "no",
      ".",
    ];
    const texts = fc.sample(
      fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((some) => some.join(" ")),
      400,
    );
    const documents = texts.map((text, at) => ({ id: `d${at}`, text }));
    const model = await modelOf(documents, { vectors: false });
    for (const [kind, list] of [
      ["terms", ["heart failure", "HF", "non-smoker", "absent"]],
      ["patterns", ["lost job", "not pay"]],
    ]) {
      const [stored, given] = [model, documents].map((source) =>
        linesOf(matchTable(list, source, { kind, all: true })),
      );
      expect(await stored).toEqual(await given);
      const finder = FINDERS[kind](await readList(list, { kind }));
      const unfiltered = documents
        .filter(({ text }) => finder.find(readingOf(text)).length > 0)
        .map(({ id }) => id);
      expect([...new Set((await given).slice(1).map((line) => line.split(",")[0]))]).toEqual(unfiltered);
      expect(unfiltered.length).toBeGreaterThan(10);
    }
  });

  it("and a column that was not kept is named", async () => {
    await expect(tableOf({ groupBy: "patient" }, await modelWith({ keepColumns: ["ward"] }))).rejects.toThrow(
      /no column "patient", only "id" and "ward"/,
    );
  });
});

it("gives the same mentions for any number of threads", async () => {
  const filler = "The wound is clean and dry. ".repeat(400);
  const documents = Array.from({ length: 200 }, (_, at) => ({
    id: `d${at}`,
    text: `${filler}${at % 3 ? "No" : "Has"} gout. ${"Asthma. ".repeat(at % 4)}`,
  }));
  const model = await modelOf(["gout"], { concepts: { G: ["Gout"], A: ["Asthma"] }, vectors: false });
  const tables = (threads) =>
    Promise.all([tableOf({ threads }, documents), linesOf(annotationTable(model, documents, { threads }))]);
  const alone = await tables(1);
  expect(alone.map(({ length }) => length)).toEqual([1 + 67 + 300, 1 + 200 + 300]);
  expect(await tables(3)).toEqual(alone);
});

it("answers a stream's document before it asks for the next", async () => {
  const events = [];
  async function* stream() {
    for (const id of ["a", "b"]) {
      events.push(`read ${id}`);
      yield { id, text: "Gout." };
    }
  }
  for await (const { document } of await match(TERMS, stream())) events.push(`matched ${document}`);
  expect(events).toEqual(["read a", "matched a", "read b", "matched b"]);
});

it("counts offsets in code points when asked", async () => {
  const text = "😀 Well. 😀😀 Has gout 😀.";
  const model = await modelOf(["gout"], { concepts: { G: ["Gout"] }, vectors: false });
  const found = annotate(model, text, { offsets: "code-points" });
  for await (const { matches } of await match(TERMS, [{ text }], { offsets: "code-points" }))
    found.push(...matches);
  expect(found.map(({ start, end }) => [...text].slice(start, end).join(""))).toEqual(["gout", "gout"]);
});

it("writes mentions as OMOP's NOTE_NLP", async () => {
  const model = await modelOf(["gout"], {
    concepts: { "OMOP:440674": ["Gout"], 195967001: ["Asthma"] },
    vectors: false,
  });
  const lines = await linesOf(
    annotationTable(model, [NOTES], {
      omop: true,
      nlpDate: "2024-05-06",
      groupBy: "patient",
      keepColumns: ["ward"],
    }),
  );
  expect(lines[0]).toBe(
    "note_nlp_id,note_id,section_concept_id,snippet,offset,lexical_variant,note_nlp_concept_id,note_nlp_source_concept_id,nlp_system,nlp_date,nlp_datetime,term_exists,term_temporal,term_modifiers",
  );
  expect(lines[5]).toMatch(
    /^5,n4,0,No gout\.,3,gout,440674,440674,medsem [\d.]+,2024-05-06,,N,present,negation=true;subject=patient;/,
  );
  // A number from another vocabulary is no OMOP concept.
  expect(lines[7]).toMatch(/^7,n6,0,History of asthma\.,11,asthma,0,0,.*,Y,past,.*;concept=195967001;/);
});

describe("ids survive", () => {
  const IDS = ["007", "@ann", "12345678901234567", "-5", "José 李"];
  const documents = IDS.map((id) => ({
    id,
    text: "Gout.",
    date: "30 Nov 2020",
    columns: { mrn: id, age: "71" },
  }));
  async function saved(name, options) {
    const path = scratchPath(name);
    await saveTable(
      await matchTable(["gout"], documents, {
        by: "document",
        dateColumn: "date",
        keepColumns: ["mrn", "age"],
      }),
      path,
      options,
    );
    return path;
  }

  it("in a workbook, as text beside real numbers and dates", async () => {
    const day = new Date("2020-11-30");
    expect((await readSheet(await saved("t.xlsx"))).slice(1)).toEqual(
      IDS.map((id) => [id, id === "-5" ? -5 : id, 71, 1, day, day, 1]),
    );
  });

  it("in Parquet", async () => {
    const rows = await parquetReadObjects({
      file: new Uint8Array(readFileSync(await saved("t.parquet"))).buffer,
    });
    expect(rows).toMatchObject(
      IDS.map((id) => ({ id, mrn: id, age: "71", gout: 1, gout_first: new Date("2020-11-30") })),
    );
  });

  it("in exact CSV, while Excel's form is guarded and marked as UTF-8", async () => {
    const firstCells = async (options) =>
      readFileSync(await saved("t.csv", options), "utf8")
        .trimEnd()
        .split("\n")
        .map((line) => line.split(",")[0]);
    expect(await firstCells({ exact: true })).toEqual(["id", ...IDS]);
    expect(await firstCells()).toEqual(["\ufeffid", ...IDS.with(1, `"'@ann"`)]);
  });
});

it("writes Parquet of many row groups, and of no row", async () => {
  const columns = Array.from({ length: 500 }, (_, at) => ({ name: `c${at}`, type: "integer" }));
  async function* parts(count) {
    yield { columns, rows: [] };
    for (let part = 0; part < count; part++)
      yield { columns, rows: Array(1500).fill(columns.map(() => part)) };
  }
  for (const [count, groups] of [
    [0, 0],
    [4, 2],
  ]) {
    const path = scratchPath("t.parquet");
    await saveTable(parts(count), path);
    const file = new Uint8Array(readFileSync(path)).buffer;
    // The first part is all zeros, which do not fill a group.
    expect(parquetMetadata(file).row_groups).toHaveLength(groups);
    const rows = await parquetReadObjects({ file, columns: ["c499"] });
    expect(rows.map(({ c499 }) => c499)).toEqual(
      Array.from({ length: 1500 * count }, (_, at) => Math.floor(at / 1500)),
    );
  }
});

it("continues a long cell of a workbook in further columns, and splits no character", async () => {
  const text = `${"a".repeat(32_766)}😀${"b".repeat(40_000)}`;
  const [header, long, short] = await readSheet(
    await toXlsx([
      ["text", "id"],
      [text, 1],
      ["c", 2],
    ]),
  );
  expect(header).toEqual(["text", "id", "text (part 2)", "text (part 3)"]);
  expect([long[0] + long[2] + long[3], long[2].startsWith("😀"), short]).toEqual([
    text,
    true,
    ["c", 2, null, null],
  ]);
});

describe("the command", () => {
  const terms = scratchFile("terms.txt", "gout\n");

  it("prints no escape code unless the table is to be exact", () => {
    const notes = scratchFile(
      "notes.jsonl",
      `${JSON.stringify({ id: "a\u009b2J", text: "Gout \u001b[31m red." })}\n`,
    );
    const printed = (...flags) => medsem("patterns", "match", terms, notes, ...flags).stdout;
    const [csv, json] = [printed("--csv"), printed("--json")];
    expect([csv, json].filter((text) => text.includes("\u001b") || text.includes("\u009b"))).toEqual([]);
    expect(JSON.parse(json).matches[0].document).toBe("a\u009b2J");
    expect(printed("--csv", "--exact")).toContain("\u001b[31m");
  });

  it("never writes over its input or its list", () => {
    const list = scratchFile("list.csv", "term\ngout\n");
    for (const out of [NOTES, list])
      expect(medsem("patterns", "match", list, NOTES, "--out", out, "--force").stderr).toMatch(
        /an input of the command/,
      );
  });
});

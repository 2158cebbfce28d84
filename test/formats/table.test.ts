import fc from "fast-check";
import Papa from "papaparse";
import { readSheet } from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { readPairs } from "../../src/formats/pairs.js";
import { readSeeds } from "../../src/formats/seeds.js";
import { FORMULA_START } from "../../src/formats/table/formula.js";
import { readColumns } from "../../src/formats/table/read.js";
import { toCsv, toXlsx } from "../../src/formats/table/write.js";
import { corpusOf, expectRefusal, idsAndTexts, listening, texts, upload } from "./support.js";

const read = (content) => readColumns(upload(content), { required: { id: ["id"], text: ["text"] } });
const cells = async (content) => (await read(content)).map(({ values }) => [values.id, values.text]);
const awkwardTexts = fc.array(fc.string({ unit: fc.constantFrom(..."ab ,;|\t\n\"'=-@é") }), { minLength: 1 });

describe("reading a table", () => {
  it.each([
    ["semicolons", "id;text\n1;a, b\n2;c"],
    ["pipes", "id|text\n1|a, b\n2|c"],
    ["untidy names", ' ID , "Text " ,\n1, "a, b",\n2,c,'],
    ["a title", 'Notes, by ward\nExported today\n\nid,text\n1,"a, b"\n2,c'],
    ["a separator line", "sep=;\nid;text\n1;a, b\n2;c"],
    ["empty rows and columns", ',,\n,id,text\n,,\n,1,"a, b"\n\n,2,c\n,,'],
    ["zero bytes that pad a field", 'id,text\n1,"a, b"\n2,c\0\0\0'],
    ["a repeated header", 'id,text\n1,"a, b"\n\ufeffid,text\n2,c'],
  ])("is not troubled by %s", async (_, content) => {
    expect(await cells(content)).toEqual([
      ["1", "a, b"],
      ["2", "c"],
    ]);
  });

  it("numbers rows by the line on which they start", async () => {
    expect((await read('id,text\n1,"a\nb"\n\n2,c')).map(({ place }) => place.line)).toEqual([2, 5]);
  });

  it.each([
    [['"Stop," she said', "plain"]],
    [['"never closed', "plain", "more"]],
    [['"opens here', "plain", 'closes here"']],
    [['a "word"', '"A whole quotation."']],
  ])("keeps the quotation marks of the unquoted TSV rows %j", async (lines) => {
    const rows = lines.map((text, index) => [String(index), text]);
    expect(await cells(`id\ttext\n${rows.map((row) => row.join("\t")).join("\n")}`)).toEqual(rows);
  });

  it.each([",", ";"])("reads what another library writes with %j", async (delimiter) => {
    await fc.assert(
      fc.asyncProperty(awkwardTexts, async (values) => {
        const rows = values.map((text, index) => [String(index), `x${text}`]);
        expect(
          idsAndTexts(await corpusOf("a.csv", Papa.unparse([["id", "text"], ...rows], { delimiter }))),
        ).toEqual(rows);
      }),
    );
  });

  it("refuses to guess", async () => {
    await expectRefusal(read("id,text\n1,a, b"), /line 2: The row has 3 cells but the table has 2 columns/);
    await expectRefusal(read('id,text\n1,"a "b" c"'), /line 2: A quoted cell has a quotation mark inside/);
    await expectRefusal(read("id,Text,TEXT\n1,a,b"), /"Text" \(column 2\) or "TEXT" \(column 3\)/);
    await expectRefusal(read("id,note\n1,a"), /no column "text"\. Found "id" and "note"/);
  });

  it("gives up on a file in which every line opens a cell", async () => {
    await expectRefusal(read(`id,text\n${'a","\n'.repeat(16_000)}`), /line 2: A quotation mark opens/);
  });

  it("loses only the bad row when skipping", async () => {
    expect(texts(await corpusOf("a.csv", 'id,text\n1,"open\n2,b\n3,"c"\n4\n', { skipBad: true }))).toEqual([
      "b",
      "c",
    ]);
  });
});

describe("writing a table", () => {
  it("keeps text from running as a formula, and numbers as numbers", async () => {
    const row = ["=1+1", "+a", "-2", "@b", "=a\nb", -2, 0.5, null, Number.NaN];
    expect(toCsv([row])).toBe(`"'=1+1","'+a",-2,"'@b","'=a\nb",-2,0.5,,\n`);
    expect(await readSheet(await toXlsx([row.slice(0, 7)], { widths: [20] }))).toEqual([row.slice(0, 7)]);
  });

  it("gives CSV that reads back as the same text", async () => {
    await fc.assert(
      fc.asyncProperty(awkwardTexts, async (values) => {
        expect(texts(await corpusOf("a.csv", toCsv([["id", "text"], ...values.entries()])))).toEqual(values);
      }),
      { numRuns: 200 },
    );
  });
});

describe("pairs", () => {
  const ratings = async (content, options) =>
    (await readPairs(upload(content), { rated: true, ...options })).pairs.map(({ rating }) => rating);
  const scores = (...values) => `term1;term2;score\n${values.map((value) => `a;b;${value}`).join("\n")}`;

  it("take decimal commas and thousands by what the whole column shows", async () => {
    expect(await ratings(scores("1,5", "1.273", "1,273", "−2"))).toEqual([1.5, 1273, 1.273, -2]);
    expect(await ratings(scores("1.5", "1,273", "1 273.5", "1e-3"))).toEqual([1.5, 1273, 1273.5, 0.001]);
    await expectRefusal(ratings(scores("1,273", "2")), /line 2: "1,273" could be 1.273 or 1273/);
    await expectRefusal(ratings(scores("1", "high")), /line 3: "high" is not a number/);
  });

  it("without a rating are left out and counted, not taken as zero", async () => {
    const [options, warnings] = listening();
    expect(await ratings(scores("1", "", "NA", "0"), options)).toEqual([1, 0]);
    expect(warnings).toEqual([expect.stringMatching(/Left out 2 pairs.*line 3/)]);
  });

  it("need a choice between two columns of ratings, but only to be evaluated", async () => {
    const content = "Doctors,Coders,Term A,Term B\n1,2,a,b";
    await expectRefusal(ratings(content), /"Doctors" and "Coders".*--score-column/, "bad-option");
    expect(await ratings("gout\tacne\t1.5\t1.50E+00")).toEqual([1.5]);
    expect(await ratings(content, { scoreColumn: "CODERS" })).toEqual([2]);
    expect(await readPairs(upload(content))).toEqual({ pairs: [{ a: { term: "a" }, b: { term: "b" } }] });
    expect(await ratings("gout\tacne\t1\t2\nflu\tcold\t3\t4", { scoreColumn: "4" })).toEqual([2, 4]);
  });

  it("are read from a workbook, and never take an unknown header for a pair", async () => {
    expect(
      await ratings(
        await toXlsx([
          ["term1", "term2", "score"],
          ["a", "b", 1.273],
        ]),
      ),
    ).toEqual([1.273]);
    await expectRefusal(ratings("left,right,human\na,b,1\nc,d,2"), /no columns "term1" and "term2"/);
    await expectRefusal(ratings("term1,term2,score\na,,1"), /line 2: The pair has no second term/);
  });
});

describe("seeds", () => {
  const seeds = async (content) => (await readSeeds(upload(content))).map(({ seed }) => seed);

  it("in a list keep their commas, and a later line is never taken for the header", async () => {
    expect(await seeds("# mine\nFailure, Heart\n pain, chest \npattern\nterm, preterm")).toEqual([
      "Failure, Heart",
      "pain, chest",
      "pattern",
      "term, preterm",
    ]);
    expect(await seeds("Term\nlost job")).toEqual(["lost job"]);
  });

  it("in columns need a header", async () => {
    await expectRefusal(seeds("Work\tlost job"), /line 1: .*"seed" and "category"/);
    await expectRefusal(seeds("category,phrase\nWork,lost job"), /no column "seed"/);
    await expectRefusal(seeds("Work;lost job"), /line 1: Every line has a semicolon/);
    await expectRefusal(seeds("Work,lost job\nSchool,failed exam"), /line 1: Every line has a comma/);
    expect(await seeds("term\n2,4-D\n1,25-dihydroxyvitamin D")).toEqual(["2,4-D", "1,25-dihydroxyvitamin D"]);
  });

  it("are not taken from a sheet of verdicts", () =>
    expectRefusal(seeds("seed,pattern,verdict\nlost job,quit job,yes"), /sheet of verdicts.*patterns judge/));
});

it("a pair may keep its row's other columns", async () => {
  const kept = async (content) => (await readPairs(upload(content), { keepColumns: true })).pairs[0].columns;
  expect(await kept("set,term1,term2,set,,\nA,gout,flu,B,C,")).toEqual({
    set: "A",
    "column 4": "B",
    "column 5": "C",
  });
  expect(await kept("gout,flu,1.5")).toEqual({ "column 3": "1.5" });
});

it("writes CSV as Papa Parse does", () => {
  const text = fc.string({ unit: fc.constantFrom(..."a1 ,\"'=+-@.\t\r\n\ufeff"), maxLength: 4 });
  const row = fc.array(fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)), {
    minLength: 2,
    maxLength: 2,
  });
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), fc.boolean(), (rows, exact) => {
      const reference = Papa.unparse(rows, { escapeFormulae: !exact && FORMULA_START, newline: "\n" });
      expect(toCsv(rows, { exact })).toBe(`${reference}\n`);
    }),
    { numRuns: 500 },
  );
});

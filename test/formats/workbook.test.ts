import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { MedsemError } from "../../src/errors.js";
import { LIMITS } from "../../src/formats/limits.js";
import { toXlsx } from "../../src/formats/table/write.js";
import { corpusOf, expectRefusal, FUZZ_RUNS, listening, texts } from "./support.js";

/** A workbook of these sheets, each given as its XML. Style 1 has the first of `formats`, and so on. */
function zipOf(sheets, { formats = [], properties = "", strings = "" } = {}) {
  const link = (id, type, target) => `<Relationship Id="${id}" Type="http://x/${type}" Target="${target}"/>`;
  const list = sheets.map((sheet) => (typeof sheet === "string" ? { xml: sheet } : sheet));
  const each = (write) => list.map(write).join("");
  const custom = formats.map((code, at) =>
    typeof code === "string" ? `<numFmt numFmtId="${170 + at}" formatCode='${code}'/>` : "",
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === "string" ? 170 + at : code}"/>`);
  const parts = {
    "_rels/.rels": `<a>${link("w", "officeDocument", "xl/workbook.xml")}</a>`,
    "xl/workbook.xml": `<a><workbookPr ${properties}/>${each(({ state = "visible" }, at) => `<sheet name="S${at}" state="${state}" r:id="${at}"/>`)}</a>`,
    "xl/_rels/workbook.xml.rels": `<a>${each(({ type = "worksheet" }, at) => link(at, type, `/xl/${at}.xml`))}${link("s", "styles", "s.xml")}${link("t", "sharedStrings", "t.xml")}</a>`,
    "xl/s.xml": `<a>${custom.join("")}<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/>${styles.join("")}</cellXfs></a>`,
    "xl/t.xml": `<a>${strings}</a>`,
    ...Object.fromEntries(list.map(({ xml = "" }, at) => [`xl/${at}.xml`, `<a>${xml}</a>`])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, Buffer.from(xml)])));
}

/** A cell that starts with "<" is its XML. */
const cell = (text) => (text[0] === "<" ? text : `<c t="inlineStr"><is><t>${text}</t></is></c>`);
const sheet = (...rows) => rows.map((cells) => `<row>${cells.map(cell).join("")}</row>`).join("");

describe("a cell", () => {
  const shown = async (xml, options) =>
    texts(await corpusOf("a.xlsx", zipOf([sheet(["text"], [xml])], options)))[0];

  it.each([
    ["0000000", 123, "0000123"],
    ["000\\-00\\-0000", 12345678, "012-34-5678"],
    ['"MRN"0', 7, "MRN7"],
    ["#,##0", 1234567, "1234567"],
    ["0.0", 3.456, "3.456"],
    ["General", "0.30000000000000004", "0.3"],
    ["0", "1234567890123450", "1.23456789012345E+15"],
    ["0", "12345678901234567", "12345678901234567"],
    ["h:mm", 0.5451388888888888, "13:05"],
    [20, 0.5451388888888888, "13:05"],
    ["[h]:mm", 1.5, "36:00"],
    [14, 43832, "2020-01-02"],
    [31, 43832, "2020-01-02"],
    ["d/m/yy h:mm", 43832.54521990741, "2020-01-02 13:05:07"],
  ])("in the format %s shows %s as %s", async (format, value, expected) => {
    expect(await shown(`<c s="1"><v>${value}</v></c>`, { formats: [format] })).toBe(expected);
  });

  it("may count days from 1904, or hold runs of text with escapes and a pronunciation", async () => {
    expect(await shown('<c s="1"><v>42370</v></c>', { formats: [14], properties: 'date1904="1"' })).toBe(
      "2020-01-02",
    );
    const strings = "<si><r><t>a_x000D_\n</t></r><r><t>_x005F_x0041_</t></r><rPh><t>ア</t></rPh></si>";
    expect(await shown('<c t="s"><v>0</v></c>', { strings })).toBe("a\r\n_x0041_");
  });

  it("whose formula has no value is warned of", async () => {
    const [options, warnings] = listening();
    const rows = sheet(
      ["id", "text"],
      ["1", '<c r="B2"><f>C2</f><v/></c>'],
      ["2", '<c t="str"><f>""</f><v></v></c>'],
    );
    expect(texts(await corpusOf("a.xlsx", zipOf([rows]), options))).toEqual(["", ""]);
    expect(warnings).toEqual([expect.stringMatching(/No value is stored for 1 formula, such as that in B2/)]);
  });

  it("that is merged has its value throughout, unless it is a title", async () => {
    const rows = sheet(["Ward notes"], ["text", "ward", "room"], ["x", "A"], ["y"], ["z"]);
    const bytes = zipOf([`${rows}<mergeCell ref="A1:C1"/><mergeCell ref="B3:C4"/>`]);
    const documents = await corpusOf("a.xlsx", bytes, { keepColumns: ["ward", "room"] });
    expect(documents.map(({ columns }) => columns.ward + columns.room)).toEqual(["AA", "AA", ""]);
  });
});

describe("a workbook", () => {
  const workbook = (sheets) =>
    writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

  it("is read from the sheet that has the columns, and tells of others like it", async () => {
    const [options, warnings] = listening();
    const bytes = await workbook({
      About: [["Exported today"]],
      May: [["text"], ["gout"]],
      June: [["text"], ["flu"]],
    });
    expect(texts(await corpusOf("a.xlsx", bytes, options))).toEqual(["gout"]);
    expect(warnings).toEqual([expect.stringMatching(/sheet "May" and left out 1 other, such as "June"/)]);
  });

  it("is not read from a hidden sheet or a chart", async () => {
    const sheets = [
      { type: "chartsheet" },
      { state: "hidden", xml: sheet(["text"], ["old"]) },
      sheet(["text"], ["new"]),
    ];
    expect(texts(await corpusOf("a.xlsx", zipOf(sheets)))).toEqual(["new"]);
  });

  it("is refused when it unpacks or spreads past a limit", async () => {
    const large = Buffer.from(zipSync({ "xl/a.xml": Buffer.from("<a/>") }, { level: 0 }));
    // The size that the archive's list states for its first part.
    large.writeUInt32LE(LIMITS.wholeFileBytes + 1, large.indexOf("PK\x01\x02") + 24);
    await expectRefusal(corpusOf("a.xlsx", large), /unpacked/, "over-limit");
    const stray = sheet(...Array(4000).fill(["x"]), ['<c r="XFD4001"><v>1</v></c>']);
    await expectRefusal(corpusOf("a.xlsx", zipOf([stray])), /stray cells/, "over-limit");
  });

  it.each([
    ["notes.csv", /zip archive.*unzip -p/],
    ["word/document.xml", /Word file/],
    ["content.xml", /OpenDocument/],
  ])("is told from a zip archive of %s", async (part, message) => {
    await expectRefusal(corpusOf("a.zip", zipSync({ [part]: Buffer.from("x") })), message, "unsupported");
  });

  it("meets any damage with a result or a MedsemError", async () => {
    const whole = await toXlsx([["text"], ["gout"]]);
    const changes = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(changes, async (edits) => {
        const bytes = Buffer.from(whole);
        for (const [at, byte] of edits) bytes[at] = byte;
        const outcome = await corpusOf("a.xlsx", bytes).catch((error) => error);
        if (outcome instanceof Error && !(outcome instanceof MedsemError)) throw outcome;
      }),
      { numRuns: FUZZ_RUNS },
    );
  });
});

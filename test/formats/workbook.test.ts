import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { MedsemError } from "../../src/errors.js";
import { LIMITS } from "../../src/formats/limits.js";
import { toXlsx } from "../../src/formats/table/write.js";
import { corpusOf, expectRefusal, FUZZ_RUNS, listening, texts } from "./support.js";

/** The start of a zip file of one part, which is as far as a refusal should read. */
function zipOf(content) {
  const header = Buffer.alloc(30);
  header.write("PK\x03\x04");
  header.writeUInt16LE(8, 8);
  return Buffer.concat([header, deflateRawSync(content, { level: 1 })]);
}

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

  it("is refused when it unpacks or spreads past a limit", async () => {
    await expectRefusal(
      corpusOf("a.xlsx", zipOf(Buffer.alloc(LIMITS.wholeFileBytes + 1))),
      /unpacked/,
      "over-limit",
    );
    await expectRefusal(
      corpusOf("a.xlsx", zipOf('<c r="XFD9999" t="n"><v>1</v></c>')),
      /stray cells/,
      "over-limit",
    );
    await expectRefusal(corpusOf("a.xlsx", zipOf('<c r="XFD9999" s="1"/>')), /not a whole/);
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

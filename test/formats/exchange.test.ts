import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MedsemError } from "../../src/errors.js";
import { expansionRule } from "../../src/formats/solr.js";
import { readQrels } from "../../src/formats/trec/qrels.js";
import { readQueries } from "../../src/formats/trec/queries.js";
import { formatRun } from "../../src/formats/trec/run.js";
import { readVectors } from "../../src/formats/word2vec/read.js";
import { vectorBytes } from "../../src/formats/word2vec/write.js";
import { collect, expectRefusal, idsAndTexts, listening, upload } from "./support.js";

describe("word2vec files", () => {
  const read = (content, options) => collect(readVectors(upload(content), options));
  const keys = async (content, options) => (await read(content, options)).map(({ key }) => key);
  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const binary = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

  async function write(vectors, asBinary) {
    const chunks = [];
    const layout = { count: vectors.length, dimensions: vectors[0].vector.length, binary: asBinary };
    for await (const chunk of vectorBytes(vectors, layout)) chunks.push(chunk);
    return Buffer.concat(chunks);
  }

  it.each([false, true])("read back exactly, with underscores for spaces (binary: %s)", async (asBinary) => {
    const values = fc.float32Array({ minLength: 8, maxLength: 8, noNaN: true, noDefaultInfinity: true });
    await fc.assert(
      fc.asyncProperty(fc.array(values, { minLength: 1 }), async (arrays) => {
        const named = (space) =>
          arrays.map((vector, index) => ({
            key: `é${space}${index}`,
            vector: vector.map((value) => value + 0),
          }));
        expect(await read(await write(named(" "), asBinary))).toEqual(named("_"));
      }),
    );
  });

  it("are read across chunks", async () => {
    const vectors = Array.from({ length: 3000 }, (_, index) => ({
      key: `k${index}`,
      vector: new Float32Array(100).fill(index),
    }));
    const found = await read(await write(vectors, true));
    expect(found.map(({ key, vector }) => [key, vector[99]])).toEqual(
      vectors.map(({ key }, index) => [key, index]),
    );
  });

  it("may lack the first line or the breaks between records, and the first of a key is kept", async () => {
    expect(await read("a\u00a0b 1 2 \nc 3 4\nc 5 6\n")).toEqual([
      { key: "a\u00a0b", vector: Float32Array.of(1, 2) },
      { key: "c", vector: Float32Array.of(3, 4) },
    ]);
    expect(await keys(binary("2 2\na ", floats(1, 2), "b ", floats(3, 4)))).toEqual(["a", "b"]);
  });

  it("name a broken record, and skip it when told to", async () => {
    const broken = binary("2 1\na 1\n", [0xc3], " 2\n");
    await expectRefusal(read(broken), /line 3/);
    const [options, warnings] = listening({ skipBad: true });
    expect(await keys(broken, options)).toEqual(["a"]);
    expect(await keys(binary("2 1\n", [0xc3, 32], floats(1), "b ", floats(2)), options)).toEqual(["b"]);
    expect(warnings.at(-1)).toMatch(/Skipped 1 bad record/);
    await expectRefusal(read("2 1\na 1\nb nan\n"), /line 3: .*finite/);
    await expectRefusal(read("3 1\na 1\n"), /promises 3 vectors, but there are 1/);
    await expectRefusal(read(binary("1 2\na ", floats(1))), /Vector 1 is cut short/);
  });

  it("of any bytes give a result or a MedsemError", async () => {
    await fc.assert(
      fc.asyncProperty(fc.uint8Array({ maxLength: 40 }), async (bytes) => {
        const outcome = await read(binary("2 2\na ", bytes)).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof MedsemError).toBe(true);
      }),
    );
  });
});

describe("Solr synonyms", () => {
  it("keep the term, escape the syntax, and drop what would fail the file", () => {
    expect(expansionRule("#1 Failure, Heart", ["a=>b", "c\\d", "two\nlines", "--", "a=>b"])).toBe(
      `${String.raw`\#1 Failure\, Heart => \#1 Failure\, Heart, a\=>b, c\\d, two lines`}\n`,
    );
    expect(expansionRule("gout", ["gout"]) + expansionRule("+", ["a", "b"])).toBe("");
  });
});

describe("TREC files", () => {
  const queries = async (content) => idsAndTexts(await readQueries(upload(content)));

  it("queries may be empty, unnumbered, or in the medical tracks' XML", async () => {
    expect(await queries('{"_id": "q1", "query": ""}')).toEqual([["q1", ""]]);
    expect(await queries("qid\tquery\nq1\t\nq2\tgout")).toEqual([
      ["q1", ""],
      ["q2", "gout"],
    ]);
    expect(await queries("gout, acute\nacne")).toEqual([
      ["1", "gout, acute"],
      ["2", "acne"],
    ]);
    expect(
      await queries(
        '<topics>\n<topic number="7">\n<description>Long</description><summary>A &amp; E</summary>\n</topic>\n</topics>',
      ),
    ).toEqual([["7", "A & E"]]);
    await expectRefusal(queries("1\ta\n1\tb"), /line 2: The id "1" is repeated/);
  });

  it("judgments have three or four columns, but not both", async () => {
    const expected = new Map([["q1", new Map([["d", 1]])]]);
    for (const content of [
      "q1 0 d 1",
      "query-id\tcorpus-id\tscore\nq1\td\t1",
      "q1,d,1",
      "q1\t0  d\t1",
      'Grade; Doc ID; Query; Note\n1; "d"; q1; seen\n;;;',
    ])
      expect(await readQrels(upload(content))).toEqual(expected);
    await expectRefusal(readQrels(upload("1 0 d 1\n1 d 1")), /line 2/);
    await expectRefusal(readQrels(upload("1 0 13\n1 0 14")), /two grades/);
    await expectRefusal(readQrels(upload("1 28 0 0.000")), /No document is judged relevant/);
  });

  it("a run keeps every digit and has no space in an id", () => {
    expect(
      formatRun(
        "1",
        [
          { id: "a b", score: 1.0000000001 },
          { id: "c", score: 1 },
        ],
        "te",
      ),
    ).toBe("1 Q0 a%20b 1 1.0000000001 te\n1 Q0 c 2 1 te\n");
  });
});

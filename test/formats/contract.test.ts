import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { MedsemError } from "../../src/errors.js";
import { readPairs } from "../../src/formats/pairs.js";
import { readSeeds } from "../../src/formats/seeds.js";
import { readQrels } from "../../src/formats/trec/qrels.js";
import { readQueries } from "../../src/formats/trec/queries.js";
import { readVectors } from "../../src/formats/word2vec/read.js";
import { scratchFile, scratchPath } from "../support/files.js";
import {
  atom,
  citation,
  collect,
  corpus,
  dictionary,
  expectRefusal,
  FUZZ_RUNS,
  idsAndTexts,
  pubmed,
  texts,
} from "./support.js";

const documents = async (path, options) =>
  (await corpus(path, options)).map(({ id, text }) => [id, text.trim()]);
const terms = async (path, options) => (await dictionary(path, options)).map(({ id, term }) => [id, term]);
const queries = async (path, options) => idsAndTexts(await readQueries(path, options));
const TWO = [
  ["1", "Ménière disease"],
  ["2", "Gout"],
];
const mesh = ([id, name]) =>
  `<DescriptorRecord><DescriptorUI>${id}</DescriptorUI><DescriptorName><String>${name}</String></DescriptorName></DescriptorRecord>\n`;
const each = (write) => TWO.map(write).join("");
const JSON_LINES = each(([id, text]) => `{"id": ${id}, "text": "${text}"}\n`);
const SMART = each(([id, text]) => `.I ${id}\n.W\n${text}\n`);

const READERS = [
  { name: "JSON Lines", read: documents, content: JSON_LINES },
  {
    name: "JSON",
    read: documents,
    content: JSON.stringify(
      TWO.map(([id, text]) => ({ id, text })),
      null,
      2,
    ),
  },
  { name: "CSV", read: documents, content: 'id,text\n1,"Ménière disease"\n2,Gout\n' },
  { name: "TSV", read: documents, content: "id\ttext\n1\tMénière disease\n2\tGout\n" },
  {
    name: "PubMed",
    read: documents,
    content: pubmed(each(([id, text]) => citation(id, `<ArticleTitle>${text}</ArticleTitle>`))),
  },
  {
    name: "nbib",
    read: documents,
    content: "PMID- 1\nTI  - Ménière\n      disease\n\nPMID- 2\nTI  - Gout\n",
  },
  {
    name: "RIS",
    read: documents,
    content:
      "TY  - JOUR\nAN  - 1\nTI  - Ménière\ndisease\nER  - \n\nTY  - BOOK\nT1  - Gout\nAN  - 2\nER  - \n",
  },
  { name: "SMART", read: documents, content: SMART },
  {
    name: "TREC",
    read: documents,
    content: each(([id, text]) => `<DOC>\n<DOCNO> ${id} </DOCNO>\n<TEXT>\n${text}\n</TEXT>\n</DOC>\n`),
  },
  {
    name: "PubTator",
    read: documents,
    content: "1|t|Ménière disease\n1|a|\n1\t0\t7\tMénière\tDisease\tD1\n\n2|t|Gout\n2|a|\n",
  },
  {
    name: "MMI",
    read: documents,
    content: '1|MMI|5.1|Ménière|C1|[dsyn]|["M"-tx-1-"M"-noun-0]|TX|0/7|\n',
    expected: [["1", "C1"]],
  },
  {
    name: "lines",
    read: async (path, options) => texts(await corpus(path, options)).map((text) => text.trim()),
    content: "Ménière\n\nGout\n",
    expected: ["Ménière", "Gout"],
  },
  { name: "term table", read: terms, content: "id\tterm\n1\tMénière disease\n2\tGout\n" },
  { name: "MRCONSO", read: terms, content: each(([id, term]) => atom(id, term)) },
  { name: "MeSH", read: terms, content: `<DescriptorRecordSet>\n${each(mesh)}</DescriptorRecordSet>\n` },
  {
    name: "OBO",
    read: terms,
    content: each(([id, name]) => `[Term]\nid: ${id}\nname: ${name}\nsynonym: "x" RELATED []\n\n`),
  },
  { name: "JSON queries", read: queries, content: JSON_LINES },
  { name: "JSON list of queries", read: queries, content: `[\n${JSON_LINES.replace("\n", ",\n")}]\n` },
  { name: "TSV queries", read: queries, content: "1\tMénière disease\n2\tGout\n" },
  { name: "SMART queries", read: queries, content: SMART },
  {
    name: "topics",
    read: queries,
    content: each(([id, text]) => `<top>\n<num> Number: 00${id}\n<title> ${text}\n<desc> More\n</top>\n`),
  },
  {
    name: "qrels",
    read: async (path, options) => [...((await readQrels(path, options)).get("1") ?? [])],
    content: "1 0 é 2\n1 0 b -1\n",
    expected: [
      ["é", 2],
      ["b", -1],
    ],
  },
  {
    name: "seeds",
    read: readSeeds,
    content: "category,seed\nWork,lost café\n",
    expected: [{ seed: "lost café", category: "Work" }],
  },
  {
    name: "pairs",
    read: async (path, options) => (await readPairs(path, { ...options, rated: true })).pairs,
    content: "term1,term2,score\nMénière,gout,1.5\n",
    expected: [{ a: { term: "Ménière" }, b: { term: "gout" }, rating: 1.5 }],
  },
  {
    name: "word2vec",
    encodingAdvice: /input.*Save it as UTF-8/,
    read: async (path, options) =>
      (await collect(readVectors(path, options))).map(({ key, vector }) => [key, ...vector]),
    content: "2 2\ncafé 1 -2\ngout 0.5 3\n",
    expected: [
      ["café", 1, -2],
      ["gout", 0.5, 3],
    ],
  },
];

const NOISE = [
  '"',
  "\n",
  "\r",
  "\t",
  ",",
  "|",
  "<",
  ">",
  "&",
  "\\",
  "{",
  "}",
  "[",
  "]",
  " ",
  "\0",
  "-1",
  "1e999",
  "__proto__",
  "😀",
  "'",
];
const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(12), fc.oneof(fc.constantFrom(...NOISE), fc.string())), {
  minLength: 1,
  maxLength: 4,
});

// The files have no extension, so each format must be told from its content.
describe.each(READERS)(
  "the reader of $name",
  ({ read, content, expected = TWO, encodingAdvice = /input.*--encoding/ }) => {
    const readBytes = (bytes, options) => read(scratchFile("input", bytes), options);

    it.each([
      ["as it is", content],
      ["gzipped", gzipSync(content)],
      ["with CRLF", content.replaceAll("\n", "\r\n")],
      ["with CR", content.replaceAll("\n", "\r")],
      ["with a byte-order mark", `\ufeff${content}`],
      ["without a last line break", content.trimEnd()],
      ["with trailing spaces", content.replaceAll("\n", "  \n")],
      ["between blank lines", `\n\n${content}\n\n`],
    ])("reads the file %s", async (_, bytes) => {
      expect(await readBytes(bytes)).toEqual(expected);
    });

    it.each(["windows-1252", "utf-16"])(
      "reads %s when told to, and else says what to do",
      async (encoding) => {
        const bytes = iconv.encode(content, encoding);
        expect(await readBytes(bytes, { encoding })).toEqual(expected);
        await expectRefusal(readBytes(bytes), encodingAdvice);
      },
    );

    it("refuses a missing, an empty and a truncated file by name", async () => {
      await expectRefusal(read(scratchPath("absent")), /absent: There is no such file/, "missing-file");
      await expectRefusal(readBytes(""), /input: /);
      await expectRefusal(readBytes(gzipSync(content).subarray(0, -10)), /input: The gzip data is cut short/);
    });

    it("meets any damage with a result or a MedsemError", async () => {
      const damage = (text, [at, length, insert]) =>
        text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length);
      await fc.assert(
        fc.asyncProperty(edits, fc.boolean(), async (changes, skipBad) => {
          const outcome = await readBytes(changes.reduce(damage, content), { skipBad }).catch(
            (error) => error,
          );
          if (outcome instanceof Error && !(outcome instanceof MedsemError)) throw outcome;
        }),
        { numRuns: FUZZ_RUNS },
      );
    });
  },
);

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readPairs } from "../../src/formats/pairs.js";
import { readSeeds } from "../../src/formats/seeds.js";
import { readQrels } from "../../src/formats/trec/qrels.js";
import { readQueries } from "../../src/formats/trec/queries.js";
import { dataPath, describeWithData } from "../support/needs.js";
import { corpus, dictionary, expectRefusal, idsAndTexts, texts } from "./support.js";

const raw = (file) => readFileSync(dataPath(file), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const tabRows = (file) =>
  raw(file)
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
const ARTICLE_ID = /<MedlineCitation[^>]*>\s*<PMID[^>]*>(\d+)/g;

describeWithData("published files", () => {
  it.each([
    ["formats/pubmed1.xml", ARTICLE_ID, "heme-flavin interaction.\nElectron"],
    ["formats/pubmed2.xml", ARTICLE_ID, "chemical shift editing.\nThe"],
    ["formats/pubmed4.xml", ARTICLE_ID, "at the TERT gene"],
    ["formats/pubmed_result2.nbib", /^PMID- (\d+)/gm, "The ASTRAL compendium"],
    ["formats/ohsumed-87-sample.txt", /^\.U\s+(\d+)/gm, "back-up.\n\nSome"],
    ["formats/vaswani-sample.trec", /<DOCNO>(\d+)/g, "data storage"],
    ["formats/CDR_sample.pubtator.txt", /^(\d+)\|t\|/gm, "reappraisal.\nEighty"],
    ["formats/medmentions.pubtator.txt", /^(\d+)\|t\|/gm, "fibrosis\nPseudomonas"],
    ["formats/metamap.mmi.txt", /^(\d+)\|MMI/gm, "C1280500 C0010395 C0440102"],
    ["retrieval/MED.ALL", /^\.I (\d+)/gm, "free fatty acids"],
  ])("%s gives every document", async (file, idPattern, passage) => {
    const documents = await corpus(dataPath(file));
    expect(documents.map(({ id }) => id)).toEqual([...new Set(captures(raw(file), idPattern))]);
    expect(texts(documents).join("\n")).toContain(passage);
    expect(texts(documents)).not.toContain("");
  });

  it("OHSUMED's sample has 21 abstracts", async () => {
    expect(
      texts(await corpus(dataPath("formats/ohsumed-87-sample.txt"))).filter((text) => text.includes("\n")),
    ).toHaveLength(21);
  });

  it.each(["formats/CDR_sample.pubtator.txt", "formats/medmentions.pubtator.txt"])(
    "%s gives every mapped mention",
    async (file) => {
      const stated = tabRows(file)
        .filter((row) => row.length > 5)
        .flatMap(([id, , , text, , concepts]) =>
          concepts
            .split("|")
            .filter((concept) => concept !== "-1")
            .map((concept) => `${id} ${text} ${concept}`),
        );
      const found = (await corpus(dataPath(file))).flatMap(({ id, text, mentions }) =>
        mentions.map(({ start, end, concept }) => `${id} ${text.slice(start, end)} ${concept}`),
      );
      expect(found.sort()).toEqual(stated.sort());
    },
  );

  it("MetaMap's abbreviations are no documents", async () => {
    await expectRefusal(corpus(dataPath("formats/metamap-aa.mmi.txt")), /holds no document/);
  });

  it("tables without quoting are read cell for cell", async () => {
    const sentences = await corpus(dataPath("patterns/sad.tsv"), { textColumn: "sentence", idColumn: "sID" });
    expect(idsAndTexts(sentences)).toEqual(
      tabRows("patterns/sad.tsv")
        .slice(1)
        .map((row) => [row[0], row[9]]),
    );
    const entries = await dictionary(dataPath("dictionaries/medical-terms.tsv"));
    const lines = entries.map(({ id, term, types = [] }) => `${id}\t${term}\t${types}\n`);
    expect(`concept_id\tterm\ttype\n${lines.join("")}` === raw("dictionaries/medical-terms.tsv")).toBe(true);
  });

  it.each(["dictionaries/HumanDO.obo", "formats/DO_cancer_slim.obo"])(
    "%s gives every live term",
    async (file) => {
      const live = raw(file)
        .split("\n\n")
        .filter((stanza) => stanza.startsWith("[Term]") && !stanza.includes("is_obsolete: true"))
        .join("\n");
      const entries = await dictionary(dataPath(file));
      expect(entries.filter(({ preferred }) => preferred).map(({ id }) => id)).toEqual(
        captures(live, /^id: (\S+)/gm),
      );
      const terms = new Set(entries.map(({ term }) => term));
      expect(
        captures(live, /^synonym: "([^"\\]+)" EXACT/gm).filter((synonym) => !terms.has(synonym.trim())),
      ).toEqual([]);
      expect(new Set(entries.flatMap(({ aliases = [] }) => aliases))).toEqual(
        new Set(captures(live, /^(?:alt_id: |xref: UMLS_CUI:(?=C))(\S+)/gm)),
      );
    },
  );

  it("MRCONSO and MeSH give their names", async () => {
    expect(
      (await dictionary(dataPath("formats/MRCONSO.RRF"))).map(({ id, preferred }) => [id, preferred]),
    ).toEqual([
      ["C0000005", true],
      ["C0000005", undefined],
      ["C0000039", true],
    ]);
    const entries = await dictionary(dataPath("formats/mesh-desc2006-sample.xml"));
    expect(entries.map(({ term }) => term)).toEqual(
      captures(raw("formats/mesh-desc2006-sample.xml"), /<\/TermUI>\s*<String>([^<]+)/g),
    );
    expect(entries[0]).toMatchObject({
      id: "D000001",
      types: ["Organic Chemical", "Antibiotic"],
      aliases: ["MESH:D000001", "C0000699", "C0878412"],
    });
  });

  it.each([
    ["MiniMayoSRS.csv", "physicians", 29, { term: "Renal failure", id: "C0035078" }, 4],
    ["MiniMayoSRS.snomedct.physicians", undefined, 29, { id: "C0035078" }, 4],
    ["MayoSRS.csv", undefined, 101, { term: "difficulty walking", id: "C0311394" }, 6.69],
    ["UMNSRS_similarity.csv", undefined, 566, { term: "Glaucoma", id: "C0017601" }, 279],
    ["UMNSRS_relatedness.csv", undefined, 587, { term: "Carbatrol", id: "C0006949" }, 797.5],
    ["EHR-RelA.tsv", undefined, 111, { term: "Abdominal colic", id: "C0232488" }, 0.4],
    ["caviedes-umls.txt", undefined, 45, { term: "Angina Pectoris", id: "C0002962" }, 1.53],
  ])("%s gives its rated pairs", async (file, scoreColumn, count, a, rating) => {
    const { pairs } = await readPairs(dataPath("gold", file), { rated: true, scoreColumn });
    expect(pairs).toHaveLength(count);
    expect(pairs[0]).toEqual({ a, b: expect.anything(), rating });
  });

  it("seeds, queries and judgments are all there", async () => {
    expect(await readSeeds(dataPath("patterns/seeds.tsv"))).toEqual(
      tabRows("patterns/seeds.tsv")
        .slice(1)
        .map(([category, seed]) => ({ category, seed })),
    );
    const qrels = await readQrels(dataPath("retrieval/MED.REL"));
    expect((await readQueries(dataPath("retrieval/MED.QRY"))).map(({ id }) => id)).toEqual([...qrels.keys()]);
    expect([...qrels.values()].flatMap((grades) => [...grades])).toHaveLength(696);
  });
});

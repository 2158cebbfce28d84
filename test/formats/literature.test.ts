import { describe, expect, it } from "vitest";
import { citation, corpusOf, expectRefusal, idsAndTexts, listening, pubmed, texts } from "./support.js";

describe("PubMed XML", () => {
  it("keeps the text in and after inline tags, and leaves out what is not the abstract", async () => {
    const article = `<ArticleTitle>Bald eagle (<i>Haliaeetus</i>) and D<sub>3</sub></ArticleTitle><Abstract>
      <AbstractText Label="AIM">Per 1.73&#x2009;m<sup>2</sup> of
        skin &lt; <mml:math><mml:mi>x</mml:mi></mml:math>.</AbstractText><AbstractText Label="UNLABELLED">More.</AbstractText>
      <CopyrightInformation>Ours</CopyrightInformation></Abstract>`;
    const extras =
      "<OtherAbstract><AbstractText>Autre</AbstractText></OtherAbstract><CommentsCorrections><PMID>9</PMID></CommentsCorrections>";
    const xml = pubmed(citation(1, article).replace("</Article>", `</Article>${extras}`));
    expect(idsAndTexts(await corpusOf("a.xml", xml))).toEqual([
      ["1", "Bald eagle (Haliaeetus) and D3\nAIM: Per 1.73\u2009m2 of skin < x.\nMore."],
    ]);
  });

  it("gives revisions, books and deletions in order", async () => {
    const book =
      "<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Book</BookTitle></Book></BookDocument></PubmedBookArticle>\n";
    const revisions = ["Old", "New"]
      .map((title) => citation(1, `<ArticleTitle>${title}</ArticleTitle>`))
      .join("");
    expect(
      await corpusOf(
        "a.xml",
        pubmed(`${revisions}${book}<DeleteCitation><PMID>3</PMID><PMID>4</PMID></DeleteCitation>`),
      ),
    ).toMatchObject([
      { id: "1", text: "Old", place: { line: 3 } },
      { id: "1", text: "New" },
      { id: "2", text: "Book" },
      { deletedId: "3", place: { line: 6 } },
      { deletedId: "4" },
    ]);
  });

  it("takes another title or abstract for a missing one, and leaves out TeX and notices, as nbib does", async () => {
    const other = "</Article><OtherAbstract><AbstractText>Elsewhere.</AbstractText></OtherAbstract>";
    const formula =
      '<DispFormula><mml:mi>x</mml:mi><mml:annotation encoding="TeX">\\frac</mml:annotation></DispFormula>';
    const xml =
      citation(
        1,
        "<ArticleTitle>[Not Available].</ArticleTitle><VernacularTitle>Gota.</VernacularTitle>",
      ).replace("</Article>", other) +
      citation(
        2,
        `<Abstract><AbstractText>Of${formula}mg. (ABSTRACT TRUNCATED AT 250 WORDS)</AbstractText></Abstract>`,
      );
    const nbib =
      "PMID- 1\nTI  - [Not Available].\nTT  - Gota.\nOAB - Elsewhere.\nOABL- eng\n\nPMID- 2\nAB  - Of x mg. (ABSTRACT TRUNCATED)";
    for (const content of [pubmed(xml), nbib]) {
      expect(texts(await corpusOf("a", content))).toEqual(["Gota.\nElsewhere.", "Of x mg."]);
    }
  });

  it.each(['"ha"', 'SYSTEM "other.txt"'])("does not expand an entity declared as %s", async (declaration) => {
    const xml = pubmed(citation(1, "<ArticleTitle>&e;</ArticleTitle>")).replace(
      "\n",
      `\n<!DOCTYPE x [<!ENTITY e ${declaration}>]>`,
    );
    await expectRefusal(corpusOf("a.xml", xml), /line 3: .*entities are not expanded/);
  });

  it("refuses a file that is cut short or nested without end", async () => {
    await expectRefusal(
      corpusOf("a.xml", pubmed(citation(1, "")).slice(0, -20), { skipBad: true }),
      /cut short/,
    );
    await expectRefusal(
      corpusOf("a.xml", `<PubmedArticleSet>${"<a>".repeat(5000)}`),
      /nesting/,
      "over-limit",
    );
  });
});

describe("tagged and wrapped formats", () => {
  it("nbib: a line of spaces continues a field", async () => {
    expect(
      texts(
        await corpusOf("a.nbib", "PMID- 1\nTI  - T\nAB  - heart\n      \n      failure\nMH  - A\n      B"),
      ),
    ).toEqual(["T\nheart failure"]);
    await expectRefusal(corpusOf("a.nbib", "PMID- 1\nAB  - heart\nfailure"), /line 3: The line has no tag/);
  });

  it("RIS: passes over what is above the first citation, and refuses one that is cut short", async () => {
    const ris = "Provider: A library\n\nTY  - JOUR\nTI  - Gout\nN2  - In sailors.\n";
    expect(texts(await corpusOf("a.txt", `${ris}ER  -`))).toEqual(["Gout\nIn sailors."]);
    await expectRefusal(corpusOf("a.txt", ris), /line 3: .*Check that the file is whole/);
  });

  it("SMART: takes OHSUMED's id, and keeps the lines as they are", async () => {
    const abstract = "two pa-  \ntients had gout.";
    expect(
      idsAndTexts(await corpusOf("a", `.I 1\n.U\n870\n.M\nMesh\n.T\nTitle\n.W\n${abstract}\n.A\nAuthor`)),
    ).toEqual([["870", "Title\n\ntwo pa-\ntients had gout."]]);
  });

  it("TREC: takes bare ampersands and signs, and skips an unclosed document only when told to", async () => {
    const sgml =
      "<DOC>\n<DOCNO>x</DOCNO>\n<DOC>\n<DOCNO>a</DOCNO><HEAD>R&D</HEAD>\n<TEXT>p <0.05 &amp; <b>n</b> >3\nin all</TEXT></DOC>";
    await expectRefusal(corpusOf("a", sgml), /line 1: .*<\/DOC>/);
    expect(idsAndTexts(await corpusOf("a", sgml, { skipBad: true }))).toEqual([
      ["a", "R&D\n\np <0.05 & n >3\nin all"],
    ]);
  });
});

describe("PubTator", () => {
  it("counts offsets in characters, splits composite mentions and drops unmapped ones", async () => {
    const content =
      "1|t|𝛼 gout\n1|a|a and b\n1\t7\t14\ta and b\tDisease\tD2|D3\ta|b\n1\t2\t6\tgout\tDisease\tD1\n1\t0\t1\t𝛼\tGene\t-1\n1\tCID\tD1\tD2\n";
    expect((await corpusOf("a", content))[0].mentions).toEqual([
      { start: 3, end: 7, concept: "D1", name: "gout", type: "Disease" },
      { start: 8, end: 15, concept: "D2", name: "a", type: "Disease" },
      { start: 8, end: 15, concept: "D3", name: "b", type: "Disease" },
    ]);
  });

  it.each([
    [
      "ProteinMutation",
      "tmVar:p|SUB|R|117|H;VariantGroup:0;CorrespondingGene:1080;RS#:78655421",
      ["rs78655421"],
    ],
    ["DNAMutation", "tmVar:c|DEL|35|G;CorrespondingGene:2706", ["2706:c|DEL|35|G"]],
    ["SequenceVariant", "rs1,rs2", ["rs1", "rs2"]],
    ["Gene", "9606;7157(Tax:9606),22059", ["9606", "7157", "22059"]],
    ["Species", "9606", ["NCBITaxon:9606"]],
  ])("reads the %s %s", async (type, ids, concepts) => {
    const [{ mentions }] = await corpusOf("a", `1|t|x\n1|a|\n1\t0\t1\tx\t${type}\t${ids}`);
    expect(mentions.map(({ concept }) => concept)).toEqual(concepts);
  });

  it("refuses offsets that miss their text", async () => {
    await expectRefusal(
      corpusOf("a", "1|t|Acute gout\n1|a|\n1\t5\t9\tgout\tDisease\tD1"),
      /line 3: .*"gout" at these offsets/,
    );
  });
});

describe("MMI", () => {
  it("rebuilds text order from MetaMap's positions", async () => {
    const line = (concept, positions) =>
      `'n1'|MMI|3|Name|${concept}|[sosy,fndg]|["a,b-c"-tx-1-"a|b"-noun-0]|TX|${positions}|A01\n`;
    const content = `n1|AA|MI|x|1|2|3|4|5:2\n${line("C1", "50/2;1/2")}${line("C2", "10/2,14/2")}${line("C3", "[20/1,22/1],[60/1],[60/1]")}`;
    const [document] = await corpusOf("a", content);
    expect(document).toMatchObject({ id: "n1", text: "C1 C2 C3 C1 C3", verbatim: true, place: { line: 2 } });
    expect(document.mentions[1]).toEqual({ start: 3, end: 5, concept: "C2", name: "Name", type: "sosy" });
  });

  it("reads MetaMapLite, whose placeholder id is no id, and whose scores may have decimal commas", async () => {
    const line = (score, concept, positions) =>
      `00000000.tx|MMI|${score}|Name|${concept}|[bpoc]|"a"-text-0-"a"-NN-0|${positions}|A04|\n`;
    const [options, warnings] = listening();
    const documents = await corpusOf(
      "a",
      line("2,5", "C1", "9/1,30/1") + line(1, "C2", "12/1") + line("1,5", "C1", "0/1"),
      options,
    );
    expect(idsAndTexts(documents)).toEqual([
      ["a:1", "C1 C2 C1"],
      ["a:3", "C1"],
    ]);
    expect(warnings).toEqual([expect.stringMatching(/no ids/)]);
  });
});

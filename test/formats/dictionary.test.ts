import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { scratchFile } from "../support/files.js";
import { atom, dictionary, expectRefusal, listening, upload } from "./support.js";

const terms = async (source, options) => (await dictionary(source, options)).map(({ term }) => term);

describe("a table of terms", () => {
  it("may lack a header, and types", async () => {
    expect(await dictionary(upload('D1\t5" nail\tdevice|tool\nD2\tgout\n'))).toEqual([
      { id: "D1", term: '5" nail', types: ["device", "tool"] },
      { id: "D2", term: "gout" },
    ]);
  });

  it("may have names beside synonyms", async () => {
    expect(await terms(upload("code,name,synonym\n1,Gout,podagra\n1,Gout,gouty toe\n2,Acne,\n"))).toEqual([
      "Gout",
      "podagra",
      "gouty toe",
      "Acne",
    ]);
  });

  it("is filtered by type, and says when nothing is left or a cell is empty", async () => {
    const table = upload("id,term,type\n1,gout,Disease\n2,aspirin,drug\n");
    expect(await terms(table, { types: ["disease"] })).toEqual(["gout"]);
    await expectRefusal(dictionary(table, { types: ["gene"] }), /No term is of the chosen/);
    await expectRefusal(dictionary(upload("id,term\n1,gout\n2,\n")), /line 3: The row has no term/);
  });
});

describe("UMLS", () => {
  const names = [
    atom("C1", "Heart attack"),
    atom("C1", "Heart attack", { source: "NCI" }),
    atom("C1", "Myocardial infarction", { status: "P" }),
    atom("C1", "Infarto", { language: "SPA", status: "P" }),
    ...["O", "E", "Y"].map((suppress) => atom("C1", "Suppressed", { suppress })),
    atom("C2", '"Straße" µg', { source: "NCI" }),
  ].join("");
  const types =
    "C1|T047|B2.2|Disease or Syndrome|AT1||\nC1|T033|A2.2|Finding|AT2||\nC9|T033|A2.2|Finding|AT3||\n";

  function release(name = "MRCONSO.RRF", content = names) {
    const file = scratchFile(name, content);
    writeFileSync(join(dirname(file), "MRSTY.RRF"), types);
    return file;
  }

  it("gives English terms that are not suppressed, and counts concepts without a type", async () => {
    const [options, warnings] = listening();
    const concept = { id: "C1", types: ["Disease or Syndrome", "Finding"] };
    expect(await dictionary(release(), options)).toEqual([
      { ...concept, term: "Heart attack" },
      { ...concept, term: "Myocardial infarction", preferred: true },
      { id: "C2", term: '"Straße" µg' },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/no semantic type for 1 concept /)]);
  });

  it("is filtered by language, source and type", async () => {
    expect(await terms(release(), { languages: ["spa"] })).toEqual(["Infarto"]);
    expect(await terms(release(), { sources: ["NCI"] })).toEqual(["Heart attack", '"Straße" µg']);
    for (const type of ["T047", "finding"]) expect(await terms(release(), { types: [type] })).toHaveLength(2);
    const alone = scratchFile("MRCONSO.RRF", names);
    await expectRefusal(dictionary(alone, { types: ["T047"] }), /needs MRSTY/, "missing-file");
    expect(await terms(alone, { types: ["T047"], typesFile: scratchFile("types", types) })).toHaveLength(2);
  });

  it("joins the parts of a release that is cut inside a line", async () => {
    const first = release("MRCONSO.RRF.aa.gz", gzipSync(names.slice(0, 70)));
    writeFileSync(first.replace(".aa.gz", ".ab.gz"), gzipSync(names.slice(70)));
    expect(await terms(first)).toEqual(await terms(release()));
  });

  it("refuses a row that is cut short, and the wrong file", async () => {
    await expectRefusal(dictionary(release("MRCONSO.RRF", names.slice(0, -12))), /line 8: .*18 fields/);
    await expectRefusal(dictionary(scratchFile("MRSTY.RRF", types)), /Name MRCONSO/);
  });
});

describe("OBO", () => {
  it("takes exact synonyms, and leads old and UMLS ids to the term", async () => {
    const obo = String.raw`format-version: 1.2
[Term]
id: X:0
name: old
is_obsolete: true
replaced_by: X:1
consider: X:2

[Term]
id: X:1 ! comment
name: gout\, acute {source="a"} ! comment
alt_id: X:9
xref: UMLS_CUI:C1
xref: UMLS:C2 {source="b"}
synonym: "the \"king's\" ill ! {x}" EXACT layperson [A:1] ! comment
synonym: "Podagra (disorder)" EXACT []
exact_synonym: "gouty toe" []
synonym: "arthritis" BROAD []
synonym: "no scope" []

[Typedef]
id: part_of
name: part of`;
    expect(await dictionary(upload(obo))).toEqual([
      { id: "X:1", term: "gout, acute", preferred: true, aliases: ["X:9", "C1", "C2"] },
      ...[`the "king's" ill ! {x}`, "Podagra (disorder)", "Podagra", "gouty toe"].map((term) => ({
        id: "X:1",
        term,
      })),
      { id: "X:1", term: "gout, acute", preferred: true, aliases: ["X:0"] },
    ]);
  });
});

describe("MeSH", () => {
  it("takes a type from the tree when the release states none", async () => {
    const xml = `<DescriptorRecordSet><DescriptorRecord><DescriptorUI>D1</DescriptorUI><DescriptorName><String>Gout</String></DescriptorName>
      <TreeNumberList><TreeNumber>C05.1</TreeNumber><TreeNumber>C16.2</TreeNumber></TreeNumberList></DescriptorRecord></DescriptorRecordSet>`;
    expect(await dictionary(upload(xml))).toEqual([
      { id: "D1", term: "Gout", preferred: true, types: ["disease"], aliases: ["MESH:D1"] },
    ]);
  });
});

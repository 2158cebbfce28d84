import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compileDictionaries } from "../../src/indexing/dictionary.js";
import { dictionaryInMemory } from "../../src/text/concepts/dictionary.js";
import { folderOf } from "./support.js";

/** Compiles the named files, or else their folder. Each concept is "id: name, other terms [types] < parents". */
async function read(files, { named = [""], ...options } = {}) {
  const [folder, warnings] = [folderOf(files), []];
  const dictionaries = named.map((name) => join(folder, name));
  const dictionary = dictionaryInMemory(
    await compileDictionaries({ dictionaries, onWarning: (warning) => warnings.push(warning), ...options }),
  );
  const concepts = dictionary.ids.all().map((id, concept) => {
    const terms = [...new Set([dictionary.name(concept), ...dictionary.synonyms(concept)])];
    const parents = dictionary.parents(concept).map((parent) => ` < ${dictionary.ids.at(parent)}`);
    return `${id}: ${terms.join(", ")} [${dictionary.types(concept)}]${parents.join("")}`;
  });
  return { concepts, warnings, dictionary };
}

const tabs = (...rows) => `${rows.map((row) => row.replaceAll("|", "\t")).join("\r\n")}\r\n`;

describe("SNOMED CT", () => {
  const [name, synonym] = ["900000000000003001", "900000000000013009"];
  const release = {
    "Full/Terminology/sct2_Description_Full-en_INT.txt": "not read",
    "Readme_en.txt": "not read",
    "Snapshot/Terminology/sct2_Description_Snapshot-en_INT.txt": tabs(
      "id|effectiveTime|active|moduleId|conceptId|languageCode|typeId|term|caseSignificanceId",
      `1|20200131|1|9|20|en|${synonym}|MI - Heart attack|0`,
      `2|20200131|1|9|20|en|${name}|Myocardial infarction (disorder)|0`,
      `3|20210131|0|9|20|en|${synonym}|Coronary|0`,
      `3|20200131|1|9|20|en|${synonym}|Coronary|0`,
      `4|20200131|1|9|10|en|${name}|Heart problem (finding)|0`,
      `5|20200131|1|9|30|en|${name}|Retired (disorder)|0`,
    ),
    "Snapshot/Terminology/sct2_Concept_Snapshot_INT.txt": tabs(
      "id|effectiveTime|active|moduleId|definitionStatusId",
      "20|20200131|1|9|0",
      "30|20200131|0|9|0",
    ),
    "Snapshot/Terminology/sct2_Relationship_Snapshot_INT.txt": tabs(
      "id|effectiveTime|active|moduleId|sourceId|destinationId|relationshipGroup|typeId",
      "1|20200131|1|9|20|10|0|116680003",
      "2|20200131|0|9|10|20|0|116680003",
      "3|20200131|1|9|10|20|0|363698007",
    ),
  };

  it("gives the active terms of active concepts, typed by their tags, under their parents", async () => {
    expect(await read(release)).toMatchObject({
      concepts: [
        "20: Myocardial infarction, MI - Heart attack, MI, Heart attack [disorder] < 10",
        "10: Heart problem [finding]",
      ],
      warnings: [],
    });
    expect((await read(release, { dictionaryTypes: ["finding"] })).concepts).toEqual([
      "10: Heart problem [finding]",
    ]);
  });
});

describe("OMOP", () => {
  const release = {
    "CONCEPT.csv": tabs(
      "concept_id|concept_name|domain_id|vocabulary_id|standard_concept|invalid_reason",
      '1|"blood thinner|Drug|ATC|C|',
      '2|Cane, 5" tip|Device|HCPCS|S|',
      "3|warfarin|Drug|RxNorm|S|",
      "4|old|Drug|RxNorm||D",
    ),
    "CONCEPT_SYNONYM.csv": tabs(
      "concept_id|concept_synonym_name|language_concept_id",
      "3|Coumadin|4180186",
      "3|warfarina|4182511",
      "4|older|4180186",
    ),
    "CONCEPT_ANCESTOR.csv": tabs(
      "ancestor_concept_id|descendant_concept_id|min_levels_of_separation|max_levels_of_separation",
      "1|3|1|1",
      "3|3|0|0",
      "2|3|2|2",
    ),
    "DOMAIN.csv": tabs("domain_id|domain_name", "Drug|Drug"),
  };

  it.each([[[""]], [["CONCEPT.csv"]], [["CONCEPT_SYNONYM.csv", "CONCEPT.csv"]]])(
    "is the same given as %j",
    async (named) => {
      const { concepts, dictionary } = await read(release, { named });
      expect(concepts).toEqual([
        '2: Cane, 5" tip [Device]',
        "3: warfarin, Coumadin [Drug] < 1",
        '1: "blood thinner [Drug]',
      ]);
      expect(dictionary.byId("omop:3")).toBe(1);
    },
  );
});

it("names a UMLS concept within the chosen source, and takes parents from MRREL", async () => {
  const files = {
    "MRCONSO.RRF": [
      "C1|ENG|S|L|VO|S|N|A||||MSH|PM|D|Gouts",
      "C1|ENG|P|L|PF|S|N|A||||MSH|MH|D|Gout",
      "C1|ENG|P|L|PF|S|Y|A||||MTH|PN|D|Gout NOS",
      "C2|ENG|P|L|PF|S|Y|A||||MSH|MH|D|Arthritis",
    ]
      .map((row) => `${row}|0|N||\n`)
      .join(""),
    "MRREL.RRF":
      "C1|A|SDUI|PAR|C2|A|SDUI||R||MSH|MSH|||N||\nC2|A|SDUI|CHD|C1|A|SDUI||R||MSH|MSH|||N||\nC2|A|AUI|PAR|C1|A|AUI||R||MTH|MTH|||N||\n",
  };
  expect((await read(files, { dictionarySources: ["MSH"] })).concepts).toEqual([
    "C1: Gout, Gouts [] < C2",
    "C2: Arthritis []",
  ]);
});

it("types MeSH's records, and links them by tree, action and heading", async () => {
  const reference = (id) => `<DescriptorReferredTo><DescriptorUI>${id}</DescriptorUI></DescriptorReferredTo>`;
  const descriptor = (id, name, tree, more = "") =>
    `<DescriptorRecord><DescriptorUI>${id}</DescriptorUI><DescriptorName><String>${name}</String></DescriptorName><TreeNumberList><TreeNumber>${tree}</TreeNumber></TreeNumberList>${more}</DescriptorRecord>`;
  const action = `<PharmacologicalActionList><PharmacologicalAction>${reference("D4")}</PharmacologicalAction></PharmacologicalActionList>`;
  const files = {
    "desc.xml": `<DescriptorRecordSet>${descriptor("D1", "Paranoia", "F03.1.2")}${descriptor("D2", "Psychosis", "F03")}${descriptor("D3", "Warfarin", "D03", action)}${descriptor("D4", "Anticoagulants", "D27")}</DescriptorRecordSet>`,
    "supp.xml": `<SupplementalRecordSet><SupplementalRecord SCRClass="3"><SupplementalRecordUI>C1</SupplementalRecordUI><SupplementalRecordName><String>Folie</String></SupplementalRecordName><HeadingMappedToList><HeadingMappedTo>${reference("*D1")}</HeadingMappedTo></HeadingMappedToList></SupplementalRecord></SupplementalRecordSet>`,
  };
  expect((await read(files)).concepts).toEqual([
    "D1: Paranoia [disease,psychology] < D2",
    "D2: Psychosis [disease,psychology]",
    "D3: Warfarin [chemical] < D4",
    "D4: Anticoagulants [chemical]",
    "C1: Folie [disease] < D1",
  ]);
});

it("reads OBO 1.2's header", async () => {
  const obo = `default-namespace: sign\nsynonymtypedef: UK "British" EXACT\n\n[Term]\nid: X:1\nname: Tumor!note\nis_a: X:2 ! Lump\nsynonym: "Tumour" UK []\nsynonym: "Wen" EXACT obsolete_synonym []\nxref: UMLS:C1 {source="MONDO:relatedTo"}\n\n[Term]\nid: X:2\nname: Lump\n`;
  const { concepts, dictionary } = await read({ "a.obo": obo });
  expect([concepts, dictionary.byId("C1")]).toEqual([
    ["X:1: Tumor, Tumour [sign] < X:2", "X:2: Lump [sign]"],
    -1,
  ]);
});

describe("a table or a list of codes", () => {
  it.each([
    ["row_id,icd9_code,short_title,long_title\n1,2749,Gout NOS,Gout\n", ["2749: Gout, Gout NOS []"]],
    ["code,description\nM10,Gout\n", ["M10: Gout []"]],
    ["ICD10,Libellé\nM10,Goutte\nR50,Fièvre\n", ["M10: Goutte []", "R50: Fièvre []"]],
    [
      "ICD-10 code;Long description;Short description\nM10;Gout of the toe;Gout toe\n",
      ["M10: Gout of the toe, Gout toe []"],
    ],
    [
      "id\tname\tsynonyms\tparent\nD1\tGout\tPodagra|Gout, acute; t(1;2)\tD2\nD2\tArthritis\t\t\n",
      ["D1: Gout, Podagra, Gout, acute, t(1;2) [] < D2", "D2: Arthritis []"],
    ],
    [
      "// cTAKES\nC1|T047|Asthma\n// more\nC2|T184|Back pain\n",
      ["C1: Asthma [T047]", "C2: Back pain [T184]"],
    ],
    ["M10     Gout\nM109    Gout, unspecified\n", ["M10: Gout []", "M109: Gout, unspecified [] < M10"]],
    [`00001 A00     0 ${"Chol".padEnd(60)} Cholera\n`, ["A00: Cholera []"]],
  ])("%j", async (content, concepts) =>
    expect((await read({ "terms.txt": content })).concepts).toEqual(concepts),
  );

  it("finds CTD's header among its comments, and names the columns that it does not read", async () => {
    const { concepts, warnings, dictionary } = await read({
      "CTD.tsv": tabs(
        "# Fields:",
        "# DiseaseName|DiseaseID|AltDiseaseIDs|Definition|ParentIDs|Synonyms",
        "#",
        "Gout|MESH:D1|OMIM:5|Hurts.||Podagra",
      ),
    });
    expect([concepts, dictionary.byId("OMIM:5")]).toEqual([["MESH:D1: Gout, Podagra []"], 0]);
    expect(warnings).toContainEqual(expect.stringContaining('Not read: the column "Definition"'));
  });

  it("is refused if a spreadsheet has rounded its ids", async () => {
    await expect(read({ "a.csv": "code,term\n1.09024E+15,Gout\n" })).rejects.toThrow(/line 2: .*rounded/);
  });

  it("has an encoding of its own", async () => {
    const files = { "a.csv": Buffer.from("id,term\n1,Sjögren\n", "latin1") };
    expect((await read({ "a.csv": "id,term\n1,Sjögren\n" }, { encoding: "windows-1252" })).concepts).toEqual([
      "1: Sjögren []",
    ]);
    expect((await read(files, { dictionaryEncoding: "windows-1252" })).concepts).toEqual(["1: Sjögren []"]);
    await expect(read(files)).rejects.toThrow(/--dictionary-encoding/);
  });
});

it("takes entries in memory, and names one that is wrong", async () => {
  const entry = { id: "1", term: "gout" };
  expect(
    dictionaryInMemory(await compileDictionaries({ dictionaries: [entry, [{ id: "2", term: "acne" }]] }))
      .size,
  ).toBe(2);
  await expect(compileDictionaries({ dictionaries: [[entry, { id: "2", name: "acne" }]] })).rejects.toThrow(
    /dictionaries\[0\]\[1\]: .*no term/,
  );
});

import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { readXml, textsOf, type XmlRecord, type XmlShape } from "../input/xml.js";
import type { DictionaryEntry } from "./entry.js";
import { type DictionaryOptions, typeFilter } from "./options.js";

const ConceptList: XmlShape = {
  Concept: {
    ConceptUMLSUI: "cui",
    SemanticTypeList: { SemanticType: { SemanticTypeUI: "typeId", SemanticTypeName: "type" } },
    TermList: { Term: { String: "term" } },
  },
};

const RECORDS: XmlShape = {
  DescriptorRecord: {
    DescriptorUI: "id",
    DescriptorName: { String: "name" },
    TreeNumberList: { TreeNumber: "tree" },
    ConceptList,
  },
  SupplementalRecord: { SupplementalRecordUI: "id", SupplementalRecordName: { String: "name" }, ConceptList },
};

/** Recent releases have no semantic types, so the clinical branches of the tree stand in. */
const BRANCHES = new Map(
  Object.entries({
    A: "anatomy",
    B: "organism",
    C: "disease",
    D: "chemical",
    E: "technique",
    F: "psychology",
    G: "process",
  }),
);

/** MeSH's descriptors and supplementary records, each one concept with all its entry terms. */
export async function* readMesh(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryEntry[]> {
  const wanted = typeFilter(options);
  for await (const records of readXml(input, RECORDS)) {
    yield records.flatMap((record): DictionaryEntry[] => {
      const [id] = textsOf(record, "id");
      const [name] = textsOf(record, "name");
      if (id === undefined || name === undefined) {
        bad.report("The record has no id or no name. Download the file again.", record.line);
        return [];
      }
      const types = typesOf(record);
      if (!wanted([...types, ...textsOf(record, "typeId")])) return [];
      const concept = types.length > 0 ? { id, types } : { id };
      const synonyms = [...new Set(textsOf(record, "term"))].filter((term) => term !== name);
      const aliases = [`MESH:${id}`, ...textsOf(record, "cui")];
      return [
        { ...concept, term: name, preferred: true, aliases },
        ...synonyms.map((term) => ({ ...concept, term })),
      ];
    });
  }
}

function typesOf(record: XmlRecord): string[] {
  const stated = textsOf(record, "type");
  return [
    ...new Set(
      stated.length > 0 ? stated : textsOf(record, "tree").flatMap((tree) => BRANCHES.get(tree[0]) ?? []),
    ),
  ];
}

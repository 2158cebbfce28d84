import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { readXml, textsOf, type XmlRecord, type XmlShape } from "../input/xml.js";
import type { DictionaryRecord } from "./entry.js";
import { type DictionaryOptions, filterOf } from "./options.js";

const ConceptList: XmlShape = {
  Concept: {
    ConceptUMLSUI: "cui",
    SemanticTypeList: { SemanticType: { SemanticTypeUI: "typeId", SemanticTypeName: "type" } },
    TermList: { Term: { String: "term" } },
  },
};

const REFERENCE: XmlShape = { DescriptorReferredTo: { DescriptorUI: "parent" } };
/** A drug lies under what it does: warfarin under Anticoagulants. */
const PharmacologicalActionList: XmlShape = { PharmacologicalAction: REFERENCE };

const RECORDS: XmlShape = {
  DescriptorRecord: {
    DescriptorUI: "id",
    DescriptorName: { String: "name" },
    TreeNumberList: { TreeNumber: "tree" },
    PharmacologicalActionList,
    ConceptList,
  },
  SupplementalRecord: {
    SupplementalRecordUI: "id",
    SupplementalRecordName: { String: "name" },
    HeadingMappedToList: { HeadingMappedTo: REFERENCE },
    PharmacologicalActionList,
    ConceptList,
  },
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

/** The branch of mental disorders. */
const DISORDERS = "F03";
/** A supplementary record's SCRClass, which is 1 where none is given. */
const CLASSES: Readonly<Record<string, string>> = {
  1: "chemical",
  2: "technique",
  3: "disease",
  4: "organism",
  5: "population",
  6: "anatomy",
};

/** MeSH's descriptors and supplementary records, each one concept with all its entry terms. */
export async function* readMesh(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const wanted = filterOf(options.types);
  const idOfTree = new Map<string, string>();
  for await (const records of readXml(input, RECORDS)) {
    yield records.flatMap((record): DictionaryRecord[] => {
      const [id] = textsOf(record, "id");
      const [name] = textsOf(record, "name");
      if (id === undefined || name === undefined) {
        bad.report("The record has no id or no name. Download the file again.", record.line);
        return [];
      }
      for (const tree of textsOf(record, "tree")) idOfTree.set(tree, id);
      // A star marks the main heading.
      const links = textsOf(record, "parent").map((parent) => ({ id, parent: parent.replace("*", "") }));
      const types = typesOf(record);
      if (!wanted([...types, ...textsOf(record, "typeId")])) return links;
      const concept = types.length > 0 ? { id, types } : { id };
      const synonyms = [...new Set(textsOf(record, "term"))].filter((term) => term !== name);
      const aliases = [`MESH:${id}`, ...textsOf(record, "cui")];
      return [
        { ...concept, term: name, preferred: true, aliases },
        ...synonyms.map((term) => ({ ...concept, term })),
        ...links,
      ];
    });
  }
  yield [...idOfTree].flatMap(([tree, id]) => {
    const parts = tree.split(".");
    const above = parts.map((_, count) => idOfTree.get(parts.slice(0, count).join("."))).findLast(Boolean);
    return above === undefined || above === id ? [] : { id, parent: above };
  });
}

function typesOf(record: XmlRecord): string[] {
  const stated = textsOf(record, "type");
  if (stated.length > 0) return [...new Set(stated)];
  if (record.element === "SupplementalRecord") return [CLASSES[record.attributes.SCRClass ?? 1] ?? []].flat();
  const branches = textsOf(record, "tree").flatMap((tree) => [
    tree.startsWith(DISORDERS) ? "disease" : [],
    BRANCHES.get(tree[0]) ?? [],
  ]);
  return [...new Set(branches.flat())];
}

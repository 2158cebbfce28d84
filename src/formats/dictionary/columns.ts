/** Tells which column of a dictionary's table holds what. */

import { describePlace, type Warn } from "../../errors.js";
import { columnKey, describeColumns } from "../table/columns.js";
import type { Table } from "../table/read.js";

const IDS = ["concept_id", "cui", "id", "code", "concept_code"];
const NAMES = ["name", "concept_name", "label", "preferred_term", "preferred_name", "preferred_label"];
const TERMS = ["term", "synonym", ...NAMES, "str"];
const TYPES = ["type", "types", "semantic_type", "semantic_types", "sty", "tui", "category"];

/** Tried on a column's key where none of the names above is there. The earlier pattern wins. */
const LIKE_AN_ID = [
  /^(?!alt|other|parent).*(code|cui)$/,
  /^(?!alt|other|parent|row).*id$/,
  /^(icd|cie|cim|snomed|atc|rxnorm|loinc|cpt|opcs|mesh|meddra|child)/,
];
const LIKE_A_TERM = [
  /^(?!parent).*(name|term|label)$/,
  /^long.*(desc|title)/,
  /(description|desc|title|display|text)$/,
  /^(diagnosis|disease|condition|drug|concept)$/,
];
const LIKE_SYNONYMS =
  /synonym|^alias|^abbreviation|^acronym|^altlabel|^(alt|alternat[a-z]+|other|brand|entry)(name|term)|^short(desc|title|name)/;
const LIKE_PARENTS = /^(parents?|broader|isa)(concept)?(ids?|codes?|cuis?)?$/;
const LIKE_OTHER_IDS = /^(alt|alternat[a-z]+|other).*ids?$|^xrefs?$/;

/** These tell the header from a title or comments above it. */
export const COLUMN_NAMES: readonly string[] = [
  ...[...IDS, ...TERMS, ...TYPES],
  ...["synonyms", "parent", "parents", "parent_id", "parent_ids", "child", "description", "diagnosis"],
  ...["DiseaseName", "DiseaseID", "ChemicalName", "ChemicalID"],
];

export interface Columns {
  id: number;
  /** Absent in a table of parents alone. */
  term?: number;
  /** The concept's name, beside a column of its terms. */
  name?: number;
  type?: number;
  /** Each of these may hold several values. */
  synonyms: number[];
  parents: number[];
  otherIds: number[];
}

/** Whether a first row with no known name is a concept, and no header such as "ICD10, Libellé". */
export function isConceptRow([id, ...rest]: readonly string[]): boolean {
  return (
    rest.length >= 1 &&
    rest.length <= 3 &&
    /^\S*\d\S*$/.test(id.trim()) &&
    !/^(icd|cie|cim|opcs)\d\d?[a-z]*$/.test(columnKey(id))
  );
}

export function columnsOf(table: Table, onWarning?: Warn): Columns {
  const columns = table.hasHeader ? byName(table) : byPosition(table);
  const read = new Set(Object.values(columns).flat());
  const unread = table.columns.filter((name, at) => name !== "" && !read.has(at));
  if (unread.length > 0) {
    onWarning?.(
      `${describePlace(table.place)}: Not read: the column${unread.length > 1 ? "s" : ""} ${describeColumns(unread)}. To have one read, name it "synonyms", "type", "parents" or "other_ids".`,
    );
  }
  return columns;
}

/** Id, term and type; or, as cTAKES has them, id, type, term and name. */
function byPosition({ sample, columns }: Table): Columns {
  const none = { id: 0, synonyms: [], parents: [], otherIds: [] };
  const typed = sample.filter(({ cells }) => /^T\d{3}$/.test(cells[1]?.trim() ?? ""));
  if (columns.length < 3 || 2 * typed.length < sample.length) return { ...none, term: 1, type: 2 };
  return { ...none, type: 1, term: 2, name: 3 };
}

function byName(table: Table): Columns {
  const keys = table.columns.map(columnKey);
  const taken = new Set<number | undefined>();
  const all = (pattern: RegExp): number[] =>
    [...keys.keys()].filter((at) => !taken.has(at) && pattern.test(keys[at]));
  const take = (names: readonly string[], patterns: readonly RegExp[] = []): number | undefined => {
    const found = table.find(names) ?? patterns.flatMap(all)[0];
    taken.add(found);
    return found;
  };
  const id = take(IDS, LIKE_AN_ID) ?? table.require(IDS);
  const parents = all(LIKE_PARENTS);
  const term =
    take(TERMS, LIKE_A_TERM) ??
    take([], [LIKE_SYNONYMS]) ??
    (parents.length > 0 ? undefined : keys.length === 2 ? take([], [/./]) : table.require(TERMS));
  const name = take(keys[term ?? -1] === "synonym" ? [...NAMES, "description"] : NAMES);
  const isList = keys[term ?? -1]?.endsWith("synonyms");
  const synonyms = [...all(LIKE_SYNONYMS), ...(isList ? [term as number] : [])];
  return {
    id,
    term: isList ? undefined : term,
    name,
    type: take(TYPES),
    synonyms,
    parents,
    otherIds: all(LIKE_OTHER_IDS),
  };
}

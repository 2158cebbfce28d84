/** Ontologies in the OBO format: each term's name, exact synonyms and parents. */

import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import type { Input } from "../input/open.js";
import type { DictionaryEntry, DictionaryRecord } from "./entry.js";
import { type DictionaryOptions, filterOf } from "./options.js";

interface Term {
  id: string;
  name?: string;
  namespace?: string;
  synonyms: string[];
  aliases: string[];
  parents: string[];
  obsolete: boolean;
  replacements: string[];
}

/** What the lines above the first stanza say of every term. */
interface Header {
  namespace?: string;
  /** The scope of each type of synonym that has one. */
  scopes: Map<string, string>;
}

const UMLS_XREF = /^UMLS(?:_CUI)?:(C\d+)/i;
/** Mondo marks the cross-references that are not to the same concept. */
const OTHER_CONCEPT = /relatedTo|(?:sub|super)ClassOf|siblingOf|(?:broad|narrow|related)Match/i;
const SCOPE = /^(?:EXACT|BROAD|NARROW|RELATED)$/;
const WITHDRAWN_SYNONYM = /obsolete|deprecated|dubious|exclude/i;
/** Synonyms taken from SNOMED CT end in its class of the concept, which nobody writes. */
const SNOMED_TAG = / \((disorder|finding|morphologic abnormality)\)$/;

export async function* readObo(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const wanted = filterOf(options.types);
  const firstEntries = new Map<string, DictionaryEntry>();
  const replaced: Term[] = [];
  const header: Header = { scopes: new Map() };
  const parse = (lines: string[], place: Required<Place>): Term | undefined =>
    parseStanza(lines, place, header);
  for await (const terms of mapBlocks(input, bad, (text) => /^\s*\[/.test(text), parse)) {
    yield terms.flatMap((term): DictionaryRecord[] => {
      // An id with several replacements leads to none of them.
      if (term.obsolete && term.replacements.length === 1) replaced.push(term);
      const types = term.namespace ? [term.namespace] : undefined;
      const entries = term.obsolete || !wanted(types) ? [] : toEntries(term, types);
      if (entries.length > 0) firstEntries.set(term.id, entries[0]);
      return term.obsolete ? [] : [...entries, ...term.parents.map((parent) => ({ id: term.id, parent }))];
    });
  }
  yield replaced.flatMap(({ id, replacements }) => {
    const entry = firstEntries.get(replacements[0]);
    return entry ? [{ ...entry, aliases: [id] }] : [];
  });
}

function toEntries(
  { id, name = "", synonyms, aliases }: Term,
  types: string[] | undefined,
): DictionaryEntry[] {
  const terms = new Set([name, ...synonyms.flatMap((synonym) => [synonym, synonym.replace(SNOMED_TAG, "")])]);
  return [...terms].filter(Boolean).map((term, index) => ({
    id,
    term,
    ...(types && { types }),
    ...(term === name && { preferred: true }),
    ...(index === 0 && aliases.length > 0 && { aliases: [...new Set(aliases)] }),
  }));
}

function parseStanza(lines: string[], place: Required<Place>, header: Header): Term | undefined {
  if (!/^\s*\[/.test(lines[0])) readHeader(lines, header);
  if (!/^\s*\[Term\]/.test(lines[0])) return undefined;
  const term: Term = {
    id: "",
    namespace: header.namespace,
    synonyms: [],
    aliases: [],
    parents: [],
    obsolete: false,
    replacements: [],
  };
  for (let index = 1; index < lines.length; index++) {
    const text = lines[index].trim();
    if (text === "" || text.startsWith("!")) continue;
    const colon = text.indexOf(":");
    const at = { ...place, line: place.line + index };
    if (colon < 0)
      throw badInput('The line is not of the form "tag: value". Check that the file is whole.', at);
    addTag(term, text.slice(0, colon).trim(), text.slice(colon + 1).trim(), at, header);
  }
  if (!term.id) throw badInput("The term has no id. Give it one.", place);
  return term;
}

function readHeader(lines: readonly string[], header: Header): void {
  for (const line of lines) {
    const namespace = /^\s*default-namespace:(.*)/.exec(line);
    if (namespace) header.namespace = plainValue(namespace[1]);
    const type = /^\s*synonymtypedef:\s*(\S+)\s+".*"\s+([A-Z]+)/.exec(line);
    if (type) header.scopes.set(type[1], type[2]);
  }
}

function addTag(term: Term, tag: string, value: string, place: Place, header: Header): void {
  if (tag === "id") term.id = plainValue(value);
  else if (tag === "name") term.name = plainValue(value);
  else if (tag === "namespace") term.namespace = plainValue(value);
  else if (tag === "is_a") term.parents.push(plainValue(value).split(/\s/)[0]);
  else if (tag === "alt_id") term.aliases.push(plainValue(value));
  else if (tag === "replaced_by") term.replacements.push(plainValue(value));
  else if (tag === "is_obsolete") term.obsolete = plainValue(value).toLowerCase() === "true";
  else if ((tag === "xref" || tag === "xref_analog") && !OTHER_CONCEPT.test(value))
    term.aliases.push(...(UMLS_XREF.exec(value)?.slice(1) ?? []));
  else if (tag === "synonym" || tag === "exact_synonym") {
    const parts = /^"([^"\\]*(?:\\.[^"\\]*)*)"([^[{!]*)/.exec(value);
    if (!parts) throw badInput("The synonym is not between quotation marks. Put them around it.", place);
    const words = parts[2].trim().split(/\s+/);
    const type = words.find((word) => !SCOPE.test(word)) ?? "";
    const scope = tag === "exact_synonym" ? "EXACT" : (header.scopes.get(type) ?? words[0]);
    if (scope === "EXACT" && !WITHDRAWN_SYNONYM.test(type)) term.synonyms.push(unescaped(parts[1]));
  }
}

/** Without the comment and the modifiers that may trail it. Braces in a chemical's name are not modifiers. */
function plainValue(value: string): string {
  return unescaped(value.split(/(?<!\\)!|\s\{[\w:-]+=/, 1)[0]);
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, character) => ("ntW".includes(character) ? " " : character)).trim();
}

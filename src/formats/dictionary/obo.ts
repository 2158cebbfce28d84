/** Ontologies in the OBO format: each term's name and exact synonyms. */

import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import type { Input } from "../input/open.js";
import type { DictionaryEntry } from "./entry.js";
import { type DictionaryOptions, typeFilter } from "./options.js";

interface Term {
  id: string;
  name?: string;
  namespace?: string;
  synonyms: string[];
  aliases: string[];
  obsolete: boolean;
  replacements: string[];
}

const UMLS_XREF = /^UMLS(?:_CUI)?:(C\d+)/i;
/** Synonyms taken from SNOMED CT end in its class of the concept, which nobody writes. */
const SNOMED_TAG = / \((disorder|finding|morphologic abnormality)\)$/;

export async function* readObo(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryEntry[]> {
  const wanted = typeFilter(options);
  const firstEntries = new Map<string, DictionaryEntry>();
  const replaced: Term[] = [];
  for await (const terms of mapBlocks(input, bad, (text) => /^\s*\[/.test(text), parseStanza)) {
    yield terms.flatMap((term) => {
      // An id with several replacements leads to none of them.
      if (term.obsolete && term.replacements.length === 1) replaced.push(term);
      const types = term.namespace ? [term.namespace] : undefined;
      const entries = term.obsolete || !wanted(types) ? [] : toEntries(term, types);
      if (entries.length > 0) firstEntries.set(term.id, entries[0]);
      return entries;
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

function parseStanza(lines: string[], place: Required<Place>): Term | undefined {
  if (!/^\s*\[Term\]/.test(lines[0])) return undefined;
  const term: Term = { id: "", synonyms: [], aliases: [], obsolete: false, replacements: [] };
  for (let index = 1; index < lines.length; index++) {
    const text = lines[index].trim();
    if (text === "" || text.startsWith("!")) continue;
    const colon = text.indexOf(":");
    const at = { ...place, line: place.line + index };
    if (colon < 0)
      throw badInput('The line is not of the form "tag: value". Check that the file is whole.', at);
    addTag(term, text.slice(0, colon).trim(), text.slice(colon + 1).trim(), at);
  }
  if (!term.id) throw badInput("The term has no id. Give it one.", place);
  return term;
}

function addTag(term: Term, tag: string, value: string, place: Place): void {
  if (tag === "id") term.id = plainValue(value);
  else if (tag === "name") term.name = plainValue(value);
  else if (tag === "namespace") term.namespace = plainValue(value);
  else if (tag === "alt_id") term.aliases.push(plainValue(value));
  else if (tag === "replaced_by") term.replacements.push(plainValue(value));
  else if (tag === "is_obsolete") term.obsolete = plainValue(value).toLowerCase() === "true";
  else if (tag === "xref" || tag === "xref_analog")
    term.aliases.push(...(UMLS_XREF.exec(value)?.slice(1) ?? []));
  else if (tag === "synonym" || tag === "exact_synonym") {
    const parts = /^"([^"\\]*(?:\\.[^"\\]*)*)"\s*(\w*)/.exec(value);
    if (!parts) throw badInput("The synonym is not between quotation marks. Put them around it.", place);
    if (tag === "exact_synonym" || parts[2] === "EXACT") term.synonyms.push(unescaped(parts[1]));
  }
}

/** Without the comment and the modifiers that may trail it. Braces in a chemical's name are not modifiers. */
function plainValue(value: string): string {
  return unescaped(value.split(/\s!|\s\{[\w:-]+=/, 1)[0]);
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, character) => ("ntW".includes(character) ? " " : character)).trim();
}

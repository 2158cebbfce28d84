/** The UMLS Metathesaurus: names from MRCONSO.RRF, semantic types from MRSTY.RRF. Neither uses quoting. */

import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { MedsemError, type Place } from "../../errors.js";
import { counted, quoted } from "../../wording.js";
import { BadRecords, badInput } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { mapLines } from "../input/lines.js";
import { type Input, streamInput, withInput } from "../input/open.js";
import type { DictionaryEntry } from "./entry.js";
import { type DictionaryOptions, typeFilter } from "./options.js";

const COLUMN = { cui: 0, language: 1, status: 2, form: 4, preferred: 6, source: 11, term: 14, suppress: 16 };
const FIELDS = 18;

interface SemanticTypes {
  file: string;
  /** Concepts of the same types share one list. */
  byConcept: Map<string, ConceptTypes>;
}

interface ConceptTypes {
  names: string[];
  wanted: boolean;
}

/** The concept whose rows are being read. */
interface OpenConcept {
  id: string;
  terms: Set<string>;
  named: boolean;
  types?: ConceptTypes;
}

export async function* readUmls(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryEntry[]> {
  const types = await readTypes(input.file, options);
  const atoms = new AtomReader(options, types);
  yield* mapLines(withLaterParts(input, options), bad, (text, place) => atoms.read(text, place));
  if (types && atoms.untyped > 0) {
    options.onWarning?.(
      `${types.file}: There is no semantic type for ${counted(atoms.untyped, "concept")} of ${input.file}.`,
    );
  }
  for (const name of atoms.unseen)
    options.onWarning?.(`${input.file}: No row has the language or source ${quoted(name)}.`);
}

/** Relies on a concept's rows being adjacent only to save work: it then gives each of its terms once. */
class AtomReader {
  untyped: number = 0;
  readonly unseen: Set<string>;
  readonly #languages: string[];
  readonly #sources: Set<string>;
  readonly #filtersTypes: boolean;
  #concept: OpenConcept = { id: "", terms: new Set(), named: false };
  readonly #types: SemanticTypes | undefined;

  constructor(
    { languages = [], sources = [], types: chosenTypes = [] }: DictionaryOptions,
    types: SemanticTypes | undefined,
  ) {
    this.#types = types;
    const upper = (names: string[]) => names.map((name) => name.trim().toUpperCase());
    this.#languages = languages.length > 0 ? upper(languages) : ["ENG"];
    this.#sources = new Set(upper(sources));
    this.unseen = new Set(upper([...languages, ...sources]));
    this.#filtersTypes = chosenTypes.length > 0;
  }

  read(text: string, place: Place): DictionaryEntry | undefined {
    const fields = text.trimEnd().split("|", FIELDS + 2);
    if (fields.length < FIELDS || fields[FIELDS] || !fields[COLUMN.cui] || !fields[COLUMN.term]) {
      throw badInput(
        `This is not a row of MRCONSO.RRF, which has ${FIELDS} fields between pipes. Check that the file is whole.`,
        place,
      );
    }
    if (!this.#isWanted(fields)) return undefined;
    if (fields[COLUMN.cui] !== this.#concept.id) this.#startConcept(fields[COLUMN.cui]);
    const { id, terms, named, types } = this.#concept;
    if (this.#filtersTypes && !types?.wanted) return undefined;
    const term = detached(fields[COLUMN.term]);
    const preferred = !named && this.#isName(fields);
    if (terms.has(term) && !preferred) return undefined;
    terms.add(term);
    this.#concept.named ||= preferred;
    const entry: DictionaryEntry = types ? { id, term, types: types.names } : { id, term };
    if (preferred) entry.preferred = true;
    return entry;
  }

  #isWanted(fields: string[]): boolean {
    const language = fields[COLUMN.language];
    const source = fields[COLUMN.source];
    if (this.unseen.size > 0) for (const name of [language, source]) this.unseen.delete(name);
    return (
      fields[COLUMN.suppress] === "N" &&
      this.#languages.includes(language) &&
      (this.#sources.size === 0 || this.#sources.has(source))
    );
  }

  #isName(fields: string[]): boolean {
    return (
      fields[COLUMN.language] === this.#languages[0] &&
      fields[COLUMN.status] === "P" &&
      fields[COLUMN.form] === "PF" &&
      fields[COLUMN.preferred] === "Y"
    );
  }

  #startConcept(id: string): void {
    this.#concept = { id, terms: new Set(), named: false, types: this.#types?.byConcept.get(id) };
    if (!this.#concept.types) this.untyped++;
  }
}

async function siblings(file: string): Promise<string[]> {
  return (await readdir(dirname(file)).catch(() => [])).sort();
}

/** A full release cuts the file, even inside a line, into MRCONSO.RRF.aa.gz, .ab.gz and so on. */
function withLaterParts(input: Input, options: DictionaryOptions): Input {
  const stem = /^(.+\.RRF\.)aa(\.gz)?$/i.exec(basename(input.file))?.[1];
  if (stem === undefined) return input;
  const isLaterPart = (name: string) =>
    name.startsWith(stem) && /^a[b-z](\.gz)?$/.test(name.slice(stem.length));
  async function* chunks(): AsyncGenerator<Buffer> {
    yield* input.chunks;
    for (const name of (await siblings(input.file)).filter(isLaterPart)) {
      yield* streamInput(join(dirname(input.file), name), options, (part) => part.chunks);
    }
  }
  return { ...input, chunks: chunks() };
}

async function readTypes(namesFile: string, options: DictionaryOptions): Promise<SemanticTypes | undefined> {
  const beside = (await siblings(namesFile)).find((name) => /^MRSTY\.RRF(\.gz)?$/i.test(name));
  const file = options.typesFile ?? (beside && join(dirname(namesFile), beside));
  if (file)
    return { file, byConcept: await withInput(file, options, (input) => readTypeRows(input, options)) };
  if (!options.types?.length) return undefined;
  throw new MedsemError("missing-file", "Choosing types needs MRSTY.RRF. Put it in the same folder.", {
    file: namesFile,
  });
}

async function readTypeRows(input: Input, options: DictionaryOptions): Promise<Map<string, ConceptTypes>> {
  const wanted = typeFilter(options);
  const bad = new BadRecords(input.file, options);
  const byConcept = new Map<string, ConceptTypes>();
  const shared = new Map<string, ConceptTypes>();
  for await (const rows of mapLines(input, bad, parseTypeRow)) {
    for (const [cui, tui, , name] of rows) {
      const earlier = byConcept.get(cui) ?? { names: [], wanted: false };
      if (earlier.names.includes(name)) continue;
      const names = [...earlier.names, name];
      const key = names.join("|");
      const types = shared.get(key) ?? { names, wanted: earlier.wanted || wanted([tui, name]) };
      shared.set(key, types);
      byConcept.set(cui, types);
    }
  }
  bad.finish(byConcept.size);
  return byConcept;
}

function parseTypeRow(text: string, place: Place): string[] {
  const fields = text.split("|", 5);
  if (fields.length === 5 && /^T\d+$/.test(fields[1])) return fields;
  throw badInput("This is not a row of MRSTY.RRF. Check that the file is whole.", place);
}

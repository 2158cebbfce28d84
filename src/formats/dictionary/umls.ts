/** The UMLS Metathesaurus: names from MRCONSO.RRF, types from MRSTY.RRF and parents from MRREL.RRF. None uses quoting. */

import { basename } from "node:path";
import { MedsemError, type Place } from "../../errors.js";
import { counted, quoted } from "../../wording.js";
import { BadRecords, badInput } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { mapLines } from "../input/lines.js";
import { type Input, streamInput, withInput } from "../input/open.js";
import type { DictionaryEntry, DictionaryRecord, ParentLink } from "./entry.js";
import { type DictionaryOptions, filterOf } from "./options.js";
import { filesBeside } from "./releases.js";

const COLUMN = {
  cui: 0,
  language: 1,
  status: 2,
  form: 4,
  preferred: 6,
  source: 11,
  termType: 12,
  term: 14,
  suppress: 16,
};
const FIELDS = 18;
const RELATION = { cui: 0, other: 4, kind: 7, source: 10, suppress: 14 };
/** The term types by which sources mark their own name for a concept. */
const SOURCE_NAME = /^(?:MH|NM|PT|PN|IN)$/;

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
  entries: Map<string, DictionaryEntry>;
  name?: { entry: DictionaryEntry; rank: number };
  types?: ConceptTypes;
}

export async function* readUmls(
  input: Input,
  bad: BadRecords,
  options: DictionaryOptions,
): AsyncGenerator<DictionaryRecord[]> {
  const types = await readTypes(input.file, options);
  const atoms = new AtomReader(options, types);
  for await (const concepts of mapLines(withLaterParts(input, options), bad, (text, place) =>
    atoms.read(text, place),
  ))
    yield concepts.flat();
  yield atoms.finishConcept();
  if (types && atoms.untyped > 0) {
    options.onWarning?.(
      `${types.file}: There is no semantic type for ${counted(atoms.untyped, "concept")} of ${input.file}.`,
    );
  }
  for (const name of atoms.unseen)
    options.onWarning?.(`${input.file}: No row has the language or source ${quoted(name)}.`);
  const [relations] = await filesBeside(input.file, /^MRREL\.RRF(\.aa)?(\.gz)?$/i);
  if (relations) yield* streamInput(relations, options, (related) => readParents(related, options));
}

/** In a row whose relation is PAR, the second concept is the first one's parent. */
async function* readParents(input: Input, options: DictionaryOptions): AsyncGenerator<ParentLink[]> {
  const isWanted = filterOf(options.sources);
  const bad = new BadRecords(input.file, options);
  let given = { id: "", parents: new Set<string>() };
  yield* mapLines(withLaterParts(input, options), bad, (text, place) => {
    if (!text.includes("|PAR|")) return undefined;
    const fields = text.split("|");
    if (fields.length <= RELATION.suppress)
      throw badInput("This is not a row of MRREL.RRF. Check that the file is whole.", place);
    const [id, parent] = [fields[RELATION.cui], fields[RELATION.other]];
    const isKindOf = fields[RELATION.kind] === "" || fields[RELATION.kind] === "inverse_isa";
    if (
      id === parent ||
      !isKindOf ||
      fields[RELATION.suppress] !== "N" ||
      !isWanted([fields[RELATION.source]])
    )
      return undefined;
    // Many sources give the same link.
    if (id !== given.id) given = { id, parents: new Set() };
    if (given.parents.has(parent)) return undefined;
    given.parents.add(parent);
    return { id, parent };
  });
  bad.finish(1);
}

/** Gives a concept's terms when its rows end, each once, with the best of them marked as its name. */
class AtomReader {
  untyped: number = 0;
  readonly unseen: Set<string>;
  readonly #languages: string[];
  readonly #sources: Set<string>;
  readonly #filtersTypes: boolean;
  #concept: OpenConcept = { id: "", entries: new Map() };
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

  read(text: string, place: Place): DictionaryEntry[] | undefined {
    const fields = text.trimEnd().split("|", FIELDS + 2);
    if (fields.length < FIELDS || fields[FIELDS] || !fields[COLUMN.cui] || !fields[COLUMN.term]) {
      throw badInput(
        `This is not a row of MRCONSO.RRF, which has ${FIELDS} fields between pipes. Check that the file is whole.`,
        place,
      );
    }
    if (!this.#isWanted(fields)) return undefined;
    const id = fields[COLUMN.cui];
    const finished = id === this.#concept.id ? undefined : this.finishConcept();
    if (finished) {
      this.#concept = { id, entries: new Map(), types: this.#types?.byConcept.get(id) };
      if (!this.#concept.types) this.untyped++;
    }
    const { entries, types, name } = this.#concept;
    if (this.#filtersTypes && !types?.wanted) return finished;
    const term = detached(fields[COLUMN.term]);
    const entry = entries.get(term) ?? (types ? { id, term, types: types.names } : { id, term });
    entries.set(term, entry);
    const rank = this.#rankAsName(fields);
    if (rank > (name?.rank ?? 0)) this.#concept.name = { entry, rank };
    return finished;
  }

  finishConcept(): DictionaryEntry[] {
    const { entries, name } = this.#concept;
    if (name) name.entry.preferred = true;
    return [...entries.values()];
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

  /** The row that UMLS prefers may be of a source that is left out, so others are ranked too. 0 is no name. */
  #rankAsName(fields: string[]): number {
    if (fields[COLUMN.language] !== this.#languages[0] || fields[COLUMN.form] !== "PF") return 0;
    if (fields[COLUMN.status] === "P") return fields[COLUMN.preferred] === "Y" ? 3 : 2;
    return Number(SOURCE_NAME.test(fields[COLUMN.termType]));
  }
}

/** A full release cuts the file, even inside a line, into MRCONSO.RRF.aa.gz, .ab.gz and so on. */
function withLaterParts(input: Input, options: DictionaryOptions): Input {
  const stem = /^(.+\.RRF\.)aa(\.gz)?$/i.exec(basename(input.file))?.[1];
  if (stem === undefined) return input;
  async function* chunks(): AsyncGenerator<Buffer> {
    yield* input.chunks;
    for (const path of await filesBeside(input.file, /\.RRF\.a[b-z](\.gz)?$/i))
      if (basename(path).startsWith(stem as string)) yield* streamInput(path, options, (part) => part.chunks);
  }
  return { ...input, chunks: chunks() };
}

async function readTypes(namesFile: string, options: DictionaryOptions): Promise<SemanticTypes | undefined> {
  const file = options.typesFile ?? (await filesBeside(namesFile, /^MRSTY\.RRF(\.gz)?$/i))[0];
  if (file)
    return { file, byConcept: await withInput(file, options, (input) => readTypeRows(input, options)) };
  if (!options.types?.length) return undefined;
  throw new MedsemError("missing-file", "Choosing types needs MRSTY.RRF. Put it in the same folder.", {
    file: namesFile,
  });
}

async function readTypeRows(input: Input, options: DictionaryOptions): Promise<Map<string, ConceptTypes>> {
  const wanted = filterOf(options.types);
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

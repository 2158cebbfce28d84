import type { Document } from "../../formats/records.js";
import type { ArrayFile } from "../../storage/array-file.js";
import type { PagedArray } from "../../storage/paged-array.js";
import { StringTable } from "../../storage/string-table.js";
import type { Field, StoredDocument } from "../counts.js";

/** So that a document's number within its segment fits 16 bits. */
export const MOST_SEGMENT_DOCUMENTS = 65_536;

/** A document as a segment keeps it. */
export interface SegmentDocument extends StoredDocument {
  /** The input gave no id, so the id says where the document was read. */
  anonymous?: boolean;
}

/** For each term, the documents that hold it, rising. */
export class Postings {
  readonly offsets: PagedArray<Uint32Array>;
  readonly documents: PagedArray<Uint16Array>;

  constructor(file: ArrayFile, name: string) {
    this.offsets = file.array(`${name}.postingOffsets`, Uint32Array);
    this.documents = file.array(`${name}.postingDocuments`, Uint16Array);
  }

  of(term: number): Uint16Array {
    return this.documents.range(this.offsets.at(term), this.offsets.at(term + 1));
  }
}

/** The words or the concepts of one segment, numbered by first appearance. */
export class SegmentField {
  readonly keys: StringTable;
  readonly postings: Postings;
  /** Beside each posting, how often the document has the term. */
  readonly postingCounts: PagedArray<Uint32Array>;
  readonly occurrences: PagedArray<Uint32Array>;
  readonly content: PagedArray<Uint8Array>;
  /** A document's bag is its distinct concepts or content words. */
  readonly bagOffsets: PagedArray<Uint32Array>;
  readonly bagTerms: PagedArray<Uint32Array>;

  constructor(file: ArrayFile, field: Field) {
    this.keys = new StringTable(file, `${field}.keys`);
    this.postings = new Postings(file, field);
    this.postingCounts = file.array(`${field}.postingCounts`, Uint32Array);
    this.occurrences = file.array(`${field}.occurrences`, Uint32Array);
    this.content = file.array(`${field}.content`, Uint8Array);
    this.bagOffsets = file.array(`${field}.bagOffsets`, Uint32Array);
    this.bagTerms = file.array(`${field}.bagTerms`, Uint32Array);
  }
}

/** An immutable run of documents. Every number in it is local to it. */
export class Segment {
  readonly words: SegmentField;
  readonly concepts: SegmentField;
  readonly ids: StringTable;
  readonly anonymous: PagedArray<Uint8Array>;
  /** A hash of each document's text: an order for sampling that does not depend on the order of input. */
  readonly hashes: PagedArray<Uint32Array>;
  readonly tokenOffsets: PagedArray<Uint32Array>;
  readonly tokens: PagedArray<Uint32Array>;
  /** The written forms that tokens refer to, with the word and the count of each. */
  readonly forms: StringTable;
  readonly formWords: PagedArray<Uint32Array>;
  readonly formCounts: PagedArray<Uint32Array>;
  /** From the dictionary or, for text that came already mapped, from the input. */
  readonly conceptNames: StringTable;
  readonly conceptTypes: StringTable;
  readonly #texts: StringTable;
  readonly #extras: StringTable;

  constructor(file: ArrayFile) {
    this.words = new SegmentField(file, "words");
    this.concepts = new SegmentField(file, "concepts");
    this.ids = new StringTable(file, "ids");
    this.anonymous = file.array("anonymous", Uint8Array);
    this.hashes = file.array("hashes", Uint32Array);
    this.tokenOffsets = file.array("tokenOffsets", Uint32Array);
    this.tokens = file.array("tokens", Uint32Array);
    this.forms = new StringTable(file, "forms");
    this.formWords = file.array("formWords", Uint32Array);
    this.formCounts = file.array("formCounts", Uint32Array);
    this.conceptNames = new StringTable(file, "conceptNames");
    this.conceptTypes = new StringTable(file, "conceptTypes");
    this.#texts = new StringTable(file, "texts");
    this.#extras = new StringTable(file, "extras");
  }

  get size(): number {
    return this.ids.length;
  }

  document(at: number): StoredDocument {
    return withExtras(this.ids.at(at), this.#texts.read(at), this.#extras.read(at));
  }

  documents(places: Uint32Array): StoredDocument[] {
    const [textAt, extrasAt] = [this.#texts.reader(places.length), this.#extras.reader(places.length)];
    return Array.from(places, (at) => withExtras(this.ids.at(at), textAt(at), extrasAt(at)));
  }

  allDocuments(): SegmentDocument[] {
    const anonymous = this.anonymous.all();
    return this.documents(new Uint32Array(this.size).map((_, at) => at)).map((document, at) =>
      anonymous[at] ? { ...document, anonymous: true } : document,
    );
  }

  /** The others have an empty text. */
  allDocumentsWithTextOf(places: Uint32Array | readonly number[]): StoredDocument[] {
    const [extras, textAt] = [this.#extras.all(), this.#texts.reader(places.length)];
    const documents = this.ids.all().map((id, at) => withExtras(id, "", extras[at]));
    for (const at of places) documents[at].text = textAt(at);
    return documents;
  }

  tokensOf(at: number): Uint32Array {
    return this.tokens.range(this.tokenOffsets.at(at), this.tokenOffsets.at(at + 1));
  }
}

/** The rarer parts of a document, as one string. */
export function extrasOf({ verbatim, mentions, columns, date, notes }: Document): string {
  if (!(verbatim || mentions || columns || date || notes)) return "";
  return JSON.stringify({ verbatim, mentions, columns, date, notes });
}

export function withExtras(id: string, text: string, extras: string): StoredDocument {
  return extras === "" ? { id, text } : { id, text, ...JSON.parse(extras) };
}

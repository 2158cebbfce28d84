import { extrasOf, type SegmentDocument, withExtras } from "../model/stored/segment.js";
import { IntList } from "../numeric/int-list.js";
import { TERMINATOR } from "../storage/string-table.js";

/** Documents in columns, with the texts as a segment stores them. The bytes pass to another thread without a copy. */
export interface PackedDocuments {
  ids: string[];
  anonymous: boolean[];
  extras: string[];
  textOffsets: Uint32Array;
  textBytes: Uint8Array;
  characters: number;
}

/** Encodes each text as it comes, so that the garbage collector never has to move it. */
export class DocumentBatch {
  characters: number = 0;
  readonly #ids: string[] = [];
  readonly #anonymous: boolean[] = [];
  readonly #extras: string[] = [];
  readonly #offsets = new IntList();
  #bytes: Buffer;

  /** Room that is not used is never touched, so the guess at the number of `bytes` may be generous. */
  constructor(bytes: number) {
    this.#bytes = Buffer.allocUnsafeSlow(bytes);
    this.#offsets.push(0);
  }

  static of(documents: readonly SegmentDocument[]): DocumentBatch {
    const batch = new DocumentBatch(documents.reduce((sum, { text }) => sum + 3 * text.length + 1, 0));
    for (const document of documents) batch.add(document);
    return batch;
  }

  get size(): number {
    return this.#ids.length;
  }

  add(document: SegmentDocument): void {
    const start = this.#offsets.values[this.size];
    const mostBytes = start + 3 * document.text.length + 1;
    if (mostBytes > this.#bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * mostBytes);
      this.#bytes.copy(larger, 0, 0, start);
      this.#bytes = larger;
    }
    const end = start + this.#bytes.write(document.text, start);
    this.#bytes[end] = TERMINATOR.charCodeAt(0);
    this.#offsets.push(end + 1);
    this.#ids.push(document.id);
    this.#anonymous.push(document.anonymous === true);
    this.#extras.push(extrasOf(document));
    this.characters += document.text.length;
  }

  packed(): PackedDocuments {
    return {
      ids: this.#ids,
      anonymous: this.#anonymous,
      extras: this.#extras,
      textOffsets: this.#offsets.view(),
      textBytes: this.#bytes.subarray(0, this.#offsets.values[this.size]),
      characters: this.characters,
    };
  }
}

export function unpackDocument(documents: PackedDocuments, at: number): SegmentDocument {
  const { ids, anonymous, extras, textOffsets, textBytes } = documents;
  const text = Buffer.from(textBytes.buffer, textOffsets[at], textOffsets[at + 1] - 1 - textOffsets[at]);
  const document = withExtras(ids[at], text.toString(), extras[at]);
  return anonymous[at] ? { ...document, anonymous: true } : document;
}

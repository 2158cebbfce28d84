import { crc32 } from "node:zlib";
import { notesOf } from "../documents/notes.js";
import type { Document, GivenMention } from "../formats/records.js";
import type { SegmentDocument } from "../model/stored/segment.js";
import { TOKEN_FLAG_BITS, UNCOUNTED } from "../model/tokens.js";
import { Arena } from "../numeric/arena.js";
import { IntList } from "../numeric/int-list.js";
import { mix32 } from "../numeric/random.js";
import type { Arrays } from "../storage/array-file.js";
import { stringArrays } from "../storage/string-table.js";
import type { Analyser } from "../text/analyser.js";
import type { Tokeniser } from "../text/tokeniser.js";
import { type PackedDocuments, unpackDocument } from "./document-batch.js";
import { FieldBuilder } from "./field-builder.js";
import { FormStore } from "./form-store.js";

/** Gives 1 for each of the text's tokens that is to be left out of the counts. */
export type TokenFilter = (text: string, tokens: Tokeniser) => Uint8Array;

/**
 * The arrays that `Segment` reads. Everything is numbered by first appearance in these documents,
 * so the result does not depend on what the analyser has read before. The next call overwrites it.
 */
export function segmentArrays(
  analyser: Analyser,
  documents: PackedDocuments,
  leaveOut?: TokenFilter,
): Arrays {
  const { ids, anonymous, extras, textOffsets, textBytes } = documents;
  const builder = new SegmentBuilder(analyser, documents.characters, leaveOut);
  for (let at = 0; at < ids.length; at++) builder.add(unpackDocument(documents, at));
  return {
    ...stringArrays("ids", ids),
    anonymous: Uint8Array.from(anonymous, Number),
    hashes: Uint32Array.from(ids, (_, at) =>
      mix32(crc32(textBytes.subarray(textOffsets[at], textOffsets[at + 1]))),
    ),
    ...builder.finish(),
    ...stringArrays("extras", extras),
    "texts.offsets": textOffsets,
    "texts.bytes": textBytes,
  };
}

const arena = new Arena();

/** For each of the tokeniser's forms: its number here plus one, its word's number here, and its count. */
const [LOCAL_FORM, WORD, COUNT, RECORD] = [0, 1, 2, 3];

class SegmentBuilder {
  readonly #analyser: Analyser;
  readonly #leaveOut: TokenFilter | undefined;
  readonly #words: FieldBuilder;
  readonly #concepts: FieldBuilder;
  readonly #tokens: IntList;
  readonly #tokenOffsets = new IntList();
  /** The present document's words and concepts. */
  readonly #wordOccurrences = new IntList();
  readonly #conceptOccurrences = new IntList();
  readonly #formRecords = new IntList();
  /** The tokeniser's number for each of this segment's forms. */
  readonly #formIds = new IntList();
  /** The store's number for each of this segment's words. */
  readonly #wordNumbers = new IntList();
  /** From the store's numbers for words, and the dictionary's for concepts, to this segment's plus one. */
  readonly #localWords = new IntList();
  readonly #listedConcepts: Uint32Array;
  readonly #conceptsById = new Map<string, number>();
  readonly #givenConcepts = new Map<string, number>();
  readonly #conceptNames: string[] = [];
  readonly #conceptTypes: string[] = [];

  constructor(analyser: Analyser, characters: number, leaveOut: TokenFilter | undefined) {
    // Memory that is never touched costs nothing, so these guesses are generous.
    const tokens = Math.ceil(characters / 4);
    this.#analyser = analyser;
    this.#leaveOut = leaveOut;
    this.#words = new FieldBuilder(arena, "words", tokens);
    this.#concepts = new FieldBuilder(arena, "concepts", tokens);
    this.#tokens = new IntList(arena.array("tokens", Uint32Array, tokens));
    this.#listedConcepts = new Uint32Array(analyser.dictionary.size);
    this.#tokenOffsets.push(0);
  }

  add(document: SegmentDocument): void {
    for (const note of document.notes ? notesOf(document) : [document]) this.#addNote(note);
    this.#words.addDocument(this.#wordOccurrences);
    this.#concepts.addDocument(this.#conceptOccurrences);
    this.#wordOccurrences.length = 0;
    this.#conceptOccurrences.length = 0;
    this.#tokenOffsets.push(this.#tokens.length);
  }

  finish(): Arrays {
    const store = FormStore.of(this.#analyser.tokens);
    const [formIds, records] = [this.#formIds.view(), this.#formRecords.values];
    return {
      ...store.words.arrays("words.keys", this.#wordNumbers.view()),
      ...this.#words.finish(),
      ...stringArrays("concepts.keys", [...this.#conceptsById.keys()]),
      ...this.#concepts.finish(),
      ...stringArrays("conceptNames", this.#conceptNames),
      ...stringArrays("conceptTypes", this.#conceptTypes),
      ...store.texts.arrays(
        "forms",
        formIds.map((form) => store.textNumbers.values[form]),
      ),
      formWords: formIds.map((form) => records[RECORD * form + WORD]),
      formCounts: formIds.map((form) => records[RECORD * form + COUNT]),
      tokenOffsets: this.#tokenOffsets.view(),
      tokens: this.#tokens.view(),
    };
  }

  #addNote(note: Document): void {
    this.#analyser.split(note);
    const { tokens } = this.#analyser;
    const leftOut = note.verbatim ? undefined : this.#leaveOut?.(note.text, tokens);
    this.#addTokens(tokens, leftOut);
    this.#analyser.findMentions(note, (firstToken, _length, concept) => {
      if (!leftOut?.[firstToken]) this.#conceptOccurrences.push(this.#localConcept(concept));
    });
  }

  #addTokens(tokens: Tokeniser, leftOut: Uint8Array | undefined): void {
    const { count, forms, formIds, flags } = tokens;
    const store = FormStore.of(tokens);
    this.#formRecords.reserve(RECORD * forms.length);
    this.#localWords.reserve(forms.length);
    this.#tokens.reserve(count);
    this.#wordOccurrences.reserve(count);
    const [records, stored, words] = [
      this.#formRecords.values,
      this.#tokens.values,
      this.#wordOccurrences.values,
    ];
    const first = this.#tokens.length;
    let counted = this.#wordOccurrences.length;
    for (let token = 0; token < count; token++) {
      const record = RECORD * formIds[token];
      if (records[record + LOCAL_FORM] === 0) this.#enterForm(store, formIds[token]);
      records[record + COUNT]++;
      const uncounted = leftOut?.[token] ? UNCOUNTED : 0;
      stored[first + token] =
        ((records[record + LOCAL_FORM] - 1) << TOKEN_FLAG_BITS) | flags[token] | uncounted;
      if (!uncounted) words[counted++] = records[record + WORD];
    }
    this.#tokens.length += count;
    this.#wordOccurrences.length = counted;
  }

  #enterForm(store: FormStore, formId: number): void {
    const [records, localWords] = [this.#formRecords.values, this.#localWords.values];
    const number = store.wordNumbers.values[formId];
    if (localWords[number] === 0) {
      localWords[number] = this.#words.enter() + 1;
      this.#wordNumbers.push(number);
    }
    const word = localWords[number] - 1;
    if (store.content.values[formId]) this.#words.markContent(word);
    this.#formIds.push(formId);
    records[RECORD * formId + LOCAL_FORM] = this.#formIds.length;
    records[RECORD * formId + WORD] = word;
  }

  #localConcept(concept: number | GivenMention): number {
    if (typeof concept === "number") {
      this.#listedConcepts[concept] ||= this.#enterConcept(concept) + 1;
      return this.#listedConcepts[concept] - 1;
    }
    if (!this.#givenConcepts.has(concept.concept))
      this.#givenConcepts.set(concept.concept, this.#enterConcept(concept));
    return this.#givenConcepts.get(concept.concept) as number;
  }

  /** A given id may turn out to be another name for a concept that is here already. */
  #enterConcept(concept: number | GivenMention): number {
    const { id, name, types } = this.#analyser.describe(concept);
    const known = this.#conceptsById.get(id);
    if (known !== undefined) return known;
    const local = this.#concepts.enter();
    this.#concepts.markContent(local);
    this.#conceptsById.set(id, local);
    this.#conceptNames.push(name);
    this.#conceptTypes.push(types.join("\t"));
    return local;
  }
}

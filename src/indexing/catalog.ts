/** Merges the segments' own term lists into the model's vocabulary, and links the two numberings. */

import type { Field } from "../model/counts.js";
import type { SegmentRef } from "../model/manifest.js";
import { Segment, type SegmentField } from "../model/stored/segment.js";
import { type VocabularyColumns, vocabularyArrays } from "../model/vocabulary.js";
import { IntList } from "../numeric/int-list.js";
import { KeyTable } from "../numeric/key-table.js";
import { groupPositions } from "../numeric/sparse.js";
import { type Arrays, withArrayFile } from "../storage/array-file.js";
import { StringSet } from "../storage/string-set.js";

export class Catalog {
  readonly #folder: string;
  readonly #segments: SegmentRef[] = [];
  readonly #words = new FieldCatalog("words");
  readonly #concepts = new FieldCatalog("concepts");
  readonly #wordNames = new CommonestForms();
  readonly #conceptNames: string[] = [];
  readonly #conceptTypes: string[] = [];

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Segments are added in the model's order. */
  add(ref: SegmentRef): void {
    this.#segments.push(ref);
    withArrayFile(this.#folder, ref.file, (file) => {
      const segment = new Segment(file);
      this.#wordNames.add(segment, this.#words.add(segment.words));
      const [names, types] = [segment.conceptNames.all(), segment.conceptTypes.all()];
      for (const [local, concept] of this.#concepts.add(segment.concepts).entries()) {
        this.#conceptNames[concept] ??= names[local];
        this.#conceptTypes[concept] ??= types[local];
      }
    });
  }

  /** The catalog of exactly these segments. What was added counts if they begin with it. */
  finish(segments: readonly SegmentRef[]): { vocabulary: Arrays; links: Arrays } {
    if (this.#segments.some((ref, at) => ref !== segments[at]))
      return new Catalog(this.#folder).finish(segments);
    for (const ref of segments.slice(this.#segments.length)) this.add(ref);
    const words = this.#words.finish(this.#wordNames.finish(this.#words.size), []);
    const concepts = this.#concepts.finish(this.#conceptNames, this.#conceptTypes);
    return {
      vocabulary: { ...words.vocabulary, ...concepts.vocabulary },
      links: { ...words.links, ...concepts.links },
    };
  }
}

/** Until `finish` sorts them, terms are numbered by first appearance. */
class FieldCatalog {
  readonly #field: Field;
  readonly #keys = new StringSet();
  readonly #documents = new IntList();
  readonly #content = new IntList();
  readonly #occurrences: number[] = [];
  readonly #segmentTerms = new IntList();
  readonly #segmentStarts: number[] = [0];

  constructor(field: Field) {
    this.#field = field;
  }

  get size(): number {
    return this.#keys.size;
  }

  /** Returns the number of each of the segment's terms. */
  add(segment: SegmentField): Uint32Array {
    const terms = this.#keys.addTable(...segment.keys.encoded());
    const [offsets, occurrences, content] = [
      segment.postings.offsets.all(),
      segment.occurrences.all(),
      segment.content.all(),
    ];
    while (this.#occurrences.length < this.#keys.size) this.#enter();
    for (let local = 0; local < terms.length; local++) {
      const term = terms[local];
      this.#segmentTerms.push(term);
      this.#documents.values[term] += offsets[local + 1] - offsets[local];
      this.#content.values[term] |= content[local];
      this.#occurrences[term] += occurrences[local];
    }
    this.#segmentStarts.push(this.#segmentTerms.length);
    return terms;
  }

  finish(names: readonly string[], types: readonly string[]): { vocabulary: Arrays; links: Arrays } {
    const keys = this.#keys.all().sort();
    const size = keys.length;
    const ranks = new Uint32Array(size);
    const columns: VocabularyColumns = {
      keys,
      names: [],
      types: [],
      documents: new Uint32Array(size),
      occurrences: new Float64Array(size),
      content: new Uint8Array(size),
    };
    for (let rank = 0; rank < size; rank++) {
      const term = this.#keys.add(keys[rank]);
      ranks[term] = rank;
      columns.names.push(names[term]);
      columns.types.push(types[term] ?? "");
      columns.documents[rank] = this.#documents.values[term];
      columns.occurrences[rank] = this.#occurrences[term];
      columns.content[rank] = this.#content.values[term];
    }
    const globalIds = this.#segmentTerms.view();
    for (let at = 0; at < globalIds.length; at++) globalIds[at] = ranks[globalIds[at]];
    const { offsets, positions } = groupPositions(globalIds, size);
    const field = this.#field;
    return {
      vocabulary: vocabularyArrays(field, columns),
      links: {
        [`${field}.segmentStarts`]: Uint32Array.from(this.#segmentStarts),
        [`${field}.globalIds`]: globalIds,
        [`${field}.placeOffsets`]: offsets,
        [`${field}.places`]: positions,
      },
    };
  }

  #enter(): void {
    this.#documents.push(0);
    this.#content.push(0);
    this.#occurrences.push(0);
  }
}

/** Finds the way in which each word is most often written. */
class CommonestForms {
  readonly #texts = new StringSet();
  /** A spelling is a text and a word, since one text may also stand as an id. This gives its number plus one. */
  readonly #spellings = new KeyTable();
  readonly #spellingTexts = new IntList();
  readonly #spellingWords = new IntList();
  readonly #counts: number[] = [];

  add(segment: Segment, wordNumbers: Uint32Array): void {
    const texts = this.#texts.addTable(...segment.forms.encoded());
    const [formWords, counts] = [segment.formWords.all(), segment.formCounts.all()];
    for (let form = 0; form < texts.length; form++) {
      const word = wordNumbers[formWords[form]];
      const spelling = this.#spellings.get(texts[form], word) || this.#enter(texts[form], word);
      this.#counts[spelling - 1] += counts[form];
    }
  }

  /** Of two forms that are as common, the later in sort order wins: "cough" over "Cough". */
  finish(words: number): string[] {
    const texts = this.#texts.all();
    const names = new Array<string>(words).fill("");
    const best = new Float64Array(words);
    for (let spelling = 0; spelling < this.#counts.length; spelling++) {
      const [word, count] = [this.#spellingWords.values[spelling], this.#counts[spelling]];
      const text = texts[this.#spellingTexts.values[spelling]];
      if (count < best[word] || (count === best[word] && text < names[word])) continue;
      best[word] = count;
      names[word] = text;
    }
    return names;
  }

  #enter(text: number, word: number): number {
    this.#spellingTexts.push(text);
    this.#spellingWords.push(word);
    this.#spellings.set(text, word, this.#counts.push(0));
    return this.#counts.length;
  }
}

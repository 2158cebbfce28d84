/** Merges the segments' own term lists into the model's vocabulary, and links the two numberings. */

import type { Field } from "../model/counts.js";
import type { SegmentRef } from "../model/manifest.js";
import { Segment, type SegmentField } from "../model/segment.js";
import { type VocabularyColumns, vocabularyArrays } from "../model/vocabulary.js";
import { IntList } from "../numeric/int-list.js";
import { groupPositions } from "../numeric/sparse.js";
import { type Arrays, withArrayFile } from "../storage/array-file.js";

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
      this.#wordNames.add(segment, this.#words.add(segment.words), this.#words.keys);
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
    const words = this.#words.finish(this.#wordNames.finish(this.#words.keys), []);
    const concepts = this.#concepts.finish(this.#conceptNames, this.#conceptTypes);
    return {
      vocabulary: { ...words.vocabulary, ...concepts.vocabulary },
      links: { ...words.links, ...concepts.links },
    };
  }
}

/** Until `finish` sorts them, terms are numbered by first appearance. */
class FieldCatalog {
  readonly keys: string[] = [];
  readonly #field: Field;
  readonly #numbers = new Map<string, number>();
  readonly #documents = new IntList();
  readonly #content = new IntList();
  readonly #occurrences: number[] = [];
  readonly #segmentTerms = new IntList();
  readonly #segmentStarts: number[] = [0];

  constructor(field: Field) {
    this.#field = field;
  }

  /** Returns the number of each of the segment's terms. */
  add(segment: SegmentField): Uint32Array {
    const keys = segment.keys.all();
    const [offsets, occurrences, content] = [
      segment.postings.offsets.all(),
      segment.occurrences.all(),
      segment.content.all(),
    ];
    const start = this.#segmentTerms.length;
    for (let local = 0; local < keys.length; local++) {
      const term = this.#numbers.get(keys[local]) ?? this.#enter(keys[local]);
      this.#segmentTerms.push(term);
      this.#documents.values[term] += offsets[local + 1] - offsets[local];
      this.#content.values[term] |= content[local];
      this.#occurrences[term] += occurrences[local];
    }
    this.#segmentStarts.push(this.#segmentTerms.length);
    return this.#segmentTerms.view().subarray(start);
  }

  finish(names: readonly string[], types: readonly string[]): { vocabulary: Arrays; links: Arrays } {
    const keys = this.keys.toSorted();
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
      const term = this.#numbers.get(keys[rank]) as number;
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

  #enter(key: string): number {
    this.#numbers.set(key, this.keys.length);
    this.#documents.push(0);
    this.#content.push(0);
    this.#occurrences.push(0);
    return this.keys.push(key) - 1;
  }
}

/** Finds the way in which each word is most often written. */
class CommonestForms {
  /** How often each word is written just as its key, which most are. */
  readonly #plainCounts: number[] = [];
  readonly #others = new Map<string, { word: number; count: number }>();

  add(segment: Segment, wordNumbers: Uint32Array, keys: readonly string[]): void {
    while (this.#plainCounts.length < keys.length) this.#plainCounts.push(0);
    const [forms, formWords, counts] = [
      segment.forms.all(),
      segment.formWords.all(),
      segment.formCounts.all(),
    ];
    for (let form = 0; form < forms.length; form++) {
      const word = wordNumbers[formWords[form]];
      if (forms[form] === keys[word]) {
        this.#plainCounts[word] += counts[form];
        continue;
      }
      const known = this.#others.get(forms[form]);
      if (known) known.count += counts[form];
      else this.#others.set(forms[form], { word, count: counts[form] });
    }
  }

  /** Of two forms that are as common, the later in sort order wins: "cough" over "Cough". */
  finish(keys: readonly string[]): string[] {
    const names = [...keys];
    const best = this.#plainCounts;
    for (const [form, { word, count }] of this.#others) {
      if (count < best[word] || (count === best[word] && form < names[word])) continue;
      best[word] = count;
      names[word] = form;
    }
    return names;
  }
}

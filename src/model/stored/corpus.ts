import { intersect } from "../../numeric/sparse.js";
import type { ArrayFile } from "../../storage/array-file.js";
import type { PagedArray } from "../../storage/paged-array.js";
import type { Field, StoredDocument, Unit } from "../counts.js";
import { lastAtMost, needsTokens, phraseStarts, wordsFor } from "../tokens.js";
import type { Postings, Segment } from "./segment.js";

/** Joins the segments' own numbering of one field to the vocabulary's, in both directions. */
class Links {
  /** Where each segment's terms begin in `globalIds`. */
  readonly segmentStarts: Uint32Array;
  readonly globalIds: PagedArray<Uint32Array>;
  /** For each term of the vocabulary, its positions in `globalIds`. */
  readonly placeOffsets: PagedArray<Uint32Array>;
  readonly places: PagedArray<Uint32Array>;

  constructor(file: ArrayFile, field: Field) {
    this.segmentStarts = file.array(`${field}.segmentStarts`, Uint32Array).all();
    this.globalIds = file.array(`${field}.globalIds`, Uint32Array);
    this.placeOffsets = file.array(`${field}.placeOffsets`, Uint32Array);
    this.places = file.array(`${field}.places`, Uint32Array);
  }
}

/** A term's number within one segment. */
interface LocalTerm {
  segment: number;
  term: number;
}

/** Some documents of one segment, by their numbers there: `local` from `start` up to `end`. */
interface Run {
  segment: number;
  local: Uint16Array | Uint32Array;
  start: number;
  end: number;
}

/** The documents of a local model, numbered from 0 across its segments. */
export class Corpus {
  readonly segments: readonly Segment[];
  /** The number of each segment's first document, and last the total. */
  readonly starts: readonly number[];
  readonly #links: Record<Field, Links>;
  readonly #phrasePostings: readonly (Postings | undefined)[];

  constructor(
    segments: readonly Segment[],
    links: ArrayFile,
    phrasePostings: readonly (Postings | undefined)[],
  ) {
    this.segments = segments;
    const starts = [0];
    for (const segment of segments) starts.push(starts[starts.length - 1] + segment.size);
    this.starts = starts;
    this.#links = { words: new Links(links, "words"), concepts: new Links(links, "concepts") };
    this.#phrasePostings = phrasePostings;
  }

  get size(): number {
    return this.starts[this.segments.length];
  }

  /** A document's segment, and its number there. */
  locate(document: number): [segment: number, at: number] {
    const segment = lastAtMost(this.segments.length, (at) => this.starts[at], document);
    return [segment, document - this.starts[segment]];
  }

  document(document: number): StoredDocument {
    const [segment, at] = this.locate(document);
    return this.segments[segment].document(at);
  }

  /** From a segment's own numbers for a field's terms to the vocabulary's. */
  globalIds(field: Field, segment: number): Uint32Array {
    const { globalIds, segmentStarts } = this.#links[field];
    return globalIds.range(segmentStarts[segment], segmentStarts[segment + 1]);
  }

  /** From a segment's written forms to the vocabulary's words. */
  wordsOfForms(segment: number): Uint32Array {
    const globalIds = this.globalIds("words", segment);
    return this.segments[segment].formWords.read().map((word) => globalIds[word]);
  }

  /** The segments that hold a term of the vocabulary, rising. */
  places(field: Field, id: number): LocalTerm[] {
    const { placeOffsets, places, segmentStarts } = this.#links[field];
    const found: LocalTerm[] = [];
    let segment = 0;
    for (const place of places.range(placeOffsets.at(id), placeOffsets.at(id + 1))) {
      while (segmentStarts[segment + 1] <= place) segment++;
      found.push({ segment, term: place - segmentStarts[segment] });
    }
    return found;
  }

  /** The documents that hold a unit, rising. `phraseNumber` is its place among the frequent phrases, if it has one. */
  holding(unit: Omit<Unit, "key">, phraseNumber: number = -1): Uint32Array {
    const runs = !needsTokens(unit)
      ? this.places(unit.field, unit.ids[0]).map(({ segment, term }) =>
          storedRun(segment, this.segments[segment][unit.field].postings, term),
        )
      : this.#phraseRuns(unit, phraseNumber);
    const documents = new Uint32Array(runs.reduce((sum, { start, end }) => sum + end - start, 0));
    let filled = 0;
    for (const { segment, local, start, end } of runs) {
      const first = this.starts[segment];
      for (let at = start; at < end; at++) documents[filled++] = first + local[at];
    }
    return documents;
  }

  #phraseRuns({ ids, punctuated, acronym }: Omit<Unit, "key">, phraseNumber: number): Run[] {
    let wordPlaces: LocalTerm[][] | undefined;
    return this.#phrasePostings.map((stored, segment): Run => {
      if (stored && phraseNumber >= 0) return storedRun(segment, stored, phraseNumber);
      wordPlaces ??= ids.map((id) => this.places("words", id));
      const words = wordPlaces.map((places) => places.find((place) => place.segment === segment)?.term ?? -1);
      const local = words.includes(-1)
        ? new Uint32Array(0)
        : findPhrase(this.segments[segment], { ids: words, punctuated, acronym });
      return { segment, local, start: 0, end: local.length };
    });
  }
}

function storedRun(segment: number, postings: Postings, term: number): Run {
  const offsets = postings.offsets.load(term, term + 2);
  const [start, end] = [offsets[term], offsets[term + 1]];
  return { segment, local: postings.documents.load(start, end), start, end };
}

/** The documents of a segment that hold a phrase or an acronym, given by the segment's own numbers for its words. */
function findPhrase(segment: Segment, phrase: Pick<Unit, "ids" | "punctuated" | "acronym">): Uint32Array {
  const words = wordsFor({ words: segment.formWords.all(), text: (form) => segment.forms.at(form) }, phrase);
  const lists = phrase.ids.map((word) => segment.words.postings.of(word)).sort((a, b) => a.length - b.length);
  return lists
    .slice(1)
    .reduce<Uint32Array>(intersect, Uint32Array.from(lists[0]))
    .filter((at) => phraseStarts(segment.tokensOf(at), words, phrase).length > 0);
}

import { drain, intersect, type SparseRow } from "../../numeric/sparse.js";
import type { Unit } from "../counts.js";
import type { DocumentNumbers, NumberedDocument, TextIndex } from "../text-index.js";
import { type Forms, formOf, needsTokens, phraseStarts, type TokenBatch, wordsFor } from "../tokens.js";
import type { Corpus } from "./corpus.js";
import type { Segment } from "./segment.js";

/** Some documents of one segment. */
interface Part {
  segment: number;
  /** Their numbers in the corpus, rising. */
  documents: Uint32Array;
}

/** The text of segments on disk. A batch is what one segment holds. */
export class LocalText implements TextIndex {
  readonly size: number;
  readonly #corpus: Corpus;
  /** The postings lack negated words. */
  readonly #skipsNegated: boolean;
  readonly #forms: Forms[] = [];
  #lengths: Uint32Array | undefined;
  #hashes: Uint32Array | undefined;

  constructor(corpus: Corpus, skipsNegated: boolean) {
    this.size = corpus.size;
    this.#corpus = corpus;
    this.#skipsNegated = skipsNegated;
  }

  async read(documents: DocumentNumbers): Promise<NumberedDocument[]> {
    return Array.from(documents, (number) => ({ ...this.#corpus.document(number), number }));
  }

  async *scan(wanted?: DocumentNumbers): AsyncGenerator<NumberedDocument[]> {
    const { segments, starts } = this.#corpus;
    for (const { segment, documents } of this.#parts(wanted)) {
      const places = documents.map((number) => number - starts[segment]);
      yield segments[segment]
        .documents(places)
        .map((document, at) => Object.assign(document, { number: documents[at] }));
    }
  }

  async *scanAll(withText: DocumentNumbers): AsyncGenerator<NumberedDocument[]> {
    const { segments, starts } = this.#corpus;
    const parts = new Map(
      Array.from(this.#parts(withText), ({ segment, documents }) => [segment, documents]),
    );
    for (const [number, segment] of segments.entries()) {
      const places = parts.get(number)?.map((document) => document - starts[number]);
      yield segment
        .allDocumentsWithTextOf(places ?? [])
        .map((document, at) => Object.assign(document, { number: starts[number] + at }));
    }
  }

  async *scanTokens(wanted?: DocumentNumbers): AsyncGenerator<TokenBatch> {
    const { segments, starts } = this.#corpus;
    for (const { segment, documents } of this.#parts(wanted)) {
      const tokensAt = (at: number): Uint32Array =>
        segments[segment].tokensOf(documents[at] - starts[segment]);
      yield { documents, forms: this.#formsOf(segment), tokensAt };
    }
  }

  async ids(documents: DocumentNumbers): Promise<string[]> {
    return Array.from(documents, (document) => {
      const [segment, at] = this.#corpus.locate(document);
      return this.#corpus.segments[segment].ids.at(at);
    });
  }

  async numbersOf(ids: readonly string[]): Promise<number[]> {
    const { segments, starts } = this.#corpus;
    const numbers = new Map(ids.map((id) => [id, -1]));
    for (const [number, segment] of segments.entries()) {
      for (const [at, id] of segment.ids.all().entries())
        if (numbers.get(id) === -1) numbers.set(id, starts[number] + at);
    }
    return ids.map((id) => numbers.get(id) as number);
  }

  async postings(units: readonly Unit[]): Promise<SparseRow[]> {
    return units.map((unit) => (needsTokens(unit) ? this.#phrasePostings(unit) : this.#termPostings(unit)));
  }

  async withWords(sets: readonly (readonly number[])[]): Promise<Uint32Array> {
    const holding = this.#skipsNegated ? this.#holdingByTokens(new Set(sets.flat())) : new Map();
    const documentsOf = (word: number): Uint32Array => {
      if (!holding.has(word)) holding.set(word, this.#corpus.holding({ field: "words", ids: [word] }));
      return holding.get(word);
    };
    const selected = new Float64Array(this.size);
    for (const words of sets) {
      const lists = words.map(documentsOf).sort((a, b) => a.length - b.length);
      if (lists.length === 0) selected.fill(1);
      else for (const document of lists.reduce(intersect)) selected[document] = 1;
    }
    return drain(selected).ids;
  }

  async concepts(documents: DocumentNumbers): Promise<SparseRow[]> {
    return Array.from(documents, (document) => {
      const [segment, at] = this.#corpus.locate(document);
      const { bagOffsets, bagTerms, postings, postingCounts } = this.#corpus.segments[segment].concepts;
      const globalIds = this.#corpus.globalIds("concepts", segment);
      const terms = bagTerms
        .range(bagOffsets.at(at), bagOffsets.at(at + 1))
        .toSorted((a, b) => globalIds[a] - globalIds[b]);
      return {
        ids: terms.map((term) => globalIds[term]),
        values: Float64Array.from(terms, (term) =>
          postingCounts.at(postings.offsets.at(term) + postings.of(term).indexOf(at)),
        ),
      };
    });
  }

  async writtenForms(words: readonly number[]): Promise<string[][]> {
    const found = new Map(words.map((word) => [word, new Set<string>()]));
    for (const segment of this.#corpus.segments.keys()) {
      const forms = this.#formsOf(segment);
      for (let form = 0; form < forms.words.length; form++)
        found.get(forms.words[form])?.add(forms.text(form));
    }
    return words.map((word) => [...(found.get(word) as Set<string>)].sort());
  }

  async lengths(): Promise<Uint32Array> {
    this.#lengths ??= this.#joined(({ tokenOffsets }) => {
      const offsets = tokenOffsets.all();
      return offsets.subarray(1).map((end, at) => end - offsets[at]);
    });
    return this.#lengths;
  }

  async hashes(): Promise<Uint32Array> {
    this.#hashes ??= this.#joined(({ hashes }) => hashes.all());
    return this.#hashes;
  }

  #joined(valuesOf: (segment: Segment) => Uint32Array): Uint32Array {
    const values = new Uint32Array(this.size);
    for (const [number, segment] of this.#corpus.segments.entries())
      values.set(valuesOf(segment), this.#corpus.starts[number]);
    return values;
  }

  *#parts(wanted: DocumentNumbers | undefined): Generator<Part> {
    const { segments, starts } = this.#corpus;
    const numbers = wanted ? Uint32Array.from(wanted) : new Uint32Array(this.size).map((_, at) => at);
    for (let segment = 0, end = 0; segment < segments.length; segment++) {
      const start = end;
      while (end < numbers.length && numbers[end] < starts[segment + 1]) end++;
      if (end > start) yield { segment, documents: numbers.subarray(start, end) };
    }
  }

  #formsOf(segment: number): Forms {
    const corpus = this.#corpus;
    let words: Uint32Array | undefined;
    this.#forms[segment] ??= {
      get words(): Uint32Array {
        words ??= corpus.wordsOfForms(segment);
        return words;
      },
      text: (form: number): string => corpus.segments[segment].forms.at(form),
    };
    return this.#forms[segment];
  }

  #termPostings(unit: Unit): SparseRow {
    const corpus = this.#corpus;
    const ids = corpus.holding(unit);
    const values = new Float64Array(ids.length);
    let filled = 0;
    for (const { segment, term } of corpus.places(unit.field, unit.ids[0])) {
      const { postings, postingCounts } = corpus.segments[segment][unit.field];
      const counts = postingCounts.range(postings.offsets.at(term), postings.offsets.at(term + 1));
      values.set(counts, filled);
      filled += counts.length;
    }
    return { ids, values };
  }

  #phrasePostings(unit: Unit): SparseRow {
    const ids = this.#corpus.holding(unit);
    const words: ArrayLike<number>[] = [];
    const values = Float64Array.from(ids, (document) => {
      const [segment, at] = this.#corpus.locate(document);
      words[segment] ??= wordsFor(this.#formsOf(segment), unit);
      return phraseStarts(this.#corpus.segments[segment].tokensOf(at), words[segment], unit).length;
    });
    return { ids, values };
  }

  /** For each word, the documents whose tokens have it. */
  #holdingByTokens(words: ReadonlySet<number>): Map<number, Uint32Array> {
    const { segments, starts } = this.#corpus;
    const holding = new Map(Array.from(words, (word): [number, number[]] => [word, []]));
    for (const [number, segment] of segments.entries()) {
      const lists = Array.from(this.#formsOf(number).words, (word) => holding.get(word));
      if (!lists.some(Boolean)) continue;
      const [tokens, offsets] = [segment.tokens.read(), segment.tokenOffsets.all()];
      for (let at = 0, token = 0; at < segment.size; at++) {
        for (; token < offsets[at + 1]; token++) {
          const list = lists[formOf(tokens[token])];
          if (list && list.at(-1) !== starts[number] + at) list.push(starts[number] + at);
        }
      }
    }
    return new Map(Array.from(holding, ([word, documents]) => [word, Uint32Array.from(documents)]));
  }
}

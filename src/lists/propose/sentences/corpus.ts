/** A model's sentences, read with a list's patterns. */

import { createHash } from "node:crypto";
import { notesOf } from "../../../documents/notes.js";
import { cached } from "../../../model/cache.js";
import type { StoredDocument } from "../../../model/counts.js";
import type { Model } from "../../../model/model.js";
import { sampleDocuments } from "../../../model/text-index.js";
import { ContextReader } from "../../../text/context/context.js";
import type { ContextOptions } from "../../../text/context/options.js";
import { Tokeniser } from "../../../text/tokeniser.js";
import type { SentencePlace } from "../../classifier.js";
import { type SentenceTable, SentenceTableBuilder } from "../../classify/sentence-table.js";
import type { List } from "../../entry.js";
import { PatternMatcher } from "../../match/patterns.js";
import { LazyReading } from "../../match/reading.js";

/** Every round scores all the sentences that it may ask about, so of more text a seeded sample is read. */
const MOST_TOKENS = 5_000_000;

export interface Where {
  column: string;
  value: string;
}

/** Judged sentences in their notes, and the position of each among the table's sentences; -1 for one without a word. */
export interface JudgedTable {
  table: SentenceTable;
  rows: number[];
}

export class SentenceCorpus {
  /** Changes whenever the list would read a sentence differently. */
  readonly digest: string;
  readonly #model: Model;
  readonly #list: List;
  readonly #vocabulary: readonly string[];
  readonly #tables = new Map<string, Promise<SentenceTable>>();
  #read: ((builder: SentenceTableBuilder, document: StoredDocument, number: number) => void) | undefined;

  constructor(model: Model, list: List, vocabulary: readonly string[]) {
    this.digest = digestOfList(list);
    this.#model = model;
    this.#list = list;
    this.#vocabulary = vocabulary;
  }

  /** All the sentences, or those of the documents that have a value in a kept column. */
  table(where?: Where): Promise<SentenceTable> {
    const name = `sentences-${digestOf([this.digest, where?.column, where?.value])}`;
    if (!this.#tables.has(name))
      this.#tables.set(
        name,
        cached(this.#model, name, () => this.#readAll(where)),
      );
    return this.#tables.get(name) as Promise<SentenceTable>;
  }

  /** A sentence whose document has gone or changed is read by itself. */
  async judged(places: readonly SentencePlace[]): Promise<JudgedTable> {
    const { text } = this.#model;
    const numbers = await text.numbersOf(places.map(({ document }) => document));
    const documents = new Map(
      (await text.read([...new Set(numbers)].filter((number) => number >= 0))).map((read) => [
        read.number,
        read,
      ]),
    );
    const builder = new SentenceTableBuilder(this.#list, this.#vocabulary);
    const starts = places.map(({ start, end, sentence }, at) => {
      const document = documents.get(numbers[at]);
      const isThere = document?.text.slice(start, end) === sentence;
      const note = isThere ? notesOf(document).findLast((each) => each.start <= start) : undefined;
      this.#add(builder, { id: "", text: note?.text ?? sentence }, at);
      return note ? start - note.start : 0;
    });
    const table = builder.take();
    const rows = places.map(() => -1);
    for (const [row, at] of table.documents.entries())
      if (rows[at] < 0 && table.ends[row] > starts[at]) rows[at] = row;
    return { table, rows };
  }

  async #readAll(where: Where | undefined): Promise<SentenceTable> {
    const { text } = this.#model;
    const among = where && (await this.#documentsWhere(where));
    const builder = new SentenceTableBuilder(this.#list, this.#vocabulary);
    for await (const batch of text.scan(
      (await sampleDocuments(text, { mostTokens: MOST_TOKENS, among })).sort(),
    ))
      for (const document of batch) this.#add(builder, document, document.number);
    return builder.take();
  }

  async #documentsWhere({ column, value }: Where): Promise<number[]> {
    const numbers: number[] = [];
    for await (const batch of this.#model.text.scanAll([]))
      for (const { number, columns } of batch) if (columns?.[column] === value) numbers.push(number);
    return numbers;
  }

  #add(builder: SentenceTableBuilder, document: StoredDocument, number: number): void {
    this.#read ??= documentReader(this.#list, { ...this.#model.context, ...this.#list.rules });
    this.#read(builder, document, number);
  }
}

function documentReader(
  list: List,
  options: ContextOptions,
): (builder: SentenceTableBuilder, document: StoredDocument, number: number) => void {
  const language = options.language ?? options.usualLanguage;
  const matcher = new PatternMatcher(list.accepted, language);
  const tokeniser = new Tokeniser(language);
  return (builder, document, number) => {
    for (const { text, start } of notesOf(document)) {
      const note = new LazyReading(
        text,
        tokeniser,
        (passage) => new ContextReader(passage, options, "writer"),
      );
      builder.add(note, matcher.places(note), number, start);
    }
  };
}

export function digestOfList({ accepted, countOthers, rules }: List): string {
  const entries = accepted.map(({ category, words }) => [category, words]);
  return digestOf([entries, countOthers, rules?.subject, rules?.language, rules?.cues]);
}

function digestOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

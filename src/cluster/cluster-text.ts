import { createHash } from "node:crypto";
import { notesOf } from "../documents/notes.js";
import { FIELDS, type StoredDocument, type Unit } from "../model/counts.js";
import type { Model } from "../model/model.js";
import type { DocumentNumbers, NumberedDocument, TextIndex } from "../model/text-index.js";
import { needsTokens, TOKEN_FLAG_BITS, type TokenBatch } from "../model/tokens.js";
import { drain, type SparseRow } from "../numeric/sparse.js";
import type { WordForm } from "../text/word-form.js";
import { CodeIndex, codeOf } from "./codes.js";
import { readDocument, readRows } from "./documents.js";
import { DocumentOrder, POSITION, withPosition } from "./order.js";
import type { RowReader } from "./row-binary.js";
import type { Snapshot } from "./snapshot.js";
import { type Sql, sql } from "./sql.js";
import { COLUMNS, type CodedUnit, codeUnit, mayHold, occurring } from "./unit-sql.js";

/** The shards scan and filter their own documents, and send only those that are asked for. */
export class ClusterText implements TextIndex {
  readonly size: number;
  readonly #snapshot: Snapshot;
  readonly #model: Model;
  #loadedOrder: Promise<DocumentOrder> | undefined;
  #conceptIndex: CodeIndex | undefined;

  constructor(snapshot: Snapshot, model: Model) {
    this.size = model.manifest.documents;
    this.#snapshot = snapshot;
    this.#model = model;
  }

  async read(documents: DocumentNumbers): Promise<NumberedDocument[]> {
    const found = await this.#all(documents, sql`id, text, extras`, readDocument);
    return found.map((document, at) => ({ ...document, number: documents[at] }));
  }

  scan(documents?: DocumentNumbers): AsyncGenerator<NumberedDocument[]> {
    return this.#scan(documents, sql`text`);
  }

  async *scanAll(withText: DocumentNumbers): AsyncGenerator<NumberedDocument[]> {
    let next = 0;
    for await (const batch of this.#scan(undefined, sql`defaultValueOfArgumentType(id)`)) {
      const [first, start] = [batch[0].number, next];
      while (withText[next] < first + batch.length) next++;
      const wanted = withText.slice(start, next);
      const texts = await this.#all(wanted, sql`text`, (row) => row.string());
      for (const [at, text] of texts.entries()) batch[wanted[at] - first].text = text;
      yield batch;
    }
  }

  /** The shards keep each token's word and flags but not its written form, so the text is split again. */
  async *scanTokens(wanted?: DocumentNumbers): AsyncGenerator<TokenBatch> {
    const read = (row: RowReader): [StoredDocument, Uint8Array] => [readDocument(row), row.bytes()];
    const slices = readRows(this.#snapshot, await this.#order(), wanted, sql`id, text, extras, flags`, read);
    for await (const { documents, rows } of slices) {
      const { analyser, words: vocabulary } = this.#model;
      const forms = new Map<WordForm, number>();
      const tokens = rows.map(([document, flags]) => {
        const packed = Uint32Array.from(flags, (all) => all & (2 ** TOKEN_FLAG_BITS - 1));
        let token = 0;
        for (const note of document.notes ? notesOf(document) : [document]) {
          analyser.split(note);
          for (let at = 0; at < analyser.tokens.count; at++) {
            const form = analyser.tokens.formAt(at);
            if (!forms.has(form)) forms.set(form, forms.size);
            packed[token++] |= (forms.get(form) as number) << TOKEN_FLAG_BITS;
          }
        }
        return packed;
      });
      const texts = Array.from(forms.keys(), ({ text }) => text);
      const words = Uint32Array.from(forms.keys(), ({ word }) => vocabulary.keys.indexOf(word));
      yield { documents, forms: { words, text: (form) => texts[form] }, tokensAt: (at) => tokens[at] };
    }
  }

  ids(documents: DocumentNumbers): Promise<string[]> {
    return this.#all(documents, sql`id`, (row) => row.string());
  }

  async numbersOf(ids: readonly string[]): Promise<number[]> {
    const order = await this.#order();
    const numbers = new Map<string, number>();
    // No text is put into SQL, so ids go as hashes.
    const hashOf = (id: string): bigint => createHash("md5").update(id).digest().readBigUInt64BE();
    await this.#snapshot.selectFor(
      [...new Set(ids)].map(hashOf),
      (some) =>
        sql`SELECT batch, ${POSITION}, id FROM documents WHERE ${this.#snapshot.live} AND halfMD5(id) IN (${some})`,
      (row) => {
        const [number, id] = [order.numberOf(row.count(), row.count()), row.string()];
        numbers.set(id, Math.min(number, numbers.get(id) ?? number));
      },
    );
    return ids.map((id) => numbers.get(id) ?? -1);
  }

  async postings(units: readonly Unit[]): Promise<SparseRow[]> {
    const order = await this.#order();
    const coded = units.map((unit) => codeUnit(unit, this.#model[unit.field]));
    const parts = new Map(coded.map(({ code }): [bigint, [number, Uint32Array][]] => [code, []]));
    const select = (
      isWanted: (unit: Unit) => boolean,
      counts: (some: readonly CodedUnit[]) => Sql,
    ): Promise<unknown> =>
      this.#snapshot.selectFor(
        [...new Map(coded.filter((_, at) => isWanted(units[at])).map((unit) => [unit.code, unit])).values()],
        (some) =>
          sql`SELECT code, batch, ${withPosition(sql`uses`)} FROM (${counts(some)}) GROUP BY code, batch`,
        (row) => parts.get(row.uint64())?.push([row.count(), row.halves()]),
      );
    const holders = (some: readonly CodedUnit[]): Sql =>
      sql`documents WHERE ${this.#snapshot.live} AND ${mayHold(some)}`;
    for (const field of FIELDS) {
      const { codes, counts } = COLUMNS[field];
      await select(
        (unit) => unit.field === field && !needsTokens(unit),
        (
          some,
        ) => sql`SELECT code, batch, row, uses FROM (SELECT batch, row, ${codes}, ${counts} FROM ${holders(some)})
          ARRAY JOIN ${codes} AS code, ${counts} AS uses WHERE code IN (${some.map(({ code }) => code)})`,
      );
    }
    await select(
      needsTokens,
      (some) => sql`SELECT code, batch, row, count() AS uses
        FROM (SELECT batch, row, arrayJoin(${occurring(some)}) AS code FROM ${holders(some)}) GROUP BY code, batch, row`,
    );
    const counts = new Float64Array(this.size);
    return coded.map(({ code }) => {
      for (const [batch, cells] of parts.get(code) ?? [])
        for (let at = 0; at < cells.length; at += 2) counts[order.numberOf(batch, cells[at + 1])] = cells[at];
      return drain(counts);
    });
  }

  /** The shards send the documents that have a set's rarest word, each with those of the words that it has. */
  async withWords(sets: readonly (readonly number[])[]): Promise<Uint32Array> {
    const { words, manifest } = this.#model;
    const selected = new Float64Array(this.size).fill(Number(sets.some((set) => set.length === 0)));
    if (selected[0]) return drain(selected).ids;
    const order = await this.#order();
    const rarestFirst = sets.map((set) =>
      set
        .toSorted((a, b) => words.documents.at(a) - words.documents.at(b))
        .map((word) => codeOf("words", words.keys.at(word))),
    );
    const byRarest = new Map<bigint, bigint[][]>(rarestFirst.map(([rarest]) => [rarest, []]));
    for (const set of rarestFirst) byRarest.get(set[0])?.push(set);
    // `words` lacks what is negated in such a model.
    const column = manifest.settings.skipNegated ? sql`tokens` : sql`words`;
    await this.#snapshot.selectFor(
      rarestFirst,
      (
        some,
      ) => sql`SELECT batch, ${POSITION}, arrayFilter(x -> x IN (${[...new Set(some.flat())]}), ${column}) FROM documents
        WHERE ${this.#snapshot.live} AND arrayExists(x -> x IN (${[...new Set(some.map(([rarest]) => rarest))]}), ${column})`,
      (row) => {
        const number = order.numberOf(row.count(), row.count());
        const held = new Set(new BigUint64Array(row.halves().buffer));
        const isWhole = (set: bigint[]): boolean => set.every((code) => held.has(code));
        if ([...held].some((code) => byRarest.get(code)?.some(isWhole))) selected[number] = 1;
      },
    );
    return drain(selected).ids;
  }

  concepts(documents: DocumentNumbers): Promise<SparseRow[]> {
    this.#conceptIndex ??= new CodeIndex(this.#model.concepts);
    const index = this.#conceptIndex;
    return this.#all(documents, sql`concepts, arrayMap(x -> toUInt64(x), concepts_counts)`, (row) => {
      const [codes, counts] = [row.halves(), row.halves()];
      const cells = Array.from({ length: codes.length / 2 }, (_, at) => [
        index.idOf(codes[2 * at], codes[2 * at + 1]),
        counts[2 * at],
      ]);
      cells.sort(([a], [b]) => a - b);
      return {
        ids: Uint32Array.from(cells, ([id]) => id),
        values: Float64Array.from(cells, ([, count]) => count),
      };
    });
  }

  async writtenForms(words: readonly number[]): Promise<string[][]> {
    const codes = words.map((word) => codeOf("words", this.#model.words.keys.at(word)));
    const forms = new Map(codes.map((code): [bigint, string[]] => [code, []]));
    await this.#snapshot.selectFor(
      [...forms.keys()],
      (some) => sql`SELECT DISTINCT code, name FROM terms
        WHERE field = ${FIELDS.indexOf("words")} AND code IN (${some}) AND ${this.#snapshot.ownBatch}`,
      (row) => forms.get(row.uint64())?.push(row.string()),
    );
    return codes.map((code) => (forms.get(code) as string[]).toSorted());
  }

  async lengths(): Promise<Uint32Array> {
    return (await this.#order()).lengths;
  }

  async hashes(): Promise<Uint32Array> {
    return (await this.#order()).hashes;
  }

  #order(): Promise<DocumentOrder> {
    this.#loadedOrder ??= DocumentOrder.of(this.#snapshot).catch((error) => {
      // A shard that is down may be back for the next question.
      this.#loadedOrder = undefined;
      throw error;
    });
    return this.#loadedOrder;
  }

  async *#scan(wanted: DocumentNumbers | undefined, text: Sql): AsyncGenerator<NumberedDocument[]> {
    const slices = readRows(
      this.#snapshot,
      await this.#order(),
      wanted,
      sql`id, ${text}, extras`,
      readDocument,
    );
    for await (const { documents, rows } of slices)
      yield rows.map((document, at) => Object.assign(document, { number: documents[at] }));
  }

  async #all<Row>(documents: DocumentNumbers, columns: Sql, read: (row: RowReader) => Row): Promise<Row[]> {
    const all: Row[] = [];
    for await (const { rows } of readRows(this.#snapshot, await this.#order(), documents, columns, read))
      all.push(...rows);
    return all;
  }
}

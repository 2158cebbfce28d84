/** Turns a batch, analysed just as a local segment is, into the rows of each shard. */

import { documentWeight, FIELDS, type Field, WEIGHT_STEPS } from "../model/counts.js";
import { extrasOf, type Segment } from "../model/stored/segment.js";
import { TOKEN_FLAG_BITS } from "../model/tokens.js";
import { hashText } from "../numeric/random.js";
import { groupPositions } from "../numeric/sparse.js";
import type { Version } from "./batches.js";
import { codeHalves } from "./codes.js";
import { rowId } from "./order.js";
import { RowWriter } from "./row-binary.js";
import { acronymTag } from "./unit-sql.js";

/** Ample for English, so that a batch's buffers seldom have to grow. */
const BYTES_PER_TOKEN = 32;
const BYTES_PER_FORM = 80;

export interface ShardRows {
  documents: RowWriter;
  terms: RowWriter;
}

export function batchRows(
  batch: number,
  versions: readonly Version[],
  segment: Segment,
  shardCount: number,
): { byShard: ShardRows[]; rows: number } {
  const shards = Array.from({ length: shardCount }, () => ({
    documents: new RowWriter((BYTES_PER_TOKEN * segment.tokens.length) / shardCount),
    terms: new RowWriter((BYTES_PER_FORM * segment.forms.length) / shardCount),
  }));
  const [words, concepts] = FIELDS.map((field) => new FieldRows(segment, field));
  const [tokens, tokenOffsets] = [segment.tokens.all(), segment.tokenOffsets.all()];
  const formWords = segment.formWords.all();
  const forms = segment.forms.all();
  const tags = forms.map(acronymTag);
  const bagOffsets = segment.words.bagOffsets.all();
  for (const [at, version] of versions.entries()) {
    // All the versions of an id go to one shard, which can then tell the latest by itself.
    const { documents } = shards[hashText(version.id) % shardCount];
    documents.uint64(batch).uint64(rowId(batch, at)).string(version.id);
    documents.uint8(Number(version.anonymous === true)).uint8(Number(version.deleted === true));
    documents.uint32(segment.hashes.at(at));
    documents.uint32(WEIGHT_STEPS * documentWeight(bagOffsets[at + 1] - bagOffsets[at]));
    words.writeHeld(documents, at);
    concepts.writeHeld(documents, at);
    const [start, end] = [tokenOffsets[at], tokenOffsets[at + 1]];
    documents.length(end - start);
    for (let token = start; token < end; token++)
      words.writeCode(documents, formWords[tokens[token] >>> TOKEN_FLAG_BITS]);
    documents.length(end - start);
    for (let token = start; token < end; token++)
      documents.uint8((tokens[token] & (2 ** TOKEN_FLAG_BITS - 1)) | tags[tokens[token] >>> TOKEN_FLAG_BITS]);
    documents.string(version.text).string(extrasOf(version));
  }
  const formCounts = segment.formCounts.all();
  for (const [form, name] of forms.entries())
    words.writeTerm(shards, batch, formWords[form], { name, types: "", uses: formCounts[form] });
  const types = segment.conceptTypes.all();
  for (const [concept, name] of segment.conceptNames.all().entries())
    concepts.writeTerm(shards, batch, concept, { name, types: types[concept], uses: 1 });
  return { byShard: shards, rows: versions.length + formCounts.length + types.length };
}

/** The words or the concepts of a segment, by document where the segment has them by term. */
class FieldRows {
  readonly #field: Field;
  readonly #keys: string[];
  readonly #halves: Uint32Array;
  readonly #content: Uint8Array;
  /** Where each document's postings begin in `#postings`. */
  readonly #offsets: Uint32Array;
  readonly #postings: Uint32Array;
  /** The term and the count of each posting. */
  readonly #terms: Uint32Array;
  readonly #counts: Uint32Array;

  constructor(segment: Segment, field: Field) {
    const { keys, content, postings, postingCounts } = segment[field];
    this.#field = field;
    this.#keys = keys.all();
    this.#halves = codeHalves(field, this.#keys);
    this.#content = content.all();
    const [termOffsets, counts] = [postings.offsets.all(), postingCounts.all()];
    const terms = new Uint32Array(counts.length);
    for (let term = 0; term < keys.length; term++) terms.fill(term, termOffsets[term], termOffsets[term + 1]);
    const { offsets, positions } = groupPositions(new Uint32Array(postings.documents.all()), segment.size);
    this.#offsets = offsets;
    this.#postings = positions;
    this.#terms = terms;
    this.#counts = counts;
  }

  /** A document's distinct terms, and how often it has each. */
  writeHeld(rows: RowWriter, document: number): void {
    const [start, end] = [this.#offsets[document], this.#offsets[document + 1]];
    rows.length(end - start);
    for (let at = start; at < end; at++) this.writeCode(rows, this.#terms[this.#postings[at]]);
    rows.length(end - start);
    for (let at = start; at < end; at++) rows.uint32(this.#counts[this.#postings[at]]);
  }

  writeCode(rows: RowWriter, term: number): void {
    rows.uint32(this.#halves[2 * term]).uint32(this.#halves[2 * term + 1]);
  }

  writeTerm(
    shards: readonly ShardRows[],
    batch: number,
    term: number,
    { name, types, uses }: { name: string; types: string; uses: number },
  ): void {
    const { terms } = shards[this.#halves[2 * term] % shards.length];
    this.writeCode(terms.uint64(batch).uint8(FIELDS.indexOf(this.#field)), term);
    terms.string(this.#keys[term]).string(name).string(types).uint8(this.#content[term]).uint32(uses);
  }
}

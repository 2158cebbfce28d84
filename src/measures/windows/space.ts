/** Dense vectors of the words around a term: smoothed PMI, projected on the singular vectors of the common words' rows. */

import { type ByteVectors, newByteVectors, setVector } from "../../numeric/byte-vectors.js";
import { normalise } from "../../numeric/dense.js";
import { topPositions } from "../../numeric/order.js";
import type { groupPositions } from "../../numeric/sparse.js";
import { truncatedSvd } from "../../numeric/svd.js";
import { Workspace } from "../../numeric/workspace.js";
import { contextArray, newScratch, type Scratch } from "../vectors/projector.js";
import { GAP, type TokenSample, type WordSample } from "./sample.js";

/** Which words around a term are its contexts. */
export interface Window {
  columns: number;
  /** Added to each observed and expected count. */
  prior: number;
  /** Adds one to `sums` for each context of the tokens from `start` up to `end`. */
  count(sums: Float32Array, start: number, end: number): void;
}

/** The sample's positions, grouped by word. */
export type Occurrences = ReturnType<typeof groupPositions>;

/** What a fit may cost. */
export interface WindowSize {
  /** Of a vector; a multiple of 32, up to 256. */
  width: number;
  /** The basis is fitted to the rows of this many of the commonest content words. */
  fittedWords: number;
  /** A vector is made from this many occurrences at most, evenly spread. */
  occurrences: number;
}

const SLOT_WORDS = 3000;
const TOPIC_WORDS = 12_000;
const TOPIC_REACH = 25;
/** Keep the rank well below the row count, or similar words share no dimensions. */
const ROWS_PER_DIMENSION = 6;
const LEAST_RANK = 4;
const KEPT_CELLS = 400;

/** The two words on each side of a term, by position. Terms of one kind fill the same slots. */
export function slotWindow({ words, tokens, gaps }: WordSample, occurrences: Occurrences): Window {
  const punctuation = GAP.sentence + 1;
  const number = punctuation;
  const columnOf = new Int32Array(words.length).fill(-1);
  const commonest = commonestWords(occurrences, SLOT_WORDS, (word) => !/^[\d.,]+$/.test(words[word]));
  for (const [rank, word] of commonest.entries()) columnOf[word] = number + 1 + rank;
  for (const [word, text] of words.entries()) if (/^[\d.,]+$/.test(text)) columnOf[word] = number;
  const stride = number + 1 + commonest.length;
  /** Punctuation fills a slot, and hides what lies beyond it. */
  const fill = (sums: Float32Array, slot: number, gap: number, token: number): boolean => {
    const column = gap >= GAP.comma ? gap : columnOf[tokens[token]];
    if (column >= 0) sums[slot * stride + column]++;
    return gap < GAP.comma;
  };
  return {
    columns: 4 * stride,
    prior: 0.5,
    count(sums, start, end): void {
      if (fill(sums, 0, gaps[start], start - 1)) fill(sums, 1, gaps[start - 1], start - 2);
      if (fill(sums, 2, gaps[end], end)) fill(sums, 3, gaps[end + 1], end + 1);
    },
  };
}

/** The content words near a term in its document, in any order. Terms of one subject share them. */
export function topicWindow(
  { words, content, tokens, documents }: TokenSample,
  occurrences: Occurrences,
): Window {
  const columnOf = new Int32Array(words.length).fill(-1);
  const commonest = commonestWords(occurrences, TOPIC_WORDS, (word) => content[word] === 1);
  for (const [rank, word] of commonest.entries()) columnOf[word] = rank;
  return {
    columns: commonest.length,
    prior: 1,
    count(sums, start, end): void {
      let [first, last] = [Math.max(0, start - TOPIC_REACH), Math.min(tokens.length, end + TOPIC_REACH) - 1];
      while (documents[first] !== documents[start]) first++;
      while (documents[last] !== documents[start]) last--;
      for (let token = first; token <= last; token++) {
        const column = columnOf[tokens[token]];
        if (column >= 0 && (token < start || token >= end)) sums[column]++;
      }
    },
  };
}

export function occurrencesOf({ offsets, positions }: Occurrences, word: number): Uint32Array {
  return positions.subarray(offsets[word], offsets[word + 1]);
}

function commonestWords({ offsets }: Occurrences, most: number, admits: (word: number) => boolean): number[] {
  const counts = offsets.subarray(1).map((end, word) => (admits(word) ? end - offsets[word] : 0));
  return topPositions(counts, most, 0);
}

/** Gives the unit vector of a phrase of `length` words that starts at these positions. The next call overwrites it. */
export type Embed = (starts: Uint32Array, length: number) => Float32Array;

export async function fitWindow(
  sample: WordSample,
  occurrences: Occurrences,
  window: Window,
  { width, fittedWords, occurrences: mostOccurrences }: WindowSize,
): Promise<Embed> {
  const space = new Workspace();
  const scratch = newScratch(space, window.columns);
  const { sums, ids, values, histogram } = scratch;
  const shares = contextArray(space, window.columns);
  shares.set(contextShares(sample, window));
  const weigh = (starts: Uint32Array, length: number): number => {
    const step = Math.max(1, starts.length / mostOccurrences);
    for (let at = 0; at < starts.length; at += step)
      window.count(sums, starts[at | 0], starts[at | 0] + length);
    return space.kernels.weighRow(
      ids.byteOffset,
      values.byteOffset,
      sums.byteOffset,
      shares.byteOffset,
      sums.length,
      window.prior,
      KEPT_CELLS,
      histogram.byteOffset,
    );
  };

  const fitted = commonestWords(occurrences, fittedWords, (word) => sample.content[word] === 1);
  const basis = await fitBasis(fitted, window.columns, width, scratch, (word) =>
    weigh(occurrencesOf(occurrences, word), 1),
  );
  const [rows, scales] = [space.copy(Int8Array, basis.values), space.copy(Float32Array, basis.scales)];
  const vector = scratch.vector.subarray(0, width);
  return (starts, length) => {
    space.kernels.sumByteRows(
      vector.byteOffset,
      ids.byteOffset,
      values.byteOffset,
      weigh(starts, length),
      rows.byteOffset,
      scales.byteOffset,
      width,
    );
    return normalise(vector);
  };
}

/** Each context's share of those around the content words. */
function contextShares({ tokens, content }: WordSample, window: Window): Float32Array {
  const sums = new Float32Array(window.columns).fill(1);
  const step = Math.ceil(tokens.length / 1_000_000);
  for (let token = 0; token < tokens.length; token += step)
    if (content[tokens[token]]) window.count(sums, token, token + 1);
  const total = sums.reduce((sum, count) => sum + count, 0);
  return sums.map((count) => count / total);
}

/** V · Σ^(−1/2) of the words' unit rows, without the first direction, which all words share. */
async function fitBasis(
  words: readonly number[],
  columns: number,
  width: number,
  scratch: Scratch,
  weigh: (word: number) => number,
): Promise<ByteVectors> {
  const basis = newByteVectors(Math.max(1, columns), width);
  const [ids, values]: number[][] = [[], []];
  const offsets = Uint32Array.from([0, ...words], (word, row) => {
    const cells = row === 0 ? 0 : weigh(word);
    ids.push(...scratch.ids.subarray(0, cells));
    return values.push(...normalise(scratch.values.subarray(0, cells)));
  });
  if (ids.length === 0) return basis;
  const svd = await truncatedSvd(
    { columns, offsets, ids: Uint32Array.from(ids), values: Float32Array.from(values) },
    {
      rank: Math.min(width, Math.max(LEAST_RANK, Math.ceil(words.length / ROWS_PER_DIMENSION))),
      iterations: 1,
    },
  );
  const found = svd.values.length;
  const row = new Float32Array(width);
  for (let column = 0; column < columns; column++) {
    for (let at = 1; at < found; at++) row[at] = svd.right[column * found + at] / Math.sqrt(svd.values[at]);
    setVector(basis, column, row);
  }
  return basis;
}

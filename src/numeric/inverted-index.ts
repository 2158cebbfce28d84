/** Finds the sets that share most with a query, by the cosine of their idf-weighted members. */

import { IntList } from "./int-list.js";
import { hashText } from "./random.js";
import { groupPositions } from "./sparse.js";

/** Members are hashed into this many buckets. The few that collide are taken for one. */
const BUCKETS = 2 ** 18;

/** Plain data, so that it can be stored. */
export interface InvertedIndex {
  /** The sets that hold a member of bucket b are `sets` from `offsets[b]` to `offsets[b + 1]`. */
  offsets: Uint32Array;
  sets: Uint32Array;
  /** The length of each set's vector. */
  norms: Float32Array;
}

export function invertedIndex(count: number, membersOf: (set: number) => readonly string[]): InvertedIndex {
  const [buckets, owners] = [new IntList(), new IntList()];
  for (let set = 0; set < count; set++) {
    for (const bucket of bucketsOf(membersOf(set))) {
      buckets.push(bucket);
      owners.push(set);
    }
  }
  const { offsets, positions } = groupPositions(buckets.view(), BUCKETS);
  const index = { offsets, sets: positions.map((at) => owners.values[at]), norms: new Float32Array(count) };
  for (let at = 0; at < buckets.length; at++)
    index.norms[owners.values[at]] += idf(index, buckets.values[at]) ** 2;
  return { ...index, norms: index.norms.map((squares) => Math.sqrt(squares) || 1) };
}

/** Writes the cosine of the query with each set to `cosines`, and returns that. */
export function setCosines(
  index: InvertedIndex,
  members: readonly string[],
  cosines: Float32Array,
): Float32Array {
  const { offsets, sets, norms } = index;
  const buckets = [...bucketsOf(members)];
  const norm = Math.hypot(...buckets.map((bucket) => idf(index, bucket)));
  cosines.fill(0);
  for (const bucket of buckets) {
    const weight = idf(index, bucket) ** 2 / norm;
    for (let at = offsets[bucket]; at < offsets[bucket + 1]; at++)
      cosines[sets[at]] += weight / norms[sets[at]];
  }
  return cosines;
}

function bucketsOf(members: readonly string[]): Set<number> {
  return new Set(members.map((member) => hashText(member) % BUCKETS));
}

function idf({ offsets, norms }: InvertedIndex, bucket: number): number {
  return Math.log(1 + (norms.length + 1) / (1 + offsets[bucket + 1] - offsets[bucket]));
}

// Finds the runs of a UTF-16 text that hold its words. src/text/runs.ts says what a run is.

/**
 * Writes the start and end of each run to `edges`, and its 64-bit hash to `hashes`, and returns the number of runs.
 * The text needs a zero before it, and room for 128 more units after it.
 */
export function findRuns(text: usize, length: usize, edges: usize, hashes: usize): usize {
  memory.fill(text + (length << 1), 0, 256);
  let edge = edges;
  let carried: u64 = 0;
  for (let first: usize = 0; first <= length; first += 64) {
    let inside: u64 = 0;
    for (let part: usize = 0; part < 64; part += 16)
      inside |= (<u64>insideRuns(text + ((first + part) << 1))) << part;
    for (let changes = inside ^ ((inside << 1) | carried); changes; changes &= changes - 1, edge += 4)
      store<u32>(edge, <u32>first + <u32>ctz(changes));
    carried = inside >> 63;
  }
  const bytes = edge - edges;
  for (let at: usize = 0; at < bytes; at += 8) {
    const start = load<u32>(edges + at);
    store<u64>(hashes + at, hashRun(text + (start << 1), load<u32>(edges + at, 4) - start));
  }
  return bytes >> 3;
}

/** A bit for each of 16 units. */
function insideRuns(at: usize): i32 {
  const units = narrowed(at);
  const letters = within(v128.or(units, i8x16.splat(0x20)), 0x61, 26);
  const apostrophes = v128.or(within(units, 0x27, 1), within(units, 0x60, 1));
  const points = v128.or(within(units, 0x2c, 1), within(units, 0x2e, 1));
  const betweenDigits = v128.and(digits(narrowed(at - 2)), digits(narrowed(at + 2)));
  const joiners = v128.or(apostrophes, v128.and(points, betweenDigits));
  // A unit beyond ASCII has its top bit set as it is.
  return i8x16.bitmask(v128.or(v128.or(units, joiners), v128.or(letters, digits(units))));
}

function narrowed(at: usize): v128 {
  const largest = i16x8.splat(0xff);
  return i8x16.narrow_i16x8_u(i16x8.min_u(v128.load(at), largest), i16x8.min_u(v128.load(at, 16), largest));
}

function within(units: v128, first: i8, count: i8): v128 {
  return i8x16.le_u(i8x16.sub(units, i8x16.splat(first)), i8x16.splat(count - 1));
}

function digits(units: v128): v128 {
  return within(units, 0x30, 10);
}

/** Takes 16 units at a time, so that nearly every word costs the same and no branch is missed. */
function hashRun(start: usize, length: i32): u64 {
  let hash: u64 = 0;
  for (let at = start, left = length; left > 0; at += 32, left -= 16) {
    const count = i16x8.splat(<i16>min(left, 16));
    hash = absorb(hash, v128.and(v128.load(at), i16x8.gt_s(count, i16x8(0, 1, 2, 3, 4, 5, 6, 7))));
    hash = absorb(hash, v128.and(v128.load(at, 16), i16x8.gt_s(count, i16x8(8, 9, 10, 11, 12, 13, 14, 15))));
  }
  return hash;
}

function absorb(hash: u64, units: v128): u64 {
  return scramble(scramble(hash ^ i64x2.extract_lane(units, 0)) ^ i64x2.extract_lane(units, 1));
}

/** Two rounds, since one would let a change in a word's fourth letter be undone by its sixth and eighth. */
function scramble(value: u64): u64 {
  const multiplier = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
  const once = value * multiplier;
  const twice = (once ^ (once >> 32)) * multiplier;
  return twice ^ (twice >> 29);
}

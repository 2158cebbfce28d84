// Fitting and scanning dense vectors, whose rows hold a multiple of 32 values.

const STRIP: usize = 128;

/**
 * out += Σ weights[i] · dense[row i], where row i is ids[i], or i if `ids` is 0.
 * A strip of 32 sums stays in registers while the rows go by.
 */
export function addRows(
  out: usize,
  ids: usize,
  weights: usize,
  weightStep: usize,
  count: usize,
  dense: usize,
  width: usize,
): void {
  const rowBytes = width << 2;
  for (let strip: usize = 0; strip < rowBytes; strip += STRIP) {
    const to = out + strip;
    let s0 = v128.load(to, 0);
    let s1 = v128.load(to, 16);
    let s2 = v128.load(to, 32);
    let s3 = v128.load(to, 48);
    let s4 = v128.load(to, 64);
    let s5 = v128.load(to, 80);
    let s6 = v128.load(to, 96);
    let s7 = v128.load(to, 112);
    for (let i: usize = 0; i < count; i++) {
      const row = dense + strip + rowBytes * (ids ? <usize>load<u32>(ids + (i << 2)) : i);
      const weight = v128.load32_splat(weights + ((i * weightStep) << 2));
      s0 = f32x4.add(s0, f32x4.mul(weight, v128.load(row, 0)));
      s1 = f32x4.add(s1, f32x4.mul(weight, v128.load(row, 16)));
      s2 = f32x4.add(s2, f32x4.mul(weight, v128.load(row, 32)));
      s3 = f32x4.add(s3, f32x4.mul(weight, v128.load(row, 48)));
      s4 = f32x4.add(s4, f32x4.mul(weight, v128.load(row, 64)));
      s5 = f32x4.add(s5, f32x4.mul(weight, v128.load(row, 80)));
      s6 = f32x4.add(s6, f32x4.mul(weight, v128.load(row, 96)));
      s7 = f32x4.add(s7, f32x4.mul(weight, v128.load(row, 112)));
    }
    v128.store(to, s0, 0);
    v128.store(to, s1, 16);
    v128.store(to, s2, 32);
    v128.store(to, s3, 48);
    v128.store(to, s4, 64);
    v128.store(to, s5, 80);
    v128.store(to, s6, 96);
    v128.store(to, s7, 112);
  }
}

/**
 * out = Σ weights[i] · scales[id] · rows[id] for id = ids[i], over 8-bit rows and positive weights.
 * The weights are overwritten by 16-bit ones, so that two rows are taken in one instruction; both lists need room for one more.
 */
export function sumByteRows(
  out: usize,
  ids: usize,
  weights: usize,
  count: usize,
  rows: usize,
  scales: usize,
  width: usize,
): void {
  let largest: f32 = 0;
  let total: f32 = 0;
  for (let at: usize = 0; at < count << 2; at += 4) {
    const weight = load<f32>(weights + at) * load<f32>(scales + (load<u32>(ids + at) << 2));
    store<f32>(weights + at, weight);
    largest = max(largest, weight);
    total += weight;
  }
  // No weight may pass 16 bits, and no sum 32.
  const step = max(max(largest / 32000, total / 16000000), f32.MIN_NORMAL_VALUE);
  for (let i: usize = 0; i < count; i++)
    store<i16>(weights + (i << 1), <i32>(load<f32>(weights + (i << 2)) / step + 0.5));
  store<i16>(weights + (count << 1), 0);
  store<u32>(ids + (count << 2), 0);

  for (let strip: usize = 0; strip < width; strip += 32) {
    let s0 = i32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let s4 = s0;
    let s5 = s0;
    let s6 = s0;
    let s7 = s0;
    for (let i: usize = 0; i < count; i += 2) {
      const a = rows + strip + width * load<u32>(ids + (i << 2));
      const b = rows + strip + width * load<u32>(ids + (i << 2), 4);
      const pair = v128.load32_splat(weights + (i << 1));
      s0 = i32x4.add(s0, lowProducts(a, b, pair));
      s1 = i32x4.add(s1, highProducts(a, b, pair));
      s2 = i32x4.add(s2, lowProducts(a + 8, b + 8, pair));
      s3 = i32x4.add(s3, highProducts(a + 8, b + 8, pair));
      s4 = i32x4.add(s4, lowProducts(a + 16, b + 16, pair));
      s5 = i32x4.add(s5, highProducts(a + 16, b + 16, pair));
      s6 = i32x4.add(s6, lowProducts(a + 24, b + 24, pair));
      s7 = i32x4.add(s7, highProducts(a + 24, b + 24, pair));
    }
    const to = out + (strip << 2);
    const scale = f32x4.splat(step);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s0)), 0);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s1)), 16);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s2)), 32);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s3)), 48);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s4)), 64);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s5)), 80);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s6)), 96);
    v128.store(to, f32x4.mul(scale, f32x4.convert_i32x4_s(s7)), 112);
  }
}

function lowProducts(a: usize, b: usize, pair: v128): v128 {
  return i32x4.dot_i16x8_s(
    v128.shuffle<i16>(v128.load8x8_s(a), v128.load8x8_s(b), 0, 8, 1, 9, 2, 10, 3, 11),
    pair,
  );
}

function highProducts(a: usize, b: usize, pair: v128): v128 {
  return i32x4.dot_i16x8_s(
    v128.shuffle<i16>(v128.load8x8_s(a), v128.load8x8_s(b), 4, 12, 5, 13, 6, 14, 7, 15),
    pair,
  );
}

/**
 * out[r] = scales[r] · (query · rows[r]), for 16-bit query values and 8-bit rows. `count` is a multiple of 4.
 * Memory is the limit, and is faster when the four quarters are read side by side.
 */
export function scanRows(
  out: usize,
  query: usize,
  rows: usize,
  scales: usize,
  count: usize,
  width: usize,
): void {
  const quarter = (count >> 2) * width;
  for (let r: usize = 0; r < count >> 2; r++) {
    let s0 = i32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    const end = rows + (r + 1) * width;
    for (let row = rows + r * width, q = query; row < end; row += 16, q += 32) {
      const low = v128.load(q);
      const high = v128.load(q, 16);
      s0 = i32x4.add(s0, products(row, low, high));
      s1 = i32x4.add(s1, products(row + quarter, low, high));
      s2 = i32x4.add(s2, products(row + 2 * quarter, low, high));
      s3 = i32x4.add(s3, products(row + 3 * quarter, low, high));
    }
    storeScaled(out, scales, r << 2, s0);
    storeScaled(out, scales, (r << 2) + count, s1);
    storeScaled(out, scales, (r << 2) + 2 * count, s2);
    storeScaled(out, scales, (r << 2) + 3 * count, s3);
  }
}

function products(row: usize, low: v128, high: v128): v128 {
  return i32x4.add(
    i32x4.dot_i16x8_s(v128.load8x8_s(row), low),
    i32x4.dot_i16x8_s(v128.load8x8_s(row, 8), high),
  );
}

function storeScaled(out: usize, scales: usize, at: usize, sums: v128): void {
  const dot =
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3);
  store<f32>(out + at, load<f32>(scales + at) * <f32>dot);
}

/** For each listed document, adds its weight to `sums` at each 16-bit context of its bag. */
export function addBags(
  sums: usize,
  documents: usize,
  count: usize,
  bagOffsets: usize,
  bags: usize,
  weights: usize,
): void {
  for (let i: usize = 0; i < count; i++) {
    const at = (<usize>load<u32>(documents + (i << 2))) << 2;
    const weight = load<f32>(weights + at);
    const end = bags + ((<usize>load<u32>(bagOffsets + at, 4)) << 1);
    let cell = bags + ((<usize>load<u32>(bagOffsets + at)) << 1);
    // Eight at a time, since the engine checks for an interrupt in every turn of a loop.
    for (; cell + 16 <= end; cell += 16) {
      addTo(sums, load<u16>(cell, 0), weight);
      addTo(sums, load<u16>(cell, 2), weight);
      addTo(sums, load<u16>(cell, 4), weight);
      addTo(sums, load<u16>(cell, 6), weight);
      addTo(sums, load<u16>(cell, 8), weight);
      addTo(sums, load<u16>(cell, 10), weight);
      addTo(sums, load<u16>(cell, 12), weight);
      addTo(sums, load<u16>(cell, 14), weight);
    }
    for (; cell < end; cell += 2) addTo(sums, load<u16>(cell), weight);
  }
}

function addTo(sums: usize, context: u16, weight: f32): void {
  const sum = sums + ((<usize>context) << 2);
  store<f32>(sum, load<f32>(sum) + weight);
}

/** Ratios are ranked by their top 16 bits, counted from those of 1.0. */
const RANK_OF_ONE: u32 = 0x3f80;
const RANKS: u32 = 4096;

/**
 * Turns the counts in `sums` into a sparse row of ln((observed + smoothing) / (expected + smoothing)),
 * keeping the `keep` largest positive cells and those that rank level with the last. Returns the
 * number of cells and leaves `sums` all zeros. `histogram` is scratch space for RANKS integers.
 */
export function weighRow(
  ids: usize,
  values: usize,
  sums: usize,
  shares: usize,
  size: usize,
  smoothing: f32,
  keep: u32,
  histogram: usize,
): u32 {
  const bytes = size << 2;
  let totals = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) totals = f32x4.add(totals, v128.load(sums + at));
  const total = f32x4.splat(
    f32x4.extract_lane(totals, 0) +
      f32x4.extract_lane(totals, 1) +
      f32x4.extract_lane(totals, 2) +
      f32x4.extract_lane(totals, 3),
  );
  const prior = f32x4.splat(smoothing);

  let found: u32 = 0;
  // The cells are listed 64 at a time, since a branch for every four is mostly mispredicted.
  for (let first: usize = 0; first < bytes; first += 256) {
    let positive: u64 = 0;
    for (let at = first, end = min(bytes, first + 256); at < end; at += 16) {
      const observed = f32x4.add(v128.load(sums + at), prior);
      const expected = f32x4.add(f32x4.mul(total, v128.load(shares + at)), prior);
      v128.store(sums + at, f32x4.div(observed, expected));
      positive |= (<u64>i32x4.bitmask(f32x4.gt(observed, expected))) << ((at - first) >> 2);
    }
    for (; positive; positive &= positive - 1)
      store<u32>(ids + (found++ << 2), <u32>(first >> 2) + <u32>ctz(positive));
  }

  const lowest = found > keep ? lowestKeptRank(ids, sums, found, keep, histogram) : 0;
  let kept: u32 = 0;
  for (let i: u32 = 0; i < found; i++) {
    const id = load<u32>(ids + (i << 2));
    store<u32>(ids + (kept << 2), id);
    kept += <u32>(rankAt(sums, id) >= lowest);
  }
  for (let i: u32 = 0; i < kept; i++) {
    store<f32>(values + (i << 2), Mathf.log(load<f32>(sums + (load<u32>(ids + (i << 2)) << 2))));
  }
  memory.fill(sums, 0, bytes);
  return kept;
}

function rankAt(ratios: usize, id: u32): u32 {
  return min(RANKS - 1, (load<u32>(ratios + (id << 2)) >> 16) - RANK_OF_ONE);
}

function lowestKeptRank(ids: usize, ratios: usize, found: u32, keep: u32, histogram: usize): u32 {
  memory.fill(histogram, 0, RANKS << 2);
  for (let i: u32 = 0; i < found; i++) {
    const bin = histogram + (rankAt(ratios, load<u32>(ids + (i << 2))) << 2);
    store<u32>(bin, load<u32>(bin) + 1);
  }
  let rank = RANKS;
  for (let seen: u32 = 0; seen < keep; ) seen += load<u32>(histogram + (--rank << 2));
  return rank;
}

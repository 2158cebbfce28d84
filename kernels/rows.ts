// Sparse rows of counts, summed in a dense row of doubles. `marks` has a byte for each cell in use.

/** For each of `count` bags, given by its address, adds its weight to its cells. A bag is its size, then its 32-bit cells. */
export function sumBags(sums: usize, marks: usize, bags: usize, weights: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const bag = <usize>load<u32>(bags + (i << 2));
    const weight = load<f64>(weights + (i << 3));
    const last = bag + (load<u32>(bag) << 2);
    for (let at = bag; at < last; at += 4) {
      const cell = <usize>load<u32>(at, 4);
      store<f64>(sums + (cell << 3), load<f64>(sums + (cell << 3)) + weight);
      store<u8>(marks + cell, 0x80);
    }
  }
}

/** Lists the marked cells and their sums, clears both, and returns how many there were. `width` is a multiple of 64. */
export function takeRow(ids: usize, values: usize, sums: usize, marks: usize, width: usize): usize {
  let count: usize = 0;
  for (let first: usize = 0; first < width; first += 64) {
    let used: u64 = 0;
    for (let part: usize = 0; part < 64; part += 16) {
      used |= (<u64>i8x16.bitmask(v128.load(marks + first + part))) << part;
      v128.store(marks + first + part, i8x16.splat(0));
    }
    for (; used; used &= used - 1, count++) {
      const cell = first + <usize>ctz(used);
      store<u32>(ids + (count << 2), <u32>cell);
      store<f64>(values + (count << 3), load<f64>(sums + (cell << 3)));
      store<f64>(sums + (cell << 3), 0);
    }
  }
  return count;
}

const SLOT = 3;
/** From this many slots on, memory matters more than a few extra probes. */
const LARGE = 2 ** 24;

/**
 * A hash table from a pair of 32-bit integers to a non-zero one, in a single typed array.
 * Each slot is `first, second, value`; a value of 0 marks it empty.
 */
export class KeyTable {
  slots: Uint32Array;
  size: number = 0;

  /** `capacity` is a power of two. */
  constructor(capacity: number = 1024) {
    this.slots = new Uint32Array(capacity * SLOT);
  }

  get(first: number, second: number): number {
    return probe(this.slots, first, second);
  }

  set(first: number, second: number, value: number): void {
    const at = findSlot(this.slots, first, second);
    const isNew = this.slots[at + 2] === 0;
    this.slots[at] = first;
    this.slots[at + 1] = second;
    this.slots[at + 2] = value;
    const capacity = this.slots.length / SLOT;
    if (isNew && ++this.size > (capacity < LARGE ? 0.6 : 0.85) * capacity) this.#grow();
  }

  #grow(): void {
    const old = this.slots;
    this.slots = new Uint32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      const to = findSlot(this.slots, old[from], old[from + 1]);
      for (let part = 0; part < SLOT; part++) this.slots[to + part] = old[from + part];
    }
  }
}

/**
 * One bit for each key of a table, among eight times as many as it has slots. It is small enough to
 * stay in the cache, so most absent keys are told without a slow visit to the slots.
 */
export function keyFilter(slots: Uint32Array): Uint8Array {
  const filter = new Uint8Array(new SharedArrayBuffer(slots.length / SLOT));
  for (let at = 0; at < slots.length; at += SLOT) {
    if (slots[at + 2] !== 0) filter[(slots[at + 1] >>> 3) & (filter.length - 1)] |= 1 << (slots[at + 1] & 7);
  }
  return filter;
}

export function mayHold(filter: Uint8Array, second: number): boolean {
  return (filter[(second >>> 3) & (filter.length - 1)] & (1 << (second & 7))) !== 0;
}

/** Looks a key up in the slots of a table; 0 if it is absent. */
export function probe(slots: Uint32Array, first: number, second: number): number {
  return slots[findSlot(slots, first, second) + 2];
}

/** The same for slots that are read piecemeal: `load` makes a range of them available. */
export function probeLazily(
  slots: { length: number; load(start: number, end: number): Uint32Array },
  first: number,
  second: number,
): number {
  for (let at = homeSlot(slots.length, first, second); ; at = (at + SLOT) % slots.length) {
    const loaded = slots.load(at, at + SLOT);
    if (endsProbe(loaded, at, first, second)) return loaded[at + 2];
  }
}

function findSlot(slots: Uint32Array, first: number, second: number): number {
  let at = homeSlot(slots.length, first, second);
  while (!endsProbe(slots, at, first, second)) {
    at += SLOT;
    if (at === slots.length) at = 0;
  }
  return at;
}

function endsProbe(slots: Uint32Array, at: number, first: number, second: number): boolean {
  return slots[at + 2] === 0 || ((slots[at] | 0) === (first | 0) && (slots[at + 1] | 0) === (second | 0));
}

function homeSlot(length: number, first: number, second: number): number {
  const mixed = Math.imul(first ^ Math.imul(second, 0x85ebca6b), 0x9e3779b1);
  return ((mixed ^ (mixed >>> 15)) & (((length / SLOT) | 0) - 1)) * SLOT;
}

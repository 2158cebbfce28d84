/** What is known of an earlier document of the same id. */
export interface SeenId {
  /** A hash of what the document holds. */
  content: number;
  /** Where it was read: a number from 1 that rises through the input. */
  position: number;
}

/** The two halves of an id's hash, then `content` and `position`. */
const SLOT = 4;
const FULLEST = 0.75;
/** With `bounded`, this many ids from the start are kept, and up to as many of the latest. */
const BOUND = FULLEST * 2 ** 20;

/** The ids read so far, by a hash of 64 bits, in a fraction of the memory that a Map would take. */
export class SeenIds {
  #slots: Uint32Array = new Uint32Array(SLOT * 1024);
  #size: number = 0;
  #earliest?: Uint32Array;
  readonly #bounded: boolean;

  constructor(bounded: boolean) {
    this.#bounded = bounded;
  }

  /** Gives the earlier document of this id or, if there is none, notes this one. */
  findOrAdd(id: string, content: number, position: number): SeenId | undefined {
    let high = 0x811c9dc5 | 0;
    let low = 0x41c6ce57;
    for (let index = 0; index < id.length; index++) {
      const unit = id.charCodeAt(index);
      high = Math.imul(high ^ unit, 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ unit, 0x85ebca6b);
      low ^= low >>> 13;
    }
    high >>>= 0;
    low >>>= 0;
    const earlier = (this.#earliest && find(this.#earliest, high, low)) ?? find(this.#slots, high, low);
    if (earlier) return earlier;
    if (this.#size * SLOT >= FULLEST * this.#slots.length) this.#makeRoom();
    const slots = this.#slots;
    const at = slotOf(slots, high, low);
    slots[at] = high;
    slots[at + 1] = low;
    slots[at + 2] = content;
    slots[at + 3] = position;
    this.#size++;
    return undefined;
  }

  #makeRoom(): void {
    const old = this.#slots;
    if (this.#bounded && this.#size >= BOUND) {
      this.#earliest ??= old;
      this.#slots = new Uint32Array(old.length);
      this.#size = 0;
      return;
    }
    const slots = new Uint32Array(2 * old.length);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 3] === 0) continue;
      const to = slotOf(slots, old[from], old[from + 1]);
      for (let index = 0; index < SLOT; index++) slots[to + index] = old[from + index];
    }
    this.#slots = slots;
  }
}

/** The slot that holds this hash, or the empty one where it belongs. */
function slotOf(slots: Uint32Array, high: number, low: number): number {
  const mask = slots.length / SLOT - 1;
  for (let slot = high & mask; ; slot = (slot + 1) & mask) {
    const at = slot * SLOT;
    if (slots[at + 3] === 0 || (slots[at] === high && slots[at + 1] === low)) return at;
  }
}

function find(slots: Uint32Array, high: number, low: number): SeenId | undefined {
  const at = slotOf(slots, high, low);
  return slots[at + 3] === 0 ? undefined : { content: slots[at + 2], position: slots[at + 3] };
}

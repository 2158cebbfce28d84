/** A growing list of unsigned 32-bit integers, outside the JavaScript heap. */
export class IntList {
  /** Valid up to `length`; replaced when the list grows. */
  values: Uint32Array;
  length: number = 0;

  /** `room` is a capacity, or an array to start in. */
  constructor(room: number | Uint32Array = 1024) {
    this.values = typeof room === "number" ? new Uint32Array(room) : room;
  }

  push(value: number): void {
    if (this.length === this.values.length) this.reserve(1);
    this.values[this.length++] = value;
  }

  /** Makes room for `extra` more values, which the caller may then write directly. */
  reserve(extra: number): void {
    if (this.length + extra <= this.values.length) return;
    const larger = new Uint32Array(Math.max(this.length + extra, 2 * this.values.length));
    larger.set(this.values);
    this.values = larger;
  }

  /** The filled part, sharing this list's memory. */
  view(): Uint32Array {
    return this.values.subarray(0, this.length);
  }
}

/** Short dense vectors. */

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Scales a vector to length 1 in place; zeros stay zeros. */
export function normalise(vector: Float32Array): Float32Array {
  const scale = 1 / (Math.sqrt(dot(vector, vector)) || 1);
  for (let at = 0; at < vector.length; at++) vector[at] *= scale;
  return vector;
}

/** sum += weight · vector */
export function addScaled(sum: Float32Array, weight: number, vector: Float32Array): Float32Array {
  for (let at = 0; at < sum.length; at++) sum[at] += weight * vector[at];
  return sum;
}

/** Writes a vector as whole numbers up to `largest`, from `start` on. Returns the factor that gives it back its length. */
export function quantise(
  vector: Float32Array,
  target: Int8Array | Int16Array,
  start: number,
  largest: number,
): number {
  let peak = 0;
  for (let at = 0; at < vector.length; at++) peak = Math.max(peak, Math.abs(vector[at]));
  const scale = largest / (peak || 1);
  let [before, after] = [0, 0];
  for (let at = 0; at < vector.length; at++) {
    const whole = Math.floor(vector[at] * scale + 0.5);
    target[start + at] = whole;
    before += vector[at] * vector[at];
    after += whole * whole;
  }
  return Math.sqrt(before / (after || 1));
}

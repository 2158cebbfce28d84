/** Seeded hashing and sampling. Stored models depend on these exact values. */

/** Spreads every input bit over all 32 output bits. */
export function mix32(value: number): number {
  let mixed = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return (mixed ^ (mixed >>> 15)) >>> 0;
}

export function hashText(text: string, seed: number = 0): number {
  let hash = mix32(seed + 0x811c9dc5);
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return mix32(hash);
}

/** Returns a number in [0, 1) at each call. */
export type Random = () => number;

export function seededRandom(seed: number | string): Random {
  let state = hashText(String(seed));
  return (): number => {
    state = (state + 0x9e3779b9) | 0;
    return mix32(state) / 2 ** 32;
  };
}

/** Up to `size` of the items, drawn without replacement, in random order. */
export function sample<T>(items: ArrayLike<T>, size: number, random: Random): T[] {
  const pool = Array.from(items);
  const drawn = Math.min(size, pool.length);
  for (let at = 0; at < drawn; at++) {
    const pick = at + Math.floor(random() * (pool.length - at));
    [pool[at], pool[pick]] = [pool[pick], pool[at]];
  }
  return pool.slice(0, drawn);
}

/** Orders strings the same way in every locale; the usual tie-breaker. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * The positions of the `count` largest scores above `floor`, largest first.
 * Equal scores keep the order of their positions.
 */
export function topPositions(scores: ArrayLike<number>, count: number, floor: number = -Infinity): number[] {
  const byRank = (a: number, b: number): number => scores[b] - scores[a] || a - b;
  if (count <= 0) return [];
  const kept: number[] = [];
  let threshold = floor;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] > threshold && kept.push(at) === 2 * count) {
      kept.sort(byRank).length = count;
      threshold = scores[kept[count - 1]];
    }
  }
  return kept.sort(byRank).slice(0, count);
}

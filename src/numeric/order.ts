/** Orders strings the same way in every locale; the usual tie-breaker. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/**
 * The positions of the `count` largest scores above `floor`, largest first.
 * Equal scores keep the order of their positions.
 */
export function topPositions(scores: ArrayLike<number>, count: number, floor: number = -Infinity): number[] {
  if (count <= 0) return [];
  // Once it is full, this is a heap with the worst position at its root.
  const kept: number[] = [];
  let threshold = floor;
  for (let at = nextAbove(scores, threshold, 0); at >= 0; at = nextAbove(scores, threshold, at + 1)) {
    if (kept.length === count) replaceWorst(kept, scores, at);
    else if (kept.push(at) < count) continue;
    else kept.sort(byRank(scores)).reverse();
    threshold = scores[kept[0]];
  }
  return kept.sort(byRank(scores));
}

function nextAbove(scores: ArrayLike<number>, threshold: number, from: number): number {
  for (let at = from, end = scores.length; at < end; at++) if (scores[at] > threshold) return at;
  return -1;
}

function byRank(scores: ArrayLike<number>): (a: number, b: number) => number {
  return (a, b) => scores[b] - scores[a] || a - b;
}

/** `position` is later than any in the heap, so it loses ties. */
function replaceWorst(heap: number[], scores: ArrayLike<number>, position: number): void {
  let hole = 0;
  for (let child = 1; child < heap.length; child = 2 * hole + 1) {
    const [left, right] = [heap[child], heap[Math.min(child + 1, heap.length - 1)]];
    if ((scores[left] - scores[right] || right - left) > 0) child++;
    if (scores[heap[child]] >= scores[position]) break;
    heap[hole] = heap[child];
    hole = child;
  }
  heap[hole] = position;
}

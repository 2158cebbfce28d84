/** The geometry of the plot. */

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
  /** Of its label. */
  width: number;
}

const LINE = 13;
const GAP = 7;

/** Evenly spaced round numbers that span the values. */
export function ticksFor(values: readonly number[]): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || Math.abs(most) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

/** A place for each label that covers no dot and no earlier label; none where there is no room. */
export function placeLabels(points: readonly Point[], frame: Box): (Box | undefined)[] {
  const taken: Box[] = points.map(({ x, y }) => ({ left: x - 4, right: x + 4, top: y - 4, bottom: y + 4 }));
  return points.map(({ x, y, width }) => {
    const corners = [
      [x + GAP, y - LINE / 2],
      [x - GAP - width, y - LINE / 2],
      [x - width / 2, y - GAP - LINE],
      [x - width / 2, y + GAP],
    ];
    const free = corners
      .map(([left, top]): Box => ({ left, top, right: left + width, bottom: top + LINE }))
      .find((box) => inside(box, frame) && !taken.some((other) => overlap(box, other)));
    if (free) taken.push(free);
    return free;
  });
}

function inside(box: Box, frame: Box): boolean {
  return (
    box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom
  );
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

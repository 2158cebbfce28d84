interface Span {
  start: number;
  end: number;
}

/** Cuts a text wherever a mark begins or ends, since marks may overlap. They must be in order of their starts. */
export function cutAtMarks<Mark extends Span>(
  text: string,
  marks: readonly Mark[],
): { text: string; end: number; marks: Mark[] }[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  let open: Mark[] = [];
  let next = 0;
  return cuts.slice(0, -1).map((start, at) => {
    open = open.filter(({ end }) => end > start);
    while (marks[next]?.start === start) open.push(marks[next++]);
    return { text: text.slice(start, cuts[at + 1]), end: cuts[at + 1], marks: open };
  });
}

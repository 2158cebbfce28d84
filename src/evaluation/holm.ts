/** Holm's correction of a family of p values, in their order. A test without a p does not count. */
export function holm(values: readonly (number | null)[]): (number | null)[] {
  const tests = values.flatMap((p, at) => (p === null ? [] : { p, at })).sort((a, b) => a.p - b.p);
  const corrected = [...values];
  let highest = 0;
  for (const [rank, { p, at }] of tests.entries()) {
    highest = Math.max(highest, Math.min(1, (tests.length - rank) * p));
    corrected[at] = highest;
  }
  return corrected;
}

/** Sets `pHolm` on each test of a family. */
export function correctFamily(tests: readonly { p: number | null; pHolm?: number | null }[]): void {
  for (const [at, corrected] of holm(tests.map(({ p }) => p)).entries()) tests[at].pHolm = corrected;
}

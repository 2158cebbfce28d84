/**
 * The one choice among mentions that overlap: the one that claims the most wins, then the one given first.
 * A claim is anything that two mentions may not share, such as a token. The kept mentions stay in their order.
 */
export function withoutOverlaps<T>(
  mentions: readonly T[],
  claimsOf: (mention: T) => readonly (number | string)[],
): T[] {
  if (mentions.length < 2) return [...mentions];
  const claims = mentions.map(claimsOf);
  const taken = new Set<number | string>();
  const isKept = new Uint8Array(mentions.length);
  for (const at of [...claims.keys()].sort((a, b) => claims[b].length - claims[a].length || a - b)) {
    if (claims[at].some((claim) => taken.has(claim))) continue;
    for (const claim of claims[at]) taken.add(claim);
    isKept[at] = 1;
  }
  return mentions.filter((_, at) => isKept[at]);
}

export interface RankedDocument {
  id: string;
  score: number;
}

/** An id as a run or a judgment holds it. Their fields lie between spaces, so a space in an id is written %20. */
export function trecId(id: string): string {
  return id.replace(/\s/g, encodeURIComponent);
}

/** One query's lines of a TREC run, best first. Scores keep every digit, since trec_eval ranks by them alone. */
export function formatRun(query: string, ranking: readonly RankedDocument[], tag: string): string {
  return ranking
    .map(({ id, score }, index) => `${trecId(query)} Q0 ${trecId(id)} ${index + 1} ${score} ${trecId(tag)}\n`)
    .join("");
}

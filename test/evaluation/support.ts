import { score } from "../../src/index.js";
import { TOPICS } from "../measures/support.js";
import { scratchFile } from "../support/files.js";

const TERMS = TOPICS.flatMap((terms) => terms.slice(1, 5));

/** 66 pairs, rated as a measure scores them, so that its settings are the best there can be. */
export async function ratedLike(model, options) {
  const pairs = TERMS.flatMap((a, at) => TERMS.slice(at + 1).map((b) => ({ a, b })));
  const scored = (await score(model, pairs, options)).pairs;
  return pairs.map((pair, at) => ({ ...pair, rating: scored[at].score }));
}

export function pairsCsv(pairs) {
  return `term1,term2,score\n${pairs.map(({ a, b, rating }) => `${a},${b},${rating}\n`).join("")}`;
}

export function pairsFile(pairs) {
  return scratchFile("pairs.csv", pairsCsv(pairs));
}

export function negated(pairs) {
  return pairs.map((pair) => ({ ...pair, rating: -pair.rating }));
}

/** Runs a job that takes `onWarning`, and gives its result with what it warned of. */
export async function heard(job) {
  const warnings = [];
  return { ...(await job((message) => warnings.push(message))), warnings };
}

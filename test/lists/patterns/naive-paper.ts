/** The paper's equations on dense arrays, as they are printed. A sentence is an array of words. */

const sum = (values) => values.reduce((total, value) => total + value, 0);
const normalised = (values) => values.map((value) => value / sum(values) || 0);
const SIDES = ["left", "right"];

export function naiveSpace(sentences, words, window) {
  const left = words.map(() => words.map(() => 0));
  for (const sentence of sentences) {
    for (const [later, word] of sentence.entries()) {
      for (let d = 1; d <= Math.min(window, later); d++)
        left[words.indexOf(word)][words.indexOf(sentence[later - d])] += window - d + 1;
    }
  }
  const right = words.map((_, column) => left.map((row) => row[column]));
  const reweighted = (rows) => {
    const holding = words.map((_, t) => rows.filter((row) => row[t] > 0).length);
    return rows.map((row) =>
      normalised(row.map((weight, t) => weight && weight * Math.log(rows.length / holding[t]))),
    );
  };
  return { left: reweighted(left), right: reweighted(right) };
}

export function combine(space, pattern) {
  const product = (rows) => rows[0].map((_, t) => pattern.reduce((all, word) => all * rows[word][t], 1));
  return { left: normalised(product(space.left)), right: normalised(product(space.right)) };
}

const kl = (p, q) => sum(p.map((value, t) => value && value * Math.log(value / (q[t] || 1e-6))));

export function distance(a, b) {
  if (SIDES.some((side) => sum(b[side]) === 0)) return Number.NaN;
  return sum(SIDES.map((side) => kl(a[side], b[side]) + kl(b[side], a[side])));
}

export function refine(space, seed, { accepted, rejected }) {
  const summed = (patterns, side) => {
    const rows = patterns.map((pattern) => combine(space, pattern)[side]);
    return seed[side].map((_, t) => sum(rows.map((row) => row[t])));
  };
  const [left, right] = SIDES.map((side) => {
    const [R, N] = [summed(accepted, side), summed(rejected, side)];
    return normalised(seed[side].map((weight, t) => weight + (R[t] / (R[t] + N[t]) || 0)));
  });
  return { left, right };
}

/** The patterns that have a distance, nearest first. */
export function ranked(space, seed, patterns) {
  return patterns
    .map((words) => ({ words, distance: distance(seed, combine(space, words)) }))
    .filter((each) => !Number.isNaN(each.distance))
    .sort((a, b) => a.distance - b.distance);
}

export function nearerThanMean(list) {
  const mean = sum(list.map((each) => each.distance)) / list.length;
  return list.filter((each) => each.distance < mean).map(({ words }) => words);
}

export function withOneMore(patterns, concepts) {
  const grown = patterns.flatMap((pattern) =>
    concepts
      .filter((word) => !pattern.includes(word))
      .map((word) => [...pattern, word].sort((a, b) => a - b)),
  );
  return [...new Map(grown.map((words) => [words.join(), words])).values()];
}

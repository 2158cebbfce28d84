import { describe, expect, it } from "vitest";
import { CodedCorpus } from "../../../src/lists/propose/coded-corpus.js";
import { Contexts } from "../../../src/lists/propose/contexts.js";
import { createPatternProposer } from "../../../src/lists/propose/create.js";
import { sentencesOf } from "../../../src/lists/propose/evidence.js";
import { matchAt } from "../../../src/lists/propose/nearby.js";
import { Cascade } from "../../../src/lists/propose/paper/cascade.js";
import { SeedPoint } from "../../../src/lists/propose/paper/seed.js";
import { HalSpace } from "../../../src/lists/propose/paper/space.js";
import { seededRandom } from "../../../src/numeric/random.js";
import { modelOf } from "../../support/models.js";
import * as naive from "./naive-paper.js";
import { patternsOf, request } from "./support.js";

describe("the HAL counts", () => {
  async function rowsOf(texts, word) {
    const corpus = await CodedCorpus.open(await modelOf(texts));
    const named = ({ ids, values }) =>
      Object.fromEntries(Array.from(ids, (id, at) => [corpus.wordOf(id), values[at]]));
    const { left, right } = new Contexts(corpus).hal(corpus.numberOf(word), 5);
    return { left: named(left), right: named(right) };
  }

  it("are those of the paper's example", async () => {
    const texts = ["Two years ago, I lost my parents."];
    expect(await rowsOf(texts, "parent")).toEqual({
      left: { year: 1, ago: 2, i: 3, lose: 4, my: 5 },
      right: {},
    });
    expect(await rowsOf(texts, "ago")).toEqual({
      left: { two: 4, year: 5 },
      right: { i: 5, lose: 4, my: 3, parent: 2 },
    });
  });

  it("add up over sentences, and never cross them", async () => {
    expect(await rowsOf(["Rain fell. Dogs bark. Cats hide.", "Old dogs often bark"], "dog")).toEqual({
      left: { old: 5 },
      right: { bark: 9, often: 5 },
    });
  });
});

const WORDS =
  "ant bee cat dog elk fox gnu hen ibis jay kiwi lion mole newt owl pig quail rat seal toad".split(" ");
const WINDOW = 3;
const random = seededRandom("paper");
const sentences = Array.from({ length: 70 }, () =>
  Array.from(
    { length: 2 + Math.floor(random() * 6) },
    () => WORDS[Math.floor(random() ** 1.5 * WORDS.length)],
  ),
);
const model = await modelOf(sentences.map((words) => words.join(" ")));
const corpus = await CodedCorpus.open(model);
const space = await HalSpace.open(corpus, WINDOW);
const reference = naive.naiveSpace(sentences, corpus.common, WINDOW);
const numbers = WORDS.map((word) => corpus.numberOf(word));
const seed = corpus.numbersOf("ant bee");
const [point, naivePoint] = [SeedPoint.of(space, seed), naive.combine(reference, seed)];
const singles = numbers.map((word) => [word]);
const pairs = naive.withOneMore(singles, numbers);
const coded = [...corpus.passages()].flatMap(({ codes }) =>
  sentencesOf(codes).map(({ firstToken, endToken }) => codes.subarray(firstToken, endToken)),
);
const sentencesWith = (words) =>
  coded.filter((codes) => codes.some((_, at) => matchAt(codes, at, words))).length;
const near = (values) =>
  Array.from(values, (value) => (Number.isNaN(value) ? value : expect.closeTo(value, 4)));

describe("each equation agrees with a naive reference", () => {
  it.each(["left", "right"])("reweighting, on the %s", (side) => {
    for (const word of numbers) {
      const { ids, values } = space.distribution(word, side);
      expect(corpus.common.map((_, t) => values[ids.indexOf(t)] ?? 0)).toEqual(near(reference[side][word]));
    }
  });

  it.each([2, 3, 4])("the combination of %i words", (length) => {
    const words = numbers.slice(0, length);
    for (const side of ["left", "right"])
      expect([...SeedPoint.of(space, words)[side].probabilities]).toEqual(
        near(naive.combine(reference, words)[side]),
      );
  });

  it("the distance, which words without a shared context lack", () => {
    const absent = 0;
    const patterns = [
      [absent, numbers[0]],
      ...singles,
      ...pairs,
      ...naive.withOneMore(pairs.slice(-40), numbers),
    ];
    const expected = patterns.map((words) => naive.distance(naivePoint, naive.combine(reference, words)));
    expect(patterns.map((words) => point.distance(words))).toEqual(near(expected));
    expect(expected.some(Number.isNaN)).toBe(true);
    expect(point.distance(seed)).toBeCloseTo(0, 9);
  });

  it("relevance feedback, round after round", () => {
    const rounds = [
      { accepted: pairs.slice(1, 4), rejected: pairs.slice(4, 30) },
      { accepted: [], rejected: pairs.slice(30, 40) },
      { accepted: pairs.slice(40, 42), rejected: [] },
    ];
    const refined = rounds.reduce((each, round) => each.refined(round), point);
    const expected = rounds.reduce((each, round) => naive.refine(reference, each, round), naivePoint);
    expect([...refined.left.probabilities]).toEqual(near(expected.left));
    expect([...refined.right.probabilities]).toEqual(near(expected.right));
  });

  const quality = naive.nearerThanMean(naive.ranked(reference, naivePoint, singles)).flat();

  it("the quality concepts", async () => {
    const cascade = await Cascade.open(corpus, { window: WINDOW, beam: 100, minCount: 0 });
    expect(cascade.qualityConcepts(point)).toEqual(quality);
  });

  it.each([
    [0, 2000],
    [0, 5],
    [1, 2000],
    [2, 6],
  ])("the cascade with feedback, at a least count of %i and a beam of %i", async (minCount, beam) => {
    const proposer = await createPatternProposer(model, { method: "paper", window: WINDOW, minCount, beam });
    const keyed = (patterns) => patternsOf(...patterns.map((words) => corpus.keyOf(words)));
    const verdicts = { accepted: pairs.slice(1, 3), rejected: pairs.slice(3, 9) };
    const rounds = [{ length: 2, accepted: keyed(verdicts.accepted), rejected: keyed(verdicts.rejected) }];
    const refined = naive.refine(reference, naivePoint, verdicts);
    const concepts = minCount === 0 ? quality.slice(0, beam) : quality;
    let parents = concepts.map((word) => [word]);
    for (const length of [2, 3, 4]) {
      const grown = naive.withOneMore(parents, concepts);
      const list = naive.ranked(
        reference,
        refined,
        grown.filter((words) => sentencesWith(words) >= minCount),
      );
      const expected = list.filter(({ words }) => words.join() !== seed.join());
      const proposals = await proposer.rankSets(request("ant bee", { length, rounds, limit: 5000 }));
      expect(Object.fromEntries(proposals.map(({ key, score }) => [key, -score]))).toEqual(
        Object.fromEntries(
          expected.map((each) => [corpus.keyOf(each.words), expect.closeTo(each.distance, 4)]),
        ),
      );
      if (length < 4) expect(proposals.length).toBeGreaterThan(0);
      if (minCount === 0 && beam > 100)
        expect(expected.some(({ words }) => sentencesWith(words) === 0)).toBe(true);
      parents = naive.nearerThanMean(list).slice(0, beam);
    }
  });
});

it("refuses a seed whose words share no context", async () => {
  const proposer = await createPatternProposer(await modelOf(["Big dogs bark.", "Small cats purr."]), {
    method: "paper",
  });
  await expect(proposer.parse("dogs cats", { known: true })).rejects.toThrow(/share no context/);
});

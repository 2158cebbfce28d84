import { describe, expect, it } from "vitest";
import { readList } from "../../../src/lists/list.js";
import { match } from "../../../src/lists/match/match.js";
import { PatternMatcher } from "../../../src/lists/match/patterns.js";
import { parsePattern } from "../../../src/lists/pattern.js";
import { Additions } from "../../../src/lists/propose/additions.js";
import { CodedCorpus } from "../../../src/lists/propose/coded-corpus.js";
import { createPatternProposer } from "../../../src/lists/propose/create.js";
import { findMatches, sentencesOf } from "../../../src/lists/propose/evidence.js";
import { matchAt } from "../../../src/lists/propose/nearby.js";
import { gatherSets, setAt } from "../../../src/lists/propose/word-sets.js";
import { modelOf } from "../../support/models.js";
import { keysOf, POSTS, patternsOf, request } from "./support.js";

const model = await modelOf(POSTS);
const analyses = POSTS.map((text) => model.analyser.analyse({ text }));

function sentenceCounts(patterns) {
  const matcher = new PatternMatcher(patterns);
  const sentences = patterns.map(() => new Set());
  for (const [at, analysis] of analyses.entries())
    for (const { pattern, sentence } of matcher.find(analysis))
      sentences[pattern].add(`${at} ${sentence.firstToken}`);
  return sentences.map(({ size }) => size);
}

describe.each(["default", "paper"])("the %s method", async (method) => {
  const options = { method, minCount: 1 };
  const proposer = await createPatternProposer(model, options);

  it.each([2, 3, 4])("proposes patterns of %i words, best first, with their true counts", async (length) => {
    const proposals = await proposer.propose(request("mother died", { length }));
    expect(proposals.length).toBeGreaterThan(0);
    expect(proposals).toEqual(proposals.toSorted((a, b) => b.score - a.score));
    expect(proposals.map(({ count }) => count)).toEqual(sentenceCounts(proposals));
    for (const { key, words } of proposals) {
      expect(words).toHaveLength(length);
      expect((await proposer.parse(words.join(" "))).key).toBe(key);
    }
  });

  it("never proposes the seed or what was asked", async () => {
    const first = keysOf(await proposer.propose(request("mother died")));
    const second = keysOf(await proposer.propose(request("mother died", { exclude: new Set(first) })));
    expect(new Set(["mother die", ...first, ...second]).size).toBe(61);
  });

  it("gives the same from its cache, and with the documents in another order", async () => {
    const expected = await proposer.propose(request("lost job", { length: 3 }));
    for (const other of [model, await modelOf(POSTS.toReversed())]) {
      const proposals = await (await createPatternProposer(other, options)).propose(
        request("lost job", { length: 3 }),
      );
      expect(proposals).toEqual(expected.map((each) => ({ ...each, score: expect.closeTo(each.score, 5) })));
    }
  });

  it("passes over verdicts on words that the model lacks", async () => {
    const rounds = [{ length: 2, accepted: patternsOf("lose zebra"), rejected: patternsOf("okapi quit") }];
    expect(await proposer.propose(request("lost job", { rounds }))).toEqual(
      await proposer.propose(request("lost job")),
    );
  });

  it("keeps to the least count", async () => {
    const strict = await createPatternProposer(model, { method, minCount: 3 });
    expect(Math.min(...(await strict.propose(request("lost job"))).map(({ count }) => count))).toBe(3);
  });

  it("works from a seed whose word is too rare for the space", async () => {
    const large = await modelOf([...Array(30).fill(POSTS).flat(), "My stepfather died of cancer."]);
    const proposals = await (await createPatternProposer(large, options)).propose(request("stepfather died"));
    expect(keysOf(proposals)).toContain("father die");
  });

  it("names an unknown word of a seed, and offers near ones", async () => {
    await expect(proposer.parse("my mohter died", { known: true })).rejects.toMatchObject({
      code: "unknown-term",
      message: expect.stringMatching(/lacks "mohter"\. Did you mean "mother"/),
    });
    expect(await proposer.evidence(await proposer.parse("mohter died"), 3)).toEqual({
      count: 0,
      examples: [],
    });
  });
});

it("copes with a corpus of one sentence", async () => {
  const proposer = await createPatternProposer(await modelOf(["I lost my job."]));
  for (const length of [2, 4]) expect(await proposer.propose(request("lost job", { length }))).toEqual([]);
});

it.each([
  [{ method: "best" }, /must be default or paper/],
  [{ window: 0 }, /window must be/i],
  [{ beam: 1e6 }, /beam must be/i],
  [{ minCount: 0 }, /Only the paper's method/],
])("refuses the options %o", async (options, message) => {
  await expect(createPatternProposer(model, options)).rejects.toThrow(message);
});

it("samples the same examples in any order of documents, with the matched words marked", async () => {
  const [one, other] = await Promise.all(
    [model, await modelOf(POSTS.toReversed())].map(async (each) =>
      (await createPatternProposer(each)).evidence(parsePattern("lost job"), 4),
    ),
  );
  expect(one.count).toBe(sentenceCounts([parsePattern("lost job")])[0]);
  expect(one.examples).toHaveLength(4);
  expect(other.examples.map(({ sentence }) => sentence)).toEqual(
    one.examples.map(({ sentence }) => sentence),
  );
  for (const { document, sentence, highlights } of one.examples) {
    expect(POSTS[Number(document.slice(1))]).toContain(sentence);
    expect(highlights.map((span) => sentence.slice(...span)).join(" ")).toMatch(/^los(t|e|ing) job$/);
  }
});

it("gathers exactly the sets whose words stand near each other", async () => {
  const corpus = await CodedCorpus.open(model);
  const eligible = Uint8Array.from(corpus.common, (_, word) => Number(word < 25));
  const words = [...Array(25).keys()];
  const triples = words.flatMap((a) =>
    words.slice(a + 1).flatMap((b) => words.slice(b + 1).map((c) => [a, b, c])),
  );
  const sentences = [...corpus.passages()].flatMap(({ codes }) =>
    sentencesOf(codes).map(({ firstToken, endToken }) => codes.subarray(firstToken, endToken)),
  );
  const counts = triples.map(
    (set) => sentences.filter((codes) => codes.some((_, at) => matchAt(codes, at, set))).length,
  );
  const expected = triples.map((set, at) => [set, counts[at]]).filter(([, count]) => count > 0);
  const gathered = (parents) => {
    const { table, sentences } = gatherSets(corpus, { length: 3, eligible, parents });
    const { sets, numbers } = table.select();
    return Array.from(numbers, (number, at) => [setAt(sets, at), sentences[number]]);
  };
  expect(gathered()).toEqual(expected);
  const parents = [corpus.numbersOf("job lose"), [corpus.numberOf("not"), corpus.numberOf("i")]];
  expect(gathered(parents)).toEqual(
    expected.filter(([set]) => parents.some((parent) => parent.every((word) => set.includes(word)))),
  );
});

describe("given the category's list", async () => {
  const proposer = await createPatternProposer(model);
  const listOf = (...seeds) =>
    readList(
      seeds.map((seed) => ({ seed, category: "Loss" })),
      { kind: "patterns" },
    );
  async function postsFound(...seeds) {
    let found = 0;
    for await (const { matches } of await match(
      await listOf(...seeds),
      POSTS.map((text) => ({ text })),
    ))
      found += Number(matches.length > 0);
    return found;
  }

  it.each([1, 2, 3])(
    "offers %i words only where they add posts to the table, and says how many",
    async (length) => {
      const seeds = ["mother died", "funeral"];
      const proposals = await proposer.propose(
        request(seeds[0], { length, limit: 5, list: await listOf(...seeds) }),
      );
      expect(proposals).toHaveLength(5);
      const before = await postsFound(...seeds);
      for (const { words, newDocuments } of proposals) {
        expect(newDocuments).toBeGreaterThan(0);
        expect(newDocuments).toBe((await postsFound(...seeds, words.join(" "))) - before);
      }
    },
  );

  it("estimates what a common pattern adds from a sample, the same in any order of documents", async () => {
    const told = Array.from({ length: 200 }, (_, at) => `I was evicted on day ${at}.`);
    const denied = Array.from({ length: 200 }, (_, at) => `I was not evicted on day ${at}.`);
    const added = [];
    for (const texts of [
      [...told, ...denied],
      [...denied, ...told],
    ]) {
      const corpus = await CodedCorpus.open(await modelOf(texts));
      const pattern = parsePattern("evicted");
      const additions = new Additions(corpus, await listOf("lost home"));
      added.push(await additions.count(pattern, findMatches(corpus, [pattern])));
    }
    expect(added[1]).toEqual(added[0]);
    expect(added[0].estimated).toBe(true);
    expect(Math.abs(added[0].newDocuments - told.length)).toBeLessThan(60);
  });

  it("leaves out what a broader pattern covers", async () => {
    expect(keysOf(await proposer.propose(request("mother died")))).toContain("father die");
    const list = await listOf("{relative} died");
    expect(keysOf(await proposer.propose(request("mother died", { list })))).not.toContain("father die");
  });
});

it("reads a seeded sample of a corpus that is past its limit, the same in any order of documents", async () => {
  const [one, other] = await Promise.all(
    [model, await modelOf(POSTS.toReversed())].map((each) => CodedCorpus.open(each, 1000)),
  );
  expect(one.codes.length).toBeGreaterThan(800);
  expect(one.codes.length).toBeLessThanOrEqual(1000);
  expect(other.hashes.toSorted()).toEqual(one.hashes.toSorted());
  expect(other.common).toEqual(one.common);
});

import { describe, expect, it } from "vitest";
import { CodedCorpus } from "../../../src/lists/propose/coded-corpus.js";
import { createPatternProposer } from "../../../src/lists/propose/create.js";
import { learn, logistic } from "../../../src/lists/propose/kernel-logistic.js";
import { matchAt } from "../../../src/lists/propose/nearby.js";
import { Grammar } from "../../../src/lists/propose/patterns/grammar.js";
import { modelOf } from "../../support/models.js";
import { keysOf, POSTS, patternsOf, request } from "./support.js";

const proposer = await createPatternProposer(await modelOf(POSTS));
const proposed = async (seed, changes) => keysOf(await proposer.propose(request(seed, changes)));

describe("the default method", () => {
  it.each([
    ["mother died", ["father die", "lose mother", "death mother"]],
    ["failed exam", ["fail course", "flunk exam", "bad grade"]],
    ["boyfriend cheated", ["girlfriend cheat", "boyfriend dump", "boyfriend lie"]],
    ["can't pay rent", ["owe money", "rent overdue", "unpaid bill"]],
  ])("finds events of the kind of %s", async (seed, expected) => {
    expect(await proposed(seed, { limit: 15 })).toEqual(expect.arrayContaining(expected));
  });

  it("never offers the seed's opposite, though it does for the opposite seed", async () => {
    expect(await proposed("failed exam", { limit: 500 })).not.toContain("pass exam");
    const good = await proposed("passed test", { limit: 500 });
    expect(good.slice(0, 5)).toContain("pass exam");
    expect(good).not.toContain("fail exam");
  });

  it("learns from a no and from a yes, most about the patterns that are like them", async () => {
    const bereavements = patternsOf("lose sister", "father lose", "brother lose");
    const oddsRatioAfter = async (accepted, rejected) => {
      const rounds = [{ length: 2, accepted, rejected }];
      const proposals = await proposer.propose(request("lost job", { rounds, limit: 500 }));
      const [like, unlike] = ["lose mother", "quit job"].map((wanted) => {
        const { score } = proposals.find(({ key }) => key === wanted);
        return score / (1 - score);
      });
      return like / unlike;
    };
    const before = await oddsRatioAfter([], []);
    expect(await oddsRatioAfter([], bereavements)).toBeLessThan(before / 1.2);
    expect(await oddsRatioAfter(bereavements, [])).toBeGreaterThan(before * 1.2);
  });

  it("learns from the category's other seeds", async () => {
    const category = { accepted: [], rejected: patternsOf("lose sister", "father lose", "brother lose") };
    expect(await proposed("lost job", { limit: 15 })).toContain("lose mother");
    expect(await proposed("lost job", { limit: 15, category })).not.toContain("lose mother");
  });

  it("grows a rejected pattern, and no pattern that is accepted", async () => {
    const rounds = [{ length: 2, accepted: patternsOf("mother die"), rejected: patternsOf("father die") }];
    const grown = await proposed("mom died", { length: 3, rounds });
    expect(grown.filter((key) => /^father die /.test(key))).not.toEqual([]);
    expect(grown.filter((key) => /(mother|mom) die/.test(key))).toEqual([]);
  });

  it("offers single words that name an event, and no people", async () => {
    const words = await proposed("mother died", { length: 1, limit: 10 });
    expect(words).toEqual(expect.arrayContaining(["funeral", "death"]));
    expect(words).not.toContain("father");
  });
});

describe("a match's phrasing", () => {
  async function phrasing(text, key) {
    const model = await modelOf([text]);
    const corpus = await CodedCorpus.open(model);
    const { codes } = corpus.passage(0);
    const tokens = Array.from(codes, (_, at) => matchAt(codes, at, corpus.numbersOf(key))).find(Boolean);
    return new Grammar(corpus).phrasing(corpus.passage(0), tokens);
  }

  it.each([
    ["I lost my old job.", "job lose", 1],
    ["My boss was always yelling.", "boss yell", 1],
    ["My son is very sick.", "sick son", 1],
    ["I can't afford my bills.", "afford bill not", 0.8],
    ["I lost my credit card.", "credit lose", 0.3],
    ["I was lost and my job was dull.", "job lose", 0],
    ["We lost, my job is dull.", "job lose", 0],
    ["我和男朋友分手了。", "分手 男朋友", 1],
    ["老师和同学", "同学 老师", 0],
  ])("in %s", async (text, key, expected) => {
    expect(await phrasing(text, key)).toBeCloseTo(expected);
  });
});

it("the learner reaches the optimum, where a coefficient is its example's weighted error", () => {
  const examples = [
    { accepted: true, prior: -2, weight: 1 },
    { accepted: false, prior: 1, weight: 0.5 },
    { accepted: true, prior: 0, weight: 1 },
  ];
  const kernel = [Float64Array.of(9, 7, 1), Float64Array.of(7, 9, 2), Float64Array.of(1, 2, 4)];
  const coefficients = learn(examples, kernel);
  for (const [at, { accepted, prior, weight }] of examples.entries()) {
    const logOdds = kernel[at].reduce((sum, value, other) => sum + value * coefficients[other], prior);
    expect(coefficients[at]).toBeCloseTo(weight * (Number(accepted) - logistic(logOdds)), 3);
  }
});

describe("Chinese", async () => {
  const scripts = {
    simplified: [
      "我的父母离婚了。",
      "父母经常吵架，我很难过。",
      "父母去年离异。",
      "我考试失败了。",
      "父母又吵架了。",
      "我没有朋友。",
    ],
    traditional: [
      "我的父母離婚了。",
      "父母經常吵架，我很難過。",
      "父母去年離異。",
      "我考試失敗了。",
      "父母又吵架了。",
      "我沒有朋友。",
    ],
  };
  const simplified = await createPatternProposer(await modelOf(scripts.simplified));
  const traditional = await createPatternProposer(await modelOf(scripts.traditional));

  it("gives the same patterns whatever the script of the corpus or the seed", async () => {
    const expected = keysOf(await simplified.propose(request("父母离婚")));
    expect(expected.slice(0, 2).sort()).toEqual(["父母 吵架", "父母 离异"]);
    expect(keysOf(await simplified.propose(request("父母 離婚")))).toEqual(expected);
    expect(keysOf(await traditional.propose(request("父母离婚")))).toEqual(expected);
  });

  it("shows words and examples in the corpus's own script", async () => {
    const words = (await traditional.propose(request("父母离婚"))).map((each) => each.words.join(""));
    expect(words).toEqual(expect.arrayContaining(["父母離異", "沒有朋友"]));
    expect((await traditional.evidence(await traditional.parse("考试失败"), 1)).examples).toEqual([
      {
        document: "d3",
        sentence: "我考試失敗了。",
        highlights: [
          [1, 3],
          [3, 5],
        ],
      },
    ]);
  });
});

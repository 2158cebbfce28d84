import { describe, expect, it } from "vitest";
import { readList } from "../../src/lists/list.js";
import { match } from "../../src/lists/match/match.js";
import { createSentenceLearner } from "../../src/lists/propose/sentences/learner.js";
import { modelOf } from "../support/models.js";
import { POSTS } from "./patterns/support.js";

const PLACES = "plant shop mill office factory warehouse depot store studio garage bakery mine".split(" ");
const PARAPHRASES = PLACES.map((place) => `They axed my position at the ${place}.`);
const FALSE_MATCHES = PLACES.map((place) => `In the game I lost my job as wizard of the ${place}.`);
const TRUE_MATCHES = PLACES.map((place) => `I lost my job at the ${place}.`);
const texts = [...POSTS, ...PARAPHRASES, ...TRUE_MATCHES, ...FALSE_MATCHES];
const model = await modelOf(texts);
const learner = await createSentenceLearner(model);
const category = "Work";
const list = await readList([{ seed: "lost job", category }], { kind: "patterns" });

const verdictOn = (accepted) => (sentence) => {
  return {
    document: `d${texts.indexOf(sentence)}`,
    start: 0,
    end: sentence.length,
    sentence,
    round: 1,
    accepted,
  };
};
const verdicts = [
  ...[...PARAPHRASES, ...TRUE_MATCHES].map(verdictOn(true)),
  ...FALSE_MATCHES.map(verdictOn(false)),
];

async function matchesIn(text, judged) {
  // A study stores its classifier as JSON.
  const classifier = JSON.parse(JSON.stringify(await learner.train({ category, list, verdicts: judged })));
  for await (const { matches } of await match({ ...list, classifiers: [classifier] }, [{ text }], {
    subject: "writer",
  }))
    return matches;
}

describe("a classifier", () => {
  it("leaves the patterns to decide until there is a verdict", async () => {
    expect(await matchesIn("They axed my position at the zoo.", [])).toEqual([]);
    expect(await matchesIn("In the game I lost my job as wizard.", [])).toHaveLength(1);
  });

  it("finds a paraphrase that no pattern has, and says why", async () => {
    const [found] = await matchesIn("What a week. They axed my position at the zoo.", verdicts);
    expect(found).toMatchObject({
      category,
      pattern: "(classifier)",
      sentence: "They axed my position at the zoo.",
    });
    expect(found.reason).toMatch(/^The classifier gives \d+%\. .*"(axed|position)".* most\.$/);
  });

  it("keeps a pattern's plain matches, and counts neither its denial nor another topic", async () => {
    expect(await matchesIn("I lost my job on Friday.", verdicts)).toMatchObject([{ pattern: "lost job" }]);
    expect(await matchesIn("I did not lose my job. We had soup.", verdicts)).toEqual([]);
  });

  it("follows the judges on the very sentences that they saw", async () => {
    expect(await matchesIn(FALSE_MATCHES[0], verdicts)).toEqual([]);
    expect((await matchesIn(PARAPHRASES[0], verdicts))[0].reason).toMatch(/^The judges accepted/);
  });

  it("learns the same from a sentence whose document has gone", async () => {
    const gone = verdicts.map((verdict) => ({ ...verdict, document: "removed" }));
    expect(await learner.train({ category, list, verdicts: gone })).toEqual(
      await learner.train({ category, list, verdicts }),
    );
  });

  it("says when further rounds change nothing", async () => {
    const inRounds = (...rounds) =>
      rounds.flatMap((round, at) => round.map((verdict) => ({ ...verdict, round: at + 1 })));
    const plateauAfter = async (...rounds) =>
      (await learner.train({ category, list, verdicts: inRounds(...rounds) })).plateau;
    const noes = FALSE_MATCHES.map(verdictOn(false));
    expect(await plateauAfter(verdicts, verdicts, noes, noes)).toBe(true);
    expect(await plateauAfter(noes, noes, verdicts)).toBe(false);
  });
});

describe("a round", () => {
  it("gives sentences with their places, and never one that was asked", async () => {
    const first = await learner.propose({ category, list, verdicts: [], limit: 20 });
    const asked = first.map((place) => ({ ...place, round: 1, accepted: null }));
    const second = await learner.propose({ category, list, verdicts: asked, limit: 20 });
    expect(new Set([...first, ...second].map(({ sentence }) => sentence)).size).toBe(40);
    for (const { document, start, end, sentence } of first)
      expect(texts[Number(document.slice(1))].slice(start, end)).toBe(sentence);
  });

  it("does not depend on the order of the documents", async () => {
    const reversed = await createSentenceLearner(await modelOf(texts.toReversed()));
    const [one, other] = await Promise.all(
      [learner, reversed].map((each) => each.propose({ category, list, verdicts, limit: 10 })),
    );
    expect(other.map(({ sentence }) => sentence)).toEqual(one.map(({ sentence }) => sentence));
  });

  it("asks only where a column has a value, until nothing is left", async () => {
    const documents = texts.map((text, at) => ({
      id: `d${at}`,
      text,
      columns: { site: at === texts.length - 1 ? "x" : "y" },
    }));
    const split = await createSentenceLearner(await modelOf(documents));
    const proposals = await split.propose({
      category,
      list,
      verdicts: [],
      where: { column: "site", value: "x" },
      limit: 10,
    });
    expect(proposals.map(({ sentence }) => sentence)).toEqual([texts.at(-1)]);
  });
});

import { describe, expect, it } from "vitest";
import { match } from "../../../src/index.js";
import { createTermProposer } from "../../../src/lists/propose/terms/proposer.js";
import { scratchFile } from "../../support/files.js";
import { asDocuments, modelOf } from "../../support/models.js";

const concepts = {
  hf: ["heart failure", "cardiac failure", "Failure, Heart", "myocardial failure"],
  chf: ["Heart Failure, Congestive", "CHF"],
  lasix: ["furosemide", "Lasix"],
  digoxin: ["digoxin"],
  edema: ["edema"],
  fracture: ["fracture"],
};
const types = {
  hf: "disease",
  chf: "disease",
  edema: "disease",
  fracture: "disease",
  lasix: "drug",
  digoxin: "drug",
};
const notes = [
  "She has heart failure with edema. We gave Lasix and digoxin.",
  "He has heart failure with edema. We gave furosemide and digoxin.",
  "Known cardiac failure, on Lasix. Heart failure is stable.",
  "He has congestive heart failure. His CHF is worse.",
  "She has diastolic heart failure.",
  "Treated for diastolic heart failure.",
  "Renal failure, heart block.",
  "Strength: HF 4/5.",
  "Known heart failrue.",
  ...Array.from({ length: 12 }, (_, at) => `A fracture of rib ${at}.`),
];
const model = await modelOf(notes, { concepts, types, vectors: false });
const proposer = await createTermProposer(model);

async function propose(
  { accepted = [], rejected = [], limit = 30, seed = "heart failure" } = {},
  from = proposer,
) {
  const [yes, no] = await Promise.all(
    [accepted, rejected].map((terms) => Promise.all(terms.map((term) => from.parse(term)))),
  );
  const exclude = new Set([await from.parse(seed), ...yes, ...no].map(({ key }) => key));
  const category = { accepted: [], rejected: [] };
  const proposals = await from.propose({
    seed,
    rounds: [{ accepted: yes, rejected: no }],
    category,
    exclude,
    limit,
  });
  return proposals.map((proposal) => ({ ...proposal, term: proposal.words.join(" ") }));
}

describe("the first round", () => {
  it("offers each written form, narrower term and related term separately", async () => {
    const offered = Object.fromEntries(
      (await propose()).map(({ term, relation, count }) => [term, `${relation} ${count}`]),
    );
    expect(offered).toEqual({
      "cardiac failure": "same 1",
      HF: "same 1",
      "heart failrue": "same 1",
      "congestive heart failure": "narrower 1",
      CHF: "narrower 1",
      "diastolic heart failure": "narrower 2",
      Lasix: "suggests 2",
      furosemide: "suggests 1",
      digoxin: "suggests 2",
      edema: "suggests 2",
    });
  });

  it("puts written forms first, and keeps to the limit", async () => {
    expect((await propose({ limit: 3 })).map(({ relation }) => relation)).toEqual(["same", "same", "same"]);
  });

  it("counts the sentences that matching finds", async () => {
    for (const { term, count } of await propose()) {
      const sentences = new Set();
      for await (const { matches } of await match([term], asDocuments(notes), { all: true }))
        for (const { document, sentence } of matches) sentences.add(document + sentence);
      expect([term, count]).toEqual([term, sentences.size]);
    }
  });

  it("is the same whatever the order of the corpus", async () => {
    const reversed = await createTermProposer(
      await modelOf(asDocuments(notes).reverse(), { concepts, types, vectors: false }),
    );
    expect(await propose({}, reversed)).toEqual(await propose());
    const seed = await proposer.parse("heart failure");
    expect(await reversed.evidence(seed, 3)).toEqual(await proposer.evidence(seed, 3));
  });
});

it("offers the descendants of a seed that no document holds, in each of their written forms", async () => {
  const parents = [scratchFile("parents.tsv", "id\tparent\nlasix\tloop\nloop\tdrug\ndigoxin\tdrug\n")];
  const classes = { ...concepts, drug: ["cardiovascular agent"], loop: ["loop diuretic"] };
  const from = await createTermProposer(await modelOf(notes, { concepts: classes, parents, vectors: false }));
  const offered = await propose({ seed: "cardiovascular agent", limit: 3 }, from);
  expect(offered.map(({ term, relation }) => `${term} ${relation}`)).toEqual([
    "Lasix narrower",
    "furosemide narrower",
    "digoxin narrower",
  ]);
});

describe("verdicts", () => {
  const scoreOf = (proposals, term) => proposals.find((proposal) => proposal.term === term).score;

  it("are never asked again, and refusing one form costs the others nothing", async () => {
    const after = await propose({ rejected: ["HF"] });
    expect(after).toEqual((await propose()).filter(({ term }) => term !== "HF"));
  });

  it("raise what is like an accepted term, and lower what is like a rejected one", async () => {
    const scores = [{ accepted: ["digoxin"] }, {}, { rejected: ["digoxin"] }].map(async (verdicts) =>
      scoreOf(await propose(verdicts), "Lasix"),
    );
    const [liked, plain, disliked] = await Promise.all(scores);
    expect(liked).toBeGreaterThan(plain);
    expect(disliked).toBeLessThan(plain);
  });

  it("lead to the initials of an accepted term, with no dictionary", async () => {
    const bare = await createTermProposer(await modelOf(notes, { vectors: false }));
    const offered = await propose({ accepted: ["congestive heart failure"] }, bare);
    expect(offered.find(({ key }) => key === "CHF")).toMatchObject({ relation: "narrower" });
  });
});

it("gives the examples by which a form can be refused", async () => {
  expect(await proposer.evidence(await proposer.parse("HF"), 3)).toEqual({
    count: 1,
    examples: [{ document: "d7", sentence: "Strength: HF 4/5.", highlights: [[10, 12]] }],
  });
});

it("counts a Chinese term however the segmenter cuts around it", async () => {
  const chinese = await createTermProposer(
    await modelOf(["有高血压病史。", "高血壓三年。", "血压正常。"], { vectors: false }),
  );
  expect((await chinese.evidence(await chinese.parse("高血压", { known: true }), 0)).count).toBe(2);
});

it("refuses a seed with an unknown word, and offers near ones", async () => {
  await expect(proposer.parse("haert failure", { known: true })).rejects.toThrow(/"haert".*heart failure/);
  expect((await proposer.parse("haert failure")).words).toEqual(["haert", "failure"]);
});

import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { MedsemError } from "../../src/errors.js";
import { hashText } from "../../src/numeric/random.js";
import { startStudy } from "../../src/studies/study.js";
import { scratchPath } from "../support/files.js";

const toPattern = (text) => {
  const words = text.toLowerCase().split(" ");
  return { key: words.join(" "), words };
};

/** A model that offers "w1 x", "w2 x" and so on, whatever the seed, and remembers what it was asked. */
export function fakeModel({
  supply = 100,
  documents = [],
  sha256 = "ab12",
  beforeProposing = () => {},
} = {}) {
  const requests = [];
  const proposer = {
    async parse(text, { known } = {}) {
      if (known && text.includes("zzz")) throw new MedsemError("unknown-term", '"zzz" is not in the model.');
      return toPattern(text);
    },
    async propose(request) {
      requests.push(request);
      await beforeProposing();
      return Array.from({ length: supply }, (_, at) => ({
        ...toPattern(`w${at + 1}${" x".repeat((request.length ?? 1) - 1)}`),
        score: 1000 - at,
        count: at + 1,
        relation: request.length ? undefined : "narrower",
      }))
        .filter(({ key }) => !request.exclude.has(key))
        .slice(0, request.limit);
    },
    async evidence({ words }, examples) {
      const example = {
        document: "d1",
        sentence: `Private ${words[0]} here.`,
        highlights: [[8, 8 + words[0].length]],
      };
      return { count: 7, examples: examples > 0 ? [example] : [] };
    },
  };
  const [sentenceRequests, trained] = [[], []];
  const learner = {
    async propose(request) {
      sentenceRequests.push(request);
      return Array.from({ length: request.limit }, (_, at) => request.verdicts.length + at + 1).map(
        (number) => {
          return {
            document: `d${number}`,
            start: 10,
            end: 28,
            sentence: `Private sentence ${number}`,
            score: 0.5,
            reason: "It weighs most.",
          };
        },
      );
    },
    async train({ category, verdicts }) {
      trained.push(category);
      return { category, verdicts: verdicts.length, plateau: verdicts.length > 0 };
    },
  };
  const model = {
    description: {
      version: "0.1.0",
      documents: 10,
      tokens: 100,
      inputs: [{ sha256 }],
      dictionaries: [],
      fingerprint: "f00d",
    },
    proposer: async () => proposer,
    sentenceLearner: async () => learner,
    checkFilter: async () => {},
    removals: "",
    withConcepts: async (list) => list,
    async match({ accepted }) {
      const inCategory = (category) =>
        documents.flatMap((one, at) => (one.categories.has(category) ? [at] : []));
      return {
        hashes: Uint32Array.from(documents, ({ text }) => hashText(text)),
        matched: new Map(accepted.map(({ category }) => [category, new Set(inCategory(category))])),
        mentions: accepted.map(() => 7),
      };
    },
    read: async (numbers) => numbers.map((at) => ({ document: documents[at].id, text: documents[at].text })),
    close: async () => {},
  };
  return { requests, sentenceRequests, trained, proposer, connect: async () => model };
}

/** A study of one seed, one length and rounds of three, unless the options say otherwise. */
export async function fakeStudy(options = {}, fake = fakeModel()) {
  const path = scratchPath("study.db");
  const model = join(dirname(path), "model");
  mkdirSync(model);
  const lengths = options.kind && options.kind !== "patterns" ? undefined : [2];
  const defaults = { model, seeds: ["lost job"], lengths, roundSize: 3 };
  const study = await startStudy(path, { ...defaults, connect: fake.connect, ...options });
  return { study, path, model, ...fake };
}

/** Gives verdicts, written as "yes no -", to the questions in order. A dash skips one. */
export function answer(study, questions, verdicts, judge) {
  const answers = verdicts.split(" ").map((verdict, at) => ({ id: questions[at].id, verdict, judge }));
  return study.judge(answers.filter(({ verdict }) => verdict !== "-"));
}

/** Opens the seed's next round and answers it, with one string of verdicts for each judge. */
export async function playRound(study, verdicts, seed = study.seeds[0].seed) {
  const round = await study.next(seed);
  for (const [at, own] of [verdicts].flat().entries())
    answer(study, round.candidates, own, study.settings.judges[at]);
  return round;
}

export const texts = (patterns) => patterns.map(({ words }) => words.join(" "));

/** Forty posts. The first ten match "lost job"; the third to the fourteenth truly belong to it. */
export function auditDocuments() {
  return Array.from({ length: 40 }, (_, at) => ({
    id: `post${at}`,
    text: `Private story ${at}: ${at >= 2 && at < 14 ? "dismissed" : "employed"}.`,
    categories: new Set(at < 10 ? ["lost job"] : []),
  }));
}

export function judgeAudit(study, judge) {
  const verdictOn = (text) => (text.includes("dismissed") ? "yes" : "no");
  study.judge(study.auditItems(judge).map(({ id, text }) => ({ id, verdict: verdictOn(text), judge })));
}

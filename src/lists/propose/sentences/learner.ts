/** Learns a classifier for a category from its patterns and from verdicts on sentences, and chooses what to ask. */

import { cached } from "../../../model/cache.js";
import type { Model } from "../../../model/model.js";
import { topPositions } from "../../../numeric/order.js";
import { passageOf } from "../../../text/analyser.js";
import { Tokeniser } from "../../../text/tokeniser.js";
import { quoted } from "../../../wording.js";
import type { Classifier, SentenceProposal, SentenceVerdict, Weights } from "../../classifier.js";
import { describeWords } from "../../classify/finder.js";
import {
  type Evidence,
  gatherEvidence,
  scoreSentences,
  THRESHOLD,
  weightiestWords,
} from "../../classify/score.js";
import { type SentenceTable, sentenceHash } from "../../classify/sentence-table.js";
import type { List } from "../../entry.js";
import { patternWord } from "../../pattern.js";
import { CodedCorpus } from "../coded-corpus.js";
import { logistic } from "../kernel-logistic.js";
import { topicVectors } from "../patterns/space.js";
import { digestOfList, SentenceCorpus, type Where } from "./corpus.js";
import { fitWeights, type JudgedRow } from "./fit.js";
import { calibrate, countSentences, type Prior, priorOf, type Topics } from "./prior.js";

export interface TrainingRequest {
  category: string;
  /** The study's patterns, of all categories. */
  list: List;
  /** This category's, oldest first. */
  verdicts: readonly SentenceVerdict[];
}

export interface SentenceRequest extends TrainingRequest {
  /** Asks only about documents whose kept column has this value. */
  where?: Where;
  limit: number;
}

/** The newest verdicts that are learned from. Learning takes the square of this in time. */
const MOST_VERDICTS = 1000;
/** A longer stretch without a full stop is too much to judge as one sentence. */
const LONGEST_QUESTION = 1000;
/** Judging has stopped paying when each of this many latest rounds changed less than this share of the documents that count. */
const PLATEAU = { rounds: 2, share: 0.05, leastVerdicts: 40 };

/** What follows from a list, whatever the verdicts. */
interface Shared {
  read: SentenceCorpus;
  /** The number of sentences that have each word. */
  sentences?: Float64Array;
  priors: Map<string, Prior>;
}

/** What follows from one category's patterns and verdicts. */
interface Training {
  corpus: SentenceCorpus;
  prior: Prior;
  weights: Weights;
  /** The weights from the verdicts up to a round. */
  weightsAfter(round: number): Weights;
  /** The hash of each sentence that was asked, and its verdict. */
  asked: Map<number, boolean | null>;
  evidence: Map<SentenceTable, Evidence>;
}

/**
 * Opens a model for a study of sentences. The first call on a model stores its words' topics in its cache.
 *
 * @example const questions = await (await createSentenceLearner(model)).propose({ category, list, verdicts: [], limit: 20 });
 */
export async function createSentenceLearner(model: Model): Promise<SentenceLearner> {
  const topics = await cached(model, "sentence-topics", async () => {
    const corpus = await CodedCorpus.open(model);
    return { words: corpus.common, ...(await topicVectors(corpus)) };
  });
  return new SentenceLearner(model, topics);
}

/** Its results depend on the request and the model alone, so a study can resume at any time. */
export class SentenceLearner {
  readonly #model: Model;
  readonly #topics: Topics;
  #corpus: Shared | undefined;
  /** A round asks for its sentences and then for its classifier. */
  #latest: { request: string; training: Promise<Training> } | undefined;

  constructor(model: Model, topics: Topics) {
    this.#model = model;
    this.#topics = topics;
  }

  /** The sentences that the classifier is least sure of, one from a document if there are enough. None was asked before. */
  async propose({ where, limit, ...request }: SentenceRequest): Promise<SentenceProposal[]> {
    const training = await this.#training(request);
    const table = await training.corpus.table(where);
    const evidence = evidenceOf(training, table, request);
    const scores = scoreSentences(evidence, training.weights);
    const rows = leastSure(table, scores, training.asked, limit, await this.#model.text.hashes());
    const documents = await this.#model.text.read(rows.map((row) => table.documents[row]));
    const numbers = new Map(this.#topics.words.map((word, number) => [word, number]));
    const tokeniser = new Tokeniser(request.list.rules?.language ?? this.#model.context.usualLanguage);
    return rows.map((row, at) => {
      const { id, text } = documents[at];
      const start = table.starts[row];
      const end =
        table.ends[row] + (/^[^\s\p{L}\p{N}]{0,5}/u.exec(text.slice(table.ends[row]))?.[0].length ?? 0);
      const sentence = text.slice(start, end);
      tokeniser.tokenise(sentence);
      const { tokens } = passageOf(sentence, tokeniser);
      const words = tokens.map(({ form }) => numbers.get(patternWord(form.word)));
      const chosen = weightiestWords(words, training.prior.values, training.weights).map(
        (token) => tokens[token],
      );
      const [pattern] = evidence.patterns.get(row) ?? [];
      return {
        document: id,
        start,
        end,
        sentence,
        score: logistic(scores[row]),
        reason: pattern
          ? `The pattern ${quoted(pattern)} matches.`
          : describeWords(chosen.map(({ form }) => form.text)),
        spans: chosen.map((token) => [token.start, token.end]),
      };
    });
  }

  async train(request: TrainingRequest): Promise<Classifier> {
    const { category, verdicts } = request;
    if (verdicts.every(({ accepted }) => accepted === null)) return { category, plateau: false };
    const training = await this.#training(request);
    const learned = {
      vocabulary: this.#topics.words.join(" "),
      values: training.prior.values,
      weights: training.weights,
      verdicts: [...training.asked].filter((judged): judged is [number, boolean] => judged[1] !== null),
    };
    return { category, plateau: await hasPlateau(training, request), learned };
  }

  #training(request: TrainingRequest): Promise<Training> {
    const list = {
      ...request.list,
      accepted: request.list.accepted.filter(({ byClassifier }) => !byClassifier),
    };
    const digest = digestOfList(list);
    const name = JSON.stringify([digest, request.category, request.verdicts]);
    if (this.#corpus?.read.digest !== digest)
      this.#corpus = { read: new SentenceCorpus(this.#model, list, this.#topics.words), priors: new Map() };
    if (this.#latest?.request !== name)
      this.#latest = { request: name, training: this.#learn(this.#corpus, { ...request, list }) };
    return this.#latest.training;
  }

  async #learn(shared: Shared, { category, list, verdicts }: TrainingRequest): Promise<Training> {
    const corpus = shared.read;
    const whole = await corpus.table();
    const known = new Map<SentenceTable, Evidence>();
    let prior = shared.priors.get(category);
    if (!prior) {
      shared.sentences ??= countSentences(whole, this.#topics.words.length);
      prior = priorOf(whole, shared.sentences, list, category, this.#topics);
      known.set(whole, gatherEvidence(whole, list, category, prior.values));
      calibrate(prior, known.get(whole) as Evidence);
      shared.priors.set(category, prior);
    }
    const { table, rows } = await corpus.judged(verdicts);
    const found = verdicts
      .map((verdict, at) => ({ ...verdict, row: rows[at] }))
      .filter(({ row }) => row >= 0);
    const evidence = gatherEvidence(table, list, category, prior.values);
    const weightsAfter = (last: number): Weights => {
      const decided = found.filter(
        ({ accepted, round }) => accepted !== null && round <= last,
      ) as JudgedRow[];
      return fitWeights(evidence, decided.slice(-MOST_VERDICTS), prior, this.#topics);
    };
    const asked = new Map(found.map(({ row, accepted }) => [sentenceHash(table, row), accepted]));
    return { corpus, prior, weights: weightsAfter(Infinity), weightsAfter, asked, evidence: known };
  }
}

function evidenceOf(
  { evidence, prior }: Training,
  table: SentenceTable,
  { list, category }: TrainingRequest,
): Evidence {
  if (!evidence.has(table)) evidence.set(table, gatherEvidence(table, list, category, prior.values));
  return evidence.get(table) as Evidence;
}

/** Ties go by the hash of the document's text, so the order of the input has no part. */
function leastSure(
  table: SentenceTable,
  scores: Float32Array,
  asked: Training["asked"],
  limit: number,
  hashes: Uint32Array,
): number[] {
  const { documents, starts, ends } = table;
  const doubt = scores.map((score, row) =>
    ends[row] - starts[row] > LONGEST_QUESTION ? Number.NaN : -Math.abs(score - THRESHOLD),
  );
  for (let wanted = 4 * (limit + asked.size); ; wanted *= 4) {
    const ranked = topPositions(doubt, wanted).sort(
      (a, b) => doubt[b] - doubt[a] || hashes[documents[a]] - hashes[documents[b]] || starts[a] - starts[b],
    );
    const [sentences, used] = [new Set(asked.keys()), new Set<number>()];
    const [firsts, repeats]: number[][] = [[], []];
    for (const row of ranked) {
      if (sentences.has(sentenceHash(table, row))) continue;
      sentences.add(sentenceHash(table, row));
      (used.has(documents[row]) ? repeats : firsts).push(row);
      used.add(documents[row]);
    }
    if (firsts.length >= limit || ranked.length < wanted) return [...firsts, ...repeats].slice(0, limit);
  }
}

async function hasPlateau(training: Training, request: TrainingRequest): Promise<boolean> {
  const decided = request.verdicts.filter(({ accepted }) => accepted !== null);
  const rounds = [...new Set(decided.map(({ round }) => round))].sort((a, b) => b - a);
  if (rounds.length <= PLATEAU.rounds || decided.length < PLATEAU.leastVerdicts) return false;
  const table = await training.corpus.table();
  const countedBy = (weights: Weights): Set<number> => {
    const scores = scoreSentences(evidenceOf(training, table, request), weights);
    return new Set(table.documents.filter((_, row) => scores[row] >= THRESHOLD));
  };
  let after = countedBy(training.weights);
  for (const round of rounds.slice(1, PLATEAU.rounds + 1)) {
    const before = countedBy(training.weightsAfter(round));
    const shared = [...after].filter((document) => before.has(document)).length;
    if (after.size + before.size - 2 * shared >= PLATEAU.share * after.size) return false;
    after = before;
  }
  return true;
}

/** A study of sentences: each category has a classifier, which learns from a list of patterns and from verdicts. */

import { quoted } from "../../wording.js";
import { PLAIN_VERDICTS } from "../decisions.js";
import { digest } from "../names.js";
import { type StudyKind, whoseEvent, withoutPatternSettings } from "./kind.js";
import { PATTERN_ENTRIES } from "./pattern-study.js";

export const sentences: StudyKind = {
  title: "study of sentences",
  entries: PATTERN_ENTRIES,
  asks: "sentence",
  noun: "sentence",
  roundsOf: "category",
  verdicts: PLAIN_VERDICTS,
  question: ({ category }, { countOthers }) =>
    `Does the sentence report a case of ${quoted(category)} as a fact about ${whoseEvent(countOthers.includes(category))}?`,
  resolveSettings(given) {
    return { ...withoutPatternSettings(this.title, given), where: given.where };
  },
  describeSettings: ({ where }) => ({ "Asks only where": where && `${where.column} is ${where.value}` }),
  describeMethod: () => " to train a classifier of sentences for each category on",

  async prepare(model, evidence, { where }) {
    await (await model.sentenceLearner()).propose({ ...evidence, where, limit: 1 });
  },

  async propose(model, { category, list, verdicts, settings: { where, roundSize } }) {
    const learner = await model.sentenceLearner();
    const proposals = await learner.propose({ category, list, verdicts, where, limit: roundSize });
    const candidates = proposals.map(({ document, start, end, sentence, score, reason, spans }) => ({
      key: digest(sentence).slice(0, 16),
      words: [],
      score,
      count: 1,
      quotes: [{ document, text: sentence, highlights: spans, start, end, reason }],
    }));
    return { candidates, plateau: (await learner.train({ category, list, verdicts })).plateau };
  },

  train: async (model, evidence) => (await model.sentenceLearner()).train(evidence),
};

/** A round of patterns or of terms. */

import type { Feedback, Pattern } from "../../lists/entry.js";
import { quoted } from "../../wording.js";
import { groupBy } from "../names.js";
import type { CandidateRow, NewCandidate } from "../records.js";
import type { StudyModel } from "../study-model.js";
import type { ProposedRound, RoundRequest } from "./kind.js";

export async function proposeEntries(model: StudyModel, request: RoundRequest): Promise<ProposedRound> {
  const { settings, seed, known } = request;
  const byRound = groupBy(known, ({ batchId }) => batchId);
  const elsewhere = known.filter(({ seedId, origin, batchId, asked }) =>
    batchId === null ? origin === "added" : asked && seedId !== seed.id,
  );
  const exclude = new Set(known.map(({ key }) => key));
  const proposer = await model.proposer();
  const proposals = await proposer.propose({
    seed: seed.seed,
    length: request.length ?? undefined,
    rounds: request.rounds.map(({ id, length }) => ({
      length: length ?? undefined,
      ...toFeedback(byRound.get(id)),
    })),
    category: toFeedback(elsewhere),
    list: {
      ...request.list,
      accepted: request.list.accepted.filter(({ category }) => category === seed.category),
    },
    exclude,
    limit: settings.roundSize,
  });
  const candidates: NewCandidate[] = [];
  for (const proposal of proposals) {
    if (exclude.has(proposal.key)) throw new Error(`${quoted(proposal.key)} was proposed again.`);
    const { examples } = await proposer.evidence(proposal, request.examples);
    const quotes = examples.map(({ document, sentence, highlights }) => ({
      document,
      text: sentence,
      highlights,
    }));
    candidates.push({ ...proposal, quotes });
  }
  return { candidates };
}

function toFeedback(candidates: CandidateRow[] = []): Feedback {
  const decided = (wanted: string): Pattern[] =>
    candidates.filter(({ decision }) => decision === wanted).map(({ key, words }) => ({ key, words }));
  return { accepted: decided("accepted"), rejected: decided("rejected") };
}

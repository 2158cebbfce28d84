/** Proposes the terms of a term list: the seed's other names, then narrower terms, then related ones. */

import { MedsemError } from "../../../errors.js";
import type { Example } from "../../../model/examples.js";
import type { Model } from "../../../model/model.js";
import { withSuggestions } from "../../../model/suggestions.js";
import { absence } from "../../../model/term-notes.js";
import { type ResolvedTerm, resolveTerms } from "../../../model/terms.js";
import { compareText } from "../../../numeric/order.js";
import { loadRanker, type OnProgress } from "../../../synonyms/ranker.js";
import { variantsOf } from "../../../text/concepts/variants.js";
import { isAlsoPlain } from "../../../text/concepts/word-rules.js";
import { wordForm } from "../../../text/word-form.js";
import type { Pattern, Proposal, ProposalRequest, Proposer } from "../../entry.js";
import { parseTerm, termOf } from "../../match/terms.js";
import { type CandidateSpelling, candidateSpellings, holdsMore } from "./candidates.js";
import { contentWords, type Verdicts } from "./ranking.js";
import { gatherEvidence, type TermEvidence } from "./term-evidence.js";

/** Terms that hold the seed find no new document, so they get only this share of a round at first. */
const LONGER_SHARE = 1 / 3;
const SAMPLE_SIZE = 20;
/** Scores fall in bands, one for each relation. */
const BANDS = { same: 2, narrower: 1, suggests: 0 } as const;
/** Many of a dictionary's names are in no document, so this many candidates are looked for at once for each free place. */
const TRIED_FOR_A_PLACE = 3;
const LEAST_TRIED = 30;

interface Scored extends CandidateSpelling {
  score: number;
}

/** `onProgress` reports the building of the synonym ranker, which the first round on a model waits for. */
export async function createTermProposer(
  model: Model,
  options: { onProgress?: OnProgress } = {},
): Promise<Proposer> {
  return new TermProposer(model, options.onProgress);
}

class TermProposer implements Proposer {
  readonly #model: Model;
  readonly #onProgress: OnProgress | undefined;
  /** Of the last round's terms, which is asked for next. */
  #evidence = new Map<string, TermEvidence>();

  constructor(model: Model, onProgress?: OnProgress) {
    this.#model = model;
    this.#onProgress = onProgress;
  }

  async parse(text: string, { known = false }: { known?: boolean } = {}): Promise<Pattern> {
    const pattern = parseTerm(text);
    const [{ term }] = known ? await resolveTerms(this.#model, [text]) : [{ term: undefined }];
    const isUnknown = term?.match === "unknown" || term?.missingWords !== undefined;
    if (isUnknown && (await this.evidence(pattern, 0)).count === 0)
      throw new MedsemError("unknown-term", absence(withSuggestions(this.#model, term), false));
    return pattern;
  }

  async evidence({ words }: Pattern, examples: number): Promise<{ count: number; examples: Example[] }> {
    const term = words.join(" ");
    const kept = examples <= SAMPLE_SIZE ? this.#evidence.get(term) : undefined;
    const found = kept ?? (await gatherEvidence(this.#model, [term], examples))[0];
    return { count: found.count, examples: found.examples(examples) };
  }

  async propose(request: ProposalRequest): Promise<Proposal[]> {
    const model = this.#model;
    const { seed, rounds, category, exclude, limit } = request;
    const verdicts = await resolveVerdicts(model, request);
    const candidates = await candidateSpellings(model, await loadRanker(model, this.#onProgress), verdicts);
    const accepted = [category, ...rounds].flatMap((feedback) =>
      feedback.accepted.map(({ words }) => words.join(" ")),
    );
    const asked = new Set([...exclude, ...[seed, ...accepted].flatMap(keysFoundBy)]);
    const queue = ranked(candidates, verdicts, asked);

    const seedWords = contentWords(model, seed);
    const isLonger = ({ text, relation }: Scored): boolean =>
      relation === "narrower" && holdsMore(contentWords(model, text), seedWords);
    const chosen: Proposal[] = [];
    const evidence = new Map<string, TermEvidence>();
    let longerPlaces = Math.ceil(limit * LONGER_SHARE);
    /** Fills the round from these candidates, and returns the longer forms for which there was no place. */
    const fill = async (waiting: Scored[]): Promise<Scored[]> => {
      const surplus: Scored[] = [];
      const hasPlace = (candidate: Scored): boolean => longerPlaces > 0 || !isLonger(candidate);
      while (waiting.length > 0 && chosen.length < limit) {
        const next = waiting.splice(0, Math.max(LEAST_TRIED, TRIED_FOR_A_PLACE * (limit - chosen.length)));
        surplus.push(...next.filter((candidate) => !hasPlace(candidate)));
        for (const { candidate, found, text } of await occurring(model, next.filter(hasPlace))) {
          const pattern = termOf(text);
          if (!pattern || asked.has(pattern.key) || chosen.length === limit) continue;
          if (!hasPlace(candidate)) surplus.push(candidate);
          else {
            if (isLonger(candidate)) longerPlaces--;
            for (const key of keysFoundBy(text)) asked.add(key);
            evidence.set(pattern.words.join(" "), found);
            chosen.push({
              ...pattern,
              score: candidate.score,
              count: found.count,
              relation: candidate.relation,
            });
          }
        }
      }
      return surplus;
    };
    const surplus = await fill(queue);
    longerPlaces = Infinity;
    await fill(surplus);
    this.#evidence = evidence;
    return chosen.sort((a, b) => b.score - a.score);
  }
}

/** The candidates that were not asked, once each, best first. */
function ranked(
  candidates: readonly CandidateSpelling[],
  { rejected }: Verdicts,
  asked: ReadonlySet<string>,
): Scored[] {
  const refused = new Set<string | undefined>(rejected.map(({ key }) => key));
  const seen = new Set(asked);
  return candidates
    .filter(({ text }) => {
      const key = termOf(text)?.key;
      return key !== undefined && !seen.has(key) && seen.add(key);
    })
    .map((candidate) => ({
      ...candidate,
      score: refused.has(candidate.source) ? 0 : BANDS[candidate.relation] + 0.99 * candidate.merit,
    }))
    .sort((a, b) => b.score - a.score || compareText(a.text, b.text));
}

/** Those that the corpus has, each as it writes them. Of equal scores, the commonest comes first. */
async function occurring(
  model: Model,
  candidates: readonly Scored[],
): Promise<{ candidate: Scored; found: TermEvidence; text: string }[]> {
  const evidence = await gatherEvidence(
    model,
    candidates.map(({ text }) => text),
    SAMPLE_SIZE,
  );
  return evidence
    .flatMap((found, at) =>
      found.spelling ? { candidate: candidates[at], found, text: found.spelling } : [],
    )
    .sort((a, b) => b.candidate.score - a.candidate.score || b.found.count - a.found.count);
}

/** The keys of the terms that would find nothing beyond what this one finds. "Coreg" finds "COREG" too. */
function keysFoundBy(text: string): string[] {
  const capitals =
    !text.includes(" ") && isAlsoPlain(wordForm(text.toUpperCase())) ? [text.toUpperCase()] : [];
  return [text, ...variantsOf(text), ...capitals].flatMap((spelling) => termOf(spelling)?.key ?? []);
}

async function resolveVerdicts(model: Model, { seed, rounds, category }: ProposalRequest): Promise<Verdicts> {
  const texts = (kind: "accepted" | "rejected"): string[] =>
    [category, ...rounds].flatMap((feedback) => feedback[kind].map(({ words }) => words.join(" ")));
  const distinct = (terms: ResolvedTerm[], apartFrom: readonly ResolvedTerm[]): ResolvedTerm[] => {
    const seen = new Set(apartFrom.map(({ key }) => key));
    return terms.filter(({ key, unit }) => unit && !seen.has(key) && seen.add(key));
  };
  const [resolved] = await resolveTerms(model, [seed]);
  const accepted = distinct(await resolveTerms(model, texts("accepted")), [resolved]);
  // Refusing one written form, such as "HF", says nothing against a concept that is accepted in another.
  const rejected = distinct(await resolveTerms(model, texts("rejected")), [resolved, ...accepted]);
  return { seed: resolved, accepted: [resolved, ...accepted], rejected };
}

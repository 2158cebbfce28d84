/** Proposes the terms of a term list: written forms of the seed, then narrower terms, then related ones. */

import { MedsemError } from "../../../errors.js";
import { admitted, companions } from "../../../measures/shortlist.js";
import type { Example } from "../../../model/examples.js";
import type { Model } from "../../../model/model.js";
import { withSuggestions } from "../../../model/suggestions.js";
import { type ResolvedTerm, resolveTerms, resolveUnits } from "../../../model/terms.js";
import { compareText } from "../../../numeric/order.js";
import { absence } from "../../../queries/notes.js";
import { similar } from "../../../queries/similar.js";
import { isAlsoPlain, uninverted } from "../../../text/concepts/variants.js";
import { wordForm } from "../../../text/word-form.js";
import type { Pattern, Proposal, ProposalRequest, Proposer } from "../../entry.js";
import { parseTerm, pathOf, spellingsOf } from "../../match/terms.js";
import { type Census, examplesAt, takeCensus } from "./evidence.js";
import { contentWords, initialsOf, type Lead, misspellingsOf, namesOf, narrowerConcepts } from "./leads.js";
import { rate, type Verdicts } from "./ranking.js";
import { findWrittenForms, type WrittenForm } from "./written-forms.js";

const SEED_NEIGHBOURS = 150;
const SEED_COMPANIONS = 60;
const ACCEPTED_NEIGHBOURS = 25;
/** The latest verdicts of each kind that steer a round. */
const MOST_ACCEPTED = 12;
const MOST_REJECTED = 40;
/** Narrower terms mostly hold the seed and find no new document, so they get only this share of a round at first. */
const NARROWER_SHARE = 1 / 3;
const SAMPLE_SIZE = 20;
/** Scores fall in bands, one for each relation. */
const BANDS = { same: 2, narrower: 1, suggests: 0 } as const;

export async function createTermProposer(model: Model): Promise<Proposer> {
  model.localCorpus("A term list");
  return new TermProposer(model);
}

class TermProposer implements Proposer {
  readonly #model: Model;
  /** Of the last round, whose evidence is asked for next. */
  #censuses = new Map<string, Census>();

  constructor(model: Model) {
    this.#model = model;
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
    const kept = examples <= SAMPLE_SIZE ? this.#censuses.get(term) : undefined;
    const { count, sample } = kept ?? takeCensus(this.#model, [term], examples)[0];
    return { count, examples: examplesAt(this.#model, term, sample.slice(0, examples)) };
  }

  async propose(request: ProposalRequest): Promise<Proposal[]> {
    const model = this.#model;
    const verdicts = await resolveVerdicts(model, request);
    const related = await neighboursOf(model, verdicts);
    const ratings = await rate(model, related, steering(verdicts));
    const ratingOf = new Map(related.map(({ key }, at) => [key, ratings[at]]));
    // What was accepted in one spelling is wanted in its others.
    for (const { key } of verdicts.accepted) ratingOf.set(key, 1);

    const refused = new Set(verdicts.rejected.map(({ key }) => key));
    const scored = findWrittenForms(model, leadsFrom(model, verdicts, related)).map((form) => {
      const frequency = 1 - 1 / (1 + Math.log1p(form.count));
      const merit = form.lead.relation === "suggests" ? (ratingOf.get(form.lead.source) ?? 0) : frequency;
      const score = refused.has(form.lead.source)
        ? 0
        : BANDS[form.lead.relation] + merit * (form.lead.guessed ? 0.5 : 0.99);
      return { form, score };
    });
    scored.sort(
      (a, b) => b.score - a.score || b.form.count - a.form.count || compareText(a.form.key, b.form.key),
    );

    const chosen = choose(model, scored, request);
    const censuses = takeCensus(
      model,
      chosen.map(({ words }) => words.join(" ")),
      SAMPLE_SIZE,
    );
    this.#censuses = new Map(chosen.map(({ words }, at) => [words.join(" "), censuses[at]]));
    return chosen.map((proposal, at) => ({ ...proposal, count: censuses[at].count }));
  }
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

async function neighboursOf(model: Model, verdicts: Verdicts): Promise<ResolvedTerm[]> {
  const names = new Set<string>();
  for (const { term, unit } of steering(verdicts).accepted) {
    if (!unit && !model.vectors) continue;
    const top = term === verdicts.seed.term ? SEED_NEIGHBOURS : ACCEPTED_NEIGHBOURS;
    const { neighbours } = await similar(model, term.input, { top, minDocuments: 1 });
    for (const { id, name, match, documents } of neighbours) {
      if (match === "concept") names.add(id);
      // A word of one document is only as like the seed as that document is.
      else if (documents > 1) names.add(name);
    }
  }
  const found = [...(await resolveTerms(model, [...names])), ...(await companionsOf(model, verdicts.seed))];
  const seen = new Set([...verdicts.accepted, ...verdicts.rejected].map(({ key }) => key));
  return found.filter(({ key, unit }) => unit && !seen.has(key) && seen.add(key));
}

/** What meets the seed most above chance. A sign of it need not be like it. */
async function companionsOf(model: Model, { unit }: ResolvedTerm): Promise<ResolvedTerm[]> {
  if (!unit) return [];
  const { contexts } = model;
  const counts = admitted(contexts, { minDocuments: 2, types: [] });
  const ids = await companions(model, unit, contexts, counts, SEED_COMPANIONS, 1);
  return resolveUnits(
    model,
    ids.map((id) => contexts.unit(id)),
  );
}

function steering({ seed, accepted, rejected }: Verdicts): Verdicts {
  return {
    seed,
    accepted: [seed, ...accepted.slice(1).slice(-MOST_ACCEPTED)],
    rejected: rejected.slice(-MOST_REJECTED),
  };
}

/** In order of precedence: a written form takes the relation of the first lead that finds it. */
function leadsFrom(model: Model, { seed, accepted }: Verdicts, related: readonly ResolvedTerm[]): Lead[] {
  const typed: Lead = { text: seed.term.input, relation: "same", source: seed.key };
  const seedWords = contentWords(typed.text);
  const holdsSeed = (text: string): boolean => {
    const words = contentWords(text);
    return words.length > seedWords.length && seedWords.every((word) => words.includes(word));
  };
  const leadOf = ({ term, key }: ResolvedTerm): Lead => {
    return { text: term.name, relation: holdsSeed(term.name) ? "narrower" : "suggests", source: key };
  };
  const same = namesOf(model, typed);
  const narrower = narrowerConcepts(model, [typed.text, seed.term.name]).flatMap((lead) =>
    namesOf(model, lead),
  );
  const agreed = accepted.slice(1).map(leadOf);
  // Any two letters stand for something.
  const longInitialsOf = (lead: Lead): Lead[] => initialsOf(lead).filter(({ text }) => text.length > 2);
  // A part of the seed, such as "heart", is no term for it.
  const isPart = ({ text }: Lead): boolean => contentWords(text).every((word) => seedWords.includes(word));
  const others = [...agreed, ...related.map(leadOf)].filter((lead) => !isPart(lead));
  return [
    ...same,
    ...narrower,
    ...[typed, { ...typed, text: uninverted(seed.term.name) }].flatMap(initialsOf),
    ...same.flatMap(longInitialsOf),
    ...misspellingsOf(model, typed),
    ...agreed.flatMap(longInitialsOf),
    ...others.flatMap((lead) => namesOf(model, lead)),
  ];
}

function choose(
  model: Model,
  scored: readonly { form: WrittenForm; score: number }[],
  { seed, rounds, category, exclude, limit }: ProposalRequest,
): Omit<Proposal, "count">[] {
  const asked = new Set(exclude);
  const cover = (text: string): void => {
    for (const tokens of spellingsOf(text)) asked.add(pathOf(tokens).join(" "));
    // "Coreg" finds "COREG" too.
    if (!text.includes(" ") && isAlsoPlain(wordForm(text.toUpperCase()))) asked.add(text.toUpperCase());
  };
  cover(seed);
  for (const { accepted } of [category, ...rounds]) for (const { words } of accepted) cover(words.join(" "));
  const fresh = scored.filter(({ form }) => !asked.has(form.key));
  const surplus = new Set(
    fresh.filter(({ form }) => form.lead.relation === "narrower").slice(Math.ceil(limit * NARROWER_SHARE)),
  );
  const chosen: Omit<Proposal, "count">[] = [];
  for (const { form, score } of [...fresh.filter((item) => !surplus.has(item)), ...surplus]) {
    if (chosen.length === limit) break;
    const text = form.spell(model);
    const pattern = parseTerm(text);
    if (asked.has(pattern.key)) continue;
    cover(text);
    chosen.push({ ...pattern, score, relation: form.lead.relation });
  }
  return chosen.sort((a, b) => b.score - a.score);
}

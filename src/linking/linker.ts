/** Ranks a dictionary's concepts for any phrase. */

import type { Model } from "../model/model.js";
import type { Dictionary } from "../text/concepts/dictionary.js";
import { looksLikeId } from "../text/concepts/ids.js";
import { describeAlignment } from "./alignment.js";
import { type Candidate, EvidenceFinder } from "./evidence.js";
import type { TermIndex } from "./term-index.js";
import { type Feature, NONE, WEIGHTS } from "./weights.js";

export interface LinkedConcept {
  id: string;
  name: string;
  /** 1 for a term or an id of the dictionary. Otherwise an estimate of the chance that this is the concept. */
  score: number;
  /** The concept's term that is most like the phrase. */
  term: string;
  reason: string;
  /** The number of the model's documents that hold the concept. */
  documents: number;
}

const FEATURES = Object.keys(WEIGHTS) as Feature[];
/** What the other concepts share, where the phrase is itself a term. */
const BESIDE_A_TERM = 0.1;
const HIGHEST_ESTIMATE = 0.99;
const ALIKE_IN_USE = 0.5;

export class Linker {
  readonly evidence: EvidenceFinder;
  readonly #dictionary: Dictionary;

  constructor(model: Model, dictionary: Dictionary, index: TermIndex) {
    this.#dictionary = dictionary;
    this.evidence = new EvidenceFinder(model, dictionary, index);
  }

  link(phrase: string, top: number): LinkedConcept[] {
    const meaning = this.evidence.analyser.lookUp(phrase);
    const byId = meaning ? -1 : this.#dictionary.byId(phrase);
    if (byId >= 0) return [this.#describe(byId, 1, this.#dictionary.name(byId), "its id")];
    if (!meaning && looksLikeId(phrase)) return [];
    const listed = meaning ? [meaning.concept, ...meaning.rivals] : [];
    const reason = listed.length > 1 ? `a term of ${listed.length} concepts` : "a term of the dictionary";
    const all = this.evidence.candidates(phrase);
    const exact = listed.map((concept) => {
      const candidate = all.find((other) => other.concept === concept);
      return this.#describe(
        concept,
        1,
        candidate ? this.#termOf(candidate) : this.#dictionary.name(concept),
        reason,
      );
    });
    const others = all.filter(({ concept }) => !listed.includes(concept));
    const odds = others.map(({ features }) =>
      Math.exp(FEATURES.reduce((sum, name) => sum + WEIGHTS[name] * features[name], -NONE)),
    );
    const scale = (meaning ? BESIDE_A_TERM : HIGHEST_ESTIMATE) / odds.reduce((sum, one) => sum + one, 1);
    const ranked = [...others.keys()]
      .sort((a, b) => odds[b] - odds[a] || others[a].concept - others[b].concept)
      .slice(0, top)
      .map((at) =>
        this.#describe(
          others[at].concept,
          scale * odds[at],
          this.#termOf(others[at]),
          this.#reasonFor(phrase, others[at]),
        ),
      );
    return [...exact, ...ranked].slice(0, top);
  }

  #describe(concept: number, score: number, term: string, reason: string): LinkedConcept {
    const name = this.#dictionary.name(concept);
    return {
      id: this.#dictionary.ids.at(concept),
      name,
      score: Number(score.toPrecision(4)),
      term,
      reason,
      documents: this.evidence.documentsOf(concept),
    };
  }

  #termOf({ concept, term }: Candidate): string {
    return this.#dictionary.synonyms(concept)[this.evidence.index.synonymNumbers[term]];
  }

  #reasonFor(phrase: string, { term, features }: Candidate): string {
    const { shared, unshared } = describeAlignment(this.evidence.index, this.evidence.wordsOf(phrase), term);
    if (features.sameConcept) shared.push("one concept in the model's dictionary");
    else if (features.cosine >= ALIKE_IN_USE && !features.wholeTerm)
      shared.push(`used alike in the corpus (${features.cosine.toFixed(2)})`);
    const reasons = shared.length > 0 ? [...shared, ...unshared] : ["only a faint likeness"];
    return [...reasons, ...(features.opposite ? ["may be its opposite"] : [])].join("; ");
  }
}

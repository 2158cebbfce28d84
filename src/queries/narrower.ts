import { MedsemError, type Warn } from "../errors.js";
import { depthsUnder, HOW_TO_GIVE_PARENTS, hasHierarchy } from "../model/hierarchy.js";
import type { Model } from "../model/model.js";
import { withSuggestions } from "../model/suggestions.js";
import { resolveTerms, resolveUnits, type Term } from "../model/terms.js";
import { compareText } from "../numeric/order.js";
import { namesNoConcept } from "../text/concepts/word-rules.js";
import { wordForm } from "../text/word-form.js";
import { listed, quoted } from "../wording.js";

export interface NarrowerTerm {
  id: string;
  name: string;
  documents: number;
  /** The fewest steps down to it: 1 for a child. */
  depth: number;
}

export interface Narrower {
  term: Term;
  /** The commonest first. */
  terms: NarrowerTerm[];
}

/**
 * Every concept under a term that the corpus has.
 *
 * @example
 * const { terms } = await narrower(model, "anticoagulant");
 * console.log(terms.map(({ name, documents }) => `${name}: ${documents}`));
 */
export async function narrower(
  model: Model,
  input: string,
  options: { onWarning?: Warn } = {},
): Promise<Narrower> {
  // A word such as "disease" is otherwise counted as a word, though it has a concept.
  const meaning = namesNoConcept(wordForm(input)) ? model.analyser.lookUp(input) : undefined;
  const [{ term }] = await resolveTerms(model, [
    meaning ? { term: input, id: model.dictionary.ids.at(meaning.concept) } : input,
  ]);
  if (!hasHierarchy(model)) {
    options.onWarning?.(`This model has no hierarchy. ${HOW_TO_GIVE_PARENTS}`);
    return { term, terms: [] };
  }
  if (term.match !== "concept") {
    const { suggestions = [] } = withSuggestions(model, term);
    const near = suggestions.length > 0 ? ` Did you mean ${listed(suggestions.map(quoted))}?` : "";
    const message = `${quoted(input)} is not in the dictionary, so nothing is under it.${near} \`medsem link\` finds the nearest concepts.`;
    throw new MedsemError("unknown-term", message);
  }
  const depths = depthsUnder(model, term.id);
  const units = [...depths.keys()].flatMap((id) => model.concepts.unitOf([id]) ?? []);
  const terms = (await resolveUnits(model, units))
    .map(({ term: { id, name, documents } }) => ({ id, name, documents, depth: depths.get(id) as number }))
    .filter(({ documents }) => documents > 0);
  return { term, terms: terms.sort((a, b) => b.documents - a.documents || compareText(a.id, b.id)) };
}

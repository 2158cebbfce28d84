/** A weighted query for another search engine, which knows neither our concepts nor our stems. */

import type { Model } from "../model/model.js";
import { topPositions } from "../numeric/order.js";
import { spellsEnglishWord } from "../text/word-form.js";
import { type ExpansionOptions, type WeightedQuery, weighQuery } from "./expansion.js";
import { labelOf, type SearchTerm, searchStem } from "./terms.js";

export interface ExpandOptions extends ExpansionOptions {
  /** The engine's field to search. By default `text` for Elasticsearch, and the parser's own for Lucene. */
  field?: string;
}

export interface ExpandedQuery extends WeightedQuery {
  /** In the syntax of Lucene's and Solr's standard parser. */
  lucene: string;
  /** The body of a search request, for Elasticsearch or OpenSearch. */
  elasticsearch: { query: { bool: { should: object[] } } };
}

interface Clause {
  wordings: string[];
  /** Those of them that differ in more than their endings. */
  distinct: string[];
  boost: number;
}

/** Engines refuse a query of over 1,024 clauses, and each wording is one. */
const MOST_CLAUSES = 1000;
const MOST_WORDINGS = 8;
const LEAST_BOOST = 0.0001;

/**
 * The weighted query alone, expanded by `te` unless `expand` says otherwise.
 *
 * @example
 * const { lucene, elasticsearch } = await expandQuery(model, "heart attack", { field: "body" });
 */
export async function expandQuery(
  model: Model,
  query: string,
  options: ExpandOptions = {},
): Promise<ExpandedQuery> {
  const { weights, shown } = await weighQuery(model, query, { ...options, expand: options.expand ?? "te" });
  const clauses: Clause[] = [];
  const most = Math.max(1, Math.min(MOST_WORDINGS, Math.floor(MOST_CLAUSES / weights.size)));
  for (const [term, weight] of [...weights].slice(0, MOST_CLAUSES)) {
    const boost = Math.max(LEAST_BOOST, Number(weight.toFixed(4)));
    const wordings = (await wordingsOf(model, term)).slice(0, most);
    const stems = wordings.map((text) =>
      model.analyser
        .forms(text)
        .map(({ word }) => searchStem(word))
        .join(" "),
    );
    clauses.push({ wordings, distinct: wordings.filter((_, at) => stems.indexOf(stems[at]) === at), boost });
  }
  const should = clauses.map((clause) => elasticsearchClause(clause, options.field || "text"));
  return {
    ...shown,
    lucene: clauses.map((clause) => luceneClause(clause, options.field)).join(" OR "),
    elasticsearch: { query: { bool: { should } } },
  };
}

/** The commonest ways in which the corpus writes a term. */
async function wordingsOf(model: Model, term: SearchTerm): Promise<string[]> {
  if (term.phrase ?? term.written) return [labelOf(model, term).name];
  if (term.field === "words") return term.ids.slice(0, MOST_WORDINGS).map((id) => model.words.names.at(id));
  const { id, name } = labelOf(model, term);
  // In a corpus of ids, the id is the text.
  if (model.words.keys.indexOf(id) >= 0) return [id];
  const listed = model.dictionary.byExactId(id);
  const byKey = new Map<string, string>();
  const units = (listed < 0 ? [] : model.dictionary.synonyms(listed)).flatMap((synonym) => {
    const forms = model.analyser.forms(synonym);
    const unit = model.words.unitOf(forms.map(({ word }) => word));
    // An engine that ignores case would find "all" for ALL.
    if (
      !unit ||
      byKey.has(unit.key) ||
      (forms.length === 1 && forms[0].acronym && spellsEnglishWord(forms[0]))
    )
      return [];
    byKey.set(unit.key, synonym);
    return [unit];
  });
  const synonyms = [...byKey.values()];
  const used = topPositions(await model.counts.frequencies(units), MOST_WORDINGS, 0);
  return used.length > 0 ? used.map((at) => synonyms[at]) : [name];
}

/**
 * Every wording is quoted, so that none is taken for an operator, a wildcard or a field. Lucene adds up the
 * scores of a clause's wordings, so two of one stem would count that stem twice.
 */
function luceneClause({ distinct, boost }: Clause, field: string | undefined): string {
  const phrases = distinct.map((text) => `"${text.replace(/["\\]/g, "\\$&").replace(/\s+/g, " ")}"`);
  const prefix = field ? `${field.replace(/[^\p{L}\p{N}_.]/gu, "\\$&")}:` : "";
  return `${prefix}${phrases.length > 1 ? `(${phrases.join(" OR ")})` : phrases[0]}^${boost}`;
}

function elasticsearchClause({ wordings, boost }: Clause, field: string): object {
  return { dis_max: { queries: wordings.map((text) => ({ match_phrase: { [field]: text } })), boost } };
}

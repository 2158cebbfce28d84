/** Synonym rules for Solr, Elasticsearch and OpenSearch. */

/** `term => term, synonym, ...` and a line break, or "" if there is nothing to add. The term stays, or it could no longer be found. */
export function expansionRule(term: string, synonyms: readonly string[]): string {
  const [head] = ruleTerms([term]);
  const terms = ruleTerms([term, ...synonyms]);
  return head === undefined || terms.length < 2 ? "" : `${head} => ${terms.join(", ")}\n`;
}

/** `term, term, ...` and a line break, or "" if there are not two. Each term then finds all the others. */
export function equivalenceRule(terms: readonly string[]): string {
  const distinct = ruleTerms(terms);
  return distinct.length < 2 ? "" : `${distinct.join(", ")}\n`;
}

/** Without repeats, and without punctuation alone: a term that the analyser reduces to nothing fails the whole file. */
function ruleTerms(terms: readonly string[]): string[] {
  const escaped = terms.map((term) =>
    term
      .replace(/\s+/g, " ")
      .trim()
      .replace(/[\\,]|=(?=>)|^#/g, "\\$&"),
  );
  return [...new Set(escaped)].filter((term) => /[\p{L}\p{N}]/u.test(term));
}

/** The other ways in which text writes a term, where these have other pieces or another order. */

/** Notes that vocabularies append to a term: "Asthma (disorder)", "Asthma, NOS", "Asthma, unspecified". */
const EDITORIAL_NOTE =
  /(?:,? NOS|, INCLUDED|, unspecified(?: [a-z]+){0,2}| \((?:disorder|finding|procedure|substance|disease|body structure|morphologic abnormality)\))$/;
const GRADING = String.raw`(?:type|stage|grade|class)[ -]?(?:\d+|[IV]+|[A-E])[a-cA-C]?`;
const LEADING_GRADING = new RegExp(`^(${GRADING})[ -](.+)$`, "i");
const TRAILING_GRADING = new RegExp(String.raw`^(.+?),? \(?(${GRADING})\)?$`, "i");
const MAY_VARY = /[-,(\d]|\b(?:type|stage|grade|class|non|pre|post|anti|NOS|X)|^[A-Z]{2}[a-z]/i;

/** Each gives one more spelling, or the same again. */
const RESPELLINGS: readonly ((term: string) => string)[] = [
  (term) => term.replace(/(?<=\p{L})-(?=\p{L})/gu, ""),
  (term) => term.replace(/\b(non|pre|post|anti)(?=[a-z]{3,}(?:ed|ing)\b)/gi, "$1-"),
  (term) => term.replace(/^([A-Z])(?=[A-Z][a-z]{2})/, "$1-"),
  (term) =>
    term.replace(/\b(factor|nerve|type) (X|10)\b/i, (_, kind, ten) => `${kind} ${ten === "10" ? "X" : 10}`),
];

/** OMIM's lists, cut at their commas, leave these as terms of their own. */
export function isEditorialNote(term: string): boolean {
  return /^(?:INCLUDED|FORMERLY|NOS|NEC)$/.test(term);
}

export function variantsOf(term: string): string[] {
  if (!MAY_VARY.test(term)) return [];
  const bare = term.replace(EDITORIAL_NOTE, "");
  const said = uninverted(bare);
  const orders = new Set([bare, said, ...regraded(said), ...(said === bare ? [] : regraded(bare))]);
  const variants = new Set(orders);
  for (const order of orders) for (const respell of RESPELLINGS) variants.add(respell(order));
  variants.delete(term);
  return [...variants];
}

/** "Type 2 diabetes" and "diabetes, type 2" as each other. */
function regraded(term: string): string[] {
  const leading = LEADING_GRADING.exec(term);
  if (leading) return [`${leading[2]}, ${leading[1]}`];
  const trailing = TRAILING_GRADING.exec(term);
  return trailing && !trailing[1].includes(",")
    ? [`${trailing[2]} ${trailing[1]}`, `${trailing[1]}, ${trailing[2]}`]
    : [];
}

/** "Heart Failure, Congestive" as it is said. */
export function uninverted(term: string): string {
  return term.replace(EDITORIAL_NOTE, "").split(", ").reverse().join(" ");
}

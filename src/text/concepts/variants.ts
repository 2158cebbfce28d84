/** The other ways in which text writes a term, where these have other pieces or another order. */

/** Notes that vocabularies append to a term: "Asthma (disorder)", "Asthma, NOS", "Asthma, unspecified". */
const EDITORIAL_NOTE =
  /(?:,? NOS|, INCLUDED|, unspecified(?: [a-z]+){0,2}| \((?:disorder|finding|procedure|substance|disease|body structure|morphologic abnormality)\))$/;
const GRADING = String.raw`(?:type|stage|grade|class)[ -]?(?:\d+|[IV]+|[A-E])[a-cA-C]?`;
const LEADING_GRADING = new RegExp(`^(${GRADING})[ -](.+)$`, "i");
const TRAILING_GRADING = new RegExp(String.raw`^(.+?),? \(?(${GRADING})\)?$`, "i");
const HAS_GRADING = /type|stage|grade|class/i;
const MAY_RESPELL =
  /[a-zA-Z]-[a-zA-Z]|\b(?:[Nn]on|[Pp]re|[Pp]ost|[Aa]nti)[a-z]+(?:ed|ing)\b|^[A-Z]{2}[a-z]{2}| (?:X|10)\b/;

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
  return term === "INCLUDED" || term === "FORMERLY";
}

export function variantsOf(term: string): string[] {
  const bare = withoutNote(term);
  const said = uninverted(bare);
  const spellings = said === bare ? [bare] : [bare, said];
  if (HAS_GRADING.test(term)) spellings.push(...spellings.flatMap(regraded));
  if (MAY_RESPELL.test(term))
    spellings.push(...spellings.flatMap((order) => RESPELLINGS.map((respell) => respell(order))));
  return spellings.filter((spelling, at) => spelling !== term && spellings.indexOf(spelling) === at);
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
  const bare = withoutNote(term);
  return bare.includes(", ") ? bare.split(", ").reverse().join(" ") : bare;
}

function withoutNote(term: string): string {
  return /[SD)]$/.test(term) || term.includes(", un") ? term.replace(EDITORIAL_NOTE, "") : term;
}

/** Whom a document is about. In a note "she" is the patient; in a post "she" is someone else. */

export const SUBJECTS = ["patient", "writer"] as const;

export type Subject = (typeof SUBJECTS)[number];

const SIGNS_OF_A_NOTE =
  /\b(?:[Tt]he|[Tt]his|THE) (?:patient|PATIENT|pt)\b|(?:^|[.:\n] ?)(?:Patient|Pt)\b|\b(?:[Hh]e|[Ss]he|[Tt]his|who) is an? (?:\w+ ){0,2}\d+[- ](?:year|month)[- ]old\b|\bDear Dr\b|\bM(?:r|rs|s)\. [A-Z]|\b[bpqt]\.[io]\.|患者|患儿|病人/g;
const SIGNS_OF_A_POST = /\b(?:[Mm]y|me|myself|[Ii]['’]?(?:m|ve)|i)\b(?!\.\w)|我/g;
const SPANISH_SIGNS = {
  note: /\b(?:[Pp]aciente|PACIENTE|[Aa]ntecedentes|[Rr]efiere|[Aa]cude|(?:[Vv]arón|[Mm]ujer|[Hh]ombre|[Nn]iñ[oa]) de \d)/g,
  post: /(?<!\p{L})(?:[Mm]is?|[Mm]e|[Yy]o|[Tt]engo|[Ee]stoy|[Ss]oy)(?!\p{L})/gu,
};
const FIRST_PERSON = /\bI (?=[a-z])/;
/** Clinicians too write "I" and "my", so one sign of a note outweighs this many of a post. */
const NOTE_WEIGHT = 3;

/** The subject that the text itself shows, or else the usual one. */
export function guessSubject(text: string, headings: number, language: string, usual: Subject): Subject {
  const signs = language === "es" ? SPANISH_SIGNS : { note: SIGNS_OF_A_NOTE, post: SIGNS_OF_A_POST };
  const post = text.match(signs.post)?.length ?? 0;
  const otherwise = post > 0 || FIRST_PERSON.test(text) ? "writer" : usual;
  if (otherwise === "patient" || NOTE_WEIGHT * headings > post) return "patient";
  return NOTE_WEIGHT * (headings + (text.match(signs.note)?.length ?? 0)) > post ? "patient" : "writer";
}

/** Folds the ways of writing one word: case, accents, apostrophes, Greek letters, British spelling. */

import { isListed } from "./lexicon.js";

const GREEK_NAMES: readonly string[] = (
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma " +
  "sigma tau upsilon phi chi psi omega"
).split(" ");

/** A Greek letter that is no part of a Greek word, nor the micro prefix of a unit. */
const LONE_GREEK_LETTER = /(?<![α-ω])(?!μ[a-z])[α-ω](?![α-ω])/g;

const LIGATURES: Readonly<Record<string, string>> = { æ: "ae", œ: "oe", ß: "ss", ø: "o" };

const BRITISH_SPELLINGS: readonly [RegExp, string][] = [
  [/ae(?=m|sth|tiol|tiop|sar)|(?<=p|gyn|c|f|n)ae(?=[dcv])/g, "e"],
  [/oe(?=dem|soph|str[aeiou])|(?<=rrh|pn)oe(?=a|ic)|(?<=^f)oe(?=t)|(?<=^c)oe(?=li)|(?<=am)oe(?=b)/g, "e"],
  [/(?<=tum|col|behavi|lab|od|hum|fav|flav|neighb|vap|rig|vig|harb|hon|rum|endeav)our/, "or"],
  [/(?<=cent|met|lit|fib|tit|goit|theat|calib)re(?=s?$)/, "er"],
  [/(?<=...)isation/, "ization"],
  [/(?<=[ao]l)ys(?=e$|ed$|ing$|er)/, "yz"],
  [/sulph/g, "sulf"],
  [/leuco/, "leuko"],
  [/(?<=anal|catal|homol)ogue/, "og"],
  [/(?<=gram)me(?=s?$)/, ""],
  [/(?<=^lice|^defe|^offe)nce/, "nse"],
  [/^manoeuvre/, "maneuver"],
  [/^aluminium/, "aluminum"],
  [/^counsell/, "counsel"],
  [/^ageing/, "aging"],
  [/^mould/, "mold"],
  [/^grey/, "gray"],
  [/^disk(?=s?$)/, "disc"],
];

/** One test spares most words the whole list. */
const MAY_BE_BRITISH = /ae|oe|ou|res?$|isat|lys|sulph|leuco|ogue|mme|ence|inium|sell|agei|grey|disk/;

const ISE_VERB = /^(.{4,})is(e|es|ed|ing|er|ers)$/;

/** The ñ is a letter of its own: "año" is not "ano". */
export function foldCharacters(text: string): string {
  if (/^[A-Za-z0-9]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/(?<=[a-mo-zα-ω])\p{M}+|(?<=n)(?!\u0303)\p{M}+|\p{Cf}/gu, "")
    .normalize("NFC")
    .replace(/[’‘ʼ`]/g, "'")
    .replace(/[æœßø]/g, (ligature) => LIGATURES[ligature])
    .replace(LONE_GREEK_LETTER, (letter) => GREEK_NAMES[letter.charCodeAt(0) - "α".charCodeAt(0)]);
}

export function americanise(word: string): string {
  const respelt = MAY_BE_BRITISH.test(word)
    ? BRITISH_SPELLINGS.reduce((sofar, [british, american]) => sofar.replace(british, american), word)
    : word;
  const verb = ISE_VERB.exec(respelt);
  // "advise" and "exercise" are spelt so everywhere: they are listed, and have no -ize twin.
  return verb && (isListed(`${verb[1]}ize`) || !isListed(`${verb[1]}ise`))
    ? `${verb[1]}iz${verb[2]}`
    : respelt;
}

/** Tells opposites and siblings by their wording. They fill the same slots as synonyms do, so vectors cannot. */

import { stemOf } from "../measures/vectors/stems.js";
import { lettersOf } from "./spelling.js";

/** `opposite`: "hypotension" to "hypertension". `sibling`: "type 1 diabetes" to "type 2 diabetes". */
export type Contrast = "opposite" | "sibling";

const OPPOSITE_PREFIXES = groups(
  `hypo hyper, brady tachy, micro macro, pre post, ante post, intra extra, endo exo, over under, ab ad, sub supra,
  infra supra, homo hetero, oligo poly, anti pro, in ex, in out, up down, eu dys, hipo hiper`,
);
const NEGATING_PREFIX = /^(?:non|un|in|im|ir|dis|anti|an|ab|a)$/;
const NEGATIONS = new Set("non no not without anti sin 非 无 不".split(" "));
const SHORTEST_ROOT = 4;

const MORE =
  /^(?:hyper...|hiper...|tachy|overact|(?:high|higher|increas|elev|rais|excess|gain|fast|rapid|高)$)/;
const LESS =
  /^(?:hypo(?!thal|phys|derm|chond)...|hipo...|brady(?!kinin)|underact|(?:low|decreas|reduc|diminish|defici|loss|slow|低)$)/;

/** A term with one word of a group is not the term with another. */
const ALTERNATIVES: ReadonlyMap<string, number> = new Map(
  groups(
    `left right bilateral, upper lower, anterior posterior, superior inferior, medial lateral, proximal distal,
    internal external, acute chronic, primary secondary, benign malignant, male female, systolic diastolic,
    arterial venous, atrial ventricular, mitral aortic tricuspid, small large, early late, positive negative,
    congenital acquired, dominant recessive, mild moderate severe, major minor, open closed, red white,
    alpha beta gamma delta, agonist antagonist, sensory motor, 左 右, 急性 慢性, 良性 恶性`,
  ).flatMap((words, group) => words.map((word): [string, number] => [stemOf(word), group])),
);

const NUMERALS: ReadonlyMap<string, string> = new Map(
  groups(
    "1 i one first, 2 ii two second, 3 iii three third, 4 iv four, 5 v five, 6 vi, 7 vii, 8 viii, 9 ix, 10 x",
  ).flatMap(([digits, ...words]) => words.map((word): [string, string] => [word, digits])),
);

function groups(text: string): string[][] {
  return text.split(",").map((group) => group.trim().split(/\s+/));
}

/** Takes each term's normalised words. */
export function contrastOf(first: readonly string[], second: readonly string[]): Contrast | undefined {
  const [a, b] = [lettersOf(first), lettersOf(second)];
  if (a === b) return undefined;
  const these = first.filter((word) => !second.includes(word));
  const those = second.filter((word) => !first.includes(word));
  const [theseStems, thoseStems] = [these.map(stemOf), those.map(stemOf)];
  if (opposes(these, those, theseStems, thoseStems) || opposes(those, these, thoseStems, theseStems))
    return "opposite";
  const [ours, theirs] = [labelsOf(first), labelsOf(second)];
  const isOtherLabel = ours.length > 0 && theirs.length > 0 && differs(ours, theirs) && differs(theirs, ours);
  const isAlternative = theseStems.some(
    (stem) =>
      ALTERNATIVES.has(stem) &&
      thoseStems.some((other) => other !== stem && ALTERNATIVES.get(other) === ALTERNATIVES.get(stem)),
  );
  return isOtherLabel || isAlternative ? "sibling" : undefined;
}

function opposes(
  these: readonly string[],
  those: readonly string[],
  theseStems: readonly string[],
  thoseStems: readonly string[],
): boolean {
  const says = (stems: readonly string[], direction: RegExp): boolean =>
    stems.some((stem) => direction.test(stem));
  if (says(theseStems, MORE) && says(thoseStems, LESS) && !says(theseStems, LESS) && !says(thoseStems, MORE))
    return true;
  if (those.length === 0 && these.some((word) => NEGATIONS.has(word))) return true;
  if (these.length === 1 && those.length === 1 && isNegatedAcronym(these[0], those[0])) return true;
  // "Non-insulin" and "noninsulin" are one word.
  const negates = (word: string): boolean => NEGATIONS.has(word) || word.startsWith("non");
  if (these.some(negates) && those.some(negates)) return false;
  return theseStems.some((stem) => thoseStems.some((other) => hasOppositePrefix(stem, other)));
}

/** "NIDDM" and "IDDM". */
function isNegatedAcronym(word: string, other: string): boolean {
  return other.length >= 3 && other.length <= 5 && word === `n${other}`;
}

function hasOppositePrefix(stem: string, other: string): boolean {
  if (other.length >= SHORTEST_ROOT && stem.length > other.length && stem.endsWith(other)) {
    const prefix = stem.slice(0, -other.length);
    return NEGATING_PREFIX.test(prefix) && !(prefix === "a" && other.startsWith("e"));
  }
  return OPPOSITE_PREFIXES.some(
    ([one, two]) =>
      stem.startsWith(one) && stem.length - one.length >= 3 && other === two + stem.slice(one.length),
  );
}

/** The numbers and letters that pick one of a series: "2" of "type II" and of "IL2", and "b" of "hepatitis B". */
function labelsOf(words: readonly string[]): string[] {
  return words.flatMap((word, at) => {
    if (at > 0 && NUMERALS.has(word)) return NUMERALS.get(word) as string;
    return /^[a-z]$/.test(word) && (word !== "a" || at === words.length - 1)
      ? word
      : (word.match(/\d+/g) ?? []);
  });
}

function differs(labels: readonly string[], others: readonly string[]): boolean {
  return labels.some((label) => !others.includes(label));
}

/** When letter case and verb endings change what a lone word means. */

import { tidy } from "../../wording.js";
import { INVISIBLE } from "../layout/padding.js";
import { commonTags, isListed, senses } from "../lexicon.js";
import type { Tokeniser } from "../tokeniser.js";
import { spellsEnglishWord, type WordForm } from "../word-form.js";

/** WordNet's classes of animals, artifacts, body parts, foods, plants, substances and times. */
const CONCRETE_NOUNS: readonly number[] = [5, 6, 8, 13, 20, 27, 28];
/** Its classes of verbs of the body and of consumption. */
const BODILY_VERBS: readonly number[] = [29, 34];

const SYMPTOM_VERBS: ReadonlySet<string> = new Set(
  "ache bleed bruise choke cough cramp drool faint fracture hallucinate hemorrhage itch overdose sneeze snore sweat swell vomit wheeze".split(
    " ",
  ),
);

/** A burning pain is no burn. */
const OTHER_MEANING: ReadonlySet<string> = new Set(["burning", "stroking", "stroked", "shocking", "tearing"]);

/** Shorthand that notes write in lower case, and that large dictionaries list as acronyms of something else. */
const SHORTHAND: ReadonlySet<string> = new Set(
  `abd abs adj alt amp ant approx appt avg bid bpm cap chem com cont dec del der des diff edu esp est exp ext fam
  gen gov hep hrs htm html http inc inf inj int lat lbs max mcg med meq min mis mmol mol mos neg nih non norm obs org
  para path ped pos pre prn pro pts qid rad ref reg rel resp sat sec sed sig sub sup tab temp tid tri uni var vol von
  wks www yrs`.split(/\s+/),
);

/** WordNet lists these as if they were words. */
const LISTED_ACRONYMS: ReadonlySet<string> = new Set(
  "adhd als cabg cad copd cva ecg eeg ekg emg hiv icu iud mri mrsa nsaid ocd ptca sars sids sle ssri tia".split(
    " ",
  ),
);

/** "HF" and "AIDS" are told from "hf" and "aids". "AFib" is also typed "afib", and "HER2" "Her2". */
export function needsCapitals(form: WordForm): boolean {
  return form.acronym && !/\d/.test(form.text) && (!/[a-rt-z]/.test(form.text) || spellsEnglishWord(form));
}

/** Whether what looks like an acronym is also the term in lower case: "LASIX" and "FEVER" are, "PET" and "FISH" are not. */
export function isAlsoPlain(form: WordForm): boolean {
  return /^[A-Z]{5}$|\d/.test(form.text) || !spellsEnglishWord(form);
}

/** Whether capitals that a user types can only be an acronym: "ALL" and "MS" can, but "GOUT" may be the word. */
export function isOtherWordInLowerCase({ acronym, capitals, content, noun }: WordForm): boolean {
  return acronym && capitals && /^[a-z]+$/.test(noun) && (!content || noun.length === 2);
}

/** Whether a word in lower case can only be an acronym: "htn" and "gerd" can, "aids", "sob" and "ms" cannot. */
export function isLowerCaseAcronym(form: WordForm): boolean {
  const { text, noun, word } = form;
  if (!form.content || !/^[A-Za-z][a-z]{2,5}$/.test(text) || noun.length < 3 || SHORTHAND.has(noun))
    return false;
  if (!/[aeiouy]/.test(noun)) return true;
  if (form.spanish) return false;
  if (LISTED_ACRONYMS.has(noun)) return true;
  // With a capital it may be a surname.
  if (text.length < 4 && text[0] < "a") return false;
  if (commonTags(noun).length > 0 || commonTags(word).length > 0) return false;
  return !isListed(word);
}

/** MeSH has a concept "Disease", but a text that says "the disease" means the one that it has named. */
export function namesNoConcept({ noun }: WordForm): boolean {
  return noun === "disease" || noun === "disorder" || noun === "syndrome";
}

/**
 * "Vomited" tells of vomiting and "bullied" of bullying, but "led" not of lead, nor "age" of aging. A vocabulary has
 * concepts such as "Conditioning" and "Review", so there only the verbs of symptoms count.
 */
export function keepsMeaningAsVerb({ noun, word, spanish }: WordForm, isVocabulary: boolean): boolean {
  if (OTHER_MEANING.has(noun)) return false;
  if (isVocabulary) return SYMPTOM_VERBS.has(word);
  if (spanish) return true;
  const classes = senses(word);
  return (
    classes.some((sense) => BODILY_VERBS.includes(sense)) ||
    !classes.some((sense) => CONCRETE_NOUNS.includes(sense))
  );
}

/** Some tokens as the text has them, without the padding that stands for markup and line breaks. */
export function wordsOf({ text, starts, ends }: Tokeniser, firstToken: number, endToken: number): string {
  return tidy(text.slice(starts[firstToken], ends[endToken - 1]).replace(INVISIBLE, ""));
}

/** The word for a sign that ends a term, as in "Rh+" and "HER2-". */
export function signAfter(text: string, end: number): string | undefined {
  const code = text.charCodeAt(end);
  if (code !== 0x2b && code !== 0x2d && code !== 0x2212) return undefined;
  if (/^[\p{L}\p{N}]/u.test(text.charAt(end + 1))) return undefined;
  return code === 0x2b ? "positive" : "negative";
}

/** The one normaliser, for building and querying alike. It runs once for each distinct written form. */

import { containsHan, joinSplitVerb, simplify } from "./chinese.js";
import { isContentWord, isFunctionWord } from "./function-words.js";
import { infinitive, singular } from "./inflection.js";
import { spanishMasculine, spanishSingular } from "./languages/spanish.js";
import { commonTags, isListed } from "./lexicon.js";
import { americanise, foldCharacters } from "./spelling.js";

/** Raised whenever text would be split or normalised differently. A model records the version that built it. */
export const ANALYSER_VERSION = 2;

export interface WordForm {
  /** As written. */
  text: string;
  /** Its identity: without case, accents, possessive, inflection or spelling variant. */
  word: string;
  /** The same with verb endings kept. Dictionaries match on this, so that "led" is not the metal. */
  noun: string;
  /** Up to five letters, with a capital after the first: "COPD", "HbA1c", "MIs". */
  acronym: boolean;
  /** Has letters, all of them capitals. */
  capitals: boolean;
  content: boolean;
  /** Set on a form that was normalised as Spanish. */
  spanish?: true;
}

const NEGATED_VERB =
  /^(?:\w*n't|(?:ca|wo|do|does|did|is|are|was|were|has|have|had|could|would|should|ai)nt|cannot)$/;
const CLITIC = /'(?:s|m|re|ve|ll|d)$/;

/** Spanish has word forms of its own. Every other language is given the English ones. */
export function wordForm(text: string, language: string = "en"): WordForm {
  return language === "es" ? spanishForm(text) : englishForm(text);
}

function spanishForm(text: string): WordForm {
  const form = englishForm(text);
  const folded = foldCharacters(text);
  const inflects = /^[a-zñ]+$/.test(folded) && !isFunctionWord(folded, "es");
  // A short word in capitals may be an acronym, whose last letter is no ending.
  const noun = inflects && !form.acronym ? spanishSingular(folded) : inflects ? form.noun : folded;
  const word = inflects && !form.acronym ? spanishMasculine(noun) : noun;
  const forms = containsHan(text) ? {} : { noun, word };
  return { ...form, ...forms, content: isContentWord(word, "es"), spanish: true };
}

function englishForm(text: string): WordForm {
  // Most forms are plain words, which need none of the tests below.
  const lower = text.toLowerCase();
  if (/^[A-Za-z][a-z]+$/.test(text) && !NEGATED_VERB.test(lower)) {
    const [noun, word] = normaliseLetters(lower);
    return { text, word, noun, acronym: false, capitals: false, content: isContentWord(word) };
  }
  const hasInnerCapital = /.[A-Z]/.test(text);
  const acronym =
    hasInnerCapital && /^\d*(?:[A-Za-z]\d*){2,5}(?:['’]?s)?$/.test(text) && !/^[A-Z][a-z]{2}/.test(text);
  const capitals = (hasInnerCapital || text.length === 1) && /^[^a-z]*[A-Z][^a-z]*$/.test(text);
  const [noun, word] = acronym ? normaliseAcronym(text) : normalise(text);
  return { text, word, noun, acronym, capitals, content: isContentWord(word) };
}

/** A concept id, taken as it stands. */
export function verbatimForm(text: string): WordForm {
  return { text, word: text, noun: text, acronym: false, capitals: false, content: true };
}

/** Whether the form, in lower case, would be an everyday English word: "PET" and "HIS", but not "COPD". */
export function spellsEnglishWord(form: WordForm): boolean {
  if (form.spanish) return !form.content;
  const [, word] = normalise(form.text);
  if (isFunctionWord(word)) return true;
  // WordNet lists many short acronyms, such as "hiv", as if they were words.
  return word.length > 2 && isListed(word) && (form.text.length > 3 || commonTags(word).length > 0);
}

function normalise(text: string): [noun: string, word: string] {
  const folded = foldCharacters(containsHan(text) ? joinSplitVerb(simplify(text)) : text);
  // English has borrowed "jalapeño", and mostly drops its tilde.
  const borrowed = folded.includes("ñ") && folded.length > 5 && folded.replaceAll("ñ", "n");
  if (borrowed && isListed(singular(borrowed))) return normaliseLetters(borrowed);
  if (NEGATED_VERB.test(folded)) return ["not", "not"];
  const bare = folded.includes("'") ? folded.replace(CLITIC, "").replaceAll("'", "") : folded;
  return /^[a-z]+$/.test(bare) ? normaliseLetters(bare) : [bare, bare];
}

function normaliseLetters(letters: string): [noun: string, word: string] {
  if (isFunctionWord(letters)) return [letters, letters];
  const noun = singular(americanise(letters));
  return [noun, infinitive(noun)];
}

/** Only a small s makes an acronym plural: "AIDS" is not "AID". */
function normaliseAcronym(text: string): [noun: string, word: string] {
  const letters = text.replace(/(?<=[A-Z\d])s$|['’]s$/, "").toLowerCase();
  return [letters, letters.endsWith("s") ? letters : normalise(letters)[1]];
}

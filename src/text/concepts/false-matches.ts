/** Words that spell a term and are not it. */

import { commonTags } from "../lexicon.js";
import type { Tokeniser } from "../tokeniser.js";
import { spellsEnglishWord, type WordForm } from "../word-form.js";
import { CONTENT, NUMBER } from "./form-facts.js";
import { isNumber, piecesOf } from "./pieces.js";
import { ONE_WORD } from "./term-table.js";

/** After one of these, a number or a letter is a label whatever follows. */
const CLASSIFIERS: ReadonlySet<string> = new Set("type stage grade class factor group phase".split(" "));
const COUNTED =
  /^(?:second|minute|min|hour|hr|h|day|week|wk|month|year|yr|time|patient|case|mg|mcg|g|ml|cm|mm|unit|tablet)$/;
/** What follows the letter in "hepatitis a vaccine". */
const AFTER_LETTER =
  /^(?:vaccin|vir[ua]|infect|deficien|level|supplement|antibod|ig[gm]$|serolog|toxic|intake|test|shot|immun)/;
const COMMA = 0x2c;

/** Judges several tokens whose key has the table's `value`. `facts` has those of every token. */
export function isFalseMatch(
  tokens: Tokeniser,
  facts: Uint32Array,
  first: number,
  end: number,
  value: number,
): boolean {
  const { text, flags } = tokens;
  const mayBeSplit = value & ONE_WORD || (!(facts[first] & CONTENT) && facts[first + 1] & NUMBER);
  if (mayBeSplit && isSplitByChance(text, tokens, first)) return true;
  if (end === tokens.count || flags[end] !== 0) return false;
  if (!(facts[end - 1] & CONTENT) && endsByChance(text, tokens, end - 1)) return true;
  return (facts[end] & CONTENT) !== 0 && hasComma(text, tokens, first, end);
}

/** "HER 2" and "il 6" are HER2 and IL6, but "gave her 2 tablets" holds neither. */
function isSplitByChance(text: string, tokens: Tokeniser, first: number): boolean {
  if (text[tokens.ends[first]] !== " ") return false;
  const form = tokens.formAt(first);
  if (isNumber(form.word) || tokens.formAt(first + 1).text === "I") return true;
  if (!isNumber(piecesOf(tokens.formAt(first + 1).word)[0])) return false;
  return form.text.length === 1 ? !/[B-HJ-Z]/.test(form.text) : !form.acronym && spellsEnglishWord(form);
}

/** The last token belongs to what follows: "a vitamin a day", "Parkinson disease 2 years ago", "diabetes I think". */
function endsByChance(text: string, tokens: Tokeniser, last: number): boolean {
  const form = tokens.formAt(last);
  if (form.text.length > 6 || text[tokens.starts[last] - 1] !== " ") return false;
  if (CLASSIFIERS.has(tokens.formAt(last - 1).word)) return false;
  const next = tokens.formAt(last + 1);
  if (form.text === "a") return next.word === "few" || (next.content && !AFTER_LETTER.test(next.word));
  if (form.word === "i") return followsPronoun(next);
  return (
    COUNTED.test(next.word) && piecesOf(form.word).every(isNumber) && tokens.formAt(last - 1).text.length > 5
  );
}

/** "Think" and "would" do, but "is" and "may" follow a disease as often. */
function followsPronoun({ noun }: WordForm): boolean {
  return (
    noun === "am" || (/^(?:VBP?|MD)$/.test(commonTags(noun)[0] ?? "") && !/^(?:is|are|can|may)$/.test(noun))
  );
}

/** "Abdominal pain, chest tightness" holds no "Pain, Chest". */
function hasComma(text: string, tokens: Tokeniser, first: number, end: number): boolean {
  for (let token = first + 1; token < end; token++)
    if (tokens.flags[token] !== 0 && text.charCodeAt(tokens.ends[token - 1]) === COMMA)
      return !CLASSIFIERS.has(tokens.formAt(end - 2).word);
  return false;
}

const STATES: ReadonlySet<string> = new Set(
  `AL AK AZ AR CA CO CT DC DE FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ NM NY NC ND OH OK OR
  PA RI SC SD TN TX UT VT VA WA WV WI WY`.split(/\s+/),
);
const TOWN_BEFORE = /\b(?:in|from|to|near|at) (?:[A-Z][a-z]+\.? ){0,2}[A-Z][a-z]+, $/;
const LONGEST_TOWN = 50;

/** Whether two letters are part of a code ("5-HT"), a unit ("10 nM") or the state of an address ("Lansing, MI 48901"). */
export function isFalseInitials(text: string, start: number, end: number): boolean {
  const letters = text.slice(start, end);
  if (!/^[A-Za-z][A-Z]$/.test(letters)) return false;
  const [before, after] = [text.slice(Math.max(0, start - LONGEST_TOWN), start), text.slice(end, end + 12)];
  if (/\b\d+-$/.test(before) || /^-\d{3}/.test(after) || (letters >= "a" && /\d[ -]$/.test(before)))
    return true;
  if (!STATES.has(letters)) return false;
  return TOWN_BEFORE.test(before) || (/[a-z],? $/.test(before) && /^,? +\d{5}\b(?! ?[a-zU/])/.test(after));
}

/** Chinese has no spaces and two scripts. Its word list and converter load only when Chinese text turns up. */

import type { Jieba } from "@node-rs/jieba";
import { requireLazily } from "../package.js";

let segmenter: Jieba | undefined;
let converter: ((text: string) => string) | undefined;

export function containsHan(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}

/** Traditional to simplified, a character at a time, so that offsets hold and context cannot change a word. */
export function simplify(text: string): string {
  converter ??= requireLazily("opencc-js/t2cn").Converter({ from: "tw", to: "cn" }) as (
    text: string,
  ) => string;
  let simplified = "";
  for (const character of text) {
    const converted = converter(character);
    simplified += converted.length === character.length ? converted : character;
  }
  return simplified;
}

/** The lengths of the words in a run of Han characters. Both scripts are cut alike. */
export function wordLengths(run: string): number[] {
  return jieba()
    .cut(simplify(run), false)
    .map((word) => word.length);
}

/** A normalised word's class in jieba's word list: "n" and the like for nouns, "v" for verbs, "a" for adjectives. */
export function chineseTag(word: string): string {
  return jieba().tag(word, false)[0]?.tag ?? "x";
}

function jieba(): Jieba {
  segmenter ??= requireLazily("@node-rs/jieba").Jieba.withDict(
    requireLazily("@node-rs/jieba/dict.js").dict,
  ) as Jieba;
  return segmenter;
}

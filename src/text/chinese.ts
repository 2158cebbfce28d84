/** Chinese has no spaces and two scripts. Its word list and converter load only when Chinese text turns up. */

import type { Jieba } from "@node-rs/jieba";
import { requireLazily } from "../package.js";

/** Verbs whose two characters part to take an aspect marker or a count, as in 离了婚 and 吵过一次架. */
const SEPARABLE_VERBS = `离婚 结婚 订婚 分手 分居 出轨 吵架 打架 挨打 挨骂 失业 失恋 辞职 离职 下岗 退休 退学 休学 辍学 挂科 留级 毕业
  破产 欠债 欠钱 借钱 贷款 搬家 加班 请假 坐牢 生病 得病 患病 看病 发烧 发热 住院 出院 开刀 受伤 流血 出血 输血 怀孕 流产 堕胎
  中风 中毒 失眠 吸烟 抽烟 戒烟 喝酒 戒酒 吸毒 吃药 服药 停药 打针 过敏 生气 吃亏 上当`;
const INFIX = "(?:过了|[了过着])(?:(?:[一两二三四五几]|好几|很多)?[次个场回顿点]|一)?";
const SPLIT_VERB = new RegExp(
  `(${SEPARABLE_VERBS.split(/\s+/)
    .map(([verb, object]) => verb + INFIX + object)
    .join("|")})(?![院房毒])`,
);

let segmenter: Jieba | undefined;
let converter: ((text: string) => string) | undefined;

export function containsHan(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}

/** Whether a word starts with a Chinese character. It is quicker than `containsHan`, and also true of kana and hangul. */
export function isHan(word: string): boolean {
  return word.charCodeAt(0) > 0x2e80;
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
  return simplify(run)
    .split(SPLIT_VERB)
    .flatMap((part, at) => (at % 2 === 1 ? [part] : jieba().cut(part, false)))
    .map((word) => word.length);
}

/** 离了婚 is a form of 离婚. */
export function joinSplitVerb(word: string): string {
  return word.length > 2 && SPLIT_VERB.exec(word)?.[0] === word ? word[0] + word[word.length - 1] : word;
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

import { SPANISH_FUNCTION_WORDS } from "./languages/spanish.js";

/** Words that carry grammar and no topic, in normalised form. They are kept as tokens but are no contexts. */
const ENGLISH = `
  a about above across after again against ago al all almost along already also although always am among an
  and another any anybody anyone anything anyway are around as at be because been before behind being below
  beside besides between beyond both but by can could did do does doing done down during each eg either else
  et etc even ever every everybody everyone everything few for from further had has have having he hence her
  here hers herself him himself his how however i ie if im in into is it its itself ive just least less many
  may me might mine more moreover most much must my myself neither never nevertheless no nobody none nor not
  nothing now of off often oh ok okay on once one only onto or other others otherwise our ours ourselves out
  over own per perhaps quite rather really same several shall she should since so some somebody somehow
  someone something sometimes somewhere still such than that thats the their theirs them themselves then
  there thereafter thereby therefore theres these they theyre this those though through throughout thus to
  too toward towards under unless until up upon us versus very via vs was we were what whatever whats when
  whenever where whereas whether which while who whoever whom whose why will with within without would yeah
  yes yet you youre your yours yourself yourselves hes shes`;

const CHINESE = `
  的 地 得 了 着 过 是 在 和 与 及 或 或者 而 而且 并 并且 但 但是 可是 不过 因为 所以 如果 虽然 然后 于是
  我 你 您 他 她 它 我们 你们 他们 她们 它们 自己 这 那 这个 那个 这些 那些 这样 那样 这种 那种 这么 那么
  什么 怎么 怎样 如何 为什么 哪 哪些 谁 吗 呢 吧 啊 呀 哦 嗯 嘛 也 都 就 才 还 又 再 很 太 更 最 非常 比较
  把 被 让 给 对 从 向 跟 为 以 于 之 其 所 等 个 些 一 一个 一些 一下 一种 一点 有 有些 有点 会 能 能够 可以
  可能 要 应该 不 没 没有 不是 不会 不能 别 已经 正在 一直 总是 就是 还是 只是 只 到 来 去 上 下 中 里 时 后
  前 时候 以及 对于 关于 通过 比如 例如 是否 其实 确实 真的 好 好的 是的 将 地方 此外 首先 其次 同时 另外`;

const withChinese = (words: string): ReadonlySet<string> =>
  new Set(`${words} ${CHINESE}`.trim().split(/\s+/));
const IN_ENGLISH = withChinese(ENGLISH);
const IN_SPANISH = withChinese(SPANISH_FUNCTION_WORDS);

export function isFunctionWord(word: string, language: string = "en"): boolean {
  return (language === "es" ? IN_SPANISH : IN_ENGLISH).has(word);
}

/** Whether a normalised word says what a text is about: no function word, bare number or single letter. */
export function isContentWord(word: string, language: string = "en"): boolean {
  return !isFunctionWord(word, language) && !/^(?:[\d.,]+|[a-z])$/.test(word);
}

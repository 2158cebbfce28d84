/** What the default method knows of English and Chinese before it reads a corpus. Model-written; normalised forms. */

function list(text: string): ReadonlySet<string> {
  return new Set(text.trim().split(/\s+/));
}

/** Words that fit any event and so name none: light verbs, times, amounts, hedges and chat. */
export const VAGUE: ReadonlySet<string> = list(`
  get go come make take give put keep let have do be become use try start begin end happen turn bring find
  know think feel want need wish hope mean seem sound look see hear say tell ask talk speak mention guess
  believe suppose wonder realize remember understand imagine expect decide consider like love help live
  show call continue manage involve include regard gonna wanna gotta able likely sure
  time day night morning evening afternoon week weekend month year hour minute second moment today tonight
  tomorrow yesterday monday tuesday wednesday thursday friday saturday sunday summer winter spring past future
  january february march april june july august september october november december autumn
  thing stuff way kind sort type lot bit part point place side fact reason case idea matter situation
  person people guy life world couple number amount bunch ton half rest whole entire total
  two three four five six seven eight nine ten twenty hundred thousand first third last next
  new old big small little long short large huge full different certain particular specific real actual main
  current recent previous former usual normal regular various multiple single early right back enough
  good well great nice fine better best pretty soon maybe kinda alot anymore forever together
  please thank thanks sorry hello hi hey lol haha wow ugh damn fuck shit hell god dear co non pre due cos coz cuz bc
  front middle aspect similar super
  觉得 感觉 感到 认为 知道 想 想要 希望 需要 说 看 做 让 使 进行 开始 试试 试着 尝试 发现 了解 理解 明白 听 聊 谈 谈谈 告诉
  帮助 帮 请问 请 谢谢 您好 你好 继续 出现 产生 发生 存在 导致 变得 成为 带来 提到 遇到 面对 处理 具体 相信 愿意 看看 找到
  事情 事 东西 情况 方面 方式 方法 人 时间 现在 最近 今天 以前 之前 之后 目前 平时 有时候 有时 每天 每次 经常 很多 一起 之间
  很大 特别 越来越 更好 一定 一次 两个 多 大 小 新 点 次 起来 下来 过程 原因 咨询 咨询师 心理咨询 感受 想法 状况 是不是 有没有
  我会 发现自己 祝 祝您 不到 不了 不够 还有 看到 听到 想到 想着 想起 没想到 来自 来源 来源于 引起 意味着 有关 加上 受到 遭受 面临
  突然 主要 重要 较大 最大 小时候 日常生活 生活 学会 提出 叫 拿 像 如 么 愿 进 达 出 用 带 走`);

/** Words that by themselves tell of harm, loss, conflict or want. */
const ADVERSE: ReadonlySet<string> = list(`
  lose loss die death dead kill suicide funeral grieve grief miscarriage widow
  sick ill illness disease cancer pain painful hurt injure injury ache suffer diagnose infection stroke
  accident crash wreck damage destroy ruin burn flood break collapse
  fail failure flunk mistake mess screw struggle trouble problem difficulty difficult crisis
  fire quit resign layoff unemployed unemployment jobless demote expel suspend evict homeless bankrupt
  debt owe poor poverty overdue unpaid expensive lack shortage
  argue argument fight conflict quarrel yell scream shout insult blame criticize accuse scold threaten punish
  abuse abusive assault rape bully harass attack violent violence steal rob arrest jail prison sue
  cheat betray affair divorce separation breakup dump abandon reject rejection ignore neglect
  refuse deny exclude humiliate rude cruel unfair toxic nasty
  bad worse worst terrible horrible awful wrong
  stress stressful pressure overwhelm overwork exhaust panic
  molest stalk torture stab mug scam murder overdose relapse hospitalize deport furlough sack terminate bankruptcy eviction
  foreclosure homelessness infidelity unfaithful disown estrange dropout probation decease stillborn
  depress depression lonely alone isolate addict addiction alcoholic
  失去 去世 死 死亡 过世 离世 自杀 生病 病 疾病 癌症 住院 受伤 疼 痛 痛苦 失眠 车祸 事故 失败 挂科 不及格 落榜 退学 辍学
  失业 辞职 裁员 解雇 开除 欠 债务 负债 破产 贫困 吵架 争吵 争执 矛盾 冲突 打架 骂 批评 指责 责备 欺负 欺凌 霸凌 虐待 家暴
  暴力 伤害 欺骗 骗 背叛 出轨 外遇 离婚 离异 分手 分居 失恋 抛弃 拒绝 忽视 排挤 孤立 嘲笑 误解 冷淡 冷漠 疏远 破裂
  差 不好 糟糕 困难 挫折 压力 抑郁 孤独 加班`);

/** Verbs that tell of harm only with their particle. */
const ADVERSE_PHRASES: readonly string[][] =
  `pass away, lay off, kick out, throw out, drop out, walk out, run away, fall out,
  fall apart, fall behind, put down, turn down, let down, lock up, split up, beat up, cut off, burn out, shut down, run out`
    .split(",")
    .map((phrase) => phrase.trim().split(" "));

export function isAdversePhrase(words: readonly string[]): boolean {
  return ADVERSE_PHRASES.some((phrase) => phrase.every((word) => words.includes(word)));
}

/** These say how bad or how recent something was, but not what it was. */
export const ONLY_APPRAISE: ReadonlySet<string> = list(
  "bad worse worst terrible horrible awful wrong difficult stressful painful hard tough recently lately suddenly",
);

/** A feeling is more often the answer to an event than the event. */
const FEELINGS: ReadonlySet<string> = list(`
  worry anxious anxiety fear afraid scare sad upset angry mad annoy frustrate disappoint embarrass hate jealous cry tire
  焦虑 担心 害怕 难过 生气 紧张 讨厌 累`);

/** These turn bad news round: "overcome depression". */
export const RELIEF: ReadonlySet<string> = list(`
  relieve ease overcome prevent solve resolve cure heal recover survive forgive free
  缓解 减轻 克服 释放 解决 摆脱 应对 调节 避免 改善`);

/** These often do, but have everyday senses too: "left me" and "left home". */
const OFTEN_ADVERSE: ReadonlySet<string> = list(
  "leave drop cut miss late low hit beat lie hard tough separate 离开 打 问题 下降",
);

/** Words that by themselves tell of gain, success or comfort: the opposites of `ADVERSE`. */
const FAVOURABLE: ReadonlySet<string> = list(`
  win gain earn save succeed success successful achieve accomplish ace graduate promote promotion hire raise
  bonus reward award prize scholarship land offer accept approve improve recover heal cure survive solve fix
  marry wedding engage celebrate reunite forgive praise compliment support supportive encourage comfort
  appreciate respect trust care enjoy laugh smile hug welcome gift surprise pass
  good great better best nice wonderful amaze awesome excellent perfect fantastic beautiful sweet lovely easy
  happy glad proud excite grateful thankful lucky confident calm relax fun healthy safe rich friendly loyal faithful
  成功 顺利 考上 晋升 升职 获得 赢得 提高 提升 改善 进步 康复 恢复 解决 缓解 减轻 克服 结婚 和好 支持 鼓励 表扬 关心 信任
  尊重 认可 接受 喜欢 享受 优秀 良好 不错 和睦 融洽 幸福 开心 快乐 高兴 满意 自信 放松 健康 积极 稳定 建立 保持 增进`);

const VALENCES: readonly [words: ReadonlySet<string>, valence: number][] = [
  [ADVERSE, 1],
  [OFTEN_ADVERSE, 0.5],
  [FEELINGS, 0.4],
  [FAVOURABLE, -1],
];

/** From -1, for good news, to 1, for bad. */
export function valenceOf(word: string): number {
  return VALENCES.find(([words]) => words.has(word))?.[1] ?? 0;
}

/** On each line, the words before the bar are opposites of those after it. Text alone shows them as near. */
const OPPOSED = `
  fail flunk failure | pass ace succeed success
  lose loss | win find gain earn save recover regain
  fire layoff demote dismiss | hire promote promotion
  divorce separate breakup | marry engage reunite
  die death dead | birth born survive alive
  sick ill | healthy recover heal cure
  bad poor terrible | good great excellent perfect
  worse worsen decline | better improve
  reject refuse deny | accept approve admit
  blame criticize scold insult | praise compliment
  rude cruel unfair | polite friendly fair
  hate | love adore
  argue fight quarrel | agree reconcile
  失败 挂科 落榜 不及格 | 成功 通过 考上 及格
  失去 丢 | 得到 获得 找到
  离婚 分手 分居 | 结婚 复合 和好
  下降 下滑 退步 | 提高 提升 上升 进步
  生病 | 康复 痊愈
  批评 指责 骂 | 表扬 夸奖 鼓励
  拒绝 | 接受 同意`
  .trim()
  .split("\n")
  .map((line) => line.split("|").map(list));

export function oppositesOf(word: string): string[] {
  return OPPOSED.flatMap(([one, other]) => (one.has(word) ? [...other] : other.has(word) ? [...one] : []));
}

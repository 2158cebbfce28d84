import type { Language } from "../language.js";

/** Every way to put these choices in a row, as the choices of one word of a phrase. A choice may be empty. */
function joined(...parts: string[]): string {
  return parts
    .map((part) => part.split("|"))
    .reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)))
    .join("|");
}

/** In simplified characters, to which traditional text is folded. One word of a phrase may span several of the segmenter's. */
export const CHINESE: Language = {
  rules: [
    { effect: "negated", reach: "label", phrases: "= [无|否|没有|否认|未见|阴性] $, [阴性] $" },
    { effect: "negated", reach: "topic", phrases: "[已排除|已被排除|不存在|未见|未发现] $" },
    {
      effect: "negated",
      reach: "list",
      phrases: `无|并无|均无|亦无|否认|未见|不伴|不伴有|没有|并没有|从来没有|从没|从未|从无|不曾|未曾|已排除|不是|并不是|并非|不存在,
        ${joined("未", "发现|闻及|触及|出现|诉|及|见明显")}`,
    },
    { effect: "negated", reach: "clause", phrases: "没|未|尚未|并未|不会|不能|无法|不再|从不|从来不|并不" },
    { effect: "negated", reach: "verb", phrases: "不" },
    {
      effect: "hypothetical",
      reach: "topic",
      phrases: `[待排|待查|待排除|不除外|不能排除|不能除外|的话|怎么办|${joined("的|", "风险|可能|可能性|可能性大|念头|想法|打算")}] $`,
    },
    {
      effect: "hypothetical",
      reach: "statement",
      phrases: `如果|要是|假如|假设|万一|倘若|一旦|担心|害怕|怕|我怕|生怕|恐怕|希望|怀疑|是否|是不是|会不会|若,
        ${joined("如|若", "|再|再次", "有|出现|发生|发现")}, ^ [如] ... 请|及时|立即|随诊|就诊, ^ [如] ... $ 请|及时|立即|随诊|就诊`,
    },
    {
      effect: "hypothetical",
      reach: "list",
      phrases:
        "疑似|疑诊|排除|不排除|不能排除|不除外|不能除外|警惕|预防|防止|避免|以免|以防|可能|也许|或许|可导致|可引起",
    },
    {
      effect: "hypothetical",
      reach: "clause",
      phrases:
        "想|想要|想过|想到|不想|不愿|不肯|打算|考虑|准备|计划|该不该|要不要|即将|快要|将要|差点|差一点|威胁",
    },
    { effect: "hypothetical", reach: "verb", phrases: "会" },
    { effect: "other", reach: "topics", phrases: "@content [家族史|的家族史]" },
    { effect: "other", reach: "list", phrases: "家族史|家族中|家族有" },
    { effect: "allergy", reach: "topics", phrases: "[过敏|过敏史] $" },
    { effect: "ended", reach: "habit", phrases: "[已戒|戒了|已戒除|戒掉了]" },
    {
      effect: "ended",
      reach: "topic",
      phrases: `[${joined("已|已经|", "痊愈|治愈|消失|消退|停用|停药")}] ~`,
    },
    { effect: "ended", reach: "list", phrases: "停用|已停用|停服|戒除" },
    { effect: "past", reach: "list", phrases: "既往|既往有|曾|曾经|曾患|曾有|以前|小时候|年前" },
    { effect: "past", reach: "topics", phrases: "@content [病史|史|术后]" },
  ],
  harmless: `不但|不仅|不得不|不知道|不明白|没想到|没办法|现病史, ${joined("没有", "想到|办法|好转|缓解|改善")},
    ${joined("无|未见", "明显|", "诱因|好转|缓解|变化")}, ${joined("无法|不能", "接受|相信|面对|忘记")}`,
  stops:
    "但|但是|可是|不过|然而|却|因为|由于|所以|因此|于是|自从|后|以后|之后|而|而是|就|导致|伴|伴有|请|及时|立即|时",
  asides: "因",
  titles: {
    other: "家族史|家族病史",
    hypothetical: "鉴别诊断",
    past: "既往史|既往病史|手术史",
    allergy: "过敏史|药物过敏史|过敏药物",
  },
  habits: ["吸烟 抽烟 烟 吸烟史", "饮酒 喝酒 酒 饮酒史"],
  words: {
    lightVerb: "有 出现 导致 发生 引起 得 被 和 跟 是",
    opener: "有 出现",
    assertion: "阳性",
    closer: "了",
    writer: "我 我们 自己 本人 我会 我怕 我要 我家",
    writerAsObject: "我",
    patient: "患者 病人 患儿 本人 自己 自身",
    pronoun: "你 您 你们 他 她 他们 她们",
    relative: `父亲 母亲 爸爸 妈妈 爸 妈 我妈 我爸 父母 爸妈 其父 其母 哥哥 姐姐 弟弟 妹妹 兄弟 姐妹 儿子 女儿 丈夫 妻子 老公 老婆
      爷爷 奶奶 外公 外婆 祖父 祖母 外祖父 外祖母 叔叔 阿姨 舅舅 姑姑 表哥 表姐 表弟 表妹 亲戚 家人 家里人 家属 朋友 同事 室友 邻居
      男朋友 女朋友 男友 女友 前夫 前妻 婆婆 公公 配偶`,
    person: "别人 有人 人们 孩子 同学 老板 领导 老师 闺蜜 来访者",
    reporting: "诉 代诉 说 称 发现 告诉 觉得 认为",
    preposition: "和 跟 与 同 对 给 被 向 为 把 替",
    heading:
      "主诉 现病史 病史 既往 既往史 个人 个人史 家族 家族史 史 婚育史 体格检查 查体 辅助 检查 诊断 初步 鉴别 治疗 医嘱 出院 入院",
  },
};

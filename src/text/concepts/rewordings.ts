/**
 * A vocabulary lists only some of the ways to say each thing. These rules give others, which mean the same or
 * something narrower: "hepatic tumor" for "liver neoplasm", and "hypotensive" for "hypotension".
 */

import { uninverted } from "./variants.js";

const SAME: readonly string[] = [
  "kidney renal",
  "liver hepatic",
  "heart cardiac",
  "lung pulmonary",
  "stomach gastric",
  "colon colonic",
  "rectum rectal",
  "muscle muscular",
  "eye ocular",
  "skin cutaneous",
  "brain cerebral",
  "neurologic neurological",
  "hematologic hematological",
  "disease disorder",
  "tumor neoplasm",
  "cancer malignancy",
  "hemorrhage bleeding bleed",
  "abnormality anomaly defect malformation",
  "hereditary inherited familial genetic",
  "injury damage",
  "infarction infarct",
];

/** A text may have a word on the right for the term's word on the left, but not the other way round. */
const NARROWER: Readonly<Record<string, string>> = {
  neoplasm: "cancer carcinoma malignancy",
  tumor: "cancer carcinoma malignancy",
  cancer: "carcinoma",
  disease: "dysfunction syndrome",
  disorder: "dysfunction disturbance impairment deficit",
  insufficiency: "impairment",
  deficiency: "deficient",
  infection: "infected",
  syndrome: "disease disorder",
};

/** The endings of a condition and of the adjective that says that someone has it. */
const ADJECTIVES: readonly [noun: RegExp, adjective: string][] = [
  [/(?<=hyp(?:er|o)tens)ion$/, "ive"],
  [/(?<=em|phren|pleg|pen|ur|card|ton|ox|ax|phas|therm|orex|lim)ia$/, "ic"],
  [/(?<=lep)sy$|(?<=kine)sia$|(?<=(?:ch|rrh|yan|acid|nephr|thromb|scler|fibr|or)o)sis$|(?<=asthma)$/, "tic"],
  [/(?<=path)y$|(?<=embol)ism$|(?<=arthrit)is$/, "ic"],
];

const MOST_WORDS = 4;
const OTHER_WORDS = new Map<string, string[]>();
for (const words of SAME.map((group) => group.split(" ")))
  for (const word of words)
    OTHER_WORDS.set(
      word,
      words.filter((other) => other !== word),
    );
for (const [word, others] of Object.entries(NARROWER))
  OTHER_WORDS.set(word, [...(OTHER_WORDS.get(word) ?? []), ...others.split(" ")]);

/** One test spares most terms the rest. */
const MAY_REWORD = new RegExp(
  `^[a-z]{4,}(?:i[ans]|on|y|sm|ma)$|\\b(?:${[...OTHER_WORDS.keys()].map((word) => word.slice(0, -1)).join("|")})`,
  "i",
);

export function mayReword(term: string): boolean {
  return MAY_REWORD.test(term);
}

/** Each differs from the term in one word, or in both of two. `name` is that of the term's concept. */
export function rewordingsOf(term: string, name: string): string[] {
  // Some vocabularies call a benign neoplasm just a neoplasm.
  if (/benign/i.test(name)) return [];
  const words = (term.includes(",") ? uninverted(term) : term).toLowerCase().split(" ");
  if (words.length === 1)
    return ADJECTIVES.flatMap(([noun, adjective]) =>
      words[0].length > 5 && noun.test(words[0]) ? words[0].replace(noun, adjective) : [],
    );
  if (words.length > MOST_WORDS) return [];
  const others = words.map(
    (word) => OTHER_WORDS.get(word) ?? OTHER_WORDS.get(word.replace(/ies$/, "y").replace(/s$/, "")) ?? [],
  );
  const bothChanged =
    words.length === 2 ? others[0].flatMap((first) => others[1].map((second) => `${first} ${second}`)) : [];
  return [
    ...others.flatMap((choices, at) => choices.map((other) => words.with(at, other).join(" "))),
    ...bothChanged,
  ];
}

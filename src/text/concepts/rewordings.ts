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
  "mental psychiatric",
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

/** An organ's names, then the Greek for its diseases. Harm to the organ is one of them, unless it is listed itself. */
const ORGANS: readonly [names: string, greek: string][] = [
  ["kidney renal", "nephropathy nephrotoxicity"],
  ["liver hepatic", "hepatopathy hepatotoxicity"],
  ["heart cardiac", "cardiopathy cardiotoxicity"],
  ["myocardial", ""],
  ["lung pulmonary", "pneumopathy"],
  ["brain cerebral", "encephalopathy"],
  ["retinal", "retinopathy"],
  ["muscular muscle", "myopathy myotoxicity"],
  ["joint", "arthropathy"],
  ["intestinal", "enteropathy"],
  ["vascular", "vasculopathy angiopathy"],
  ["ear", "ototoxicity"],
  ["eye ocular", ""],
  ["neurologic neurological", "neuropathy"],
];
const HARMS = ["toxicity", "injury", "damage", "impairment"];

/** What clinicians write for a vocabulary's fuller name, or for a kind of it. */
const USUAL_NAMES: Readonly<Record<string, string>> = {
  "diabetes mellitus": "diabetes",
  "liver cirrhosis": "cirrhosis",
  "bone fracture": "fracture",
  "drug overdose": "overdose, overdosage",
  "drug toxicity": "toxicity",
  "neurotoxicity syndrome": "neurotoxicity, neurotoxic",
  "motor hyperactivity": "hyperactivity",
  "mouth dryness": "dry mouth",
  "major depressive disorder": "major depression",
  "hereditary disease": "recessive disease, recessive disorder, dominant disease, dominant disorder",
};

const OTHER_NAMES = new Map(Object.entries(USUAL_NAMES).map(([term, names]) => [term, names.split(", ")]));
for (const [organs, greek] of ORGANS.map((row) => row.map((words) => words.split(" ").filter(Boolean))))
  for (const kind of ["disease", "disorder"])
    OTHER_NAMES.set(`${organs[0]} ${kind}`, [
      ...greek,
      ...organs.flatMap((organ) => HARMS.map((harm) => `${organ} ${harm}`)),
    ]);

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
  `^[a-z]{4,}(?:i[ans]|on|y|sm|ma)$|\\b(?:${[...OTHER_WORDS.keys(), ...Object.keys(USUAL_NAMES)].map((word) => word.slice(0, -1)).join("|")})`,
  "i",
);

export function mayReword(term: string): boolean {
  return MAY_REWORD.test(term);
}

/** Each is another name, or differs from the term in one word, or in both of two. `name` is that of the term's concept. */
export function rewordingsOf(term: string, name: string): string[] {
  // Some vocabularies call a benign neoplasm just a neoplasm.
  if (/benign/i.test(name)) return [];
  const words = (term.includes(",") ? uninverted(term) : term).toLowerCase().split(" ");
  if (words.length === 1)
    return ADJECTIVES.flatMap(([noun, adjective]) =>
      words[0].length > 5 && noun.test(words[0]) ? words[0].replace(noun, adjective) : [],
    );
  if (words.length > MOST_WORDS) return [];
  const others = words.map((word) => listedUnder(OTHER_WORDS, word));
  const bothChanged =
    words.length === 2 ? others[0].flatMap((first) => others[1].map((second) => `${first} ${second}`)) : [];
  return [
    ...listedUnder(OTHER_NAMES, words.join(" ")),
    ...others.flatMap((choices, at) => choices.map((other) => words.with(at, other).join(" "))),
    ...bothChanged,
  ];
}

function listedUnder(table: ReadonlyMap<string, string[]>, wording: string): string[] {
  return table.get(wording) ?? table.get(wording.replace(/ies$/, "y").replace(/s$/, "")) ?? [];
}

import { buildModel, score } from "../../src/index.js";
import { seededRandom } from "../../src/numeric/random.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelFolder, open } from "../support/models.js";

export const TOPICS = [
  ["heart attack", "myocardial infarction", "aspirin", "troponin", "angina", "stent", "chest pain", "artery"],
  ["asthma", "wheeze", "inhaler", "cough", "lung", "sputum", "steroid", "airway"],
  ["diabetes", "insulin", "glucose", "metformin", "pancreas", "thirst", "foot ulcer", "retina"],
];

const CONCEPTS = {
  MI: ["heart attack", "myocardial infarction"],
  ASA: ["aspirin", "acetylsalicylic acid"],
  ...Object.fromEntries(
    ["angina", "asthma", "inhaler", "cough", "diabetes", "insulin", "metformin", "rabies"].map((term) => [
      `X${term}`,
      [term],
    ]),
  ),
};

/** Model-written notes on three topics. "rabies" is in the dictionary and in no note; "quinine" is in one note. */
export function topicFolder(options = {}) {
  const random = seededRandom("topics");
  const pick = (terms) => terms[Math.floor(random() * terms.length)];
  const texts = Array.from({ length: 150 }, (_, at) => {
    const own = () => pick(TOPICS[at % 3]);
    const stray = pick(["clinic", "nurse", "visit", "chart"]);
    return `The ${own()} and ${own()} with ${own()}. A ${stray} for ${own()} or ${own()}.`;
  });
  const types = { ASA: "drug", Xinsulin: "drug", Xmetformin: "drug" };
  return modelFolder([...texts, "The quinine and cough."], { concepts: CONCEPTS, types, ...options });
}

export async function idsModel(lines, options = {}) {
  const folder = scratchPath("model");
  const file = scratchFile("ids.txt", `${lines.join("\n")}\n`);
  await buildModel(folder, [file], { format: "ids", threads: 1, vectors: false, ...options });
  return open(folder);
}

export async function scoresOf(model, pairs, options) {
  const given = pairs.map(([a, b]) => ({ a, b }));
  return (await score(model, given, options)).pairs.map((pair) => pair.score);
}

export async function scoreOf(model, a, b, options) {
  return (await scoresOf(model, [[a, b]], options))[0];
}

export function allPairs(terms) {
  return terms.flatMap((a) => terms.map((b) => [a, b]));
}

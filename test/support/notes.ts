import { seededRandom } from "../../src/numeric/random.js";

const TOPICS = [
  ["heart attack", "myocardial infarction", "aspirin", "chest pain", "troponin", "stent"],
  ["asthma", "wheeze", "inhaler", "cough", "steroid", "chest pain"],
  ["diabetes", "insulin", "glucose", "thirst", "metformin", "neuropathy"],
];

export const NOTE_CONCEPTS = {
  C1: ["myocardial infarction", "heart attack"],
  C2: ["aspirin"],
  C3: ["asthma"],
  C4: ["chest pain"],
  C5: ["diabetes"],
  C6: ["insulin"],
  C7: ["cough"],
};

/** Seeded nonsense notes on three topics, with ids that start with `prefix`. */
export function randomNotes(count, prefix = "n", sentences = 3) {
  const random = seededRandom(prefix);
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, at) => {
    const topic = pick(TOPICS);
    const sentence = () =>
      `Seen with ${pick(topic)} and ${pick(random() < 0.8 ? topic : pick(TOPICS))} on ward${Math.floor(random() * 40)}.`;
    return { id: `${prefix}${at}`, text: Array.from({ length: sentences }, sentence).join(" ") };
  });
}

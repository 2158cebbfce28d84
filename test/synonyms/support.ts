import { seededRandom } from "../../src/numeric/random.js";

const SUBJECTS = [
  {
    names: ["renal failure", "kidney failure", "acute tubular necrosis (ATN)", "ATN"],
    company: ["creatinine", "dialysis", "oliguria", "urea", "nephrology", "potassium"],
  },
  {
    names: ["hypertension", "hypotension", "high blood pressure"],
    company: ["systolic", "cuff", "lisinopril", "salt", "reading", "headache"],
  },
  {
    names: ["type 1 diabetes", "type 2 diabetes", "type II diabetes"],
    company: ["insulin", "glucose", "metformin", "thirst", "retina", "diet"],
  },
  {
    names: ["acetaminophen", "paracetamol"],
    company: ["fever", "tablet", "liver", "overdose", "ache", "dose"],
  },
];

const FRAMES = ["She has a history of _.", "We treated him for _ with care.", "The _ is under review."];

/** Model-written notes, in which the names of one subject share their slots and their company. */
export function notes() {
  const random = seededRandom("synonyms");
  const pick = (items) => items[Math.floor(random() * items.length)];
  const texts = Array.from({ length: 240 }, (_, at) => {
    const { names, company } = SUBJECTS[at % SUBJECTS.length];
    return `${pick(FRAMES).replace("_", pick(names))} The ${pick(company)} and the ${pick(company)} of the ${pick(company)}.`;
  });
  return [
    ...texts,
    "He took acetaminophen, also known as paracetamol, for a fever.",
    "She took acetaminophin for an ache.",
  ];
}

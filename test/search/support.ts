import { modelOf } from "../support/models.js";

export const CONCEPTS = {
  MI: ["Myocardial infarction", "heart attack", "cardiac infarct"],
  ALL: ["Acute lymphoblastic leukemia", "ALL"],
  C0024117: ["Chronic obstructive pulmonary disease", "COPD"],
};

export const NOTES = [
  "Seen today. Myocardial infarction with raised troponin and chest pain.",
  "A heart attack, with raised troponin, treated by a stent.",
  "A panic attack at work, treated by rest.",
  "Troponin was raised and a stent was placed.",
  "Gout of the toe, treated by rest.",
  "Chronic obstructive pulmonary disease in a smoker.",
  "Hepatic failure after a bad fall.",
  "Hepatitis B in a child with ALL.",
  "Hepatitis C and a hearing aid.",
];

export const notesModel = (options) => modelOf(NOTES, { concepts: CONCEPTS, ...options });
export const found = ({ hits }) => hits.map(({ document }) => document);
export const added = ({ terms }) => terms.filter(({ side }) => side !== "query");
export const weightsOf = ({ terms }) => Object.fromEntries(terms.map(({ id, weight }) => [id, weight]));

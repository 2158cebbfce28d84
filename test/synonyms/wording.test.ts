import { expect, it } from "vitest";
import { contrastOf } from "../../src/synonyms/contrast.js";
import { isSlipOf } from "../../src/synonyms/spelling.js";

it.each([
  ["hypertension", "hypotension", "opposite"],
  ["urinary incontinence", "urinary continence", "opposite"],
  ["bradycardia", "tachycardia", "opposite"],
  ["decreased appetite", "excessive appetite", "opposite"],
  ["hypothyroidism", "overactive thyroid", "opposite"],
  ["small cell carcinoma", "non small cell carcinoma", "opposite"],
  ["iddm", "niddm", "opposite"],
  ["type 1 diabetes", "type ii diabetes", "sibling"],
  ["hepatitis a", "hepatitis b", "sibling"],
  ["il2", "il6", "sibling"],
  ["left ventricle", "right ventricle", "sibling"],
  ["acute leukemia", "chronic leukemia", "sibling"],
  ["type 2 diabetes", "diabetes type ii", undefined],
  ["hypertension", "high blood pressure", undefined],
  ["hypokalemia", "low potassium", undefined],
  ["non insulin dependent diabetes", "noninsulin dependent diabetes mellitus", undefined],
  ["vitamin c", "ascorbic acid", undefined],
  ["lower limb weakness", "leg weakness", undefined],
  ["etiology", "aetiology", undefined],
])("%s and %s: %s", (a, b, expected) => {
  const [first, second] = [a.split(" "), b.split(" ")];
  expect([contrastOf(first, second), contrastOf(second, first)]).toEqual([expected, expected]);
});

it.each([
  ["ranitidine", "rantidine", true],
  ["failure", "failrue", true],
  ["amitriptyline", "Amitryptiline", true],
  ["pruritus", "pruritis", true],
  ["hernia", "hernial", false],
  ["bursitis", "bulbitis", false],
  ["hyperoxaluria", "hyperoxalemia", false],
])("a slip of %s may be %s: %s", (word, slip, expected) => {
  expect(isSlipOf(word, slip)).toBe(expected);
});

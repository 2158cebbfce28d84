import { describe, expect, it } from "vitest";
import { withLanguage } from "../../src/text/context/options.js";
import { findLanguage } from "../../src/text/languages/detect.js";
import { wordForm } from "../../src/text/word-form.js";
import { read } from "../context/support.js";

describe("the language of a text", () => {
  it.each([
    ["es", "Sin fiebre"],
    ["es", "Se realizó una ecografía"],
    ["de", "Kein Fieber"],
    ["de", "KEIN FIEBER"],
    ["fr", "Pas de fièvre"],
    ["pt", "Não tem febre"],
    ["it", "Nessuna febbre"],
    ["nl", "Geen koorts"],
    ["ru", "Нет лихорадки"],
    ["ja", "発熱はありません"],
    ["zh", "无发热，WBC 5.2"],
  ])("is %s for %j", (code, text) => expect(findLanguage([text])).toBe(code));

  it.each([
    "HTN, DM2, s/p CABG",
    "cat fur allergy",
    "ICH stable, LA dilated, PAS neg",
    "il-6 high",
    "Dr. van der Berg",
    "Sjögren, Ménière, Behçet",
    "α-thalassemia, β-blocker",
    "She said merci beaucoup, and that the douleur was gone.",
    "",
  ])("is English for %j", (text) => expect(findLanguage([text])).toBe("en"));
});

describe("a language without rules", () => {
  it("is refused, with the ways on", () => {
    expect(() => withLanguage({}, ["Kein Fieber."])).toThrow(
      /German.*--language de --cues FILE.*--language none/,
    );
    expect(() => withLanguage({ language: "de" }, ["Fever."])).toThrow(/none for German/);
  });

  it("is refused in one note of an English input", () => {
    const options = withLanguage({}, ["The patient has a fever."]);
    expect(() => read("Kein [Fieber].", options)).toThrow(/starts "Kein Fieber."/);
  });

  it("is read by the user's cues alone, or not at all", () => {
    const options = { language: "de", cues: [{ cue: "kein", effect: "negated" }] };
    expect(read("Kein [Fieber].", options).context).toBe("negated");
    expect(read("No [Fieber].", options).context).toBe("affirmed");
    expect(read("No [fever] (-).", { language: "none" }).context).toBe("affirmed");
    expect(read("Kein [Fieber].", { all: true }).context).toBe("affirmed");
  });
});

it("reads each note of a mixed input by its own language, unless one is named", () => {
  expect(read("Sin [fiebre].", { usualLanguage: "en" }).context).toBe("negated");
  expect(read("She denies [fever].", { usualLanguage: "es" }).context).toBe("negated");
  expect(read("Sin [fiebre].", { language: "en" }).context).toBe("affirmed");
});

describe("word forms", () => {
  it.each([
    ["es", "infecciones", "infección"],
    ["es", "dolores", "dolor"],
    ["es", "cicatrices", "cicatriz"],
    ["es", "apéndices", "apéndice"],
    ["es", "fumadoras", "fumador"],
    ["es", "diabética", "diabéticos"],
    ["es", "NEUMONÍAS", "neumonia"],
    ["en", "jalapeños", "jalapeno"],
    ["en", "离了婚", "离婚"],
    ["en", "吵過一次架", "吵架"],
  ])("in %s join %s and %s", (code, a, b) => expect(wordForm(a, code).word).toBe(wordForm(b, code).word));

  it.each([
    ["es", "año", "ano"],
    ["en", "año", "ano"],
    ["es", "caso", "casa"],
  ])("in %s keep %s from %s", (code, a, b) =>
    expect(wordForm(a, code).word).not.toBe(wordForm(b, code).word),
  );

  it("know each language's function words", () => {
    expect(["en", "es"].map((code) => wordForm("sin", code).content)).toEqual([true, false]);
  });
});

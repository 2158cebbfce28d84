import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { annotate, compare } from "../../src/index.js";
import { modelOf } from "../support/models.js";

const concepts = {
  mi: ["myocardial infarction", "heart attack"],
  infarction: ["infarction"],
  mitral: ["mitral insufficiency", "MI"],
  chf: ["Heart Failure, Congestive"],
  hf: ["heart failure"],
  chestPain: ["Pain, Chest"],
  pain: ["pain"],
  asthma: ["Asthma (disorder)"],
  anemia: ["anemia"],
  edema: ["oedema"],
  tumor: ["tumor"],
  esophagus: ["esophageal hemorrhage"],
  tnf: ["TNF-alpha"],
  blocker: ["β-blocker"],
  aids: ["AIDS"],
  pet: ["Pet"],
  scan: ["PET"],
  histidine: ["histidine", "HIS"],
  copd: ["COPD"],
  lasix: ["Lasix"],
  a1c: ["HbA1c"],
  hepA: ["hepatitis A"],
  hepB: ["hepatitis B"],
  hepatitis: ["hepatitis"],
  type1: ["type 1 diabetes"],
  type2: ["type 2 diabetes", "Diabetes Mellitus, Type 2"],
  crohn: ["Crohn's disease"],
  sjogren: ["Sjögren syndrome"],
  eclampsia: ["pre-eclampsia"],
  lymphoma: ["non-Hodgkin lymphoma"],
  il2: ["IL-2"],
  lead: ["lead"],
  vertebra: ["vertebra"],
  stemCell: ["stem cell"],
  ipsc: ["human induced pluripotent stem cell"],
  ms: ["multiple sclerosis", "MS"],
  ht: ["5-hydroxytryptamine"],
  chill: ["chill", "cold"],
  cold: ["cold", "common cold"],
  sugar: ["糖尿病"],
};

const model = await modelOf(["COPD and a cold.", "A chill."], { concepts, vectors: false });

function found(text, options) {
  return annotate(model, text, options).map(({ text, concept }) => `${text}=${concept.id}`);
}

describe("what makes no difference", () => {
  it.each([
    ["letter case", "Heart Attack, LASIX", ["Heart Attack=mi", "LASIX=lasix"]],
    ["plurals", "heart attacks and vertebrae", ["heart attacks=mi", "vertebrae=vertebra"]],
    [
      "possessives",
      "Crohn disease, Crohn’s disease, Crohns disease",
      ["Crohn disease=crohn", "Crohn’s disease=crohn", "Crohns disease=crohn"],
    ],
    [
      "accents, however composed",
      "Sjogren syndrome, Sjo\u0308gren's syndrome",
      ["Sjogren syndrome=sjogren", "Sjo\u0308gren's syndrome=sjogren"],
    ],
    [
      "hyphens",
      "heart-attack, preeclampsia, pre eclampsia, IL2, IL 2",
      ["heart-attack=mi", "preeclampsia=eclampsia", "pre eclampsia=eclampsia", "IL2=il2", "IL 2=il2"],
    ],
    [
      "British spelling",
      "anaemia, tumours, oesophageal haemorrhage",
      ["anaemia=anemia", "tumours=tumor", "oesophageal haemorrhage=esophagus"],
    ],
    ["American spelling", "edema", ["edema=edema"]],
    [
      "Greek letters",
      "TNF-α, TNFα, TNF alpha, beta blockers, β blocker",
      ["TNF-α=tnf", "TNFα=tnf", "TNF alpha=tnf", "beta blockers=blocker", "β blocker=blocker"],
    ],
    ["a vocabulary's note", "asthma", ["asthma=asthma"]],
    ["mixed-case acronyms in lower case", "hba1c, HBA1C", ["hba1c=a1c", "HBA1C=a1c"]],
    ["the Chinese script", "他有糖尿病。", ["糖尿病=sugar"]],
  ])("%s", (_, text, expected) => expect(found(text)).toEqual(expected));
});

describe("what does", () => {
  it.each([
    [
      "single letters",
      "hepatitis A, hepatitis B, hepatitis C",
      ["hepatitis A=hepA", "hepatitis B=hepB", "hepatitis=hepatitis"],
    ],
    [
      "digits",
      "type 1 diabetes, type 2 diabetes, type 3 diabetes",
      ["type 1 diabetes=type1", "type 2 diabetes=type2"],
    ],
    ["derivation", "hepatic, anemic, painful", []],
    ["a verb's ending", "This led to it, leading nowhere", []],
    ["the end of a sentence", "It was his heart. Attack it.\nheart\nattack", []],
    ["punctuation that the term lacks", "heart, attack", []],
  ])("%s", (_, text, expected) => expect(found(text)).toEqual(expected));
});

describe("inverted names", () => {
  it("finds them as they are said, and as they are listed", () => {
    expect(found("congestive heart failure. Heart failure, congestive. Diabetes mellitus type 2")).toEqual([
      "congestive heart failure=chf",
      "Heart failure, congestive=chf",
      "Diabetes mellitus type 2=type2",
    ]);
  });

  it("does not make one of two items in a list", () => {
    expect(found("abdominal pain, chest tightness")).toEqual(["pain=pain"]);
    expect(found("Pain, chest, since Monday")).toEqual(["Pain, chest=chestPain"]);
  });
});

describe("acronyms", () => {
  it("match only in capitals, unless they spell no word", () => {
    expect(found("AIDS, hearing aids, Aids")).toEqual(["AIDS=aids"]);
    expect(found("A PET scan of his pet")).toEqual(["PET=scan", "pet=pet"]);
    expect(found("copd, 20 ms")).toEqual(["copd=copd"]);
  });

  it("may be plural", () => expect(found("two MIs")).toEqual(["MIs=mitral"]));

  it("are words in a run of capitals, unless they spell none", () => {
    expect(found("THE PATIENT HURT HIS LEG AND HAS COPD")).toEqual(["COPD=copd"]);
    expect(found("Known COPD, AIDS, MS.")).toEqual(["COPD=copd", "AIDS=aids", "MS=ms"]);
  });

  it("are found from lower case when typed, and the answer says so", async () => {
    expect((await compare(model, "copd", "cold")).a).toMatchObject({ id: "copd", caseDiffers: true });
  });
});

describe("abbreviations that the document defines", () => {
  it("overrule the dictionary, before the definition as well as after", () => {
    expect(found("MI in men. A myocardial infarction (MI) hurts. Two MIs.")).toEqual([
      "MI=mi",
      "myocardial infarction=mi",
      "MI=mi",
      "MIs=mi",
    ]);
  });

  it("hold for that document alone", () => {
    found("myocardial infarction (MI)");
    expect(found("MI")).toEqual(["MI=mitral"]);
  });

  it("need not be in the dictionary", () => {
    expect(found("Human induced pluripotent stem cells (hiPSC) grow. The hiPSCs died.")).toEqual([
      "Human induced pluripotent stem cells=ipsc",
      "hiPSC=ipsc",
      "hiPSCs=ipsc",
    ]);
  });

  it("name nothing where the long form is unknown", () => {
    expect(found("We used mass spectrometry (MS). MS is fast.")).toEqual([]);
  });

  it("may be defined the other way round, or in square brackets", () => {
    expect(found("He had an MI (myocardial infarction). The MI healed.")).toEqual([
      "MI=mi",
      "myocardial infarction=mi",
      "MI=mi",
    ]);
    expect(found("myocardial infarction [MI]")).toEqual(["myocardial infarction=mi", "MI=mi"]);
  });

  it("may hold a hyphen", () => {
    expect(found("5-hydroxytryptamine (5-HT) rose. So 5-HT matters, and HT does not.")).toEqual([
      "5-hydroxytryptamine=ht",
      "5-HT=ht",
      "5-HT=ht",
    ]);
  });

  it("are not taken from any word in brackets", () => {
    expect(found("a heart attack (COPD)")).toEqual(["heart attack=mi", "COPD=copd"]);
  });
});

describe("nested mentions", () => {
  it("shows the longest, or all on request", () => {
    expect(found("myocardial infarction")).toEqual(["myocardial infarction=mi"]);
    expect(found("myocardial infarction", { nested: true })).toEqual([
      "myocardial infarction=mi",
      "infarction=infarction",
    ]);
  });

  it("counts them all in a model", async () => {
    const nested = await modelOf(["A myocardial infarction."], { concepts, vectors: false });
    expect((await compare(nested, "infarction", "heart attack")).together).toBe(1);
  });
});

it("gives a term of several concepts to the one that it names, and tells of the others", async () => {
  expect(found("a cold")).toEqual(["cold=cold"]);
  expect((await compare(model, "cold", "chill")).a.alternatives).toEqual([{ id: "chill", name: "chill" }]);
});

it("points into the original text, whatever comes before", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 12 }), (noise) => {
      const text = `${noise}\r\n😀 Straße 37°C 5µg ﬁ İ. Heart  attack.`;
      const start = text.length - "Heart  attack.".length;
      expect(annotate(model, text, { language: "en" }).at(-1)).toMatchObject({
        start,
        end: text.length - 1,
        text: "Heart  attack",
      });
    }),
  );
});

import { expect, it } from "vitest";
import { compare } from "../../src/index.js";
import { complete } from "../../src/queries/complete.js";
import { modelOf } from "../support/models.js";

const model = await modelOf(
  [
    "A heart attack.",
    "Myocardial infarction and heartburn.",
    "Heartburn again.",
    "Heartburn in Sjögren's syndrome.",
    "The heart. An attack.",
  ],
  {
    vectors: false,
    concepts: {
      MI: ["Myocardial infarction", "heart attack"],
      HB: ["Heartburn"],
      HF: ["heart failure"],
      SJ: ["Sjögren's syndrome"],
    },
  },
);
const texts = async (typed, options) => (await complete(model, typed, options)).map(({ text }) => text);

it("puts the very term first, then the commonest, and leaves out what no document holds", async () => {
  expect(await texts("heart")).toEqual(["heart", "Heartburn", "heart attack"]);
  expect(await texts("hear", { top: 1 })).toEqual(["Heartburn"]);
});

it("finds a concept by a synonym, and by a later word after the terms that begin so", async () => {
  expect(await complete(model, "heart a")).toEqual([
    { text: "heart attack", id: "MI", name: "Myocardial infarction", match: "concept", documents: 2 },
  ]);
  expect(await texts("att")).toEqual(["attack", "heart attack"]);
  expect(await texts("ttack")).toEqual([]);
});

it("ignores case, accents and punctuation, and offers no function word", async () => {
  expect(await texts(" SJOGRENS  syn")).toEqual(["Sjögren's syndrome"]);
  expect(await texts("the")).toEqual([]);
  expect(await texts(".*")).toEqual([]);
});

it("offers frequent phrases, with the counts that a query then gives", async () => {
  const fillers = Array.from({ length: 120 }, (_, at) => `Word${at % 40} follows term${at % 17} today.`);
  const notes = Array.from(
    { length: 30 },
    (_, at) => `Patient${at % 9} has night sweats, and term${at % 5}.`,
  );
  const withPhrases = await modelOf([...fillers, ...notes]);
  const [offer] = await complete(withPhrases, "night s");
  expect(offer).toMatchObject({ name: "night sweats", match: "phrase", documents: 30 });
  expect((await compare(withPhrases, offer.name, "today")).a).toMatchObject({ id: offer.id, documents: 30 });
});

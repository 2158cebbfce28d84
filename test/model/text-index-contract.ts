/** What every `TextIndex` must do, checked against the analyser run on each note. */

import { expect, it } from "vitest";
import { notesOf } from "../../src/documents/notes.js";
import { resolveTerms } from "../../src/model/terms.js";
import { sampleDocuments } from "../../src/model/text-index.js";
import { formOf, LoadedTokens } from "../../src/model/tokens.js";
import { randomNotes } from "../support/notes.js";

export const DOCUMENTS = [
  ...randomNotes(40),
  { id: "twice", text: "Chest pain, then chest pain again. Wheezing on the ward.", columns: { ward: "A" } },
  { id: "empty", text: "" },
  { id: "split", text: "Her chest. Pain; cough, wheeze. 发热 café" },
  { id: "denied", text: "Denies dysuria." },
];

async function collect(batches) {
  const all = [];
  for await (const batch of batches) all.push(...batch);
  return all;
}

/** `getModel` gives a model of `DOCUMENTS`, built with `NOTE_CONCEPTS`. */
export function textIndexContract(getModel) {
  const numbered = DOCUMENTS.map((document, number) => ({ ...document, number }));
  const wordsOf = (model, document) =>
    notesOf(document).flatMap(({ text }) => model.analyser.forms(text).map(({ word }) => word));
  const wordId = (model, text) => model.words.keys.indexOf(model.analyser.forms(text)[0].word);

  it("gives documents in order, by number and by id", async () => {
    const { text } = getModel();
    expect(text.size).toBe(DOCUMENTS.length);
    expect(await collect(text.scan())).toEqual(numbered);
    expect(await collect(text.scan([3, 40, 42]))).toEqual([numbered[3], numbered[40], numbered[42]]);
    expect(await collect(text.scan([]))).toEqual([]);
    expect(await text.read([42, 3, 42])).toEqual([numbered[42], numbered[3], numbered[42]]);
    expect(await text.ids([40, 0])).toEqual(["twice", "n0"]);
    expect(await text.numbersOf(["split", "Split", "n7", "split"])).toEqual([42, -1, 7, 42]);
    expect(await collect(text.scanAll([2, 42]))).toEqual(
      numbered.map((document) => ([2, 42].includes(document.number) ? document : { ...document, text: "" })),
    );
  });

  it("gives each document's tokens and their number", async () => {
    const model = getModel();
    const expected = DOCUMENTS.map((document) => wordsOf(model, document));
    expect([...(await model.text.lengths())]).toEqual(expected.map(({ length }) => length));
    for (const wanted of [undefined, [1, 5, 6, 41, 42]]) {
      const loaded = await LoadedTokens.load(model.text.scanTokens(wanted));
      for (const document of wanted ?? DOCUMENTS.keys()) {
        const { tokens, forms } = loaded.of(document);
        const words = Array.from(tokens, (token) => model.words.keys.at(forms.words[formOf(token)]));
        expect(words).toEqual(expected[document]);
      }
      const { tokens, forms } = loaded.of(42);
      expect([0, 2].map((at) => forms.text(formOf(tokens[at])))).toEqual(["Her", "Pain"]);
    }
  });

  it("counts words, phrases and concepts in each document", async () => {
    const model = getModel();
    const cases = [
      ["troponin", /troponin/g],
      ["cough and", /cough and/g],
      ["cough, wheeze", /cough,? wheeze/g],
      ["heart attack", /heart attack|myocardial infarction/g],
      ["chest pain", /chest pain/gi],
    ];
    const terms = await resolveTerms(
      model,
      cases.map(([term]) => term),
    );
    const rows = await model.text.postings(terms.map(({ unit }) => unit));
    for (const [at, [term, pattern]] of cases.entries()) {
      const expected = numbered.flatMap(({ text, number }) =>
        text.match(pattern) ? [[number, text.match(pattern).length]] : [],
      );
      expect(
        Array.from(rows[at].ids, (id, cell) => [id, rows[at].values[cell]]),
        term,
      ).toEqual(expected);
    }
    const [twice, empty] = await model.text.concepts([40, 41]);
    expect([[...twice.ids], [...twice.values], empty.ids.length]).toEqual([
      [model.concepts.keys.indexOf("C4")],
      [2],
      0,
    ]);
  });

  it("selects the documents that have every word of a set, negated or not", async () => {
    const model = getModel();
    const sets = [["cough", "stent"], ["dysuria"], ["pain", "her"]];
    const expected = numbered.filter((document) =>
      sets.some((set) =>
        set.every((word) => wordsOf(model, document).includes(model.analyser.forms(word)[0].word)),
      ),
    );
    const found = await model.text.withWords(sets.map((set) => set.map((word) => wordId(model, word))));
    expect([...found]).toEqual(expected.map(({ number }) => number));
    expect([...found]).toEqual(expect.arrayContaining([42, 43]));
    expect(await model.text.withWords([[]])).toHaveLength(DOCUMENTS.length);
    expect(await model.text.withWords([])).toHaveLength(0);
  });

  it("lists a word's written forms", async () => {
    const model = getModel();
    expect(await model.text.writtenForms([wordId(model, "pain")])).toEqual([["Pain", "pain"]]);
  });

  it("draws a sample by its seed, within its limits", async () => {
    const { text } = getModel();
    const draw = async (options) => [...(await sampleDocuments(text, options))];
    const ten = await draw({ mostDocuments: 10 });
    expect(new Set(ten).size).toBe(10);
    expect(await draw({ mostDocuments: 4 })).toEqual(ten.slice(0, 4));
    expect(await draw({ mostDocuments: 10, seed: 1 })).not.toEqual(ten);
    expect((await draw({ among: [7, 9] })).sort()).toEqual([7, 9]);
    const lengths = await text.lengths();
    expect(await draw({ mostTokens: lengths[ten[0]] + lengths[ten[1]] })).toEqual(ten.slice(0, 2));
  });
}

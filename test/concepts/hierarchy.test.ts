import { dirname } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { match, narrower } from "../../src/index.js";
import { recompileDictionary } from "../../src/indexing/dictionary.js";
import { withArrayFile, writeArrayFile } from "../../src/storage/array-file.js";
import { DictionaryCompiler } from "../../src/text/concepts/compile.js";
import { dictionaryInMemory } from "../../src/text/concepts/dictionary.js";
import { scratchFile } from "../support/files.js";
import { conceptModel } from "./support.js";

const drugs = {
  class: ["anticoagulant", "blood thinner"],
  heparins: ["heparin"],
  enoxaparin: ["enoxaparin", "Lovenox"],
  warfarin: ["warfarin", "Coumadin"],
  apixaban: ["apixaban"],
  aspirin: ["aspirin"],
};
const parents = scratchFile(
  "parents.csv",
  "id,parent\nheparins,class\nenoxaparin,heparins\nwarfarin,class\napixaban,class\n",
);
const model = await conceptModel(drugs, { parents }, [
  "On Coumadin.",
  "Stop warfarin, start Lovenox.",
  "On aspirin.",
]);
const flat = await conceptModel(drugs);

function compiled(records) {
  const [compiler, warnings] = [new DictionaryCompiler(), []];
  for (const record of records) compiler.add(record);
  const arrays = compiler.finish("en", (warning) => warnings.push(warning));
  return { arrays, warnings, dictionary: dictionaryInMemory(arrays) };
}

const terms = (ids) => [...ids].map((id) => ({ id, term: `term ${id}` }));
const links = (pairs) => pairs.split(" ").map(([id, parent]) => ({ id, parent }));

describe("narrower", () => {
  it("lists the descendants that the corpus has, through those that it lacks", async () => {
    expect((await narrower(model, "blood thinners")).terms).toEqual([
      { id: "warfarin", name: "warfarin", documents: 2, depth: 1 },
      { id: "enoxaparin", name: "enoxaparin", documents: 1, depth: 2 },
    ]);
  });

  it("says what to do about an unknown term, or a model with no hierarchy", async () => {
    await expect(narrower(model, "anticoagulent")).rejects.toThrow(/Did you mean "anticoagulant"/);
    const warnings = [];
    expect(
      (await narrower(flat, "heparin", { onWarning: (warning) => warnings.push(warning) })).terms,
    ).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("--parents")]);
  });
});

describe("a list's entry", () => {
  const notes = ["On a blood thinner.", "Takes apixaban and Lovenox.", "Takes aspirin."].map((text, id) => ({
    id: String(id),
    text,
  }));
  async function found(entry, options) {
    const texts = [];
    for await (const { matches } of await match([{ category: "c", ...entry }], notes, {
      threads: 1,
      ...options,
    }))
      texts.push(...matches.map(({ text, relation }) => (relation ? `${text} ${relation}` : text)));
    return texts;
  }

  it("may stand for a concept's names, and for everything under it", async () => {
    expect(await found({ seed: "anticoagulant" }, { model })).toEqual([]);
    expect(await found({ seed: "anticoagulant", concept: "class" }, { model })).toEqual(["blood thinner"]);
    expect(await found({ seed: "anticoagulant", narrower: true }, { model })).toEqual([
      "blood thinner",
      "apixaban narrower",
      "Lovenox narrower",
    ]);
  });

  it("is refused where what is under it cannot be known", async () => {
    await expect(found({ seed: "heparin", narrower: true }, {})).rejects.toThrow(/takes a model's hierarchy/);
    await expect(found({ seed: "heparin", narrower: true }, { model: flat })).rejects.toThrow(/no hierarchy/);
    await expect(found({ seed: "statin", narrower: true }, { model })).rejects.toThrow(
      /not in the model's dictionary/,
    );
  });
});

describe("parents", () => {
  it("lead through an id that has no term, with a message", () => {
    const { dictionary, warnings } = compiled([...links("ax xb"), ...terms("ab")]);
    expect(dictionary.parents(0)).toEqual([1]);
    expect(warnings).toEqual([expect.stringContaining('no term for 1 parent, such as "x"')]);
  });

  it("lose the link that closes a cycle, with a message", () => {
    const { dictionary, warnings } = compiled([...terms("abc"), ...links("ab bc ca")]);
    expect([0, 1, 2].map((concept) => dictionary.parents(concept))).toEqual([[1], [2], []]);
    expect(warnings).toEqual([expect.stringContaining("a under b under c under a")]);
  });

  it("make no hierarchy if they are of other ids", () => {
    const { dictionary, warnings } = compiled([...terms("ab"), ...links("xy")]);
    expect([dictionary.hasHierarchy, warnings]).toEqual([false, [expect.stringContaining("same ids")]]);
  });

  it("never leave a concept above itself", () => {
    const id = fc.constantFrom(..."abcdxy");
    fc.assert(
      fc.property(fc.array(fc.record({ id, parent: id }), { maxLength: 12 }), (given) => {
        const { dictionary } = compiled([...terms("abcd"), ...given]);
        let level = [0, 1, 2, 3];
        for (let step = 0; step < 4; step++) level = level.flatMap((concept) => dictionary.parents(concept));
        expect(level).toEqual([]);
      }),
      { seed: 1 },
    );
  });
});

it("compiles a stored dictionary again to the same arrays", () => {
  const { arrays } = compiled([
    { id: "b", term: "Pain, Chest", types: ["sign"], aliases: ["C1"] },
    { id: "a", term: "cold" },
    { id: "b", term: "cold", preferred: true, parents: ["a"] },
  ]);
  const folder = dirname(parents);
  const stored = writeArrayFile(folder, "dictionary", { ...arrays, slots: new Uint32Array(3) });
  const plain = (all) => Object.fromEntries(Object.entries(all).map(([name, values]) => [name, [...values]]));
  expect(plain(withArrayFile(folder, stored, (file) => recompileDictionary(file, "en")))).toEqual(
    plain(arrays),
  );
});

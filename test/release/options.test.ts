import { describe, expect, it } from "vitest";
import * as medsem from "../../src/index.js";
import { notesModel } from "../search/support.js";
import { scratchPath } from "../support/files.js";

const model = await notesModel({ vectors: false });

describe("an option that a function lacks", () => {
  it("is refused before any work, with the nearest named", async () => {
    const folder = scratchPath("model");
    await expect(
      medsem.buildModel(folder, [{ text: "Gout." }], { dictionary: "terms.tsv" }),
    ).rejects.toMatchObject({
      code: "bad-option",
      message: 'buildModel has no option "dictionary". The nearest is "dictionaries".',
    });
    await expect(medsem.openModel(folder)).rejects.toThrow(/no such model/);
    await expect(medsem.similar(model, "gout", { type: "drug" })).rejects.toThrow(/nearest is "types"/);
    expect(() => medsem.annotate(model, "Gout.", { Nested: true })).toThrow(/nearest is "nested"/);
  });

  it("is refused by a study's methods and in a removal", async () => {
    await using study = await medsem.startStudy(scratchPath("gout.study"), {
      model: model.folder,
      kind: "terms",
      seeds: ["gout"],
    });
    expect(() => study.configure({ statuses: ["past"] })).toThrow(/nearest is "status"/);
    await expect(study.add("toe", { relations: "same" })).rejects.toThrow(/nearest is "relation"/);
    await expect(study.drawAudit({ seed: 2 })).rejects.toThrow(/nearest is "randomSeed"/);
    await expect(medsem.removeDocuments(model.folder, { ids: ["d1"], note: ["n1"] })).rejects.toThrow(
      /nearest is "notes"/,
    );
  });

  it("is let through if it is undefined, or one that all functions share", async () => {
    const { hits } = await medsem.search(model, "gout", {
      other: undefined,
      onProgress() {},
      signal: new AbortController().signal,
    });
    expect(hits).toHaveLength(1);
  });
});

it("options that are no object are refused", () =>
  expect(medsem.search(model, "gout", 5)).rejects.toThrow(/must be an object/));

it("a signal that has fired stops any function", () =>
  expect(medsem.compare(model, "gout", "toe", { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: "AbortError",
  }));

it("finds the documents most like one, by what they share", async () => {
  const { documents, terms } = await medsem.similarDocuments(model, "d3", { top: 2 });
  // "Troponin was raised and a stent was placed": d1 has three of its words, and d0 two.
  expect(documents.map(({ document }) => document)).toEqual(["d1", "d0"]);
  expect(terms.map(({ id }) => id).sort()).toEqual(["raise", "stent", "troponin"]);
  await expect(medsem.similarDocuments(model, "d99")).rejects.toMatchObject({ code: "not-found" });
});

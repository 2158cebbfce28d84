import { describe, expect, it } from "vitest";
import { link } from "../../src/index.js";
import { conceptModel } from "../concepts/support.js";
import { medsem } from "../support/cli.js";
import { scratchFile } from "../support/files.js";

const model = await conceptModel(
  {
    "MESH:D000001": ["kidney failure", "renal failure"],
    stone: ["kidney stone", "renal stone"],
    cyst: ["kidney cyst"],
    liverCyst: ["liver cyst"],
    low: ["hypothyroidism"],
    high: ["hyperthyroidism"],
    t1: ["type 1 diabetes"],
    t2: ["type 2 diabetes"],
    chill: ["chill", "cold"],
    cold: ["cold"],
  },
  {},
  ["A kidney cyst."],
);
const candidatesOf = async (phrase, options) => (await link(model, [phrase], options)).phrases[0].candidates;

describe("link", () => {
  it.each([
    ["renal cysts", "cyst", 'the dictionary uses "renal" for "kidney"'],
    ["hypothyrodism", "low", '"hypothyrodism" is spelt like "hypothyroidism"'],
    ["poorly controlled diabetes, type II", "t2", 'lacks "poorly" and "controlled"'],
    ["Renal Failures", "MESH:D000001", "a term of the dictionary"],
    ["d000001", "MESH:D000001", "its id"],
  ])("takes %s for %s, and says why", async (phrase, id, reason) => {
    expect((await candidatesOf(phrase))[0]).toMatchObject({ id, reason: expect.stringContaining(reason) });
  });

  it("gives 1 only to a term or an id, and shares less than that among guesses", async () => {
    expect((await candidatesOf("cold", { top: 2 })).map(({ id, score }) => [id, score])).toEqual([
      ["cold", 1],
      ["chill", 1],
    ]);
    const scores = (await candidatesOf("kidney trouble")).map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores.length).toBeGreaterThan(2);
    expect(scores.reduce((sum, score) => sum + score)).toBeLessThan(1);
  });

  it("offers nothing for what is like nothing", async () => {
    for (const phrase of ["", "?!", "zzqx", "mesh:d999999"]) expect(await candidatesOf(phrase)).toEqual([]);
  });

  it("gives a phrase the same answer among others", async () => {
    const { phrases } = await link(model, ["liver stone", "renal cysts", "liver stone"]);
    expect(phrases.map(({ candidates }) => candidates)).toEqual(
      await Promise.all(phrases.map(({ input }) => candidatesOf(input))),
    );
  });

  it("links to another dictionary, with the documents of the model", async () => {
    const dictionaries = [[{ id: "N28.1", term: "kidney cyst" }]];
    expect(await candidatesOf("large kidney cyst", { dictionaries })).toMatchObject([
      { id: "N28.1", documents: 1 },
    ]);
  });

  it("reads a list whose phrases have commas, and asks for the column of a table", async () => {
    const { phrases } = await link(model, scratchFile("list.txt", "stone, kidney\n\ncyst\n"));
    expect(phrases.map(({ input }) => input)).toEqual(["stone, kidney", "cyst"]);
    await expect(link(model, scratchFile("visits.csv", "visit,complaint\n1,cold\n"))).rejects.toThrow(
      /--column/,
    );
  });

  it("codes a spreadsheet's column, keeping its other cells and its empty ones", async () => {
    const file = scratchFile("visits.csv", "visit;Complaint\n007;renal stones\n008;\n");
    const { stdout } = await medsem(
      "link",
      model.folder,
      file,
      "--column",
      "complaint",
      "--top",
      "1",
      "--csv",
    );
    expect(stdout.trim().split(/\r?\n/)).toEqual([
      "visit,phrase,rank,concept_id,concept_name,score,matched_term,reason",
      "007,renal stones,1,stone,kidney stone,1,renal stone,a term of the dictionary",
      "008,,,,,,,",
    ]);
  });
});

import { describe, expect, it } from "vitest";
import { compare, getDocument, info, readCues } from "../../src/index.js";
import { sampleDocuments } from "../../src/model/text-index.js";
import { scratchFile } from "../support/files.js";
import { modelOf } from "../support/models.js";
import { NOTE_CONCEPTS } from "../support/notes.js";
import { DOCUMENTS, textIndexContract } from "./text-index-contract.js";

const options = { concepts: NOTE_CONCEPTS, vectors: false, segmentCharacters: 900 };

describe.each([false, true])("a local model's text, with skipNegated %s", async (skipNegated) => {
  const model = await modelOf(DOCUMENTS, { ...options, skipNegated });
  textIndexContract(() => model);
});

it("draws the same sample in any order of input", async () => {
  const idsOf = async ({ text }) => text.ids(await sampleDocuments(text, { mostDocuments: 12 }));
  expect(await idsOf(await modelOf(DOCUMENTS.toReversed(), options))).toEqual(
    await idsOf(await modelOf(DOCUMENTS, options)),
  );
});

describe("a model of patients", async () => {
  const rows = [
    ["p1", "n2", "2021-03-01", "fever and cough since Monday"],
    ["p1", "n1", "2020-11-30", "She denies"],
    ["p2", "n3", "2020-01-02", "No fever. Later the fever came."],
  ];
  const documents = rows.map(([patient, id, seen, text]) => ({ id, text, columns: { patient, seen } }));
  const model = await modelOf(documents, {
    groupBy: "patient",
    dateColumn: "seen",
    skipNegated: true,
    vectors: false,
  });

  it("keeps each note's id, bounds and date", async () => {
    expect(await getDocument(model, "p1")).toMatchObject({
      text: "She denies\nfever and cough since Monday",
      notes: [
        { id: "n1", start: 0, end: 10, date: "2020-11-30" },
        { id: "n2", start: 11, end: 39, date: "2021-03-01" },
      ],
    });
    await expect(getDocument(model, "P1")).rejects.toMatchObject({ code: "not-found" });
  });

  it("lets no denial or phrase run into the next note, and shows no negated example", async () => {
    const { a, b, examples } = await compare(model, "fever", "denies fever", { examples: 5 });
    expect([a.documents, b.documents]).toEqual([2, 0]);
    expect(examples.a.map(({ sentence }) => sentence).sort()).toEqual([
      "Later the fever came.",
      "fever and cough since Monday",
    ]);
  });
});

it("keeps the language that it found, and the user's cues", async () => {
  const spanish = await modelOf(["El paciente refiere dolores de cabeza y no tiene fiebre."], {
    vectors: false,
  });
  expect(info(spanish).language).toBe("es");
  expect((await compare(spanish, "dolor", "cabezas")).together).toBe(1);

  const cues = await readCues(scratchFile("cues.csv", "cue,effect\nnix,negated\n"));
  const cued = await modelOf(["Nix fever. Has a cough."], { vectors: false, skipNegated: true, cues });
  const { a, b } = await compare(cued, "fever", "cough");
  expect([a.documents, b.documents, info(cued).cues]).toEqual([0, 1, 1]);
});

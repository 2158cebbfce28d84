import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, removeDocuments } from "../../src/index.js";
import { cached } from "../../src/model/cache.js";
import { readManifest } from "../../src/model/manifest.js";
import { expectRefusal, medsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { copyOfFixture, documentsIn, filesHolding, modelFolder, open } from "../support/models.js";
import { NOTE_CONCEPTS, randomNotes } from "../support/notes.js";
import { answersOf } from "./answers.js";

const OTHERS = randomNotes(60).map((note) => ({ ...note, columns: { patient: "p1" } }));
/** In enough documents to get a vector, and a place among the frequent phrases. */
const SECRETS = Array.from({ length: 12 }, (_, at) => ({
  id: `mrn77-${at}`,
  text: `Seen with Zorblat Quux and asthma, visit ${at}.`,
  columns: { patient: "mrn77" },
}));
const options = { concepts: NOTE_CONCEPTS, segmentCharacters: 3000 };
const withSecrets = await modelFolder([...OTHERS.slice(0, 30), ...SECRETS, ...OTHERS.slice(30)], options);

function copy(folder) {
  const path = scratchPath("model");
  cpSync(folder, path, { recursive: true });
  return path;
}

const cacheWords = (model) => cached(model, "words", () => model.words.keys.all());

describe("text that leaves a model", () => {
  const replacements = SECRETS.map(({ id }) => ({ id, text: "Withdrawn." }));

  it.each([
    ["remove by id", (folder) => removeDocuments(folder, { ids: SECRETS.map(({ id }) => id) })],
    ["remove by column", (folder) => removeDocuments(folder, { where: { Patient: "mrn77" } })],
    ["add", (folder) => addDocuments(folder, replacements)],
  ])("by %s is in no file, even after an earlier reader has used the cache", async (_, change) => {
    const folder = copy(withSecrets);
    const reader = await open(folder);
    await cacheWords(reader);
    expect(filesHolding(folder, "zorblat").join()).toMatch(/segment.*vectors.*vocabulary|vocabulary/);
    expect(filesHolding(folder, "zorblat quux").join()).toMatch(/vectors/);
    expect(filesHolding(join(folder, "cache"), "zorblat")).toHaveLength(1);
    expect(reader.isSuperseded).toBe(false);
    await change(folder);
    expect(reader.isSuperseded).toBe(true);
    expect(await cacheWords(reader)).toContain("zorblat");
    expect(filesHolding(folder, "zorblat")).toEqual([]);
    expect(readManifest(folder)).toMatchObject({ removals: 1, id: reader.id });
  });

  it("leaves the model that the other documents would make", async () => {
    const folder = copy(withSecrets);
    expect(await removeDocuments(folder, { where: { patient: "mrn77" } })).toMatchObject({
      removed: 12,
      documents: 60,
    });
    expect(filesHolding(folder, "mrn77")).toEqual([]);
    expect(await answersOf(folder)).toEqual(await answersOf(await modelFolder(OTHERS, options)));
  });

  it("takes its file's name with it", async () => {
    const folder = scratchPath("model");
    const files = [scratchFile("Doe_MRN123.txt", "Gout."), scratchFile("Roe_MRN456.txt", "Asthma.")];
    await buildModel(folder, files, { vectors: false });
    await removeDocuments(folder, { ids: [(await documentsIn(folder))[0].id] });
    expect(filesHolding(folder, "MRN123")).toEqual([]);
    expect(filesHolding(folder, "MRN456")).not.toEqual([]);
  });

  it("is erased by the next reader, if the writer was killed just after its commit", async () => {
    const folder = copy(withSecrets);
    await cacheWords(await open(folder));
    const before = copy(folder);
    await removeDocuments(folder, { where: { patient: "mrn77" } });
    cpSync(before, folder, { recursive: true, force: false });
    expect(filesHolding(folder, "zorblat")).not.toEqual([]);
    await open(folder);
    expect(filesHolding(folder, "zorblat")).toEqual([]);
  });

  it("is not counted as a removal when the same text comes again", async () => {
    const folder = copy(withSecrets);
    await addDocuments(folder, SECRETS.slice(0, 1));
    expect(readManifest(folder)).toMatchObject({ removals: 0, vectors: { changedDocuments: 1 } });
  });
});

describe("in a model of patients", async () => {
  const csv =
    "patient,note,ward,text\n1,1,A,Chest pain.\n1,2,B,Troponin raised.\n2,1,A,Gout.\n3,7,C,Asthma.\n3,8,C,Rash.\n";
  const grouped = scratchPath("model");
  await buildModel(grouped, [scratchFile("notes.csv", csv)], {
    groupBy: "patient",
    idColumn: "note",
    keepColumns: ["ward"],
    vectors: false,
  });
  const textsAfter = async (removal) => {
    const folder = copy(grouped);
    await removeDocuments(folder, removal);
    return Object.fromEntries(
      (await documentsIn(folder)).map(({ id, text, columns }) => [id, `${text} ${columns.ward}`]),
    );
  };

  it("an id takes the whole patient, and a note or a column only those notes", async () => {
    expect(await textsAfter({ ids: ["1", "3"] })).toEqual({ 2: "Gout. A" });
    expect(await textsAfter({ notes: ["8", { id: "1", document: "1" }] })).toEqual({
      1: "Troponin raised. B",
      2: "Gout. A",
      3: "Asthma. C",
    });
    expect(await textsAfter({ where: { ward: ["A", "C"] } })).toEqual({ 1: "Troponin raised. B" });
    expect(await textsAfter({ where: { patient: "1", ward: "A" }, ids: ["3"] })).toEqual({
      1: "Troponin raised. B",
      2: "Gout. A",
    });
  });

  it.each([
    [{ ids: ["1", "9"] }, /no document has the id "9"/],
    [{ ids: ["7"] }, /use --note/],
    [{ notes: ["1"] }, /2 groups have a note.*--of/],
    [{ notes: [{ id: "7", document: "1" }] }, /no note of "1"/],
    [{ where: { ward: ["A", "Z"] } }, /no document has "Z" in "ward"/],
    [{ where: { wards: "A" } }, /no column "wards".*"ward"/],
    [{ ids: ["1", "2", "3"] }, /delete the folder/],
    [{ ids: "1" }, /arrays/],
    [{ id: ["1"] }, /no option "id".*"ids"/],
    [{}, /Say what to remove/],
  ])("%j is refused, and changes nothing", async (removal, message) => {
    const before = readdirSync(grouped);
    await expect(removeDocuments(grouped, removal)).rejects.toThrow(message);
    expect(readdirSync(grouped)).toEqual(before);
  });

  it("the command says what went", () => {
    const { stdout, status } = medsem("remove", copy(grouped), "--id", "2", "--note", "1", "--of", "1");
    expect([status, stdout]).toEqual([
      0,
      expect.stringMatching(/^Removed 1 document and 1 single note\.\n.* holds 2 documents/),
    ]);
  });
});

it("a study that is named drops its quotes at once, and one of another model is refused", async () => {
  const cwd = copyOfFixture("format-1");
  const { id, text } = (await documentsIn(join(cwd, "model"))).find((document) =>
    /lost.*business/i.test(document.text),
  );
  const words = /lost.*?business/i.exec(text)[0];
  expect(filesHolding(cwd, words)).toContain("events.study");
  const other = copy(withSecrets);
  expectRefusal(
    medsem("remove", other, "--id", "n1", "--study", "events.study", { cwd }),
    /not of .*Nothing was removed/,
  );
  const { stdout, stderr } = medsem("remove", "model", "--id", id, "--study", "events.study", { cwd });
  expect(stdout, stderr).toMatch(/events\.study dropped [1-9]/);
  expect(filesHolding(cwd, text)).toEqual([]);
});

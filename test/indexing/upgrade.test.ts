import fs, { readdirSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { addDocuments, compare, info, openModel, removeDocuments } from "../../src/index.js";
import { readManifest } from "../../src/model/manifest.js";
import { startMedsem } from "../support/cli.js";
import { scratchFile } from "../support/files.js";
import { copyOfFixture, documentsIn, modelFolder, open } from "../support/models.js";
import { answersOf } from "./answers.js";

describe("a model of an earlier version", () => {
  it("is analysed once, with progress, however many open it at once", async () => {
    const folder = copyOfFixture("format-1/model");
    const { id, generation } = readManifest(folder);
    const stages = new Set();
    const others = [1, 2].map(() => startMedsem("info", folder, "--json").ended);
    const early = copyOfFixture("format-1/model");
    await Promise.all(
      [1, 2].map(async () =>
        (await openModel(early, { onProgress: ({ stage }) => stages.add(stage) })).close(),
      ),
    );
    for (const { status, stdout, stderr } of await Promise.all(others))
      expect([status, JSON.parse(stdout).documents], stderr).toEqual([0, 43]);
    expect([...stages]).toEqual(["Analysing again", "Merging", "Fitting vectors"]);
    for (const upgraded of [folder, early])
      expect(readManifest(upgraded)).toMatchObject({
        format: 2,
        id,
        generation: generation + 1,
        removals: 0,
      });
  });

  it("equals a new model of its documents and terms, and keeps its tuning", async () => {
    const folder = copyOfFixture("format-1/model");
    const upgraded = await open(folder);
    const { dictionary } = upgraded;
    const ids = dictionary.ids.all();
    const concepts = Object.fromEntries(
      ids.map((id, at) => [id, [dictionary.name(at), ...dictionary.synonyms(at)]]),
    );
    const types = Object.fromEntries(ids.map((id, at) => [id, dictionary.types(at)[0]]));
    const fresh = await modelFolder(await documentsIn(folder), { concepts, types });
    fs.cpSync(join(folder, "tuning.json"), join(fresh, "tuning.json"));
    expect(await answersOf(folder, undefined, "fever")).toEqual(await answersOf(fresh, undefined, "fever"));
    expect(info(upgraded).tuning.te.gamma).toBe(0.25);
  });

  it("stays as it was when the analysis is stopped", async () => {
    const folder = copyOfFixture("format-1/model");
    const before = readdirSync(folder);
    const stop = new AbortController();
    const onProgress = ({ stage }) => stage === "Fitting vectors" && stop.abort();
    await expect(openModel(folder, { signal: stop.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
    expect(readdirSync(folder)).toEqual(before);
  });

  it("says what to do where it cannot be written to", async () => {
    const folder = copyOfFixture("format-1/model");
    // Permissions do not hold root back.
    const access = vi.spyOn(fs, "accessSync").mockImplementation(() => {
      throw Object.assign(new Error("read-only"), { code: "EROFS" });
    });
    syncBuiltinESMExports();
    const error = await openModel(folder).catch((thrown) => thrown);
    access.mockRestore();
    syncBuiltinESMExports();
    expect(error).toMatchObject({ code: "out-of-date", message: expect.stringMatching(/use a copy/) });
  });
});

describe("a grouped model of format 1", () => {
  const fixture = () => copyOfFixture("format-1-groups/model");
  const textsIn = async (folder) =>
    Object.fromEntries((await documentsIn(folder)).map(({ id, text }) => [id, text]));
  const TEXTS = {
    1: "Chest pain at rest.\nTroponin is raised.",
    2: "Gout of the toe.",
    3: "Denies fever.",
    "more.csv:2": "Wheeze at night.",
    "more.csv:2 (2)": "Rash on the arm.",
  };
  const rows = scratchFile("new.csv", "id,patient,text\n1,1,Better today.\n2,4,New cough.\n");

  it("keeps its settings, its columns and every document", async () => {
    const folder = fixture();
    expect(await textsIn(folder)).toEqual(TEXTS);
    expect((await documentsIn(folder))[0].columns).toEqual({ ward: "A | B" });
    const model = await open(folder);
    expect(info(model)).toMatchObject({ skipNegated: true, vectors: null });
    expect((await compare(model, "fever", "gout")).a.documents).toBe(0);
  });

  it("loses nobody to add, and remembers how it is grouped once it is told", async () => {
    const folder = fixture();
    await addDocuments(folder, [scratchFile("other.csv", "id,text\nx,Itch.\n")]);
    await expect(addDocuments(folder, [rows])).rejects.toThrow(/line 2: .*id "1".*--id-column.*--group-by/);
    await expect(addDocuments(folder, [{ id: "2", text: "Cough." }])).rejects.toThrow(/--group-by/);
    await addDocuments(folder, [rows], { groupBy: "patient", idColumn: "id" });
    await addDocuments(folder, [scratchFile("later.csv", "id,patient,text\n3,2,Toe healed.\n")]);
    expect(await textsIn(folder)).toEqual({
      ...TEXTS,
      1: `${TEXTS[1]}\nBetter today.`,
      2: `${TEXTS[2]}\nToe healed.`,
      4: "New cough.",
      x: "Itch.",
    });
  });

  it("replaces by id when told that the ids are those of documents", async () => {
    const folder = fixture();
    expect(await addDocuments(folder, [rows], { idColumn: "id" })).toMatchObject({ replaced: 2 });
  });

  it("does not guess which of a group's text goes with a column's value", async () => {
    const folder = fixture();
    await expect(removeDocuments(folder, { where: { ward: "B" } })).rejects.toThrow(
      /"1" has this value among others/,
    );
    expect(await removeDocuments(folder, { where: { ward: "B" }, ids: ["1"] })).toMatchObject({ removed: 2 });
  });
});

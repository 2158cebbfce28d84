import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, compare, score } from "../../src/index.js";
import { withModel } from "../../src/open-model.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";
import { dictionaryFile, documentsIn, modelFolder, open } from "../support/models.js";
import { NOTE_CONCEPTS, randomNotes } from "../support/notes.js";
import { answersOf } from "./answers.js";

const TERMS = [
  "heart attack",
  "Aspirin",
  "aspirin",
  "asthma",
  "chest pain",
  "wheeze",
  "wheezing",
  "ward",
  "the",
];
const PAIRS = [...TERMS, "ward wheeze"].flatMap((a) => TERMS.slice(0, 6).map((b) => ({ a, b })));
const dictionaries = [dictionaryFile(NOTE_CONCEPTS)];

const text = fc
  .array(fc.constantFrom(...TERMS), { minLength: 1, maxLength: 6 })
  .map((terms) => terms.join(" "));
const id = fc.integer({ min: 1, max: 8 }).map(String);
const some = (item) => fc.array(item, { minLength: 1, maxLength: 5 });
const step = fc.oneof(
  fc.record({
    documents: fc.uniqueArray(fc.record({ id, text }), {
      minLength: 1,
      maxLength: 5,
      selector: (one) => one.id,
    }),
  }),
  fc.record({ anonymous: some(text) }),
  fc.record({ deleted: some(id) }),
);
/** No step can delete it, so a model is never left empty. */
const FIRST = { id: "first", text: TERMS.join(". ") };

/** The input and options of a step, as a user would give them. */
function inputOf({ documents, anonymous, deleted }) {
  if (documents) return [documents, {}];
  if (anonymous) return [anonymous.map((text) => ({ text })), {}];
  const ids = deleted.map((id) => `<PMID>${id}</PMID>`).join("");
  return [
    [
      scratchFile(
        "update.xml",
        `<PubmedArticleSet><DeleteCitation>${ids}</DeleteCitation></PubmedArticleSet>`,
      ),
    ],
    {},
  ];
}

/** The reference: applies a step to a plain list of documents, and counts what it did. */
function apply(held, { documents = [], anonymous = [], deleted = [] }) {
  const changes = { added: anonymous.length, replaced: 0, extended: 0, removed: 0 };
  const take = (id) => {
    const at = held.findIndex((document) => document.id === id);
    return at < 0 ? [] : held.splice(at, 1);
  };
  for (const id of deleted) changes.removed += take(id).length;
  for (const document of documents) {
    changes[take(document.id).length > 0 ? "replaced" : "added"]++;
    held.push(document);
  }
  held.push(...anonymous.map((text) => ({ text })));
  return changes;
}

function countsOf(folder) {
  return withModel(folder, async (model) => {
    const vocabulary = ({ keys, names, documents, occurrences }) =>
      [keys, names, documents, occurrences].map((column) => [...column.all()]);
    return {
      texts: (await documentsIn(folder)).map(({ text }) => text).sort(),
      vocabularies: [model.words, model.concepts].map(vocabulary),
      tokens: model.manifest.tokens,
      scores: await Promise.all(["ppmi", "para", "te"].map((measure) => score(model, PAIRS, { measure }))),
    };
  });
}

async function expectRebuild(steps, { dictionaries, ...options }) {
  const held = [FIRST];
  const [grown, rebuilt] = [scratchPath("grown"), scratchPath("rebuilt")];
  await buildModel(grown, held, { ...options, dictionaries, vectors: false });
  for (const one of steps) {
    const [input, reading] = inputOf(one);
    expect(await addDocuments(grown, input, { ...options, ...reading })).toMatchObject(apply(held, one));
  }
  await buildModel(rebuilt, held, { dictionaries, vectors: false, threads: 1 });
  expect(await countsOf(grown)).toEqual(await countsOf(rebuilt));
}

describe("add", () => {
  it("equals a rebuild, whatever is replaced or deleted, and wherever segments end", async () => {
    const options = fc.record({
      threads: fc.constant(1),
      segmentCharacters: fc.constantFrom(1, 60, 400, undefined),
      dictionaries: fc.constantFrom([], dictionaries),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 5 }), options, expectRebuild),
      { numRuns: 25 },
    );
  });

  it("on two threads equals a rebuild on one", async () => {
    const steps = fc.array(step, { minLength: 4, maxLength: 4 });
    const options = { threads: 2, segmentCharacters: 40, dictionaries };
    await fc.assert(
      fc.asyncProperty(steps, (drawn) => expectRebuild(drawn, options)),
      { numRuns: 3 },
    );
  });

  it("extends groups as if all their rows had been read at once, by the columns that the model remembers", async () => {
    const columns = { groupBy: "patient", idColumn: "note", textColumn: "body", vectors: false, threads: 1 };
    const files = fc.array(some(fc.record({ patient: id, note: id, body: text })), {
      minLength: 2,
      maxLength: 4,
    });
    const fileOf = (rows) => [scratchFile("rows.jsonl", jsonLines(rows))];
    const latest = (rows) => [...new Map(rows.map((row) => [`${row.patient} ${row.note}`, row])).values()];
    const property = async ([first, ...later], segmentCharacters) => {
      const [grown, rebuilt] = [scratchPath("grown"), scratchPath("rebuilt")];
      await buildModel(grown, fileOf(latest(first)), { ...columns, segmentCharacters });
      for (const rows of later)
        await addDocuments(grown, fileOf(latest(rows)), { threads: 1, segmentCharacters });
      await buildModel(rebuilt, fileOf(latest([first, ...later].flat())), columns);
      expect(await countsOf(grown)).toEqual(await countsOf(rebuilt));
    };
    await fc.assert(fc.asyncProperty(files, fc.constantFrom(1, 60, undefined), property), { numRuns: 12 });
  });

  it("erases no patient for a row's id, and does not double a file without ids", async () => {
    const [grouped, plain] = [scratchPath("grouped"), scratchPath("plain")];
    const notes = scratchFile("notes.csv", "patient,text\n1,Asthma.\n2,Gout.\n");
    await buildModel(grouped, [notes], { groupBy: "patient", vectors: false });
    await expect(addDocuments(grouped, [scratchFile("more.csv", "id,text\n1,Rash.\n")])).rejects.toThrow(
      /patient/,
    );
    await expect(addDocuments(grouped, [{ id: "1", text: "Rash." }])).rejects.toThrow(/patient/);
    await buildModel(plain, [notes], { vectors: false });
    for (const folder of [grouped, plain]) {
      await addDocuments(folder, [notes]);
      expect((await documentsIn(folder)).map(({ text }) => text)).toEqual(["Asthma.", "Gout."]);
    }
  });

  it("with refresh equals a rebuild in every measure", async () => {
    const [old, fresh] = [randomNotes(150, "old"), randomNotes(60, "new")];
    const grown = await modelFolder(old, { dictionaries, segmentCharacters: 5000 });
    await addDocuments(grown, fresh, { refresh: true });
    expect(await answersOf(grown)).toEqual(
      await answersOf(await modelFolder([...old, ...fresh], { dictionaries })),
    );
  });

  it("lets a new word be looked up at once, while an open reader keeps the model that it opened", async () => {
    const folder = await modelFolder(randomNotes(120));
    const reader = await open(folder);
    await addDocuments(folder, [{ id: "n0", text: "Dostarlimab with insulin." }]);
    const ask = (model) => compare(model, "dostarlimab", "insulin", { measure: "ppmi" });
    expect(await ask(await open(folder))).toMatchObject({
      a: { match: "phrase", documents: 1 },
      together: 1,
    });
    expect(await ask(reader)).toMatchObject({ a: { match: "unknown" }, score: null });
  });

  it("refuses to delete the last document", async () => {
    const folder = await modelFolder([{ id: "1", text: "Asthma." }]);
    await expect(addDocuments(folder, ...inputOf({ deleted: ["1"] }))).rejects.toThrow(/No document is left/);
    expect((await open(folder)).manifest.documents).toBe(1);
  });
});

it("index writes the same bytes on one thread as on two", async () => {
  const build = async (threads) =>
    (await open(await modelFolder(randomNotes(300), { dictionaries, segmentCharacters: 5000, threads })))
      .fingerprint;
  expect(await build(2)).toBe(await build(1));
});

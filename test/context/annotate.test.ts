import { describe, expect, it } from "vitest";
import { addDocuments, annotate, compare } from "../../src/index.js";
import { medsem, medsemJson } from "../support/cli.js";
import { scratchFile } from "../support/files.js";
import { modelFolder, modelOf, open } from "../support/models.js";

const concepts = { F: ["fever"], C: ["cough"], P: ["chest pain"] };
const options = { concepts, types: { F: "finding" }, vectors: false };
const folder = await modelFolder(["Fever."], options);

describe("annotate", () => {
  it("gives each mention its offsets, concept and context", async () => {
    expect(annotate(await open(folder), "HISTORY: No fevers.")).toEqual([
      {
        start: 12,
        end: 18,
        text: "fevers",
        concept: { id: "F", name: "fever", types: ["finding"] },
        context: "negated",
        status: "current",
        cue: "No",
        section: "HISTORY",
      },
    ]);
  });

  it("takes documents, and gives those without a mention too", async () => {
    const results = [];
    for await (const { document, mentions } of annotate(await open(folder), [
      { id: "a", text: "Well." },
      { id: "b", text: "Cough." },
    ]))
      results.push([document, mentions.length]);
    expect(results).toEqual([
      ["a", 0],
      ["b", 1],
    ]);
  });

  it("says why a model without a dictionary finds nothing", async () => {
    const warnings = [];
    annotate(await modelOf(["Fever."], { vectors: false }), "Fever.", {
      onWarning: (text) => warnings.push(text),
    });
    expect(warnings).toEqual([expect.stringContaining("no dictionary")]);
  });

  it("runs on files or on --text, but needs one of them", () => {
    const notes = scratchFile("notes.csv", "id,ward,text\nn1,A,Mother has a cough.\n");
    expect(medsem("annotate", folder, notes, "--keep-columns", "ward", "--csv").stdout).toBe(
      "document,start,end,text,concept,name,types,context,cue,section,ward,status,reason\nn1,13,18,cough,C,cough,,other,Mother,,A,current,\n",
    );
    expect(medsemJson("annotate", folder, "--text", "fever: none").mentions).toMatchObject([
      { context: "negated", cue: "none" },
    ]);
    expect(medsem("annotate", folder).status).toBe(2);
  });

  it("reads the context of mentions that another tool mapped", () => {
    const mapped = scratchFile(
      "mapped.pubtator.txt",
      "1|t|No gout.\n1|a|Fine.\n1\t3\t7\tgout\tDisease\tD006073\n",
    );
    expect(medsemJson("annotate", folder, mapped).mentions).toMatchObject([
      { text: "gout", context: "negated" },
    ]);
  });
});

describe("skipNegated", () => {
  const texts = [
    "Fever and cough, with night sweats.",
    "Cough but no fever or night sweats.",
    "Fever: none. Denies chest pain.",
    "No fever at first. Later fever.",
  ];
  const documentsOf = async (model, term) => (await compare(model, term, "cough")).a.documents;

  it("leaves negated concepts, words and phrases out of the counts", async () => {
    const [plain, skipping] = [
      await modelOf(texts, options),
      await modelOf(texts, { ...options, skipNegated: true }),
    ];
    const counts = (model) =>
      Promise.all(
        ["fever", "cough", "chest pain", "sweats", "night sweats"].map((term) => documentsOf(model, term)),
      );
    expect(await counts(plain)).toEqual([4, 2, 1, 2, 2]);
    expect(await counts(skipping)).toEqual([2, 2, 0, 1, 1]);
    expect((await compare(skipping, "fever", "cough")).together).toBe(1);
  });

  it("holds for documents added later", async () => {
    const skipping = await modelFolder(texts, { ...options, skipNegated: true });
    await addDocuments(
      skipping,
      [
        { id: "x", text: "No fever." },
        { id: "y", text: "Fever." },
      ],
      { threads: 1 },
    );
    expect(await documentsOf(await open(skipping), "fever")).toBe(3);
  });
});

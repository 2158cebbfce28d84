import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readManifest } from "../../src/model/manifest.js";
import { expectRefusal, medsem, medsemJson, startMedsem } from "../support/cli.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";
import { modelFolder } from "../support/models.js";
import { randomNotes } from "../support/notes.js";

const NOTES = jsonLines(randomNotes(120));
const notesFile = () => scratchFile("notes.jsonl", NOTES);
const newModel = () => modelFolder(randomNotes(110, "old"), { vectors: false });
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "latin1")]);

const model = await newModel();

describe("a faulty input", () => {
  const FAULTS = [
    ["missing", () => scratchPath("none.jsonl"), /none\.jsonl: .*no such file/i],
    ["empty", () => scratchFile("empty.jsonl", ""), /empty\.jsonl: .*(empty|no document)/i],
    ["an empty folder", () => dirname(scratchPath("none")), /folder/],
    ["cut in a line", () => scratchFile("cut.jsonl", NOTES.slice(0, -20)), /cut\.jsonl, line 120: /],
    [
      "cut in its gzip",
      () => scratchFile("cut.jsonl.gz", gzipSync(NOTES).subarray(0, -50)),
      /cut\.jsonl\.gz: /,
    ],
    ["malformed", () => scratchFile("bad.jsonl", `${NOTES}{"id": x}\n${NOTES}`), /bad\.jsonl, line 121: /],
    [
      "of one id twice",
      () => scratchFile("two.jsonl", NOTES + NOTES),
      /line 121: The id "n0" is repeated from line 1/,
    ],
  ];

  it.each(FAULTS)("that is %s leaves no model behind", (_, input, message) => {
    const out = scratchPath("model");
    expectRefusal(medsem("index", input(), "--out", out), message);
    expect(existsSync(out)).toBe(false);
  });

  it.each([
    ["add", (folder) => ["add", folder]],
    ["index --force", (folder) => ["index", "--out", folder, "--force"]],
  ])("after a good one leaves the model of %s as it was", (_, command) => {
    const before = contents(model);
    expectRefusal(medsem(...command(model), notesFile(), FAULTS[3][1]()), FAULTS[3][2]);
    expect(contents(model)).toEqual(before);
  });

  it("may be a dictionary or a file of pairs", () => {
    const index = ["index", notesFile(), "--out", scratchPath("model"), "--dictionary"];
    expectRefusal(medsem(...index, scratchFile("terms.tsv", "")), /terms\.tsv: /);
    expectRefusal(medsem("score", model, scratchPath("none.csv")), /none\.csv: /);
    const pairs = scratchFile("pairs.csv", "term1,term2,score\nasthma,cough,1\nasthma,wheeze,high\n");
    expectRefusal(medsem("evaluate", model, pairs), /pairs\.csv, line 3: .*high/);
  });
});

describe("a path that is not a model", () => {
  it.each([
    ["nothing", () => scratchPath("none"), /no such model/],
    ["a file", notesFile, /not a model/],
    ["a folder of other things", () => dirname(notesFile()), /not a model/],
  ])("is refused when it names %s", (_, path, message) => {
    expectRefusal(medsem("info", path()), message);
    expectRefusal(medsem("add", path(), notesFile()), message);
  });

  it("is never overwritten, even with --force", () => {
    const file = notesFile();
    const lookalike = dirname(scratchFile("medsem.json", "{}"));
    expectRefusal(medsem("index", file, "--out", file, "--force"), /this is a file/);
    for (const folder of [dirname(file), lookalike]) {
      const before = contents(folder);
      expectRefusal(
        medsem("index", file, "--out", folder, "--force"),
        /not a model, so it is never overwritten/,
      );
      expect(contents(folder)).toEqual(before);
    }
  });
});

describe("a model", () => {
  it("of a later format is neither read nor added to", async () => {
    const folder = await newModel();
    writeFileSync(join(folder, "medsem.json"), JSON.stringify({ format: 99, layout: "new" }));
    expectRefusal(medsem("compare", folder, "asthma", "cough"), /later version.*Upgrade/);
    expectRefusal(medsem("add", folder, notesFile()), /later version/);
  });

  it("is replaced only with --force, which keeps the user's own files", async () => {
    const folder = await newModel();
    writeFileSync(join(folder, "README.txt"), "mine");
    expectRefusal(medsem("index", notesFile(), "--out", folder), /--force/);
    expect(readManifest(folder).documents).toBe(110);
    expect(medsemJson("index", notesFile(), "--out", folder, "--force").documents).toBe(120);
    expect(readFileSync(join(folder, "README.txt"), "utf8")).toBe("mine");
  });

  it("refuses a second writer, and answers readers meanwhile", async () => {
    const folder = await newModel();
    const { child, ended } = startMedsem("add", folder, "-");
    // More than a pipe holds, so the writer has begun to read, under its lock, when this returns.
    await new Promise((resolve) => child.stdin.write(jsonLines(randomNotes(500, "more", 30)), resolve));
    expectRefusal(medsem("add", folder, notesFile()), /another process is writing/);
    expectRefusal(medsem("index", notesFile(), "--out", folder, "--force"), /another process is writing/);
    expect(medsemJson("info", folder).documents).toBe(110);
    child.stdin.end();
    expect((await ended).status).toBe(0);
    expect(readManifest(folder).documents).toBe(610);
  });

  it("of empty documents is built, with a warning that names the likely slip", () => {
    const empty = scratchFile(
      "empty.jsonl",
      jsonLines([
        { id: "1", text: "" },
        { id: "2", text: " - " },
      ]),
    );
    const { status, stderr } = medsem("index", empty, "--out", scratchPath("model"));
    expect(status).toBe(0);
    expect(stderr).toMatch(/^warning: Every document is empty.*--text-column/m);
  });

  it("of few documents is built, with a warning on standard error", () => {
    const few = scratchFile("few.jsonl", jsonLines(randomNotes(5)));
    const { status, stdout, stderr } = medsem("index", few, "--out", scratchPath("model"), "--json");
    expect([status, JSON.parse(stdout).documents]).toEqual([0, 5]);
    expect(stderr).toMatch(/^warning: .*only 5 documents/m);
  });

  it("tells how many documents an addition replaced", async () => {
    const more = scratchFile("more.jsonl", jsonLines([...randomNotes(2, "old"), { text: "No id." }]));
    expect(medsem("add", await newModel(), more).stdout).toMatch(/1 added and 2 replaced.*111 documents/s);
  });
});

describe("exit status", () => {
  it.each([
    [["frobnicate"], /unknown command/],
    [["patterns", "nxet"], /Did you mean next/],
    [["index", "notes.jsonl"], /--out/],
    [["compare", "MODEL", "asthma"], /missing required argument/],
    [["compare", "MODEL", "asthma", "cough", "--gamma", "2"], /gamma.* 0 to 1/],
    [["compare", "MODEL", "asthma", "cough", "--measure", "best"], /"best"/],
    [["similar", "MODEL", "asthma", "--top", "many"], /must be a number/],
    [["similar", "MODEL", "astma"], /asthma/],
  ])("is 2 for %j", (args, message) => {
    expectRefusal(medsem(...args.map((word) => (word === "MODEL" ? model : word))), message);
  });

  it("is 0, with a warning, for a pair without evidence", () => {
    const { status, stdout, stderr } = medsem(
      "compare",
      model,
      "astma",
      "cough",
      "--measure",
      "te",
      "--json",
    );
    expect([status, JSON.parse(stdout).score]).toEqual([0, null]);
    expect(stderr).toMatch(/^warning: .*astma/);
  });

  it("is 0, in silence, when the reader of a pipe has gone", async () => {
    const pairs = scratchFile("pairs.csv", `term1,term2\n${"asthma,cough\n".repeat(2000)}`);
    for (const readFirst of [false, true]) {
      const { child, ended } = startMedsem("score", model, pairs, "--json");
      if (readFirst) child.stdout.once("data", () => child.stdout.destroy());
      else child.stdout.destroy();
      expect(await ended).toMatchObject({ status: 0, stderr: "" });
    }
  });
});

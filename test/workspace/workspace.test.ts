import { cpSync, existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { limitedBody } from "../../src/server/uploads.js";
import { safeFileName } from "../../src/workspace/names.js";
import { removeDocuments } from "../../src/write-model.js";
import { clientOf, refusal, secretOf, send, serving, spawnServer } from "../server/support.js";
import { jsonLines, scratchPath } from "../support/files.js";
import { randomNotes } from "../support/notes.js";
import { filesUnder, holding, NOTE_COLUMNS, NOTES_CSV, newWorkspace, workspaceClient } from "./support.js";

const HEART = { kind: "terms", seeds: [{ seed: "heart failure", category: "HF" }] };
const LONG_BUILD = jsonLines(randomNotes(20_000));
const eventually = (read) => expect.poll(read, { timeout: 60_000 });

const original = await newWorkspace();
const firstJob = await original.build("notes", NOTES_CSV, { ...NOTE_COLUMNS, keepColumns: ["clinic"] });
await (await original.inModel("notes")).ask("studies", { study: "heart", judges: ["ann", "bo"], ...HEART });

/** A workspace of its own, with the model "notes" and its study "heart". */
function copied(options = {}) {
  const workspace = scratchPath("workspace");
  for (const name of ["notes.model", "heart.study"])
    cpSync(join(original.folder, name), join(workspace, name), { recursive: true });
  return newWorkspace({ workspace, ...options });
}

describe("uploads", () => {
  it("get a name that is no path, whatever they are called", () => {
    expect(
      ["../../a.csv", "C:\\x\\b.csv.gz", "..", "nul.csv", ".env", "a\0:b.tsv"].map(safeFileName),
    ).toEqual(["a.csv", "b.csv.gz", "file-", "file-nul.csv", "env", "a__b.tsv"]);
    const piece = fc.constantFrom("..", "/", "\\", ".", " ", "\0", "a", "心".repeat(50), "con");
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const name = safeFileName(`${pieces.join("")}.csv`);
        expect(dirname(join("/folder", name))).toBe("/folder");
        expect(Buffer.byteLength(name)).toBeLessThan(255);
        expect(name).toMatch(/csv$/);
      }),
    );
  });

  it("stay inside the workspace, are the owner's alone, and can be previewed and discarded", async () => {
    const { folder, upload, ask, call } = await newWorkspace();
    const file = await upload("../../../notes.csv", NOTES_CSV);
    const [stored] = holding(dirname(folder), "zebrafinch");
    expect(stored).toMatch(/^workspace.\.unfinished-.*notes\.csv$/);
    for (const path of [folder, join(dirname(folder), stored)]) expect(statSync(path).mode & 0o077).toBe(0);
    expect(await ask("workspace/preview", { file })).toMatchObject({
      file: "notes.csv",
      guesses: { text: "note_text", id: "note_id", patient: "patient_id", date: "note_date" },
    });
    await ask("workspace/discard", { files: [file] });
    expect(filesUnder(folder)).toEqual(["links.key"]);
    expect(await call("workspace/preview", { file })).toMatchObject(refusal(404, /Choose the file again/));
  });

  it("may be larger than other requests, up to a stated limit", async () => {
    const { server, headers, upload, folder } = await newWorkspace();
    await upload("large.txt", "x".repeat(3 * 2 ** 20));
    expect(filesUnder(folder).map((file) => statSync(join(folder, file)).size)).toContain(3 * 2 ** 20);
    const declared = { method: "POST", headers: { ...headers, "content-length": 5 * 2 ** 30 } };
    expect(await send(server.url, "/api/workspace/uploads?name=a.csv", declared)).toMatchObject(
      refusal(413, /^a.csv is over 4 GB/),
    );
    const undeclared = limitedBody(new Request(server.url, { method: "POST", body: "12345" }), "a.csv", 4);
    await expect(undeclared.next()).rejects.toThrow(/is over/);
  });

  it("leave nothing when they break off", async () => {
    const { server, headers, folder } = await newWorkspace();
    const outgoing = request(`${server.url}api/workspace/uploads?name=cut.csv`, { method: "POST", headers });
    outgoing.on("error", () => {}).write(NOTES_CSV);
    await eventually(() => holding(folder, "zebrafinch")).toHaveLength(1);
    outgoing.destroy();
    await eventually(() => filesUnder(folder)).toEqual(["links.key"]);
  });
});

describe("a build", () => {
  it("makes a model by the chosen columns, and erases its upload", async () => {
    expect(firstJob).toMatchObject({ state: "done", warnings: [expect.stringMatching(/only 4 documents/)] });
    expect((await original.ask("workspace")).models).toMatchObject([
      { model: "notes", documents: 4, inputs: ["notes.csv"], studies: ["heart"], columns: NOTE_COLUMNS },
    ]);
    expect(filesUnder(original.folder).filter((file) => file.startsWith("."))).toEqual([]);
  });

  it("names text files and dictionaries as the user did, and not by where their uploads lay", async () => {
    const { ask, upload, ended, inModel, folder } = await newWorkspace();
    const files = [
      await upload("a.txt", "Has heart failure.\n\nWalks."),
      await upload("b.txt", "Has CHF.\n\nSits."),
    ];
    const dictionary = [
      await upload("one.csv", "id,term\nHF,heart failure\n"),
      await upload("two.csv", "id,term\nHF,CHF\n"),
    ];
    expect(JSON.stringify(await ask("workspace/preview", { file: files[0] }))).not.toContain("unfinished");
    const job = await ended(await ask("workspace/models", { name: "texts", files, dictionary }));
    expect(job).toMatchObject({ state: "done", summary: expect.stringMatching(/found 1 concept\./) });
    const { hits } = await (await inModel("texts")).ask("search?query=CHF");
    expect(hits.map(({ document }) => document).sort()).toEqual(["a.txt", "b.txt"]);
    expect(holding(folder, "unfinished")).toEqual([]);
  });

  it("gives a bad file the command line's message, without the server's paths, and leaves nothing", async () => {
    const { build, folder } = await newWorkspace();
    const { state, failure } = await build("bad", NOTES_CSV.replace("2021-01-15", "soon"));
    expect(state).toBe("failed");
    expect(failure.message).toMatch(/^notes\.csv, line 4: .*"soon"/);
    expect(filesUnder(folder)).toEqual(["links.key"]);
  });

  it.each([
    ["../out", 400, /cannot be a model's name/],
    ["NOTES", 409, /There is a model named/],
  ])("refuses the name %s", async (name, status, message) => {
    expect(await original.call("workspace/models", { name, files: ["any"] })).toMatchObject(
      refusal(status, message),
    );
  });

  it("leaves nothing when it is cancelled, running or waiting", async () => {
    const { ask, upload, folder } = await newWorkspace();
    const start = async (name) =>
      (await ask("workspace/models", { name, files: [await upload("long.jsonl", LONG_BUILD)] })).job.id;
    const [running, waiting] = [await start("first"), await start("second")];
    await eventually(() => filesUnder(folder).some((file) => file.includes("first.model"))).toBe(true);
    for (const id of [waiting, running])
      expect((await ask(`workspace/jobs/${id}/cancel`, {})).job.state).toBe("cancelled");
    expect(await ask("workspace")).toMatchObject({ models: [], jobs: [] });
    expect(filesUnder(folder)).toEqual(["links.key"]);
  });

  it("leaves no model and no upload when the server is killed", async () => {
    const workspace = scratchPath("workspace");
    const server = await spawnServer("--workspace", workspace, "--port", 0);
    const { ask, upload } = await workspaceClient(server);
    await upload("unused.csv", NOTES_CSV);
    await ask("workspace/models", { name: "first", files: [await upload("long.jsonl", LONG_BUILD)] });
    await eventually(() => filesUnder(workspace).some((file) => file.includes("first.model"))).toBe(true);
    expect((await server.stop("SIGKILL")).stderr).toBe("");
    await eventually(() => readdirSync(workspace)).toEqual(["links.key"]);
  });

  it.each(["SIGINT", "SIGKILL"])(
    "that was never started leaves no upload after %s and a restart",
    async (signal) => {
      const workspace = scratchPath("workspace");
      const server = await spawnServer("--workspace", workspace, "--port", 0);
      await (await workspaceClient(server)).upload("unused.csv", NOTES_CSV);
      await server.stop(signal);
      if (signal === "SIGINT") expect(readdirSync(workspace)).toEqual(["links.key"]);
      const again = await newWorkspace({ workspace });
      expect(secretOf(again.server.link)).toBe(secretOf(server.link));
      expect(readdirSync(workspace)).toEqual(["links.key"]);
    },
  );
});

describe("a model", () => {
  const found = async (client, query = "") => (await client.ask(`studies/heart/table${query}`)).rows;

  it("gives its study's table, with dates, by status and period", async () => {
    expect(await original.ask("studies/heart/table")).toMatchObject({
      documents: 4,
      groupBy: "patient_id",
      categories: [{ category: "HF", documents: 2 }],
      rows: [
        { document: "ann", categories: [{ matches: 2, first: "2020-11-30", last: "2021-03-04" }] },
        { document: "di", categories: [{ matches: 1, first: "2021-07-09", last: "2021-07-09" }] },
      ],
    });
    expect(await found(original, "?status=past")).toMatchObject([{ document: "di" }]);
    expect(await found(original, "?to=2020-12-31")).toMatchObject([
      { document: "ann", categories: [{ matches: 1 }] },
    ]);
    expect(await found(original, "?skip=1&top=1")).toMatchObject([{ document: "di" }]);
  });

  it("opens a document note by note, with each match's cue and whether the table counts it", async () => {
    const { text, marks } = await original.ask("studies/heart/document?id=bo");
    expect(marks).toMatchObject([{ name: "HF", context: "negated", counts: false }]);
    expect([marks[0], marks[0].cueAt].map(({ start, end }) => text.slice(start, end))).toEqual([
      "heart failure",
      "No",
    ]);
    expect(await original.ask("studies/heart/document?id=ann&from=2021-01-01")).toMatchObject({
      notes: [{ id: "n1", date: "2020-11-30" }, { id: "n2" }],
      marks: [{ counts: false }, { counts: true }],
    });
  });

  it("takes more notes, and loses every trace of a patient who is removed", async () => {
    const client = await copied();
    const { ask, upload, ended, folder } = client;
    const more = `${NOTES_CSV.split("\n")[0]}\nn6,bo,2022-02-02,New heart failure.,south\n`;
    await ended(await ask("workspace/models/notes/add", { files: [await upload("more.csv", more)] }));
    expect((await found(client)).map(({ document }) => document).sort()).toEqual(["ann", "bo", "di"]);
    expect(holding(folder, "zebrafinch")).not.toEqual([]);
    expect(await ended(await ask("workspace/models/notes/remove", { ids: ["cy"] }))).toMatchObject({
      summary: "Removed 1 document.",
    });
    expect(holding(folder, "zebrafinch")).toEqual([]);
    expect((await client.call("studies/heart/document?id=cy")).status).toBe(404);
  });

  it("stops serving a patient whom another program removes", async () => {
    const client = await copied();
    const status = async () => (await client.call("studies/heart/document?id=di")).status;
    expect([await status(), (await found(client)).length]).toEqual([200, 2]);
    await removeDocuments(join(client.folder, "notes.model"), { ids: ["di"] }, { threads: 1 });
    expect([await status(), (await found(client)).length]).toEqual([404, 1]);
  });

  it("keeps its studies when it is renamed, even by a rename that a kill cut short", async () => {
    const client = await copied();
    await client.ask("workspace/models/notes/rename", { name: "Notas año" });
    expect((await client.ask("workspace")).models).toMatchObject([
      { model: "Notas año", studies: ["heart"] },
    ]);
    expect(await (await client.inModel("Notas año")).ask("info")).toMatchObject({ documents: 4 });
    expect(await found(client)).toHaveLength(2);
    await client.server.close();
    renameSync(join(client.folder, "Notas año.model"), join(client.folder, "third.model"));
    const again = await newWorkspace({ workspace: client.folder });
    expect((await again.ask("workspace")).models).toMatchObject([{ model: "third", studies: ["heart"] }]);
  });

  it("is deleted only with its studies confirmed, and leaves nothing", async () => {
    const { call, ask, folder } = await copied();
    expect(await call("workspace/models/notes/delete", { studies: [] })).toMatchObject(
      refusal(409, /"heart" would go/),
    );
    expect(existsSync(join(folder, "notes.model"))).toBe(true);
    await ask("workspace/models/notes/delete", { studies: ["heart"] });
    expect(filesUnder(folder)).toEqual(["links.key"]);
  });
});

describe("a team's links", () => {
  const judgesOf = ({ server }) =>
    Promise.all(server.links.judges.map(({ link }) => clientOf(server.url, link)));
  const statuses = (judges) => Promise.all(judges.map(async ({ call }) => (await call("viewer")).status));

  it("let a judge read their study's model and no other, and neither upload nor see the table", async () => {
    const team = await copied({ host: "127.0.0.1" });
    await team.build("other", "id,text\no1,A private matter.\n", {});
    const ann = await clientOf(team.server.url, team.server.links.judges[0].link, "other");
    expect(await ann.ask("info")).toMatchObject({ documents: 4 });
    expect((await ann.call("document?id=o1")).status).toBe(404);
    for (const [path, body] of [["workspace"], ["workspace/uploads?name=a.csv", {}], ["studies/heart/table"]])
      expect(await ann.call(path, body), path).toMatchObject(refusal(403, /Only the organiser/));
    expect((await (await team.inModel("other")).ask("studies")).studies).toEqual([]);
  });

  it("are revoked one at a time, for good", async () => {
    const team = await copied({ host: "127.0.0.1" });
    const { links } = await team.ask("studies/heart/links/revoke", { judge: "Ann" });
    const renewed = await clientOf(team.server.url, links[0].link);
    expect(await statuses([...(await judgesOf(team)), renewed])).toEqual([401, 200, 200]);
    const { url } = await serving(undefined, { workspace: team.folder, host: "127.0.0.1" });
    expect(await statuses(await judgesOf({ server: { ...team.server, url } }))).toEqual([401, 200]);
  });

  it("follow a study that is renamed, and never a new study under its name", async () => {
    const team = await copied({ host: "127.0.0.1" });
    const [ann] = await judgesOf(team);
    const startAgain = async () =>
      (await team.inModel("notes")).ask("studies", { study: "heart", judges: ["ann", "bo"], ...HEART });
    await team.ask("studies/heart/rename", { name: "cardiac" });
    await startAgain();
    expect(await ann.ask("viewer")).toMatchObject({ study: "cardiac" });
    expect(await ann.call("studies/heart/status")).toMatchObject(refusal(403, /another study/));
    await team.ask("studies/cardiac/delete", {});
    expect(await statuses([ann])).toEqual([401]);
  });

  it("do not include that of a lone user, which could judge under any name", async () => {
    const { url } = await serving(undefined, { workspace: original.folder, host: "127.0.0.1" });
    expect(await statuses([await clientOf(url, original.server.link)])).toEqual([401]);
  });
});

it.each([
  [undefined, {}, /Name a model to serve/],
  ["notes.model", { workspace: "work" }, /takes no model/],
  [undefined, { workspace: join(original.folder, "notes.model") }, /this is a model/],
])("serve refuses %s with %j", (model, options, message) =>
  expect(serving(model, options)).rejects.toThrow(message),
);

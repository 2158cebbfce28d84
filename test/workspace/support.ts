import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { clientOf, secretOf, send, serving } from "../server/support.js";
import { scratchPath } from "../support/files.js";

/** Model-written. Ann has heart failure since 2020, Bo denies it, and Cy's mother had it. */
export const NOTES_CSV = `note_id,patient_id,note_date,note_text,clinic
n1,ann,2020-11-30,Admitted with heart failure and ankle edema.,north
n2,ann,2021-03-04,Heart failure is stable on furosemide.,north
n3,bo,2021-01-15,Chest pain on exertion. No heart failure.,south
n4,cy,2021-06-01,Her mother had heart failure. She keeps a zebrafinch.,south
n5,di,2021-07-09,History of heart failure. Walks daily.,north
`;

export const NOTE_COLUMNS = {
  textColumn: ["note_text"],
  idColumn: "note_id",
  groupBy: "patient_id",
  dateColumn: "note_date",
};

/** Every file under a folder, by its path from there. */
export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(folder.length + 1))
    .sort();

export const holding = (folder, text) =>
  filesUnder(folder).filter((file) => readFileSync(join(folder, file)).includes(text));

/** Calls a workspace's API as its organiser. */
export async function workspaceClient({ url, link }) {
  const client = await clientOf(url, link);
  const headers = { authorization: `Bearer ${secretOf(link)}`, "content-type": "application/octet-stream" };
  const upload = async (name, body) =>
    (await send(url, `/api/workspace/uploads?name=${encodeURIComponent(name)}`, { body, headers })).body
      .upload;
  const ended = async ({ job: { id } }) => {
    const read = async () => (await client.ask("workspace")).jobs.find((job) => job.id === id);
    await vi.waitUntil(async () => /done|failed/.test((await read()).state), { timeout: 100_000 });
    return read();
  };
  const build = async (name, text = NOTES_CSV, options = NOTE_COLUMNS) =>
    ended(
      await client.ask("workspace/models", { name, files: [await upload("notes.csv", text)], ...options }),
    );
  return { ...client, headers, upload, ended, build, inModel: (model) => clientOf(url, link, model) };
}

export async function newWorkspace(options = {}) {
  const folder = options.workspace ?? scratchPath("workspace");
  const server = await serving(undefined, { workspace: folder, ...options });
  return { folder, server, ...(await workspaceClient(server)) };
}

// A current ClickHouse engine, embedded by the package in MEDSEM_CHDB, behind as much of a server's HTTP interface as medsem uses.
// Arguments: a port and a data folder.

import { rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";

const [port, folder] = process.argv.slice(2);
const { Session } = createRequire(import.meta.url)(process.env.MEDSEM_CHDB);
const session = new Session(join(folder, "data"));

/** The profile of the user `odd`: what a server's owner may set, and medsem must undo. */
const ODD_PROFILE = { limit: 1, offset: 1, use_query_cache: 1, async_insert: 1, wait_for_async_insert: 0 };
const NOT_SETTINGS = ["query", "query_id", "database", "wait_end_of_query"];
const run = async (sql) => (await session.queryAsync(sql, { format: "TSV" })).bytes();

async function answer({ url, headers }, body) {
  const parameters = Object.fromEntries(new URL(url, "http://engine").searchParams);
  const user = Buffer.from(headers.authorization?.slice(6) ?? "", "base64")
    .toString()
    .split(":")[0];
  const given = Object.entries(parameters).filter(([name]) => !NOT_SETTINGS.includes(name));
  const settings = Object.entries({
    max_threads: 1,
    ...(user === "odd" && ODD_PROFILE),
    ...Object.fromEntries(given),
  });
  const rows = join(folder, "rows");
  await run(`USE ${parameters.database ?? "default"}`);
  await run(`SET ${settings.map(([name, value]) => `${name} = '${value}'`)}`);
  try {
    if (!parameters.query) return await run(body.toString());
    writeFileSync(rows, body);
    return await run(parameters.query.replace(" FORMAT", ` FROM INFILE '${rows}' FORMAT`));
  } finally {
    rmSync(rows, { force: true });
    await run(`SET ${settings.map(([name]) => `${name} = DEFAULT`)}`);
  }
}

/** The session has one set of settings, so queries take turns. */
let queue = Promise.resolve();
createServer(async (request, response) => {
  if (request.url === "/ping") return response.end("Ok.\n");
  const body = Buffer.concat(await request.toArray().catch(() => []));
  queue = queue
    .then(() => answer(request, body))
    .then(
      (bytes) => response.end(bytes),
      (error) => response.writeHead(500).end(error.message),
    );
}).listen(Number(port), "127.0.0.1");

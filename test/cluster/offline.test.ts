import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { cutBatches } from "../../src/cluster/batches.js";
import { readConfig } from "../../src/cluster/config.js";
import { RowReader, RowWriter } from "../../src/cluster/row-binary.js";
import { sql } from "../../src/cluster/sql.js";
import { medsem } from "../support/cli.js";
import { jsonLines, scratchFile, scratchPath } from "../support/files.js";

const SHARD = "http://127.0.0.1:8123";

describe("a cluster's configuration", () => {
  it("needs only the shards, and may start with a byte order mark", () => {
    const file = scratchFile("cluster.json", `\ufeff{"shards": ["${SHARD}/"]}\r\n`);
    expect(readConfig(file)).toEqual({ shards: [SHARD], database: "medsem", user: "default" });
  });

  it.each([
    [`{"shards": ["${SHARD}"], "password": "hunter2"}`, /MEDSEM_CLUSTER_PASSWORD/],
    ['{"shards": ["http://me:hunter2@127.0.0.1:8123"]}', /MEDSEM_CLUSTER_PASSWORD/],
    [`{"shards": ["${SHARD}?password=hunter2"]}`, /MEDSEM_CLUSTER_PASSWORD/],
    ['{"password": hunter2}', /not a JSON object/],
    ['{"shards": ["me:hunter2@127.0.0.1:8123"]}', /shard 1 as http:/],
    [`{"shards": ["${SHARD}/other"]}`, /shard 1 as http:/],
    [`{"shards": ["${SHARD}", "${SHARD}/"]}`, /listed twice/],
    [`{"shards": ["${SHARD}"], "database": "a\`; DROP"}`, /letters, digits/],
    [`{"nodes": ["${SHARD}"]}`, /"nodes" is unknown/],
    ['{"shards": []}', /List the shards/],
  ])("is refused, with no secret quoted, for %s", (text, message) => {
    const file = scratchFile("cluster.json", text);
    expect(() => readConfig(file)).toThrow(message);
    expect(() => readConfig(file)).not.toThrow(/hunter2/);
  });
});

describe("SQL", () => {
  it("takes whole numbers and other SQL, and nothing else", () => {
    expect(sql`a IN (${[1, 2n ** 63n]}) AND ${sql`b = ${-1}`}`.text).toBe(
      "a IN (1, 9223372036854775808) AND b = -1",
    );
    for (const value of ["1", ["x"], 0.5, Number.NaN, { text: "x" }, undefined])
      expect(() => sql`${value}`).toThrow(TypeError);
  });
});

describe("RowBinary", () => {
  it("writes lengths in groups of seven bits, and numbers with the low byte first", () => {
    const { bytes } = new RowWriter().uint64(2 ** 32 + 1).string("é".repeat(5000));
    expect([...bytes.subarray(0, 10)]).toEqual([1, 0, 0, 0, 1, 0, 0, 0, 0x90, 0x4e]);
    const read = (from) => new RowReader(from).map((row) => [row.count(), row.string()]);
    expect(read(bytes)).toEqual([[2 ** 32 + 1, "é".repeat(5000)]]);
    expect(() => read(bytes.subarray(0, -1))).toThrow(/cut short/);
  });
});

describe("loading", () => {
  it("gives equal batches of one input different digests, and the same ones on every run", async () => {
    const record = { text: "fever", place: { file: "notes.json", line: 1 } };
    const digests = async (salt) => {
      const found = [];
      for await (const { digest } of cutBatches([[record, record]], 1, salt)) found.push(digest);
      return found;
    };
    expect(await digests("a")).toEqual(await digests("a"));
    expect(new Set([...(await digests("a")), ...(await digests("b"))]).size).toBe(4);
  });
});

describe("a local model", () => {
  it("never loads the cluster's code or its client", () => {
    const log = scratchFile("loaded.txt", "");
    const hooks = scratchFile(
      "hooks.mjs",
      `import { appendFileSync } from "node:fs";
       export function load(url, context, next) { appendFileSync(${JSON.stringify(log)}, url + "\\n"); return next(url, context); }`,
    );
    const register = scratchFile(
      "register.mjs",
      `(await import("node:module")).register("${pathToFileURL(hooks)}");`,
    );
    const options = { env: { ...process.env, NODE_OPTIONS: `--import=${pathToFileURL(register)}` } };
    const [input, folder] = [
      scratchFile("notes.jsonl", jsonLines([{ text: "fever and cough" }])),
      scratchPath("model"),
    ];
    expect(medsem("index", input, "--out", folder, options).status).toBe(0);
    expect(medsem("compare", folder, "fever", "cough", options).status).toBe(0);
    const loaded = readFileSync(log, "utf8");
    expect(loaded).toContain("dist/open-model.js");
    expect(loaded).not.toMatch(/@clickhouse|dist\/cluster/);
  });

  it("cannot be moved to a cluster by add", () => {
    const [input, folder] = [
      scratchFile("notes.jsonl", jsonLines([{ text: "fever" }])),
      scratchPath("model"),
    ];
    medsem("index", input, "--out", folder, "--no-vectors");
    const { status, stderr } = medsem("add", folder, input, "--cluster", scratchFile("cluster.json", "{}"));
    expect([status, stderr]).toEqual([2, expect.stringContaining("medsem index --cluster")]);
  });
});

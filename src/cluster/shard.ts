/** One ClickHouse server. Shards never talk to each other, so they need no cluster settings and no ZooKeeper. */

import { addAbortSignal, Readable } from "node:stream";
import { type ClickHouseClient, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { MedsemError, systemCode } from "../errors.js";
import { type ClusterConfig, PASSWORD_VARIABLE } from "./config.js";
import { RowReader, type RowWriter } from "./row-binary.js";
import { MOST_QUERY_BYTES, type Sql } from "./sql.js";

/** In milliseconds. A query may rightly take long, so a server is given up only when it stops answering pings. Tests shorten these. */
export const TIMING = {
  pingEvery: 3000,
  pingTimeout: 12_000,
  progressEvery: 15_000,
  mostWaitForFiles: 60_000,
};
/** Room for the progress headers of the longest query. */
const MOST_HEADER_BYTES = 2 ** 20;
const QUERY_TIMEOUT_MS = 6 * 3_600_000;
const LONGEST_CAUSE = 300;

const SETTINGS = {
  // An error then takes the place of the whole answer.
  wait_end_of_query: 1,
  // A proxy closes a connection that stays silent.
  send_progress_in_http_headers: 1,
  max_query_size: `${MOST_QUERY_BYTES}`,
  // A profile may tell the server to stop at a limit and answer with what it has.
  read_overflow_mode: "throw",
  group_by_overflow_mode: "throw",
  sort_overflow_mode: "throw",
  result_overflow_mode: "throw",
  timeout_overflow_mode: "throw",
  set_overflow_mode: "throw",
  join_overflow_mode: "throw",
} as const;

/** These undo what a profile may set. Each is left out for a server that is too old to know it. */
const NEWER_SETTINGS = { limit: 0, offset: 0, use_query_cache: 0, async_insert: 0 };
const UNKNOWN_SETTING = 115;

/** Once progress headers have gone out, so has the status 200. */
const LATE_ERROR = /^\s*(?:__exception__\s+\w+\s+)?(Code: \d+[,.] .{0,40}Exception.*)/s;

/** Pairing the terms of a block of documents multiplies its size. */
const BLOCK_ROWS = "512";

/** By the server's error codes. */
const ADVICE: readonly [codes: number[], advice: string][] = [
  [[192, 193, 194, 195, 516], `Check the user, and the password in ${PASSWORD_VARIABLE}.`],
  [[60, 81], "It does not hold this model's tables. Check its address, or index the documents again."],
  [[164, 497], "Grant the user the rights that docs/cluster.md lists."],
  [[241], "Raise the server's max_memory_usage, or use more shards."],
];

export class Shard {
  /** Its place in the configuration, from 0. */
  readonly position: number;
  readonly #address: string;
  readonly #database: string;
  readonly #password: string = process.env[PASSWORD_VARIABLE] ?? "";
  readonly #newerSettings: Record<string, number> = { ...NEWER_SETTINGS };
  readonly #client: ClickHouseClient;

  constructor({ shards, database, user }: Required<ClusterConfig>, position: number) {
    this.position = position;
    this.#address = shards[position];
    this.#database = database;
    this.#client = createClient({
      url: this.#address,
      username: user,
      password: this.#password,
      application: "medsem",
      request_timeout: QUERY_TIMEOUT_MS,
      max_response_headers_size: MOST_HEADER_BYTES,
      max_open_connections: Infinity,
      // A socket that idles while this process computes is closed by the server, and the next query fails.
      keep_alive: { enabled: false },
      log: { level: ClickHouseLogLevel.OFF },
    });
  }

  get name(): string {
    return `Shard ${this.position + 1} (${this.#address})`;
  }

  /** The name is one that `readConfig` has checked. */
  async createDatabase(): Promise<void> {
    await this.#send(`CREATE DATABASE IF NOT EXISTS \`${this.#database}\``, {});
  }

  async run(statement: Sql): Promise<void> {
    await this.#send(statement.text, { database: this.#database });
  }

  async select<Row>(query: Sql, read: (row: RowReader) => Row): Promise<Row[]> {
    const settings = { database: this.#database, max_block_size: BLOCK_ROWS };
    return new RowReader(await this.#send(`${query.text} FORMAT RowBinary`, settings)).map(read);
  }

  /** For a query that gives one number. */
  async count(query: Sql): Promise<number> {
    return (await this.select(query, (row) => row.count()))[0] ?? 0;
  }

  async insert(table: Sql, { bytes }: RowWriter): Promise<void> {
    if (bytes.length === 0) return;
    await this.#send(`INSERT INTO ${table.text} FORMAT RowBinary`, { database: this.#database }, bytes);
  }

  close(): Promise<void> {
    return this.#client.close();
  }

  async #send(query: string, settings: Record<string, string>, body?: Buffer): Promise<Buffer> {
    const silence = new AbortController();
    const watch = setInterval(async () => {
      if (!(await this.#answersPing())) silence.abort();
    }, TIMING.pingEvery);
    try {
      const { stream, response_headers } = await this.#client.exec({
        query,
        ...(body && { values: Readable.from([body], { objectMode: false }) }),
        clickhouse_settings: {
          ...SETTINGS,
          ...this.#newerSettings,
          http_headers_progress_interval_ms: `${TIMING.progressEvery}`,
          ...settings,
        },
        abort_signal: silence.signal,
      });
      const answer = Buffer.concat(await addAbortSignal(silence.signal, stream).toArray());
      const code = response_headers["x-clickhouse-exception-code"];
      const late =
        LATE_ERROR.exec(answer.toString("utf8", 0, 4 * LONGEST_CAUSE))?.[1] ?? (code && `Code: ${code}`);
      if (late) throw new Error(late);
      return answer;
    } catch (error) {
      const unknown =
        errorCode(error as Error) === UNKNOWN_SETTING &&
        /[Ss]etting (\w+)/.exec((error as Error).message)?.[1];
      if (!unknown || !(unknown in NEWER_SETTINGS))
        throw this.#failure(error as Error, silence.signal.aborted);
      delete this.#newerSettings[unknown];
    } finally {
      clearInterval(watch);
    }
    return this.#send(query, settings, body);
  }

  /** Any reply will do, since a proxy may pass on queries alone. */
  async #answersPing(): Promise<boolean> {
    const abort_signal = AbortSignal.timeout(TIMING.pingTimeout);
    const reply = await this.#client.ping({ select: false, abort_signal });
    return reply.success || !(abort_signal.aborted || /^E[A-Z]+$/.test(systemCode(reply.error) ?? ""));
  }

  /** The client's own error is left behind, since it may quote the password. */
  #failure(error: Error, isSilent: boolean): MedsemError {
    const code = errorCode(error);
    const message = this.#password ? error.message.replaceAll(this.#password, "…") : error.message;
    const cause = message
      .replace(/^Code: .*?Exception: |, e\.what.*/gs, "")
      .replace(/\s+/g, " ")
      .trim();
    const shown = isSilent ? "no reply to a ping" : cause.slice(0, LONGEST_CAUSE) || systemCode(error);
    const advice = Number.isNaN(code)
      ? connectionAdvice(systemCode(error) ?? "")
      : (ADVICE.find(([codes]) => codes.includes(code))?.[1] ?? "Its log has the details.");
    const what = /CERT|_VERIFY_/.test(systemCode(error) ?? "")
      ? "is not trusted"
      : Number.isNaN(code)
        ? "did not answer"
        : `gave error ${code}`;
    return new MedsemError("cluster-failed", `${this.name} ${what}: ${shown?.replace(/\.$/, "")}. ${advice}`);
  }
}

/** The server's number for an error, or NaN if it gave none. */
function errorCode(error: Error): number {
  return Number(/^Code: (\d+)/.exec(error.message)?.[1] ?? systemCode(error));
}

function connectionAdvice(code: string): string {
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return "Write its address with a name that its certificate has.";
  if (code === "CERT_HAS_EXPIRED") return "Renew its certificate.";
  if (/CERT|_VERIFY_/.test(code))
    return "If your own authority signed its certificate, set NODE_EXTRA_CA_CERTS to that authority's PEM file.";
  if (code === "EPROTO") return "Check that this port speaks https, and not http.";
  return "Check that it is running and that this is its HTTP port, then run the command again.";
}

export function connectShards(config: Required<ClusterConfig>): Shard[] {
  return config.shards.map((_, position) => new Shard(config, position));
}

/** Asks all the shards at once. One failure fails the whole, so no caller ever sees a part. */
export function onEvery<T>(shards: readonly Shard[], ask: (shard: Shard) => Promise<T>): Promise<T[]> {
  return Promise.all(shards.map(ask));
}

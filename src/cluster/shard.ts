/** One ClickHouse server. Shards never talk to each other, so they need no cluster settings and no ZooKeeper. */

import { addAbortSignal, Readable } from "node:stream";
import { type ClickHouseClient, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { MedsemError, systemCode } from "../errors.js";
import { type ClusterConfig, PASSWORD_VARIABLE } from "./config.js";
import { RowReader, type RowWriter } from "./row-binary.js";
import type { Sql } from "./sql.js";

/** A query may rightly take long, so a server is given up only when it stops answering pings. */
const PING_EVERY_MS = 3000;
const PING_TIMEOUT_MS = 12_000;
const QUERY_TIMEOUT_MS = 6 * 3_600_000;
const LONGEST_CAUSE = 300;

const SETTINGS = {
  // The status is then sent after the last row, so an error cannot hide behind a 200.
  wait_end_of_query: 1,
  // A profile may tell the server to stop at a limit and answer with what it has.
  read_overflow_mode: "throw",
  group_by_overflow_mode: "throw",
  sort_overflow_mode: "throw",
  result_overflow_mode: "throw",
  timeout_overflow_mode: "throw",
  set_overflow_mode: "throw",
  join_overflow_mode: "throw",
} as const;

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
      const abort_signal = AbortSignal.timeout(PING_TIMEOUT_MS);
      if (!(await this.#client.ping({ select: false, abort_signal })).success) silence.abort();
    }, PING_EVERY_MS);
    try {
      const { stream } = await this.#client.exec({
        query,
        ...(body && { values: Readable.from([body], { objectMode: false }) }),
        clickhouse_settings: { ...SETTINGS, ...settings },
        abort_signal: silence.signal,
      });
      return Buffer.concat(await addAbortSignal(silence.signal, stream).toArray());
    } catch (error) {
      throw this.#failure(error as Error, silence.signal.aborted);
    } finally {
      clearInterval(watch);
    }
  }

  /** The client's own error is left behind, since it may quote the password. */
  #failure(error: Error, isSilent: boolean): MedsemError {
    const code = Number(/^Code: (\d+)/.exec(error.message)?.[1] ?? systemCode(error));
    const message = this.#password ? error.message.replaceAll(this.#password, "…") : error.message;
    const cause = message
      .replace(/^Code: .*?Exception: |, e\.what.*/gs, "")
      .replace(/\s+/g, " ")
      .trim();
    const shown = isSilent ? "no reply to a ping" : cause.slice(0, LONGEST_CAUSE) || systemCode(error);
    const advice = Number.isNaN(code)
      ? "Check that it is running and that this is its HTTP port, then run the command again."
      : (ADVICE.find(([codes]) => codes.includes(code))?.[1] ?? "Its log has the details.");
    const what = Number.isNaN(code) ? "did not answer" : `gave error ${code}`;
    return new MedsemError("cluster-failed", `${this.name} ${what}: ${shown?.replace(/\.$/, "")}. ${advice}`);
  }
}

export function connectShards(config: Required<ClusterConfig>): Shard[] {
  return config.shards.map((_, position) => new Shard(config, position));
}

/** Asks all the shards at once. One failure fails the whole, so no caller ever sees a part. */
export function onEvery<T>(shards: readonly Shard[], ask: (shard: Shard) => Promise<T>): Promise<T[]> {
  return Promise.all(shards.map(ask));
}

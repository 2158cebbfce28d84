/** Real ClickHouse servers on loopback, for the tests and the benchmark. */

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const PASSWORD = "s3cret-of-the-tests";

/** The suites are being run on the embedded engine of a current ClickHouse, and not on servers. */
export const ON_ENGINE: boolean = process.env.MEDSEM_ON_ENGINE === "1";

/** MEDSEM_CLICKHOUSE names another build than the installed one. */
export function findServerProgram(): string {
  if (ON_ENGINE) return process.execPath;
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const program =
    process.env.MEDSEM_CLICKHOUSE ??
    folders.map((folder) => join(folder, "clickhouse-server")).find(existsSync);
  if (program) return program;
  throw new Error("Install clickhouse-server, or set MEDSEM_CLICKHOUSE to its path.");
}

export class Server {
  readonly url: string;
  readonly #program: string;
  readonly #folder = mkdtempSync(join(tmpdir(), "medsem-clickhouse-"));
  readonly dataFolder: string = join(this.#folder, "data");
  #process: ChildProcess | undefined;
  readonly #remove = (): void => {
    this.#process?.kill("SIGKILL");
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  };

  static async start(program: string): Promise<Server> {
    const probe = createServer().listen(0, "127.0.0.1");
    await once(probe, "listening");
    const { port } = probe.address() as AddressInfo;
    await once(probe.close(), "close");
    const server = new Server(program, port);
    await server.resume();
    return server;
  }

  private constructor(program: string, port: number) {
    this.url = `http://127.0.0.1:${port}`;
    this.#program = program;
    process.once("exit", this.#remove);
    mkdirSync(this.dataFolder);
    writeFileSync(
      join(this.#folder, "config.xml"),
      `<yandex>
        <logger><level>warning</level><log>${this.#folder}/server.log</log></logger>
        <listen_host>127.0.0.1</listen_host>
        <http_port>${port}</http_port>
        <path>${this.#folder}/data/</path>
        <tmp_path>${this.#folder}/data/tmp/</tmp_path>
        <users_config>users.xml</users_config>
        <default_profile>default</default_profile>
        <mark_cache_size>5368709120</mark_cache_size>
      </yandex>`,
    );
    const user = (profile: string): string =>
      `<password>${PASSWORD}</password><networks><ip>127.0.0.1</ip></networks>
       <profile>${profile}</profile><quota>default</quota>`;
    const limits = "<max_memory_usage>1500000000</max_memory_usage><max_threads>1</max_threads>";
    writeFileSync(
      join(this.#folder, "users.xml"),
      `<yandex>
        <profiles>
          <default>${limits}</default>
          <hasty>${limits}<max_rows_to_group_by>3</max_rows_to_group_by><group_by_overflow_mode>any</group_by_overflow_mode></hasty>
        </profiles>
        <users><default>${user("default")}</default><hasty>${user("hasty")}</hasty></users>
        <quotas><default/></quotas>
      </yandex>`,
    );
  }

  /** Starts the server on the data that it has. */
  async resume(): Promise<void> {
    if (this.#process) return;
    const args = ON_ENGINE
      ? [fileURLToPath(new URL("engine-server.mjs", import.meta.url)), new URL(this.url).port, this.#folder]
      : [`--config-file=${this.#folder}/config.xml`];
    const child = spawn(this.#program, args, {
      // The engine would read a server's config.xml in its working folder.
      cwd: ON_ENGINE ? tmpdir() : this.#folder,
      stdio: "ignore",
      // Otherwise a current server forks, and the process that is stopped is only its watchdog.
      env: { ...process.env, CLICKHOUSE_WATCHDOG_ENABLE: "0" },
    });
    this.#process = child;
    while (child.exitCode === null && child.signalCode === null) {
      if (await this.query("SELECT 1").catch(() => false)) return;
      await sleep(50);
    }
    throw new Error(`ClickHouse did not start: ${readFileSync(join(this.#folder, "server.log"), "utf8")}`);
  }

  /** The processor time that it has used. Linux counts it in hundredths of a second. */
  cpuSeconds(): number {
    const fields = readFileSync(`/proc/${this.#process?.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }

  signal(signal: NodeJS.Signals): void {
    this.#process?.kill(signal);
  }

  async kill(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async query(text: string): Promise<string> {
    const headers = { "X-ClickHouse-User": "default", "X-ClickHouse-Key": PASSWORD, Connection: "close" };
    const response = await fetch(this.url, { method: "POST", body: text, headers });
    const answer = await response.text();
    if (!response.ok) throw new Error(answer);
    return answer.trim();
  }

  async stop(): Promise<void> {
    await this.kill();
    process.off("exit", this.#remove);
    this.#remove();
  }
}

import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { MedsemError, systemCode, type Warn } from "../errors.js";
import { wholeNumber } from "../options.js";
import { quoted } from "../wording.js";
import { createApp } from "./app.js";
import { bracketed, isWildcard, ownNames } from "./guards.js";
import { Links, loadKey } from "./links.js";
import { StudyDirectory } from "./study-directory.js";
import { Threads } from "./threads.js";

export interface ServeOptions {
  /** A study's file. */
  study?: string;
  /** A folder of studies, where those started in the page are kept. */
  studies?: string;
  /** 0 takes any that is free. */
  port?: number;
  /** The address to listen on for a team, who then need their secret links. */
  host?: string;
  /** The address at which the team reaches the server, through a proxy or a tunnel. */
  url?: string;
  onWarning?: Warn;
}

export interface Serving {
  url: string;
  /** The secret link of whoever started the server. */
  link: string;
  /** For a team. */
  links?: { organiser: string; judges: { study: string; judge: string; link: string }[] };
  close(): Promise<void>;
}

const DEFAULT_PORT: number = 7411;

export async function serve(folder: string, options: ServeOptions = {}): Promise<Serving> {
  const { host, onWarning } = options;
  const port = wholeNumber("port", options.port ?? DEFAULT_PORT, 0, 65_535);
  if (host?.trim() === "") throw new MedsemError("bad-option", "--host needs an address, such as 127.0.0.1.");
  const proxy = proxyOf(options);
  const model = resolve(folder);
  const threads = new Threads();
  const server = createServer();
  let studies: StudyDirectory | undefined;
  const close = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await threads.close();
    await studies?.close();
  };
  try {
    // A bad model is refused now, not at the first query.
    await threads.on(model).completion.run("info", {});
    studies = new StudyDirectory(options.study, options.studies);
    const key = loadKey(studies.keyFile);
    const own = await listen(server, port, host ?? "127.0.0.1");
    const url = proxy?.href ?? own;
    const links = new Links(key, url, host !== undefined);
    const app = createApp(
      { threads: threads.on(model), studies, shelf: studies, links },
      { model, threads, names: ownNames(host), proxy, onWarning },
    );
    server.on("request", getRequestListener(app.fetch));
    return {
      url,
      link: links.own,
      links: host === undefined ? undefined : listLinks(links, studies, onWarning),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}

function listLinks(links: Links, studies: StudyDirectory, onWarning: Warn | undefined): Serving["links"] {
  const judges = [...studies.openAll(onWarning)].flatMap(([study, { settings }]) =>
    links.forJudges(study, settings.judges).map((link) => ({ study, ...link })),
  );
  return { organiser: links.own, judges };
}

function proxyOf({ url, host }: ServeOptions): URL | undefined {
  if (url === undefined) return undefined;
  if (host === undefined)
    throw new MedsemError("bad-option", "--url is for a team, who need secret links. Add --host 127.0.0.1.");
  if (!/^https?:\/\/[^?#]+$/i.test(url) || !URL.canParse(url))
    throw new MedsemError("bad-option", `--url must be like https://medsem.example.org, not ${quoted(url)}.`);
  return new URL(url.replace(/\/*$/, "/"));
}

/** Returns the server's address. */
async function listen(server: Server, port: number, host: string): Promise<string> {
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const advice = {
      EADDRINUSE: `Port ${port} is in use. Choose another with --port.`,
      EACCES: `You may not listen on port ${port}. Choose one above 1023 with --port.`,
    }[systemCode(error) ?? ""];
    throw new MedsemError(
      "bad-option",
      advice ?? `${quoted(host)} is not an address of this machine. Check --host.`,
    );
  }
  return `http://${bracketed(isWildcard(host) ? hostname() : host)}:${(server.address() as AddressInfo).port}/`;
}

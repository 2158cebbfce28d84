import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { hostname } from "node:os";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { MedsemError, systemCode, type Warn } from "../errors.js";
import { withModel } from "../open-model.js";
import { wholeNumber } from "../options.js";
import { quoted } from "../wording.js";
import { StudyDirectory } from "../workspace/study-directory.js";
import { Workspace } from "../workspace/workspace.js";
import { createApp } from "./app.js";
import { bracketed, isWildcard, ownNames } from "./guards.js";
import { KeyFile, Links } from "./links.js";
import { isWithheld } from "./refusal.js";
import { Threads } from "./threads.js";

export interface ServeOptions {
  /** A folder of models and studies, which the page can add to. It is made if it is missing. */
  workspace?: string;
  /** A study's file. */
  study?: string;
  /** A folder of studies, where those started in the page are kept. */
  studies?: string;
  /** 0 takes any that is free. */
  port?: number;
  /** The address to listen on for a team, who each get a secret link. */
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

/** Time to send the largest upload at 10 Mbit/s. */
const LONGEST_REQUEST_MS = 3_600_000;

/** Serves the model in `folder` or, without one, `options.workspace`. */
export async function serve(folder: string | undefined, options: ServeOptions = {}): Promise<Serving> {
  const { host, onWarning } = options;
  const port = wholeNumber("port", options.port ?? DEFAULT_PORT, 0, 65_535);
  if (host?.trim() === "") throw new MedsemError("bad-option", "--host needs an address, such as 127.0.0.1.");
  checkSources(folder, options);
  const proxy = proxyOf(options);
  const model = folder === undefined ? undefined : resolve(folder);
  const threads = new Threads();
  const server = createServer({ requestTimeout: LONGEST_REQUEST_MS });
  let files: Workspace | StudyDirectory | undefined;
  const close = async (): Promise<void> => {
    server.close();
    server.closeAllConnections();
    await threads.close();
    await files?.close();
  };
  try {
    // A bad model is refused now, and an older one is brought up to date, with progress in the terminal.
    if (model !== undefined) await withModel(model, () => {});
    files = openFiles(options, threads);
    const workspace = files instanceof Workspace ? files : undefined;
    const studies = files instanceof Workspace ? files.studies : files;
    await workspace?.reconnectStudies();
    const keyFile = new KeyFile(studies.keyFile);
    const own = await listen(server, port, host ?? "127.0.0.1");
    const url = proxy?.href ?? own;
    const links = new Links(keyFile, studies, url, host !== undefined);
    const app = createApp(
      { studies, links, workspace },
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

function checkSources(folder: string | undefined, { workspace, study, studies }: ServeOptions): void {
  if (folder === undefined && !workspace)
    throw new MedsemError("bad-option", "Name a model to serve, or start without one: --workspace FOLDER.");
  if (workspace !== undefined && (folder ?? study ?? studies) !== undefined) {
    const message =
      "A workspace holds its own models and studies, so --workspace takes no model, --study or --studies.";
    throw new MedsemError("bad-option", message);
  }
}

function openFiles(
  { workspace, study, studies, onWarning }: ServeOptions,
  threads: Threads,
): Workspace | StudyDirectory {
  const closeReaders = (): Promise<void> => threads.closeFiles();
  if (workspace === undefined) return new StudyDirectory(study, studies, closeReaders);
  return new Workspace(workspace, {
    closeReaders,
    onFailure: (error) => isWithheld(error) && onWarning?.(`A job failed: ${error.message}`),
  });
}

function listLinks(links: Links, studies: StudyDirectory, onWarning: Warn | undefined): Serving["links"] {
  const judges = [...studies.openAll(onWarning).keys()].flatMap((study) =>
    links.forJudges(study).map((link) => ({ study, ...link })),
  );
  return { organiser: links.own, judges };
}

function proxyOf({ url, host }: ServeOptions): URL | undefined {
  if (url === undefined) return undefined;
  if (host === undefined) throw new MedsemError("bad-option", "--url is for a team. Add --host 127.0.0.1.");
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

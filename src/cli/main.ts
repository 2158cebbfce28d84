import { Command, CommanderError } from "commander";
import { MedsemError, systemCode } from "../errors.js";
import { defaultUpgradeReporter } from "../model/upgrade-reporter.js";
import { VERSION } from "../package.js";
import { systemFault } from "../system-errors.js";
import { type CommandList, type CommandModule, registerCommands } from "./command-list.js";
import { notice, plain, showProgress, stopProgress } from "./output.js";

const COMMANDS: CommandList = new Map<string, () => Promise<CommandModule>>([
  ["index", () => import("./commands/index.js")],
  ["add", () => import("./commands/add.js")],
  ["remove", () => import("./commands/remove.js")],
  ["info", () => import("./commands/info.js")],
  ["compare", () => import("./commands/compare.js")],
  ["similar", () => import("./commands/similar.js")],
  ["synonyms", () => import("./commands/synonyms.js")],
  ["narrower", () => import("./commands/narrower.js")],
  ["link", () => import("./commands/link.js")],
  ["score", () => import("./commands/score.js")],
  ["evaluate", () => import("./commands/evaluate.js")],
  ["serve", () => import("./commands/serve.js")],
  ["tune", () => import("./commands/tune.js")],
  ["experiment", () => import("./commands/experiment.js")],
  ["export", () => import("./commands/export.js")],
  ["annotate", () => import("./commands/annotate.js")],
  ["patterns", () => import("./commands/patterns.js")],
  ["search", () => import("./commands/search.js")],
  ["expand", () => import("./commands/expand.js")],
]);

export async function createProgram(args: readonly string[] = []): Promise<Command> {
  const program = new Command("medsem")
    .description("Learn what medical terms mean from your own text.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see the usage and an example.");
  await registerCommands(program, COMMANDS, args);
  return program;
}

/** Runs a command line, and returns the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  process.stdout.on("error", (error) => {
    // The reader of a pipe, such as `head`, has had enough.
    process.exit(systemCode(error) === "EPIPE" ? 0 : fail(error));
  });
  process.stderr.on("error", () => {});
  Object.assign(defaultUpgradeReporter, { onProgress: showProgress, onNotice: notice });
  try {
    await (await createProgram(args)).parseAsync(args, { from: "user" });
    return 0;
  } catch (error) {
    return error instanceof CommanderError ? Math.sign(error.exitCode) * 2 : fail(error);
  } finally {
    stopProgress();
  }
}

function fail(error: unknown): number {
  stopProgress();
  const [message, status] = explain(error);
  process.stderr.write(`error: ${message.split("\n").map(plain).join("\n  ")}\n`);
  if (process.env.MEDSEM_DEBUG && error instanceof Error) process.stderr.write(`${error.stack}\n`);
  return status;
}

function explain(error: unknown): [message: string, status: number] {
  if (error instanceof MedsemError) return [error.message, error.code === "cluster-failed" ? 1 : 2];
  const fault = systemFault(error);
  const { path, message } = error as NodeJS.ErrnoException;
  if (fault) return [path ? `${path}: ${fault.advice}` : fault.advice, fault.usage ? 2 : 1];
  return [`${message ?? error} (MEDSEM_DEBUG=1 shows where this arose.)`, 1];
}

import type { Command } from "commander";
import { type CommandList, type CommandModule, registerCommands } from "../command-list.js";

/** In the order in which a study uses them. */
const SUBCOMMANDS: CommandList = new Map<string, () => Promise<CommandModule>>([
  ["starter", () => import("./patterns/starter.js")],
  ["start", () => import("./patterns/start.js")],
  ["next", () => import("./patterns/next.js")],
  ["judge", () => import("./patterns/judge.js")],
  ["settle", () => import("./patterns/settle.js")],
  ["add", () => import("./patterns/add.js")],
  ["close", () => import("./patterns/close.js")],
  ["configure", () => import("./patterns/configure.js")],
  ["status", () => import("./patterns/status.js")],
  ["list", () => import("./patterns/list.js")],
  ["match", () => import("./patterns/match.js")],
  ["export", () => import("./patterns/export.js")],
  ["audit", () => import("./patterns/audit.js")],
  ["report", () => import("./patterns/report.js")],
  ["simulate", () => import("./patterns/simulate.js")],
  ["evaluate", () => import("./patterns/evaluate.js")],
]);

const EXAMPLE = `
Example:
  medsem patterns start forum.model --study events.study --seeds seeds.tsv
  medsem patterns next events.study --seed "lost job" --out round.xlsx
  medsem patterns judge events.study round.xlsx
  medsem patterns match events.study posts.csv`;

export async function register(program: Command, args: readonly string[]): Promise<void> {
  const parent = program
    .command("patterns")
    .description("grow seeds into a judged list of patterns or terms, and apply it to text")
    .addHelpText("after", EXAMPLE);
  await registerCommands(parent, SUBCOMMANDS, args);
}

import type { Command } from "commander";

export interface CommandModule {
  /** `args` are the words that follow the command's name, by which it may load one subcommand alone. */
  register(parent: Command, args: readonly string[]): void | Promise<void>;
}

export type CommandList = ReadonlyMap<string, () => Promise<CommandModule>>;

/** Loads only the command that the arguments name, which keeps start-up short; or else all of them. */
export async function registerCommands(
  parent: Command,
  commands: CommandList,
  [name, ...rest]: readonly string[],
): Promise<void> {
  const chosen = commands.get(name);
  if (chosen) await (await chosen()).register(parent, rest);
  else for (const load of commands.values()) await (await load()).register(parent, []);
}

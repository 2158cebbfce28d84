import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads a dependency at the moment of first use, which keeps start-up short. */
export const requireLazily: NodeJS.Require = createRequire(import.meta.url);

export const VERSION: string = requireLazily("#package").version;

/** The path of a file that the build makes, such as the worker's script. */
export function builtFile(name: string): string {
  return join(dirname(requireLazily.resolve("#package")), "dist", name);
}

/** The file that marks a folder as a model. */
export const MANIFEST_FILE = "medsem.json";

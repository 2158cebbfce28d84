import { createRequire } from "node:module";

/** Loads a dependency at the moment of first use, which keeps start-up short. */
export const requireLazily: NodeJS.Require = createRequire(import.meta.url);

export const VERSION: string = requireLazily("#package").version;

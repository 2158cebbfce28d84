/** `npm run bench -- NAME [ARGUMENT...]` runs the `run` function of bench/NAME.ts. */

import { readdirSync } from "node:fs";
import { REPOSITORY } from "./support/data.js";

const names = readdirSync(`${REPOSITORY}/bench`)
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -".ts".length));
const [name, ...args] = process.argv.slice(2);

if (names.includes(name)) {
  await (await import(`./${name}.js`)).run(args);
} else {
  console.error(`Name a benchmark: ${names.join(", ")}.`);
  process.exitCode = 2;
}

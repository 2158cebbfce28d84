import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const examplePath = (name) => fileURLToPath(new URL(`../../../examples/${name}`, import.meta.url));

export const POSTS = readFileSync(examplePath("posts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).text);

export function request(seed, changes = {}) {
  const category = { accepted: [], rejected: [] };
  return { seed, length: 2, rounds: [], category, exclude: new Set(), limit: 30, ...changes };
}

export const keysOf = (patterns) => patterns.map(({ key }) => key);

export const patternsOf = (...keys) => keys.map((key) => ({ key, words: key.split(" ") }));

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
const LAYERS = [
  ["numeric", "storage"],
  ["formats", "reports"],
  ["text"],
  ["documents", "model"],
  ["measures"],
  ["indexing"],
  ["queries", "evaluation", "search", "lists", "synonyms"],
  ["studies"],
  ["cluster"],
  ["cli", "server"],
];
const layerOf = (file) => LAYERS.findIndex((folders) => folders.includes(file.split(sep)[0]));

it("no module loads a higher layer when it is loaded", () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter(
    (file) => file.endsWith(".ts") && file.includes(sep),
  );
  const upward = files.flatMap((file) =>
    [...readFileSync(join(SOURCE, file), "utf8").matchAll(/^import (?!type )[^;]*? from "(\.[^"]+)"/gm)]
      .map(([, path]) => join(dirname(file), path))
      .filter((target) => layerOf(target) > layerOf(file))
      .map((target) => `${file} → ${target}`),
  );
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  expect(upward).toEqual([]);
});

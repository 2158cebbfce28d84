/** The rules of docs/architecture.md on what may import what. Imports of types and dynamic imports count too. */

import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const SOURCE = fileURLToPath(new URL("../../src", import.meta.url));
/** A part imports only those before it. A part is a folder, or a file outside them; the other such files come first. */
const PARTS = [
  "numeric",
  "storage",
  "formats",
  "reports",
  "text",
  "documents",
  "model",
  "measures",
  "indexing",
  "cluster",
  "upgrade-model.ts",
  "open-model.ts",
  "write-model.ts",
  "synonyms",
  "linking",
  "queries",
  "search",
  "evaluation",
  "lists",
  "studies",
  "workspace",
  "server",
  "cli",
  "cli.ts",
  "library",
  "index.ts",
];

const IMPORTS = new Map(
  readdirSync(SOURCE, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => file.replaceAll(sep, "/"))
    .map((file) => [
      file,
      [...readFileSync(`${SOURCE}/${file}`, "utf8").matchAll(/(?:from |import\(\s*)"(\.[^"]+)\.js"/g)].map(
        ([, path]) => posix.join(posix.dirname(file), `${path}.ts`),
      ),
    ]),
);
const EDGES = [...IMPORTS].flatMap(([file, targets]) => targets.map((target) => [file, target]));

const partOf = (file) => file.split("/")[0];
const rankOf = (file) => PARTS.indexOf(partOf(file));
const edgesWhere = (isWrong) =>
  EDGES.filter(([file, target]) => isWrong(file, target)).map((edge) => edge.join(" → "));

function cyclesIn(imports) {
  const cycles = [];
  const done = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) for (const target of imports.get(file)) visit(target, [...path, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return cycles;
}

it("finds the imports, and would find a cycle", () => {
  expect(EDGES).toContainEqual(["cli.ts", "cli/main.ts"]);
  expect(EDGES).toContainEqual(["cli/main.ts", "cli/commands/add.ts"]);
  expect(edgesWhere((_, target) => !IMPORTS.has(target))).toEqual([]);
  expect(cyclesIn(new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] })))).toEqual(["b → c → b"]);
});

it("no part imports a later one", () => {
  expect([...IMPORTS.keys()].filter((file) => file.includes("/") && rankOf(file) < 0)).toEqual([]);
  expect(edgesWhere((file, target) => rankOf(target) > rankOf(file))).toEqual([]);
});

it("no file imports itself, through any others", () => {
  expect(cyclesIn(IMPORTS)).toEqual([]);
});

it("only the model, indexing and the cluster import stored segments", () => {
  const allowed = ["model", "indexing", "cluster"];
  expect(
    edgesWhere((file, target) => target.startsWith("model/stored/") && !allowed.includes(partOf(file))),
  ).toEqual([]);
});

it("questions reach neither indexing nor the cluster, and lists do not stand on evaluation", () => {
  const asking = ["measures", "synonyms", "search", "evaluation", "lists", "studies"];
  expect(
    edgesWhere(
      (file, target) => asking.includes(partOf(file)) && ["indexing", "cluster"].includes(partOf(target)),
    ),
  ).toEqual([]);
  expect(
    edgesWhere(
      (file, target) => ["lists", "studies"].includes(partOf(file)) && partOf(target) === "evaluation",
    ),
  ).toEqual([]);
});

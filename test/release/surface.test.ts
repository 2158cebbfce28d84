/** What programs may rely on. `npx vitest run -u` updates these lists; a line that goes needs an upgrade step in the changelog. */

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createProgram } from "../../src/cli/main.js";
import { mixedModel, send, serving } from "../server/support.js";

const declarations = (name) => readFileSync(new URL(`../../dist/${name}.d.ts`, import.meta.url), "utf8");
const pinned = (lines, name) =>
  expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot(`../fixtures/surface/${name}.txt`);

it("the library's exports, and the members of its classes", async () => {
  const exported = [...declarations("index").matchAll(/export (type )?\{(.*?)\}/gs)].flatMap(
    ([, type = "", names]) =>
      names
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean)
        .map((name) => type + name),
  );
  const members = Object.entries({
    Model: "model/model",
    Study: "studies/study",
    MedsemError: "errors",
  }).flatMap(([name, file]) => {
    const [body] = new RegExp(`class ${name} .*?^}`, "ms").exec(declarations(file));
    return [...body.matchAll(/^ {4}(?:readonly |get )?(\w+)\b/gm)].map(([, member]) => `${name}.${member}`);
  });
  await pinned([...exported, ...members], "library");
});

it("the commands, their arguments and their flags", async () => {
  const linesOf = (command, path) => [
    [
      path,
      ...command.registeredArguments.map((argument) =>
        argument.required ? `<${argument.name()}>` : `[${argument.name()}]`,
      ),
    ].join(" "),
    ...command.options.flatMap(({ long, argChoices = [""] }) =>
      argChoices.map((choice) => `${path} ${long} ${choice}`.trim()),
    ),
    ...command.commands.flatMap((child) => linesOf(child, `${path} ${child.name()}`)),
  ];
  await pinned(linesOf(await createProgram(), "medsem"), "commands");
});

it("the routes, their parameters and their fields", async () => {
  const { url } = await serving(await mixedModel());
  const { paths, components } = (await send(url, "/api/openapi.json")).body;
  const fieldsOf = (node, path) => {
    if (typeof node !== "object" || node === null) return [];
    const { properties = {}, ...rest } = node;
    return [
      ...Object.entries(properties).flatMap(([name, schema]) => [
        `${path}.${name}`,
        ...fieldsOf(schema, `${path}.${name}`),
      ]),
      ...Object.values(rest).flatMap((child) => fieldsOf(child, path)),
    ];
  };
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).flatMap(([method, { parameters = [], requestBody, responses }]) => {
      const route = `${method.toUpperCase()} ${path}`;
      const query = parameters
        .filter((parameter) => parameter.in === "query")
        .map(({ name }) => `${route} ?${name}`);
      return [
        route,
        ...query,
        ...fieldsOf(requestBody, `${route} request`),
        ...fieldsOf(responses, `${route} response`),
      ];
    }),
  );
  await pinned(
    [...routes, ...Object.entries(components.schemas).flatMap(([name, schema]) => fieldsOf(schema, name))],
    "routes",
  );
});

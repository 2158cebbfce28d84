import { describe, expect, it } from "vitest";
import { createProgram } from "../../src/cli/main.js";
import { VERSION } from "../../src/package.js";
import { medsem } from "../support/cli.js";

const below = (command, path) =>
  command.commands.flatMap((child) => [
    [`${path} ${child.name()}`, child],
    ...below(child, `${path} ${child.name()}`),
  ]);
const COMMANDS = new Map(below(await createProgram(), "medsem"));

function helpOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

function examplesOf(command) {
  const section = helpOf(command).split(/^Examples?:$/m)[1] ?? "";
  return section.match(/medsem .*/g) ?? [];
}

describe.each([...COMMANDS])("the help of %s", (name, command) => {
  it("has an example of the command", () => {
    expect(examplesOf(command).filter((example) => example.startsWith(name))).not.toEqual([]);
  });

  it("has examples that use real flags, and all the required ones", () => {
    for (const example of examplesOf(command)) {
      const words = example.split(" | ")[0].split(" ");
      const { options } =
        COMMANDS.get(words.slice(0, 3).join(" ")) ?? COMMANDS.get(words.slice(0, 2).join(" "));
      const used = words.filter((word) => word.startsWith("--"));
      expect(options.map(({ long }) => long)).toEqual(expect.arrayContaining(used));
      expect(used).toEqual(
        expect.arrayContaining(options.filter((flag) => flag.mandatory).map(({ long }) => long)),
      );
    }
  });
});

it("prints help and the version on standard output, with status 0", () => {
  expect(medsem("--version")).toMatchObject({ status: 0, stdout: `${VERSION}\n` });
  expect(medsem("patterns", "--help")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/start.*report/s),
  });
  expect(medsem("help", "index")).toMatchObject({ status: 0, stdout: expect.stringContaining("--out") });
});

it("answers a bare command with help and status 2", () => {
  expect(medsem()).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage: medsem") });
});

import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { CLI } from "./support/cli.js";
import { scratchPath } from "./support/files.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(join(ROOT, page), "utf8");
/** Each `sh` and `js` block, with the `text` block that directly follows it. */
const blocksOf = (page) => [...read(page).matchAll(/^```(sh|js)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms)];

/** The first line shown that is not printed after the one before it. Spaces are folded, and … stands for anything. */
function firstMissing(shown, printed) {
  const linesOf = (text) =>
    text
      .split("\n")
      .map((line) => line.trim().replace(/\s+/g, " "))
      .filter(Boolean);
  const left = linesOf(printed);
  return linesOf(shown).find((line) => {
    const pattern = new RegExp(`^${line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*")}$`);
    const at = left.findIndex((candidate) => pattern.test(candidate));
    left.splice(0, line === "…" ? 0 : at + 1);
    return at < 0 && line !== "…";
  });
}

it("the comparison of output can fail", () => {
  expect(firstMissing("a 1\n…\nc …", "a   1\nb 2\nc 3\n")).toBeUndefined();
  expect(firstMissing("a 0.1", "a 0x1")).toBe("a 0.1");
  expect(firstMissing("b\na", "a\nb")).toBe("a");
});

/** A reader's folder after `npm run demo`, with the package installed. */
function readersFolder() {
  const folder = scratchPath("reader");
  const bin = join(folder, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules", "medsem"));
  writeFileSync(join(bin, "medsem"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, {
    mode: 0o755,
  });
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  return {
    folder,
    env: { ...process.env, PATH: [bin, dirname(process.execPath), process.env.PATH].join(delimiter) },
  };
}

describe("the docs' examples", () => {
  const demo = scratchPath("demo");
  let demoOutput = "";

  beforeAll(() => {
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [join(ROOT, "build/scripts/demo.js"), demo],
      { encoding: "utf8" },
    );
    expect(status, stderr).toBe(0);
    demoOutput = stdout;
  });

  it("start with a demo that finds asthma's drugs", () => {
    expect(demoOutput).toMatch(/^bronchodilator +0\.\d{3}/m);
  });

  it.each(PAGES.filter((page) => blocksOf(page).length > 0))("run in %s", (page) => {
    const { folder, env } = readersFolder();
    cpSync(demo, join(folder, "demo"), { recursive: true });
    for (const [, language, code, shown = ""] of blocksOf(page)) {
      // Both streams go to one pipe, in the order in which a reader sees them.
      const script = language === "sh" ? code : 'node --input-type=module -e "$1"';
      const { status, stdout } = spawnSync("sh", ["-e", "-c", `exec 2>&1\n${script}`, "sh", code], {
        cwd: folder,
        env,
        encoding: "utf8",
      });
      expect(status, `${code}\n${stdout}`).toBe(0);
      expect(firstMissing(shown, stdout), `${code}\n${stdout}`).toBeUndefined();
    }
  });
});

it.each(PAGES)("every link in %s leads somewhere", (page) => {
  const anchorsOf = (target) =>
    [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

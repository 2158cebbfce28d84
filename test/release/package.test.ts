import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { jsonLines, scratchPath } from "../support/files.js";
import { describeNeeding } from "../support/needs.js";
import { randomNotes } from "../support/notes.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MINUTES = 60_000;
/** Any attempt to compile native code fails. */
const env = { ...process.env, CC: "false", CXX: "false", MAKE: "false" };

function run(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed:
${stdout}${stderr}`);
  return stdout;
}

/** A repository of the files as they are now, committed or not, without touching the checkout's own build. */
function freshRepository() {
  const folder = scratchPath("medsem");
  const deleted = new Set(run(ROOT, "git", "ls-files", "-z", "--deleted").split("\0"));
  for (const file of run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
    "\0",
  )) {
    if (!deleted.has(file)) cpSync(join(ROOT, file), join(folder, file));
  }
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", "--all");
  run(
    folder,
    "git",
    "-c",
    "user.name=test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "--quiet",
    "--message",
    "Test",
  );
  return folder;
}

const SOURCES = {
  "a tarball": () => {
    const repository = freshRepository();
    run(repository, "npm", "ci", "--prefer-offline", "--no-audit", "--ignore-scripts");
    return join(repository, run(repository, "npm", "pack", "--silent").trim().split("\n").at(-1));
  },
  "a git URL": () => `git+file://${freshRepository()}`,
};

// Installing fetches the dependencies, which the other tests must not need.
describeNeeding(
  process.env.CI || process.env.MEDSEM_TEST_INSTALL,
  "MEDSEM_TEST_INSTALL=1 and a package registry",
  "installing",
  () => {
    describe.each(Object.keys(SOURCES))("from %s", (source) => {
      const app = scratchPath("app");
      const bin = join(app, "node_modules", ".bin", "medsem");

      beforeAll(() => {
        mkdirSync(app);
        writeFileSync(join(app, "package.json"), JSON.stringify({ type: "module", private: true }));
        run(app, "npm", "install", "--prefer-offline", "--no-audit", SOURCES[source]());
        // Enough text for the threads to start.
        writeFileSync(join(app, "notes.jsonl"), jsonLines(randomNotes(3000, "n", 10)));
        run(app, bin, "index", "notes.jsonl", "--out", "model", "--threads", "2");
      }, 5 * MINUTES);

      it("gives a command that indexes and queries", () => {
        const { neighbours } = JSON.parse(run(app, bin, "similar", "model", "insulin", "--json"));
        expect(neighbours.map(({ name }) => name)).toContain("glucose");
      });

      it("serves the page with its script, and the API", async () => {
        const server = spawn(bin, ["serve", "model", "--port", "0"], { cwd: app });
        try {
          const [url] = /http:\/\/[\w.:]+/.exec(String(await once(server.stdout, "data")));
          const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(url)).text());
          expect((await fetch(new URL(script, url))).status).toBe(200);
          expect(await (await fetch(`${url}/api/openapi.json`)).json()).toHaveProperty("paths");
        } finally {
          server.kill();
        }
      });

      it("gives a library whose types check a program", () => {
        const program = `import { type Comparison, compare, openModel } from "medsem";
        const model = await openModel("model");
        const result: Comparison = await compare(model, "asthma", "wheeze");
        // @ts-expect-error A score may be null.
        const score: number = result.score;
        console.log(score > 0.5);
        await model.close();`;
        writeFileSync(join(app, "main.ts"), program);
        const compilerOptions = {
          strict: true,
          module: "nodenext",
          target: "es2023",
          types: ["node"],
          typeRoots: [join(ROOT, "node_modules", "@types")],
        };
        writeFileSync(join(app, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
        run(app, join(ROOT, "node_modules", ".bin", "tsc"));
        expect(run(app, process.execPath, "main.js")).toBe("true\n");
      });
    });
  },
);

it("no dependency runs a script when it is installed", () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8"));
  expect(
    Object.keys(packages).filter((path) => path && packages[path].hasInstallScript && !packages[path].dev),
  ).toEqual([]);
});

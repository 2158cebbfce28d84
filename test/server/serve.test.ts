import { existsSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { expectRefusal, medsem } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { mixedModel, refusal, send, serving, spawnServer } from "./support.js";

const model = await mixedModel();
const { url } = await serving(model);
const { port } = new URL(url);

describe("medsem serve", () => {
  it("listens on loopback, serves the page and the API's description, and stops cleanly", async () => {
    const server = await spawnServer(model, "--port", 0);
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect((await send(server.url, "/")).body).toContain("<title>medsem</title>");
    expect((await send(server.url, "/api/openapi.json")).body).toMatchObject({
      openapi: "3.1.0",
      paths: { "/similar": {} },
    });
    expect(await server.stop("SIGINT")).toMatchObject({ status: 0, stderr: "" });
  });

  it.each([
    [{ port: Number(port) }, /Port \d+ is in use/],
    [{ port: 70_000 }, /port must be a whole number/],
    [{ study: scratchPath("gone.study") }, /No such study/],
    [{ url: "https://medsem.example.org" }, /Add --host/],
    [{ host: "127.0.0.1", url: "medsem.example.org" }, /--url must be like/],
    [{ host: "" }, /--host needs an address/],
  ])("refuses bad options (%#)", (options, message) =>
    expect(serving(model, options)).rejects.toThrow(message),
  );

  it("refuses a missing model before it makes a folder", () => {
    const studies = scratchPath("studies");
    expectRefusal(medsem("serve", scratchPath("gone"), "--studies", studies, { timeout: 60_000 }), /gone/);
    expect(existsSync(studies)).toBe(false);
  });

  it("refuses an emptied key, which would sign links that anybody can make", async () => {
    const studies = scratchPath("studies");
    await (await serving(model, { studies, host: "127.0.0.1" })).close();
    writeFileSync(`${studies}/links.key`, "");
    await expect(serving(model, { studies, host: "127.0.0.1" })).rejects.toThrow(/not a key/);
  });
});

describe("the guards", () => {
  const status = async (headers, path = "/api/info", at = url) => (await send(at, path, { headers })).status;

  it.each(["other.example", `other.example:${port}`, "localhost.other.example", "127.0.0.1.other.example"])(
    "refuse the Host %s",
    async (host) => expect([await status({ host }), await status({ host }, "/")]).toEqual([403, 403]),
  );

  it.each([`localhost:${port}`, "LOCALHOST:9000", "[::1]:9000"])("let a tunnel call it %s", async (host) => {
    expect(await status({ host, origin: `http://${host.toLowerCase()}` })).toBe(200);
  });

  it.each(["https://other.example", "null", "http://127.0.0.1:1"])("refuse the Origin %s", async (origin) => {
    const answer = await send(url, "/api/annotate", { headers: { origin }, body: { text: "aspirin" } });
    expect(answer).toMatchObject(refusal(403, /other sites/));
    expect(answer.headers["access-control-allow-origin"]).toBeUndefined();
  });

  it("let another site link to the page, but not to a query", async () => {
    const headers = { "sec-fetch-site": "cross-site" };
    expect([await status(headers, "/"), await status(headers)]).toEqual([200, 403]);
  });

  it("admit the proxy that --url names, and still want a link", async () => {
    const flags = ["--host", "127.0.0.1", "--url", "https://medsem.example.org/app"];
    const free = await serving(model);
    await free.close();
    const team = await spawnServer(model, ...flags, "--port", new URL(free.url).port);
    expect(team.links.organiser).toMatch(/^https:\/\/medsem\.example\.org\/app\/#\/\?secret=/);
    const headers = { host: "medsem.example.org", origin: "https://medsem.example.org" };
    const authorization = `Bearer ${team.links.organiser.split("secret=")[1]}`;
    expect(await status(headers, "/api/info", free.url)).toBe(401);
    expect(await status({ ...headers, authorization }, "/api/info", free.url)).toBe(200);
    expect(await status({ host: "other.example", authorization }, "/api/info", free.url)).toBe(403);
  });

  it.each(["/", "/api/info", "/api/nothing", "/api/similar"])(
    "set a policy and forbid caching on %s",
    async (path) => {
      const { headers } = await send(url, path);
      expect(headers["content-security-policy"]).toMatch(
        /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
      );
      expect(headers).toMatchObject({
        "cache-control": "no-store",
        "x-content-type-options": "nosniff",
        "referrer-policy": "no-referrer",
      });
    },
  );

  it.each([
    "/../cli.js",
    "/..%2fcli.js",
    "/%2e%2e/%2e%2e/package.json",
    "/assets/..%5c..%5ccli.js",
    "/%",
    "/%00",
  ])("serve no file outside the page at %s", async (path) =>
    expect([400, 404]).toContain((await send(url, path)).status),
  );

  it("limit the size of a request", async () => {
    const declared = { method: "POST", headers: { "content-length": 3 * 2 ** 20 } };
    expect(await send(url, "/api/annotate", declared)).toMatchObject(refusal(413, /up to 2 MB/));
    const chunked = { body: "x".repeat(2 * 2 ** 20 + 1), headers: { "transfer-encoding": "chunked" } };
    expect(await send(url, "/api/annotate", chunked)).toMatchObject(refusal(413, /up to 2 MB/));
    expect(await send(url, "/api/annotate", { body: { text: "x".repeat(100_001) } })).toMatchObject(
      refusal(400, /^Text is too long. Use up to 100,000 characters.$/),
    );
  });

  it.each([
    ["/api/similar?term=angina&gamma=2", /^Gamma must be at most 1.$/],
    ["/api/similar?term=angina&gamma=", /^Gamma must be given, as a number.$/],
    ["/api/similar?term=angina&top=1e9", /^Top must be at most 1,000.$/],
    ["/api/similar?term=+", /^Term cannot be empty.$/],
    ["/api/similar?term=angina&vectors=notes.vec", /vectors/],
    ["/api/similar?term=angina&measure=vectors", /^Measure must be .*ppmi/],
    ["/api/similar?term=angina&types=planet", /No concept .* "planet"/],
  ])("explain what is wrong with %s", async (path, message) => {
    expect(await send(url, path)).toMatchObject(refusal(400, message));
  });

  it("take JSON alone, and never a path in a file's place", async () => {
    expect(await send(url, "/api/annotate", { body: "{" })).toMatchObject(refusal(400, /JSON/));
    const asForm = await send(url, "/api/annotate", {
      body: '{"text":"a"}',
      headers: { "content-type": "text/plain" },
    });
    expect([400, 415]).toContain(asForm.status);
    const file = scratchFile("seeds.txt", "lost job\n");
    expect(await send(url, "/api/seeds", { body: { file } })).toMatchObject(
      refusal(400, /^File is not of the right form/),
    );
    const named = await send(url, "/api/seeds", {
      body: { file: { name: file, base64: btoa("quit job\n") } },
    });
    expect(named.body.seeds).toEqual([{ seed: "quit job" }]);
  });
});

import { copyFileSync, cpSync, readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import Sqlite from "libsql";
import { describe, expect, it } from "vitest";
import { addDocuments } from "../../src/index.js";
import { forumStudy, SEEDS } from "../studies/forum.js";
import { medsemJson } from "../support/cli.js";
import { scratchPath } from "../support/files.js";
import { clientOf, mixedModel, refusal, secretOf, send, serving, upload } from "./support.js";

const model = await mixedModel();
const PLAN = { seeds: SEEDS, lengths: [2], roundSize: 3 };
const seed = "lost job";
const answersTo = (questions, verdicts) =>
  verdicts.split(" ").map((verdict, at) => ({ id: questions[at].id, verdict }));

describe("on one machine", async () => {
  const studies = scratchPath("studies");
  const { ask, call } = await clientOf((await serving(model, { studies })).url);

  it("starts a study in the folder, which the command line can open", async () => {
    await ask("studies", { study: "Life events", ...PLAN });
    const status = medsemJson("patterns", "status", join(studies, "Life events.study"));
    expect(status).toMatchObject(await ask("studies/Life%20events/status"));
    expect((await ask("studies")).studies).toMatchObject([
      { study: "Life events", categories: ["Work", "Family"] },
    ]);
    expect(await call("studies", { study: "life EVENTS", ...PLAN })).toMatchObject(
      refusal(409, /another name/),
    );
  });

  it.each(["../outside", "a/b", "a\\b", ".hidden", "C:x", "nul", "x".repeat(61)])(
    "refuses the name %s",
    async (study) => {
      expect(await call("studies", { study, ...PLAN })).toMatchObject(
        refusal(400, /cannot be a study's name/),
      );
    },
  );

  it("reaches no study outside the folder, and leaves no file after a refusal", async () => {
    copyFileSync(join(studies, "Life events.study"), join(studies, "..", "outside.study"));
    expect(await call("studies/..%2Foutside/status")).toMatchObject(refusal(404, /no study named/));
    expect(await call("studies", { study: "b", seeds: join(studies, "seeds.txt") })).toMatchObject(
      refusal(400, /^Seeds/),
    );
    expect(await call("studies", { study: "b", seeds: [{ seed: "lost jobb" }] })).toMatchObject(
      refusal(404, /"job"/),
    );
    expect(readdirSync(studies)).toEqual(["Life events.study", "links.key"]);
  });

  it("lists the other studies when one is damaged", async () => {
    writeFileSync(join(studies, "broken.study"), "not a study at all, but long enough");
    expect(await ask("studies")).toMatchObject({
      studies: [{}],
      warnings: [expect.stringMatching(/broken\.study/)],
    });
  });

  it("writes to a copy that was restored while it served", async () => {
    const path = join(studies, "Life events.study");
    const { candidates } = await ask("studies/Life%20events/next", { seed });
    copyFileSync(path, `${path}.copy`);
    renameSync(`${path}.copy`, path);
    await ask("studies/Life%20events/judge", { answers: answersTo(candidates, "yes no") });
    expect(medsemJson("patterns", "status", path).awaited).toEqual([{ judge: "judge", left: 1 }]);
  });

  it("reads seeds as a spreadsheet saves them", async () => {
    const file = { ...upload("seeds.csv", Buffer.from("seed;category\r\ncafé closed;Work\r\n", "latin1")) };
    expect(await call("seeds", { file })).toMatchObject(refusal(400, /--encoding/));
    expect((await ask("seeds", { file: { ...file, encoding: "windows-1252" } })).seeds).toEqual([
      { seed: "café closed", category: "Work" },
    ]);
  });

  it("says how to name a folder when it has none", async () => {
    const { path } = await forumStudy(model);
    const alone = await clientOf((await serving(model, { study: path })).url);
    expect(await alone.ask("viewer")).toMatchObject({ role: "local", canStart: false });
    expect((await alone.ask("studies/events/next", { seed })).candidates.length).toBeGreaterThan(0);
    expect(await alone.call("studies", { study: "b", ...PLAN })).toMatchObject(
      refusal(501, /--studies FOLDER/),
    );
  });

  it("draws an audit from documents that were added while it served", async () => {
    const growing = await mixedModel();
    const { ask } = await clientOf((await serving(growing, { studies: scratchPath("studies") })).url);
    await ask("studies", { study: "events", ...PLAN });
    await ask("studies/events/next", { seed });
    await addDocuments(growing, [{ id: "new", text: "Zolpidem at night." }], { threads: 1 });
    await ask("studies/events/audit", { matched: 1, unmatched: 1000 });
    const { items } = await ask("studies/events/audit/items");
    expect(items.map(({ text }) => text)).toContain("Zolpidem at night.");
  });

  it("saves verdicts while work that needs the model is held up", async () => {
    for (const study of ["busy", "held"]) await ask("studies", { study, ...PLAN });
    const [{ id }] = (await ask("studies/busy/next", { seed })).candidates;
    const lock = new Sqlite(join(studies, "held.study"));
    lock.exec("BEGIN IMMEDIATE");
    const order = [];
    // On the server's own thread, which is this test's too, it would wait for the lock until it failed.
    const held = ask("studies/held/next", { seed }).then(() => order.push("round"));
    for (const verdict of ["yes", "no", "unsure"]) {
      await ask("studies/busy/judge", { answers: [{ id, verdict }] });
      order.push(verdict);
    }
    lock.exec("ROLLBACK");
    lock.close();
    await held;
    expect(order).toEqual(["yes", "no", "unsure", "round"]);
  });
});

describe("for a team", async () => {
  const studies = scratchPath("studies");
  const { url, links } = await serving(model, { studies, host: "127.0.0.1" });
  const organiser = await clientOf(url, links.organiser);
  await organiser.ask("studies", { study: "events", ...PLAN, judges: ["ann", "bo"] });
  await organiser.ask("studies", { study: "other", ...PLAN, judges: ["ann"] });
  const judgeLinks = (await organiser.ask("studies/events/links")).links;
  const [ann, bo] = await Promise.all(judgeLinks.map(({ link }) => clientOf(url, link)));
  const { candidates } = await ann.ask("studies/events/next", { seed });
  const routes = Object.entries(organiser.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { summary }]) => {
      return {
        path: path.slice(1).replace("{study}", "events"),
        body: method === "post" ? {} : undefined,
        summary,
      };
    }),
  );

  it("answers no route without a link", async () => {
    const stranger = await clientOf(url);
    expect(routes.length).toBeGreaterThan(20);
    for (const { path, body } of routes)
      expect(await stranger.call(path, body), path).toMatchObject(refusal(401, /secret link/));
  });

  it("refuses a link that is cut short, or put together from two", async () => {
    const [[annClaim, annSignature], [boClaim]] = judgeLinks.map(({ link }) => secretOf(link).split("."));
    for (const secret of [
      annClaim,
      `${annClaim}.${annSignature.slice(0, -1)}`,
      `${boClaim}.${annSignature}`,
      ".",
    ]) {
      const answer = await send(url, "/api/viewer", { headers: { authorization: `Bearer ${secret}` } });
      expect(answer).toMatchObject(refusal(401, /incomplete or out of date/));
    }
  });

  it("keeps its links across a restart, by a key that only its owner can read", async () => {
    const again = await serving(model, { studies, host: "127.0.0.1" });
    expect(again.links.judges.slice(0, 2).map(({ link }) => secretOf(link))).toEqual(
      judgeLinks.map(({ link }) => secretOf(link)),
    );
    expect(statSync(join(studies, "links.key")).mode & 0o077).toBe(0);
    const elsewhere = await serving(model, { host: "127.0.0.1" });
    expect((await (await clientOf(elsewhere.url, links.organiser)).call("viewer")).status).toBe(401);
  });

  it("names the server's files without their folders", async () => {
    const [folder, moving] = [scratchPath("team files"), scratchPath("moving.model")];
    cpSync(model, moving, { recursive: true });
    const team = await serving(relative(".", moving), { studies: folder, host: "127.0.0.1" });
    const { ask, call } = await clientOf(team.url, team.links.organiser);
    await ask("studies", { study: "events", ...PLAN });
    writeFileSync(join(folder, "broken.study"), "not a database");
    renameSync(moving, scratchPath("moved.model"));
    expect((await ask("studies")).warnings).toEqual([expect.stringMatching(/^broken\.study: /)]);
    expect(await call("studies/broken/status")).toMatchObject(refusal(400, /^broken\.study: /));
    const gone = refusal(404, /^[\w-]*moving\.model: [^/]*$/);
    expect(await call("similar?term=angina")).toMatchObject(gone);
    expect(await call("studies/events/add", { text: "lost work", category: "Work" })).toMatchObject(gone);
  });

  it("lets nobody answer, or look, as another", async () => {
    const answers = answersTo(candidates, "yes");
    expect(await ann.call("studies/events/judge", { judge: "bo", answers })).toMatchObject(
      refusal(403, /for "ann", not for "bo"/),
    );
    expect(
      (await ann.call("studies/events/judge", { answers: [{ ...answers[0], judge: "bo" }] })).status,
    ).toBe(400);
    expect((await ann.call("studies/events/next", { seed, judge: "bo" })).status).toBe(403);
    expect((await ann.call("studies/events/audit/items?judge=bo")).status).toBe(403);
    expect((await organiser.call("studies/events/judge", { judge: "bo", answers })).status).toBe(403);
    expect((await organiser.call("studies/events/next", { seed, judge: "bo" })).status).toBe(403);
    expect((await bo.ask("studies/events/status")).awaited.map(({ left }) => left)).toEqual([3, 3]);
  });

  it("keeps a judge to one study, and from the organiser's work", async () => {
    expect((await ann.ask("studies")).studies.map(({ study }) => study)).toEqual(["events"]);
    expect(await ann.call("studies/other/status")).toMatchObject(refusal(403, /another study/));
    const reserved = routes.filter(({ summary }) => summary.endsWith("(organiser)"));
    expect(reserved.length).toBeGreaterThan(7);
    for (const { path, body } of reserved)
      expect(await ann.call(path, body), path).toMatchObject(refusal(403, /Only the organiser/));
  });

  it("gives away no verdict until the round closes", async () => {
    const text = `I ${candidates[0].words.join(" my ")}.`;
    const seenByBo = async () => ({
      candidates: (await bo.ask("studies/events/next", { seed })).candidates.map(({ id }) => id),
      accepted: await bo.ask("studies/events/accepted"),
      csv: await bo.ask("studies/events/export?format=csv"),
      matches: await bo.ask("studies/events/match", { text }),
      listHash: (await bo.ask("studies/events/report")).listHash,
      disagreements: (await bo.ask("studies/events/status")).disagreements,
    });
    const before = await seenByBo();
    await ann.ask("studies/events/judge", { answers: answersTo(candidates, "yes yes no") });
    await bo.ask("studies/events/judge", { answers: answersTo(candidates, "yes no") });
    expect(await seenByBo()).toEqual(before);
    expect((await bo.ask("studies/events/next", { seed })).candidates.map(({ verdict }) => verdict)).toEqual([
      "yes",
      "no",
      undefined,
    ]);

    await bo.ask("studies/events/judge", { answers: answersTo(candidates, "yes no no") });
    const { disagreements, agreement, seeds } = await bo.ask("studies/events/status");
    expect(disagreements).toMatchObject([{ id: candidates[1].id, decision: "undecided" }]);
    expect([agreement.unanimous, seeds[0].rounds[0].precision]).toEqual([2 / 3, 1 / 3]);
    expect((await bo.ask("studies/events/match", { text })).matches).toMatchObject([{ category: "Work" }]);
  });

  it("lets the organiser settle, add, configure, close and audit", async () => {
    const { id, examples } = candidates[1];
    expect(await organiser.ask(`studies/events/examples?id=${id}`)).toEqual({ examples });
    expect((await organiser.call("studies/events/examples?id=none")).status).toBe(404);
    expect((await organiser.ask("studies/events/settle", { id, ruling: "yes" })).decision).toBe("accepted");
    expect(
      (await organiser.ask("studies/events/add", { text: "buried aunt", category: "Family" })).added.origin,
    ).toBe("added");
    expect(
      (await organiser.ask("studies/events/configure", { countOthers: ["Family"] })).settings.countOthers,
    ).toEqual(["Family"]);
    expect((await organiser.ask("studies/events/close", { seed, extent: "seed" })).done).toBe(true);
    await organiser.ask("studies/events/audit", { matched: 1, unmatched: 1 });
    const { items } = await ann.ask("studies/events/audit/items");
    for (const judge of [ann, bo])
      await judge.ask("studies/events/judge", { answers: answersTo(items, "yes yes") });
    expect((await organiser.ask("studies/events/audit/items")).items).toEqual(items);
    expect((await ann.ask("studies/events/audit")).audit.results).toBeNull();
    const { audit } = await organiser.ask("studies/events/audit/close", {});
    expect(audit.results.categories[0].precision.value).toBe(1);
    expect((await ann.ask("studies/events/report")).audit.results.categories).toEqual(
      audit.results.categories,
    );
    expect(await ann.ask("studies/events/report.html")).toContain("buried aunt");
  });
});

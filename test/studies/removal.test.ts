import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments, buildModel, openStudy, removeDocuments, startStudy } from "../../src/index.js";
import { scratchPath } from "../support/files.js";
import { filesHolding } from "../support/models.js";
import { forumModel, forumPosts } from "./forum.js";

const PRIVATE = {
  id: "Quincy_MRN4711",
  text: "I lost my job at Zanzibar Widgets. I quit my career as a xylophonist.",
};
const POSTS = [...forumPosts(40), PRIVATE];

/** A study whose audit quotes every document, all judged. */
async function auditedStudy() {
  const model = await forumModel(POSTS);
  const path = scratchPath("events.study");
  await using study = await startStudy(path, { model, seeds: ["lost job"], lengths: [2] });
  await study.next("lost job");
  await study.drawAudit();
  study.judge(study.auditItems().map(({ id }) => ({ id, verdict: "no" })));
  expect(filesHolding(dirname(path), "Zanzibar")).toEqual(["events.study"]);
  return { model, path, verdicts: study.verdictsOf(), figures: study.audit().results.categories };
}

describe("text that leaves the model", () => {
  it.each([
    [
      "removed",
      (model) => removeDocuments(model, { ids: [PRIVATE.id] }, { threads: 1 }),
      ["Zanzibar", "xylophonist", PRIVATE.id],
    ],
    [
      "replaced",
      (model) => addDocuments(model, [{ id: PRIVATE.id, text: "Corrected." }], { threads: 1 }),
      ["Zanzibar", "xylophonist"],
    ],
  ])(
    "leaves the study's bytes when it is next opened, and the verdicts stay (%s)",
    async (_, change, traces) => {
      const { model, path, verdicts, figures } = await auditedStudy();
      await change(model);
      await openStudy(path).close();
      expect(traces.flatMap((trace) => filesHolding(dirname(path), trace))).toEqual([]);
      await using study = openStudy(path);
      expect([study.verdictsOf(), study.audit().results.categories]).toEqual([verdicts, figures]);
      expect(study.auditItems()).toHaveLength(POSTS.length - 1);
    },
  );

  it("is never shown by a study that was open already", async () => {
    const { model, path } = await auditedStudy();
    await using study = openStudy(path);
    await study.add("got fired");
    await removeDocuments(model, { ids: [PRIVATE.id] }, { threads: 1 });
    expect(() => study.auditItems()).toThrow(/dropRemovedText/);
    expect(JSON.stringify([await study.next("lost job"), study.auditItems()])).not.toMatch(
      /Zanzibar|xylophon|Quincy/,
    );
  });

  it("is told from text that has only got another id", async () => {
    const { model, path } = await auditedStudy();
    const renamed = POSTS.map(({ text }, at) => ({ id: `new${at}`, text }));
    await buildModel(model, renamed, { force: true, vectors: false, threads: 1 });
    await using study = openStudy(path);
    expect(await study.dropRemovedText()).toBe(0);
    expect(study.auditItems()).toHaveLength(POSTS.length);
    expect(readFileSync(path, "latin1")).not.toContain(PRIVATE.id);
  });
});

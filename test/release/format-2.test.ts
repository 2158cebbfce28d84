import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { compare, getDocument, info, match, narrower, openStudy } from "../../src/index.js";
import { readManifest, serialiseManifest } from "../../src/model/manifest.js";
import { copyOfFixture, open } from "../support/models.js";

it.each(["as it is", "once it is analysed again"])("a model of format 2 is whole %s", async (state) => {
  const folder = copyOfFixture("format-2/model");
  const { id } = JSON.parse(readFileSync(join(folder, "medsem.json"), "utf8"));
  if (state !== "as it is")
    writeFileSync(join(folder, "medsem.json"), serialiseManifest({ ...readManifest(folder), analyser: 1 }));
  const model = await open(folder);
  model.verify();
  expect(model.manifest.removals).toBe(1);
  expect(info(model)).toMatchObject({
    id,
    documents: 2,
    skipNegated: true,
    cues: 1,
    columns: { groupBy: "patient", idColumn: "note", dateColumn: "seen", keepColumns: ["ward"] },
  });
  expect((await getDocument(model, "p1")).notes).toEqual([
    { id: "n1", start: 0, end: 24, date: "2020-11-30", columns: { ward: "A" } },
    { id: "n3", start: 25, end: 64, date: "2021-02-11", columns: { ward: "C" } },
  ]);
  expect(await compare(model, "heart attack", "fever")).toMatchObject({
    a: { id: "MI", documents: 1 },
    b: { documents: 1 },
    together: 0,
  });
  expect((await narrower(model, "heart disease")).terms).toMatchObject([{ id: "MI", documents: 1 }]);
});

it("a study of format 2 keeps its verdicts, its classifier, its open round and its audit", async () => {
  const folder = copyOfFixture("format-2");
  await using study = openStudy(join(folder, "sentences.study"));
  expect(study.settings).toMatchObject({ kind: "sentences", judges: ["ann", "bo"], subject: "writer" });
  expect(study.judged().map(({ decision, verdicts }) => [decision, verdicts.length])).toEqual([
    ["accepted", 0],
    ["accepted", 2],
    ["undecided", 2],
    ["rejected", 2],
    ["rejected", 2],
  ]);
  expect(await study.next("lost job")).toMatchObject({ round: 2, candidates: { length: 4 } });
  expect(study.auditItems()).toHaveLength(4);
  const counts = [];
  const texts = ["My boss threatened to replace the whole team.", "My mother is well."];
  for await (const result of await match(
    study,
    texts.map((text) => ({ text })),
  ))
    counts.push(result.counts["lost job"]);
  expect(counts).toEqual([1, 0]);
});

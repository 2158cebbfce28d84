import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { compare, getDocument, info, narrower } from "../../src/index.js";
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

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { addDocuments, compare, info, openStudy } from "../../src/index.js";
import { medsem } from "../support/cli.js";
import { scratchPath } from "../support/files.js";
import { open } from "../support/models.js";

const FIXTURE = fileURLToPath(new URL("../fixtures/format-1", import.meta.url));
const ANSWERS = JSON.parse(readFileSync(join(FIXTURE, "answers.json"), "utf8"), (_, value) =>
  typeof value === "number" && !Number.isInteger(value) ? expect.closeTo(value, 6) : value,
);

function copyOfFixture() {
  const folder = scratchPath("format-1");
  cpSync(FIXTURE, folder, { recursive: true });
  return folder;
}

describe("what the first release stored", () => {
  const cwd = copyOfFixture();

  it.each(ANSWERS.map(({ args, result }) => [args.join(" "), args, result]))(
    "answers %s as it did",
    (_, args, result) => {
      const { status, stdout, stderr } = medsem(...args, "--json", { cwd });
      expect(status, stderr).toBe(0);
      expect(JSON.parse(stdout)).toMatchObject(result);
    },
  );

  it("takes more documents, and fits its vectors again", async () => {
    const folder = join(copyOfFixture(), "model");
    const before = await compare(await open(folder), "heart failure", "furosemide");
    await addDocuments(folder, [{ text: "Cardiac failure, on furosemide." }], { refresh: true });
    const model = await open(folder);
    expect((await compare(model, "heart failure", "furosemide")).together).toBe(before.together + 1);
    expect(info(model)).toMatchObject({ documents: before.documents + 1, vectors: { changedDocuments: 0 } });
  });

  it("lets judges finish the open round, and opens the next", async () => {
    const study = openStudy(join(copyOfFixture(), "events.study"));
    const accepted = study.accepted().length;
    const { candidates } = await study.next("lost job");
    study.judge(
      ["ann", "bo"].flatMap((judge) => candidates.map(({ id }) => ({ id, judge, verdict: "yes" }))),
    );
    expect(study.accepted()).toHaveLength(accepted + candidates.length);
    expect((await study.next("lost job")).round).toBe(3);
    await study.close();
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { addDocuments, compare, info, openStudy } from "../../src/index.js";
import { medsem } from "../support/cli.js";
import { copyOfFixture, open } from "../support/models.js";

const STORED = JSON.parse(
  readFileSync(new URL("../fixtures/format-1/answers.json", import.meta.url), "utf8"),
  (_, value) => (typeof value === "number" && !Number.isInteger(value) ? expect.closeTo(value, 6) : value),
);

const someNumbers = (...names) => Object.fromEntries(names.map((name) => [name, expect.any(Number)]));
const ADAPTIVE = someNumbers("score", "gamma", "paradigmatic", "syntagmatic");

/**
 * The answers that are meant to differ, by how their command starts. Opening the model fits its vectors again, with the
 * document that was added after their last fit; `adaptive` has another formula; and an audit goes stale when the rules change.
 */
const CHANGES = {
  info: (result) => ({
    ...result,
    format: 2,
    ...someNumbers("bytes"),
    vectors: { ...result.vectors, changedDocuments: 0 },
  }),
  "compare model heart": (result) => ({ ...result, ...ADAPTIVE, contexts: [{ id: "edema" }, {}, {}] }),
  "compare model lost": (result) => ({ ...result, ...someNumbers("gamma") }),
  similar: (result) => ({ ...result, neighbours: result.neighbours.map((one) => ({ ...one, ...ADAPTIVE })) }),
  evaluate: ({ results: [{ measure, pairs, scored }, ...others], ...result }) => ({
    ...result,
    results: [{ measure, pairs, scored }, ...others],
  }),
  expand: ({ query, expand, terms }) => ({
    query,
    expand,
    terms: terms.map(({ id, side, documents }) => ({ id, side, documents })),
  }),
  "patterns audit": (result) => ({ ...result, stale: true }),
};

const ANSWERS = STORED.map(({ args, result }) => {
  const change = Object.entries(CHANGES).find(([start]) => args.join(" ").startsWith(start))?.[1];
  return { args, result: change?.(result) ?? result };
});

describe("what the first release stored", () => {
  const cwd = copyOfFixture("format-1");

  it.each(ANSWERS.map(({ args, result }) => [args.join(" "), args, result]))(
    "answers %s as it did",
    (_, args, result) => {
      const { status, stdout, stderr } = medsem(...args, "--json", { cwd });
      expect(status, stderr).toBe(0);
      expect(JSON.parse(stdout)).toMatchObject(result);
    },
  );

  it("takes more documents, and fits its vectors again", async () => {
    const folder = join(copyOfFixture("format-1"), "model");
    const before = await compare(await open(folder), "heart failure", "furosemide");
    await addDocuments(folder, [{ text: "Cardiac failure, on furosemide." }], { refresh: true });
    const model = await open(folder);
    expect((await compare(model, "heart failure", "furosemide")).together).toBe(before.together + 1);
    expect(info(model)).toMatchObject({ documents: before.documents + 1, vectors: { changedDocuments: 0 } });
  });

  it("lets judges finish the open round, and opens the next", async () => {
    const study = openStudy(join(copyOfFixture("format-1"), "events.study"));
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

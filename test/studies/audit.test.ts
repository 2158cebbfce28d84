import { describe, expect, it } from "vitest";
import { sample, seededRandom } from "../../src/numeric/random.js";
import { drawSample } from "../../src/studies/audit-sample.js";
import { estimateRecall, estimateShare } from "../../src/studies/estimates.js";
import { answer, auditDocuments, fakeModel, fakeStudy, judgeAudit } from "./fake-model.js";

const stratum = (documents, decided, relevant) => ({ documents, decided, relevant });
const startAudited = (options) => fakeStudy(options, fakeModel({ documents: auditDocuments() }));

describe("estimates", () => {
  it("give Wilson's interval for a large stratum", () => {
    // With z² = 3.8415: (0.8 + z²/100 ± z·√(0.16/50 + z²/10000)) / (1 + z²/50).
    const { value, low, high } = estimateShare(stratum(1e9, 50, 40));
    expect([value, low, high]).toEqual([0.8, expect.closeTo(0.6696, 4), expect.closeTo(0.8876, 4)]);
  });

  it("are exact when every document was judged", () => {
    expect(estimateShare(stratum(10, 10, 6))).toEqual({ value: 0.6, low: 0.6, high: 0.6 });
    const exact = expect.closeTo(0.75, 9);
    expect(estimateRecall(stratum(10, 10, 6), stratum(5, 5, 2))).toEqual({
      value: 0.75,
      low: exact,
      high: exact,
    });
  });

  it("scale each stratum up before taking recall", () => {
    expect(estimateRecall(stratum(100, 50, 40), stratum(6000, 50, 2)).value).toBeCloseTo(80 / 320, 12);
  });

  it("do not claim full recall from a small sample without a miss", () => {
    const { value, low, high } = estimateRecall(stratum(100, 100, 100), stratum(1e6, 50, 0));
    // Wilson's upper limit for 0 of 50 is z² / (50 + z²) = 0.07135.
    expect([value, low, high]).toEqual([1, expect.closeTo(100 / (100 + 71_345), 6), 1]);
  });

  it("are absent without evidence", () => {
    expect(estimateShare(stratum(10, 0, 0))).toBeNull();
    expect(estimateRecall(stratum(10, 5, 5), stratum(90, 0, 0))).toBeNull();
    expect(estimateRecall(stratum(10, 5, 0), stratum(90, 5, 0))).toBeNull();
  });

  it.each([
    [200, 160, 2000, 200],
    [60, 55, 3000, 30],
    [500, 250, 500, 100],
  ])(
    "cover the true recall about 95 times in 100 (%i matched, %i right, %i unmatched, %i missed)",
    (...sizes) => {
      const random = seededRandom(1);
      const draw = (documents, relevant) => {
        const drawn = sample(
          Array.from({ length: documents }).map((_, at) => at < relevant),
          50,
          random,
        );
        return stratum(documents, 50, drawn.filter(Boolean).length);
      };
      const truth = sizes[1] / (sizes[1] + sizes[3]);
      const covered = Array.from({ length: 1000 }, () =>
        estimateRecall(draw(sizes[0], sizes[1]), draw(sizes[2], sizes[3])),
      ).filter(({ low, high }) => low <= truth && truth <= high);
      expect(covered.length).toBeGreaterThan(900);
      expect(covered.length).toBeLessThan(990);
    },
  );
});

describe("the sample", () => {
  /** The numbers drawn from documents with these hashes, of which those below 10 match. */
  const draw = (randomSeed, hashes = Array.from({ length: 40 }, (_, at) => at)) => {
    const matched = new Map([["Work", new Set(hashes.flatMap((hash, at) => (hash < 10 ? [at] : [])))]]);
    return drawSample({ hashes: Uint32Array.from(hashes), matched }, ["Work"], {
      matched: 5,
      unmatched: 10,
      randomSeed,
    });
  };

  it("depends on its seed and not on the order of the input, and mixes the strata", () => {
    const { strata, items } = draw(1);
    expect(strata).toEqual([{ category: "Work", matched: 10, unmatched: 30 }]);
    expect(items.filter(({ matched }) => matched)).toHaveLength(5);
    expect(items.slice(0, 5).every(({ matched }) => matched)).toBe(false);
    expect(draw(2).items).not.toEqual(items);
    const reversed = Array.from({ length: 40 }, (_, at) => 39 - at);
    expect(draw(1, reversed).items.map(({ document }) => reversed[document])).toEqual(
      items.map(({ document }) => document),
    );
  });

  it("gives each document of a stratum the same chance, and does not draw copies of a text together", () => {
    const hashes = Array.from({ length: 40 }, (_, at) => Math.min(at, 25));
    const times = new Array(40).fill(0);
    let lopsided = 0;
    for (let seed = 0; seed < 1500; seed++) {
      const drawn = draw(seed, hashes).items.map(({ document }) => document);
      for (const document of drawn) times[document]++;
      if ([0, 10].includes(drawn.filter((document) => document >= 25).length)) lopsided++;
    }
    for (const [at, count] of times.entries())
      expect(Math.abs(count - (at < 10 ? 750 : 500))).toBeLessThan(75);
    expect(lopsided).toBeLessThan(5);
  });
});

describe("an audit", () => {
  it("gives precision, recall and the documents in error", async () => {
    const { study } = await startAudited();
    await study.drawAudit();
    judgeAudit(study);
    const { categories, errors } = study.audit().results;
    expect(categories).toMatchObject([{ precision: { value: 0.8 }, recall: { value: 8 / 12 } }]);
    expect(errors.map(({ document, matched }) => `${document} ${matched}`).sort()).toEqual([
      ...["post0 true", "post1 true"],
      ...["post10 false", "post11 false", "post12 false", "post13 false"],
    ]);
  });

  it("tells neither the stratum, another's verdict nor running figures", async () => {
    const { study } = await startAudited({ judges: ["a", "b"] });
    await study.drawAudit();
    judgeAudit(study, "a");
    const fields = study.auditItems("b").flatMap((item) => Object.keys(JSON.parse(JSON.stringify(item))));
    expect([...new Set(fields)]).toEqual(["id", "category", "countOthers", "question", "text"]);
    expect(study.audit()).toMatchObject({ results: null, awaited: [{ judge: "b", left: 40 }] });
  });

  it("leaves out what is undecided until it is settled", async () => {
    const { study } = await startAudited();
    await study.drawAudit({ matched: 4, unmatched: 0 });
    answer(study, study.auditItems(), "yes no unsure -");
    study.closeAudit();
    const { categories, undecided } = study.audit().results;
    expect(categories).toMatchObject([{ matched: stratum(10, 2, 1), recall: null }]);
    study.settle(undecided[0], "yes");
    expect(study.audit().results.categories[0].matched).toEqual(stratum(10, 3, 2));
  });

  it("goes stale when the list changes, until another is drawn", async () => {
    const { study } = await startAudited();
    await study.drawAudit();
    study.configure({ countOthers: ["Lost Job"] });
    expect(study.audit().stale).toBe(true);
    await study.drawAudit();
    expect(study.audit()).toMatchObject({ number: 2, stale: false });
    await study.add("got fired");
    expect(study.audit().stale).toBe(true);
  });

  it.each([
    { subject: "writer" },
    { status: ["current"] },
    { language: "es" },
    { cues: [{ cue: "nope", effect: "negated" }] },
  ])("is out of date under %j, and current again without", async (change) => {
    const { study } = await startAudited();
    await study.drawAudit();
    study.configure(change);
    expect(study.audit().stale).toBe(true);
    study.configure({ [Object.keys(change)[0]]: null });
    expect(study.audit().stale).toBe(false);
  });

  it("can be kept open after its last verdict, and is kept when another is drawn", async () => {
    const { study } = await startAudited();
    await study.drawAudit({ matched: 1, unmatched: 0 });
    study.judge([{ id: study.auditItems()[0].id, verdict: "yes" }], { keepAuditOpen: true });
    expect(study.audit()).toMatchObject({ awaited: [], results: null });
    study.finishAudit();
    const first = study.audit();
    await study.drawAudit({ randomSeed: 2 });
    study.finishAudit();
    expect(study.audits()).toEqual([first, expect.objectContaining({ number: 2, results: null })]);
    expect(study.report().methods).toContain("This was audit 1 of 2 drawn.");
  });
});

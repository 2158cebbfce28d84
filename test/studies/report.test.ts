import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { renderReport } from "../../src/studies/report-page.js";
import { auditDocuments, fakeModel, fakeStudy, judgeAudit, playRound } from "./fake-model.js";

async function finishedStudy() {
  const { study } = await fakeStudy(
    { judges: ["a", "b"], lengths: [2, 3] },
    fakeModel({ documents: auditDocuments() }),
  );
  const { candidates } = await playRound(study, ["yes yes no", "yes no no"]);
  study.settle(candidates[1].id, "yes");
  await study.add("got fired");
  await study.drawAudit();
  for (const judge of ["a", "b"]) judgeAudit(study, judge);
  return study;
}

describe("the report", () => {
  it("drafts a methods paragraph from what happened", async () => {
    const { methods } = (await finishedStudy()).report();
    for (const fact of [
      "patterns of 2 words from a corpus of 10 documents (100 tokens), starting from 1 seed in 1 category",
      "2 judges reviewed 3 candidates",
      "kappa was 0.33",
      "1 item was settled",
      "4 patterns: 1 from the seeds, 1 accepted on review, 1 added by a ruling though the review had not accepted it and 1 added by hand",
      "10 matched and 30 unmatched documents",
      "lost job, 0.80 (0.80 to 0.80) and 0.67 (0.67 to 0.67)",
    ]) {
      expect(methods).toContain(fact);
    }
  });

  it("holds the input hashes and the list, but no corpus text or document id", async () => {
    const report = (await finishedStudy()).report();
    for (const output of [JSON.stringify(report), renderReport(report)]) {
      expect(output).toMatch(/ab12.*w2 x/s);
      expect(output).not.toMatch(/Private|post\d/);
    }
  });

  it("counts verdicts that came after their round closed, and warns of what is unfinished", async () => {
    const study = await finishedStudy();
    const { id } = study.status().disagreements[0];
    study.judge([{ id, verdict: "yes", judge: "b" }]);
    await playRound(study, ["yes", "yes"]);
    expect(study.report().methods).toContain("1 verdict was given or changed after the round had closed");
    expect(study.report().judges.map(({ late }) => late)).toEqual([0, 1]);
    expect(renderReport(study.report())).toMatch(/1 round is still open/);
    // Both have said yes to a candidate of the open round, which must not show yet.
    expect(study.report().accepted).toHaveLength(4);
    expect(await study.export("csv")).not.toContain("w4 x");
  });

  it("claims no induction or training where nothing was judged", async () => {
    const { study } = await fakeStudy({ kind: "sentences", seeds: ["lost job", "got fired"] });
    await study.next("lost job");
    expect(study.report().methods).toMatch(
      /^We used medsem \S+ to apply a list of patterns in 2 categories to a corpus [^.]*\. The list holds 2 patterns: all from the starting list\./,
    );
  });

  it("counts no round without a verdict", async () => {
    const { study } = await fakeStudy();
    await playRound(study, "yes no no");
    await study.next("lost job");
    study.closeEarly("lost job");
    await study.next("lost job");
    expect(study.report().methods).toContain("reviewed 3 candidates with example sentences, in 1 round.");
  });

  it("says who answered a round that was closed after one of three judges, and gives it no precision", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b", "c"] });
    await playRound(study, "yes yes no");
    study.closeEarly("lost job");
    const { methods, seeds } = study.report();
    expect(methods).toContain("the 3 judges answered 3, 0 and 0 of them");
    expect(methods).toContain("3 candidates had too few verdicts for a majority");
    expect(methods).not.toContain("judges reviewed");
    expect(seeds[0].rounds[0].precision).toBeNull();
  });

  it("takes three relations for a disagreement", async () => {
    const { study } = await fakeStudy({ kind: "terms", judges: ["a", "b", "c"], roundSize: 2 });
    // The fake proposes "narrower", which a plain yes agrees with.
    await playRound(study, ["same yes", "narrower narrower", "suggests yes"]);
    const { agreement, disagreements } = study.status();
    expect([agreement.unanimous, disagreements.length]).toEqual([0.5, 1]);
  });

  it("gives the agreement that the judges had before they saw one another's verdicts", async () => {
    const { study } = await fakeStudy({ judges: ["a", "b"] });
    const { candidates } = await playRound(study, ["yes yes no", "yes no no"]);
    const blind = study.status().agreement;
    study.judge([{ id: candidates[1].id, judge: "b", verdict: "yes" }]);
    expect(study.status()).toMatchObject({ agreement: blind, disagreements: [] });
    expect(blind).toEqual({ items: 3, unanimous: 2 / 3, kappa: expect.closeTo(1 / 3, 12) });
  });

  it("shows names as text and loads nothing", async () => {
    const markup = '<img src="x"><script>1</script>';
    const { study } = await fakeStudy({ judges: [markup], seeds: [{ seed: markup, category: markup }] });
    const { document } = parseHTML(renderReport(study.report()));
    expect(document.querySelectorAll("script, img, link, [src], [href]")).toHaveLength(0);
    expect(document.querySelector("h3").textContent).toContain(markup);
  });
});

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
      "4 patterns: 1 from the seeds, 2 accepted on review and 1 added by hand",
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
    expect(renderReport(study.report())).toMatch(/1 round is still open.*changed since the audit/s);
    expect([false, true].map((blind) => study.report({ blind }).accepted.length)).toEqual([5, 4]);
  });

  it("shows names as text and loads nothing", async () => {
    const markup = '<img src="x"><script>1</script>';
    const { study } = await fakeStudy({ judges: [markup], seeds: [{ seed: markup, category: markup }] });
    const { document } = parseHTML(renderReport(study.report()));
    expect(document.querySelectorAll("script, img, link, [src], [href]")).toHaveLength(0);
    expect(document.querySelector("h3").textContent).toContain(markup);
  });
});

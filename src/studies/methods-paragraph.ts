/** Drafts the methods paragraph of a paper. Every sentence states something that the study recorded. */

import { counted, listed, quoted } from "../wording.js";
import { formatEstimate, formatShare } from "./figures.js";
import type { ReportFacts } from "./report.js";
import { categoriesOf } from "./tables.js";

export function draftMethods(facts: ReportFacts): string {
  return [describeInduction, describeJudging, describeList, describeCounting, describeAudit]
    .flatMap((describe) => describe(facts))
    .join(" ");
}

function describeInduction({ version, models, settings, seeds }: ReportFacts): string[] {
  const { documents, tokens } = models[models.length - 1];
  const corpus = `a corpus of ${counted(documents, "document")} (${counted(tokens, "token")})`;
  const categories = counted(categoriesOf(seeds).length, "category", "categories");
  const start = `starting from ${counted(seeds.length, "seed")} in ${categories}`;
  if (settings.kind === "terms")
    return [`We used medsem ${version} to propose terms from ${corpus}, ${start}.`];
  const method =
    settings.method === "paper"
      ? "with the cascaded HAL method of Yu, Wu and Jang (2006)"
      : "with its default method";
  const reached = new Set(seeds.flatMap(({ rounds }) => rounds.map(({ length }) => length)));
  const lengths = settings.lengths.filter((length) => reached.has(length)).map(String);
  const patterns = lengths.length > 0 ? `patterns of ${listed(lengths)} words` : "patterns";
  return [`We used medsem ${version}, ${method}, to induce ${patterns} from ${corpus}, ${start}.`];
}

function describeJudging({ settings, seeds, judges, agreement, settled }: ReportFacts): string[] {
  const rounds = seeds.flatMap((seed) => seed.rounds).filter(({ state }) => state !== "pseudo");
  if (rounds.length === 0) return ["No round of judging has been completed."];
  const answered = rounds.reduce((sum, round) => sum + round.answered, 0);
  const work = `${counted(answered, "candidate")} with example sentences, in ${counted(rounds.length, "round")}`;
  const sentences =
    settings.judges.length === 1
      ? [`One judge reviewed ${work}.`]
      : [
          `A panel of ${judges.length} judges reviewed ${work}, without being shown one another's verdicts until a round closed.`,
          "A candidate was accepted on a yes from more than half of them.",
        ];
  if (agreement && agreement.kappa !== null) {
    const items = counted(agreement.items, "candidate");
    sentences.push(
      `Fleiss' kappa was ${formatShare(agreement.kappa)}, over the ${items} that all of them judged.`,
    );
  }
  const late = judges.reduce((sum, judge) => sum + judge.late, 0);
  if (late > 0)
    sentences.push(
      `${counted(late, "verdict was", "verdicts were")} given or changed after the round had closed.`,
    );
  if (settled > 0) sentences.push(`${counted(settled, "item was", "items were")} settled by a ruling.`);
  return sentences;
}

const ORIGINS = {
  seed: "from the seeds",
  judged: "accepted on review",
  added: "added by hand",
  pseudo: "accepted by pseudo feedback without review",
};

function describeList({ settings, accepted }: ReportFacts): string[] {
  const parts = Object.entries(ORIGINS).flatMap(([origin, phrase]) => {
    const count = accepted.filter((pattern) => pattern.origin === origin).length;
    return count === 0 ? [] : [`${count} ${phrase}`];
  });
  const size = counted(accepted.length, settings.kind === "terms" ? "term" : "pattern");
  return [`The list holds ${size}${parts.length > 0 ? `: ${listed(parts, "and")}` : ""}.`];
}

function describeCounting({ settings: { countOthers } }: ReportFacts): string[] {
  const exception =
    countOthers.length > 0
      ? `; in ${listed(countOthers.map(quoted), "and")}, other people's counted too`
      : "";
  return [`A mention counted when context rules found it affirmed and the subject's own${exception}.`];
}

function describeAudit({ audit }: ReportFacts): string[] {
  if (!audit?.results) return [];
  const { categories } = audit.results;
  const decided = (side: "matched" | "unmatched"): number =>
    categories.reduce((sum, category) => sum + category[side].decided, 0);
  const sample = `${decided("matched")} matched and ${decided("unmatched")} unmatched documents`;
  const undecided = audit.items - decided("matched") - decided("unmatched");
  const figures = categories.map(({ category, precision, recall }) => {
    return `${category}, ${formatEstimate(precision)} and ${formatEstimate(recall)}`;
  });
  return [
    `In an audit, ${sample}, drawn at random within each category, were judged blind to whether they had matched.`,
    ...(undecided > 0
      ? [`Another ${counted(undecided, "was", "were")} drawn but not decided, and left out.`]
      : []),
    `Precision and estimated recall, with 95% intervals (Wilson and MOVER), were: ${figures.join("; ")}.`,
    ...(audit.number > 1 ? [`This was the last of ${audit.number} audits drawn.`] : []),
    ...(audit.stale ? ["The list was changed after this audit."] : []),
  ];
}

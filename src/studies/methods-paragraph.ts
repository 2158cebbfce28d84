/** Drafts the methods paragraph of a paper. Every sentence states something that the study recorded. */

import { counted, formatCount, listed, quoted } from "../wording.js";
import { formatEstimate, formatShare } from "./figures.js";
import { KINDS } from "./kinds/all.js";
import { categoriesOf } from "./names.js";
import type { Origin } from "./records.js";
import type { ReportFacts } from "./report-facts.js";
import type { RoundSummary } from "./status.js";

export function draftMethods(facts: ReportFacts): string {
  return [describeStart, describeJudging, describeChanges, describeList, describeCounting, describeAudit]
    .flatMap((describe) => describe(facts))
    .join(" ");
}

/** The closed rounds in which anybody gave a verdict. */
function judgedRounds({ seeds }: ReportFacts): RoundSummary[] {
  return seeds.flatMap(({ rounds }) => rounds).filter(({ answered }) => answered > 0);
}

function wasJudged({ judges }: ReportFacts): boolean {
  return judges.some(({ reviewed }) => reviewed > 0);
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function describeStart(facts: ReportFacts): string[] {
  const { version, models, settings, seeds, accepted } = facts;
  const { documents, tokens } = models[models.length - 1];
  const corpus = `a corpus of ${counted(documents, "document")} (${counted(tokens, "token")})`;
  const categories = counted(categoriesOf(seeds).length, "category", "categories");
  const { noun } = KINDS[settings.kind].entries;
  if (!wasJudged(facts))
    return [`We used medsem ${version} to apply a list of ${noun}s in ${categories} to ${corpus}.`];
  const start = accepted.some(({ origin }) => origin === "listed") ? "a list" : counted(seeds.length, "seed");
  const judged = new Set(judgedRounds(facts).map(({ length }) => length));
  const method = KINDS[settings.kind].describeMethod(
    settings,
    settings.lengths.filter((length) => judged.has(length)),
  );
  return [`We used medsem ${version}${method} ${corpus}, starting from ${start} in ${categories}.`];
}

function describeJudging(facts: ReportFacts): string[] {
  const { settings, judges, agreement, seeds } = facts;
  const { asks } = KINDS[settings.kind];
  const noun = asks === "sentence" ? "sentence" : "candidate";
  if (!wasJudged(facts)) return [];
  const rounds = judgedRounds(facts);
  const work = (size: number, inRounds: number): string =>
    `${counted(size, noun)}${asks === "sentence" ? "" : " with example sentences"}, in ${counted(inRounds, "round")}`;
  if (judges.length === 1) {
    // A sole judge's verdicts count at once, so those of an open round are part of the work.
    const begun = seeds.filter(({ open }) => open && open.awaited[0]?.left !== open.asked).length;
    const [{ reviewed }] = judges;
    return [`One judge reviewed ${work(reviewed, rounds.length + begun)}.`];
  }
  const answered = sum(rounds.map((round) => round.answered));
  const shares = judges.map(({ reviewed }) => reviewed);
  const short = answered - sum(rounds.map((round) => round.withQuorum));
  const blind = "without being shown one another's verdicts until a round closed";
  return [
    shares.every((share) => share === answered)
      ? `A panel of ${judges.length} judges reviewed ${work(answered, rounds.length)}, ${blind}.`
      : `Verdicts were given on ${work(answered, rounds.length)}, though not by every judge: the ${judges.length} judges answered ${listed(shares.map(formatCount), "and")} of them, ${blind}.`,
    `A ${noun} was accepted on a yes from more than half of the judges.`,
    ...(short > 0 ? [`${counted(short, noun)} had too few verdicts for a majority.`] : []),
    ...(agreement && agreement.kappa !== null
      ? [
          `Fleiss' kappa was ${formatShare(agreement.kappa)}, over the ${counted(agreement.items, noun)} that all of them judged blind.`,
        ]
      : []),
  ];
}

function describeChanges({ judges, settled }: ReportFacts): string[] {
  const late = sum(judges.map((judge) => judge.late));
  return [
    ...(late > 0
      ? [`${counted(late, "verdict was", "verdicts were")} given or changed after the round had closed.`]
      : []),
    ...(settled > 0 ? [`${counted(settled, "item was", "items were")} settled by a ruling.`] : []),
  ];
}

const ORIGIN_PHRASES: Record<Origin, string> = {
  seed: "from the seeds",
  listed: "from the starting list",
  judged: "accepted on review",
  ruled: "added by a ruling though the review had not accepted it",
  added: "added by hand",
  pseudo: "accepted by pseudo feedback without review",
};

function describeList({ settings, accepted }: ReportFacts): string[] {
  const parts = Object.entries(ORIGIN_PHRASES).flatMap(([origin, phrase]) => {
    const count = accepted.filter((pattern) => pattern.origin === origin).length;
    if (count > 1 && count === accepted.length) return [`all ${phrase.replace(/ it$/, " them")}`];
    return count === 0 ? [] : [`${count} ${count > 1 ? phrase.replace(/ it$/, " them") : phrase}`];
  });
  const size = counted(accepted.length, KINDS[settings.kind].entries.noun);
  const broad = accepted.filter(({ narrower }) => narrower).length;
  return [
    `The list holds ${size}${parts.length > 0 ? `: ${listed(parts, "and")}` : ""}.`,
    ...(broad > 0 ? [`For ${broad} of them, every narrower concept of the dictionary counted too.`] : []),
  ];
}

function describeCounting({
  settings: { countOthers, subject, language, status, cues },
}: ReportFacts): string[] {
  if (language === "none") return ["Every mention counted, since no context rules were applied."];
  const exception =
    countOthers.length > 0
      ? `; in ${listed(countOthers.map(quoted), "and")}, other people's counted too`
      : "";
  return [
    `A mention counted when context rules found it affirmed and the ${subject ?? "subject"}'s own${exception}.`,
    ...(status ? [`Its status had to be ${listed(status)}.`] : []),
    ...(cues ? [`We added ${counted(cues.length, "cue")} to those rules.`] : []),
  ];
}

/** The latest audit that has results. */
function describeAudit({ audits }: ReportFacts): string[] {
  const decidedIn = ({ results }: (typeof audits)[number], side: "matched" | "unmatched"): number =>
    sum(results?.categories.map((category) => category[side].decided) ?? []);
  const audit = audits.findLast((one) => decidedIn(one, "matched") + decidedIn(one, "unmatched") > 0);
  if (!audit?.results) return [];
  const { categories, late } = audit.results;
  const [matched, unmatched] = [decidedIn(audit, "matched"), decidedIn(audit, "unmatched")];
  const undecided = audit.items - matched - unmatched;
  const figures = categories.map(({ category, precision, recall }) => {
    return `${category}, ${formatEstimate(precision)} and ${formatEstimate(recall)}`;
  });
  return [
    `In an audit, ${matched} matched and ${unmatched} unmatched documents, drawn at random within each category, were judged blind to whether they had matched.`,
    ...(late > 0
      ? [`${counted(late, "verdict was", "verdicts were")} given or changed after its results could be seen.`]
      : []),
    ...(undecided > 0
      ? [`Another ${counted(undecided, "was", "were")} drawn but not decided, and left out.`]
      : []),
    `Precision and estimated recall, with 95% intervals (Wilson and MOVER), were: ${figures.join("; ")}.`,
    ...(audits.length > 1 ? [`This was audit ${audit.number} of ${audits.length} drawn.`] : []),
    ...(audit.stale ? ["The list, its rules or the documents were changed after this audit."] : []),
  ];
}

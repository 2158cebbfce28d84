/** One study's page, with a tab for each part. */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { href } from "../address.js";
import type { Status, Viewer } from "../answers.js";
import { studyRoute } from "../api.js";
import { Empty, Loading, Problem, Warnings } from "../components/states.js";
import { StudyActions } from "../components/study-admin.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";
import { AcceptedList } from "./accepted.js";
import { AuditSection } from "./audit.js";
import type { StudyContext } from "./context.js";
import { Disagreements } from "./disagreements.js";
import { JudgedList } from "./judged.js";
import { Judging, seedWithWork } from "./judging.js";
import { useOutbox } from "./outbox.js";
import { Progress } from "./progress.js";
import { ReportSection } from "./report.js";
import { startWarnings } from "./start.js";
import { WhoIsJudging } from "./who.js";
import { kindOf } from "./words.js";

interface StudyPageProps {
  name: string;
  section?: string;
  query: URLSearchParams;
  viewer: Viewer;
}

export function StudyPage({ name, section = "progress", query, viewer }: StudyPageProps): VNode {
  const {
    answer: status,
    failure,
    loading,
    reload,
  } = useAnswer<Status>(studyRoute(name, "status"), { live: true });
  const outbox = useOutbox();
  outbox.viewer = viewer;
  useEffect(() => {
    if (status) reload();
    return () => void startWarnings.delete(name);
  }, [section]);
  if (!status)
    return loading ? <Loading>Opening the study…</Loading> : <Problem failure={failure} retry={reload} />;

  const { judges } = status.settings;
  const { title, roundsOf } = kindOf(status);
  const chosen = viewer.role === "local" ? judges.find((judge) => judge === query.get("judge")) : undefined;
  const study: StudyContext = {
    name,
    status,
    judge: viewer.judge ?? (viewer.role === "local" && judges.length === 1 ? judges[0] : chosen),
    organises: viewer.role !== "judge",
    judges: viewer.role !== "organiser",
    refreshing: loading,
    refresh: reload,
    linkTo: (part, more) => href(["review", name, part], { judge: chosen, ...more }),
  };
  const undecided = status.disagreements.filter(({ decision }) => decision === "undecided").length;
  const tabs = Object.entries({
    progress: "Progress",
    judge: study.judges && "Judge",
    disagreements: `${judges.length > 1 ? "Disagreements" : "Unsure"}${undecided > 0 ? ` (${undecided})` : ""}`,
    accepted: "Accepted",
    judged: "Everything judged",
    audit: "Audit",
    report: "Report and exports",
  }).filter(([, title]) => title);
  return (
    <>
      <header class="intro spread">
        <div>
          <h1>{name}</h1>
          <p>
            {title}{" "}
            {roundsOf === "seed"
              ? `from ${counted(status.seeds.length, "seed")}`
              : `in ${counted(status.seeds.length, "category", "categories")}`}
            , with {counted(judges.length, "judge")}
          </p>
        </div>
        {viewer.role === "organiser" && <span class="chip">You are the organiser</span>}
        {study.judge && judges.length > 1 && (
          <span class="chip">
            Judging as <b>{study.judge}</b>{" "}
            {chosen && <a href={study.linkTo("judge", { judge: undefined })}>change</a>}
          </span>
        )}
        {viewer.canStart && <StudyActions name={name} />}
      </header>
      <nav class="tabs sections" aria-label="Parts of the study">
        {tabs.map(([part, title]) => (
          <a key={part} href={study.linkTo(part)} aria-current={part === section ? "page" : undefined}>
            {title}
          </a>
        ))}
        {study.organises && <a href={href(["table"], { study: name })}>Table</a>}
      </nav>
      <Warnings warnings={startWarnings.get(name)} />
      {!outbox.failure && <Problem failure={failure} retry={reload} />}
      <Section study={study} section={section} query={query} />
    </>
  );
}

function Section({
  study,
  section,
  query,
}: {
  study: StudyContext;
  section: string;
  query: URLSearchParams;
}): VNode {
  if (section === "disagreements") return <Disagreements study={study} />;
  if (section === "accepted") return <AcceptedList study={study} />;
  if (section === "judged") return <JudgedList study={study} />;
  if (section === "audit") return <AuditSection study={study} />;
  if (section === "report") return <ReportSection study={study} />;
  if (section !== "judge") return <Progress study={study} />;
  if (!study.judges)
    return <Empty title="The organiser's link is not for judging">Open a judge's own link.</Empty>;
  const seed = query.get("seed");
  if (!study.judge)
    return <WhoIsJudging study={study} linkFor={(judge) => study.linkTo("judge", { judge, seed })} />;
  return seed ? <Judging study={study} judge={study.judge} seed={seed} /> : <ToSeed study={study} />;
}

/** Puts the seed in the address, so that the page stays on it while the others' work goes on. */
function ToSeed({ study }: { study: StudyContext }): VNode {
  const { seed } =
    seedWithWork(study) ?? study.status.seeds.find(({ done }) => !done) ?? study.status.seeds[0];
  useEffect(() => location.replace(study.linkTo("judge", { seed })), []);
  return <Loading>Opening the round…</Loading>;
}

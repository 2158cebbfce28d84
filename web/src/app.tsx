import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, href, useAddress } from "./address.js";
import type { Info, Viewer } from "./answers.js";
import { Empty, Loading, Problem } from "./components/states.js";
import { Evaluate } from "./evaluate/evaluate.js";
import { Explore } from "./explore/explore.js";
import { capitalised, counted } from "./format.js";
import { useAnswer } from "./requests.js";
import { StartStudy } from "./review/start.js";
import { StudyList } from "./review/studies.js";
import { StudyPage } from "./review/study.js";
import { UnsavedNotice } from "./review/unsaved-notice.js";
import { Search } from "./search/search.js";
import { Try } from "./try/try.js";

const TABS = ["explore", "search", "review", "try", "evaluate"];

export function App(): VNode {
  const address = useAddress();
  const [view = "explore"] = address.path;
  const tab = view === "start" ? "review" : view;
  const info = useAnswer<Info>("info");
  const viewer = useAnswer<Viewer>("viewer");
  const failure = viewer.failure ?? info.failure;
  const main = useRef<HTMLElement>(null);
  // The title names no term, since titles are kept in the browser's history.
  useEffect(() => {
    document.title = TABS.includes(tab) ? `${capitalised(tab)} · medsem` : "medsem";
  }, [tab]);
  useEffect(() => void scrollTo(0, 0), [href(address.path)]);
  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" /> medsem
        </span>
        <nav class="tabs" aria-label="Views">
          {TABS.map((name) => (
            <a key={name} href={href([name])} aria-current={name === tab ? "page" : undefined}>
              {capitalised(name)}
            </a>
          ))}
        </nav>
        {info.answer && <span class="quiet wide">{counted(info.answer.documents, "document")}</span>}
      </header>
      <main ref={main} tabIndex={-1} class="stack">
        {info.answer && viewer.answer ? (
          <View view={view} address={address} info={info.answer} viewer={viewer.answer} />
        ) : failure?.code === "no-link" ? (
          <Empty title="This is a team's server">
            <p>{failure.message}</p>
          </Empty>
        ) : failure ? (
          <Problem failure={failure} retry={() => location.reload()} />
        ) : (
          <Loading>Opening the model…</Loading>
        )}
      </main>
      <UnsavedNotice />
    </>
  );
}

function NotOnCluster({ feature }: { feature: string }): VNode {
  return (
    <Empty title={`${feature} is not available on a cluster's model`}>
      <p>
        It needs the documents on this machine. Index them, or a part of them, without <code>--cluster</code>.
      </p>
    </Empty>
  );
}

interface ViewProps {
  view: string;
  address: Address;
  info: Info;
  viewer: Viewer;
}

function View({ view, address: { path, query }, info, viewer }: ViewProps): VNode {
  const [, study, section] = path;
  if (view === "explore") return <Explore query={query} info={info} />;
  if (view === "try") return <Try query={query} info={info} />;
  if (view === "evaluate") return <Evaluate info={info} />;
  if (info.cluster && view === "search") return <NotOnCluster feature="Search" />;
  if (info.cluster && view === "start") return <NotOnCluster feature="Starting a study" />;
  if (view === "search") return <Search query={query} />;
  if (view === "start") return <StartStudy key={String(query)} query={query} viewer={viewer} />;
  if (view === "review" && study)
    return <StudyPage key={study} name={study} section={section} query={query} viewer={viewer} />;
  if (view === "review") return <StudyList viewer={viewer} />;
  return (
    <Empty title="There is no such page">
      <a href={href(["explore"])}>Go to Explore</a>
    </Empty>
  );
}

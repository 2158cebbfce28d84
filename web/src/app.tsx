import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, href, hrefIn, replace, useAddress } from "./address.js";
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
import { keepSecretForOtherTabs } from "./secret.js";
import { TableView } from "./table/table-view.js";
import { Try } from "./try/try.js";
import { Home } from "./workspace/home.js";
import { ModelPage } from "./workspace/model-page.js";

/** The first is where the page opens. In a workspace, they follow the order of the work. */
function tabsFor({ role, hasWorkspace }: Viewer, model: string | undefined): string[] {
  if (hasWorkspace)
    return model === undefined
      ? []
      : ["documents", "review", "table", "explore", "search", "try", "evaluate"];
  return ["explore", "search", "review", ...(role === "judge" ? [] : ["table"]), "try", "evaluate"];
}

export function App(): VNode {
  const address = useAddress();
  const { answer: viewer, failure } = useAnswer<Viewer>("viewer");
  useEffect(() => {
    if (viewer?.role === "local") keepSecretForOtherTabs();
  }, [viewer]);
  // Another model has other answers, so every view starts afresh.
  if (viewer) return <Views key={address.model} address={address} viewer={viewer} />;
  return (
    <>
      <header class="top">
        <Brand />
      </header>
      <main class="stack">{failure ? <CannotOpen failure={failure} /> : <Loading>Opening…</Loading>}</main>
      <UnsavedNotice />
    </>
  );
}

function Views({ address, viewer }: { address: Address; viewer: Viewer }): VNode {
  const { model, path } = address;
  const tabs = tabsFor(viewer, model);
  const [view = tabs[0]] = path;
  const tab = view === "start" ? "review" : view;
  const info = useAnswer<Info>(tabs.length > 0 ? "info" : undefined);
  const main = useRef<HTMLElement>(null);
  // The title names no term, since titles are kept in the browser's history.
  useEffect(() => {
    document.title = tabs.includes(tab) ? `${capitalised(tab)} · medsem` : "medsem";
  }, [tab]);
  useEffect(() => {
    // On a phone the row of tabs may be wider than the screen.
    document.querySelector(".top [aria-current]")?.scrollIntoView({ inline: "nearest" });
    scrollTo(0, 0);
  }, [href(path)]);
  // A judge's link holds the name that the study had when the link was made.
  const renamed =
    viewer.role === "judge" && view === "review" && path[1] !== undefined && path[1] !== viewer.study;
  useEffect(() => {
    if (renamed) replace(["review", viewer.study ?? ""]);
  }, [renamed]);
  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <header class="top">
        <div class="place">
          {viewer.hasWorkspace ? (
            <a href={hrefIn(undefined, [])} aria-label="medsem: all models">
              <Brand />
            </a>
          ) : (
            <Brand />
          )}
          {model && <span class="open-model">{model}</span>}
        </div>
        {tabs.length > 0 && (
          <nav class="tabs" aria-label="Views">
            {tabs.map((name) => (
              <a key={name} href={href([name])} aria-current={name === tab ? "page" : undefined}>
                {capitalised(name)}
              </a>
            ))}
          </nav>
        )}
        {info.answer && !model && (
          <span class="quiet wide">{counted(info.answer.documents, "document")}</span>
        )}
      </header>
      <main ref={main} tabIndex={-1} class="stack">
        {renamed ? null : view === "review" && path[1] !== undefined ? (
          <StudyPage key={path[1]} name={path[1]} section={path[2]} query={address.query} viewer={viewer} />
        ) : view === "table" ? (
          <TableView query={address.query} />
        ) : tabs.length === 0 ? (
          <Home isBuilding={view === "new"} />
        ) : view === "documents" && model !== undefined ? (
          <ModelPage name={model} isAdding={path[1] === "add"} onChanged={info.reload} />
        ) : info.answer ? (
          <View view={view} query={address.query} info={info.answer} viewer={viewer} />
        ) : info.failure ? (
          <CannotOpen failure={info.failure} />
        ) : (
          <Loading>Opening the model…</Loading>
        )}
      </main>
      <UnsavedNotice />
    </>
  );
}

function Brand(): VNode {
  return (
    <span class="brand">
      <img src="icon.svg" alt="" /> medsem
    </span>
  );
}

function CannotOpen({ failure }: { failure: Error & { code: string } }): VNode {
  if (failure.code === "not-found") {
    return (
      <Empty title="There is no such model">
        <p>It may have been renamed or deleted.</p>
        <a href={hrefIn(undefined, [])}>Show all models</a>
      </Empty>
    );
  }
  if (failure.code !== "no-link") return <Problem failure={failure} retry={() => location.reload()} />;
  return (
    <Empty title="This page needs a secret link">
      <p>{failure.message}</p>
    </Empty>
  );
}

function View({
  view,
  query,
  info,
  viewer,
}: {
  view: string;
  query: URLSearchParams;
  info: Info;
  viewer: Viewer;
}): VNode {
  if (view === "explore") return <Explore query={query} info={info} />;
  if (view === "try") return <Try query={query} info={info} />;
  if (view === "evaluate") return <Evaluate info={info} />;
  if (view === "search") return <Search query={query} />;
  if (view === "start") return <StartStudy key={String(query)} query={query} viewer={viewer} />;
  if (view === "review") return <StudyList viewer={viewer} />;
  return (
    <Empty title="There is no such page">
      <a href={href([])}>Go to the first page</a>
    </Empty>
  );
}

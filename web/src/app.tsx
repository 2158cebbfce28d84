import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type Address, href, useAddress } from "./address.js";
import type { Info } from "./answers.js";
import { Answered, Empty } from "./components/states.js";
import { Explore } from "./explore/explore.js";
import { capitalised, counted } from "./format.js";
import { useAnswer } from "./requests.js";

const TABS = ["explore"];

export function App(): VNode {
  const address = useAddress();
  const [view = "explore"] = address.path;
  const tab = view === "start" ? "review" : view;
  const info = useAnswer<Info>("info");
  const main = useRef<HTMLElement>(null);
  // The title names no term, since titles are kept in the browser's history.
  useEffect(() => {
    document.title = TABS.includes(tab) ? `${capitalised(tab)} · medsem` : "medsem";
  }, [tab]);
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
        <Answered asked={info} waiting="Opening the model…">
          {(answer) => <View view={view} address={address} info={answer} />}
        </Answered>
      </main>
    </>
  );
}

function View({ view, address, info }: { view: string; address: Address; info: Info }): VNode {
  if (view === "explore") return <Explore query={address.query} info={info} />;
  return (
    <Empty title="There is no such page">
      <a href={href(["explore"])}>Go to Explore</a>
    </Empty>
  );
}

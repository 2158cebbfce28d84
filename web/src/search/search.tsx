import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LIMITS } from "../../../src/server/limits.js";
import { go, href, type Query, replace } from "../address.js";
import type { SearchResults } from "../answers.js";
import { Command, flag, MODEL } from "../components/command.js";
import { Form, PRIVATE, Select } from "../components/controls.js";
import { DocumentLink } from "../components/document.js";
import { LinkedConcepts } from "../components/linked-concepts.js";
import { CONTEXT_NAMES, ContextTag } from "../components/marked-text.js";
import { Highlighted } from "../components/sentences.js";
import { Answered, Empty, Warnings } from "../components/states.js";
import { counted, decimal, formatCount } from "../format.js";
import { useAnswer } from "../requests.js";
import { QueryTerms } from "./query-terms.js";

type Hit = SearchResults["hits"][number];

const PATH = ["search"];
const PAGE = 10;
const MOST_TERMS_NAMED = 6;

export function Search({ query: address }: { query: URLSearchParams }): VNode {
  const { query, context, expand = "te", top = String(PAGE) } = Object.fromEntries(address);
  const without = address.getAll("without");
  const asked = useAnswer<SearchResults>(query ? "search" : undefined, {
    query: { query, expand, context, without, top },
  });
  const change = (changes: Query): void =>
    replace(PATH, { query, expand, context, without, top, ...changes });
  return (
    <>
      <header class="intro">
        <h1>Search</h1>
        <p>
          Find documents by what they mean. “Heart attack” also finds “myocardial infarction”, if the
          dictionary has both.
        </p>
      </header>
      <Form
        class="query main"
        onSubmit={(form) => go(PATH, { query: String(form.get("query")).trim(), expand, context })}
      >
        <input
          {...PRIVATE}
          type="text"
          name="query"
          aria-label="Query"
          placeholder="A few words, or a question"
          required
          maxLength={LIMITS.term}
          ref={useShown(query)}
        />
        <button type="submit" class="primary">
          Search
        </button>
      </Form>
      {!query && (
        <Empty title="Search this corpus">
          <p>
            medsem reads the best documents and adds related terms from them. You see each one, and can switch
            it off.
          </p>
        </Empty>
      )}
      {(asked.failure?.code === "unknown-term" || Boolean(asked.answer?.warnings.length)) && (
        <LinkedConcepts phrase={query} hrefOf={({ name }) => href(PATH, { query: name, expand, context })} />
      )}
      <Answered asked={asked} waiting="Searching…">
        {(results) => (
          <>
            <Warnings warnings={results.warnings} />
            <div class="searched">
              <aside class="card stack">
                <Select
                  label="Show"
                  value={context ?? ""}
                  options={[
                    ["", "Every mention"],
                    ["affirmed", "Only where it is stated"],
                    ["negated", "Only where it is denied"],
                    ["hypothetical", "Only where it is hypothetical"],
                    ["other", "Only about somebody else"],
                  ]}
                  onChange={(chosen) => change({ context: chosen, top: undefined })}
                />
                <Select
                  label="Add related terms"
                  value={expand}
                  options={[
                    ["te", "From both sides (te)"],
                    ["rm3", "Those that go with it (rm3)"],
                    ["paper", "By the paper's own formula"],
                    ["none", "None"],
                  ]}
                  onChange={(chosen) => change({ expand: chosen, without: undefined })}
                />
                <QueryTerms
                  results={results}
                  without={without}
                  onChange={(off) => change({ without: off })}
                />
              </aside>
              <Hits
                results={results}
                filtered={context !== undefined}
                more={
                  results.hits.length === Number(top) &&
                  results.hits.length < Math.min(results.matching, LIMITS.items)
                    ? () => change({ top: Math.min(LIMITS.items, results.hits.length + PAGE) })
                    : undefined
                }
              />
            </div>
            <Command
              words={[
                "search",
                MODEL,
                query,
                flag("--expand", expand),
                flag("--context", context),
                without.map((term) => flag("--without", term)),
                flag("--top", Number(top) !== PAGE && top),
              ]}
            />
          </>
        )}
      </Answered>
    </>
  );
}

/** Makes a box follow the address, as when Back is pressed, without undoing what is being typed. */
function useShown(value: string = ""): RefObject<HTMLInputElement | null> {
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  return box;
}

interface HitsProps {
  results: SearchResults;
  filtered: boolean;
  more?: () => void;
}

function Hits({ results: { hits, matching, terms }, filtered, more }: HitsProps): VNode {
  const names = new Map(terms.map(({ id, name }) => [id, name]));
  const typed = terms.filter(({ side }) => side === "query").map(({ id }) => id);
  /** "Stated: aspirin · pain. Denied: Myocardial Infarction." */
  const held = (hit: Hit): string => {
    // A word and its concept often read the same.
    const distinct = [
      ...new Map(hit.terms.toReversed().map((id) => [names.get(id)?.toLowerCase(), id])).values(),
    ];
    const named = hit.terms.filter((id) => distinct.includes(id)).slice(0, MOST_TERMS_NAMED);
    const groups = new Map<string, (string | undefined)[]>();
    for (const id of named) {
      const label = CONTEXT_NAMES[hit.contexts[id]] ?? "Mentioned";
      groups.set(label, [...(groups.get(label) ?? []), names.get(id)]);
    }
    return [...groups].map(([label, members]) => `${label}: ${members.join(" · ")}.`).join(" ");
  };
  return (
    <section class="card stack">
      <h2 aria-live="polite">
        {filtered
          ? `${counted(hits.length, "document")} shown, from the `
          : hits.length < matching && `The best ${hits.length} of `}
        {filtered ? formatCount(matching) : counted(matching, "document")} with any of the terms
      </h2>
      <ol class="hits">
        {hits.map((hit) => (
          <li key={hit.document}>
            <div class="spread unbroken">
              <span class="row">
                <DocumentLink
                  id={hit.document}
                  example={hit}
                  terms={[...new Set([...typed, ...hit.terms.slice(0, MOST_TERMS_NAMED)])]}
                />
                {hit.context && hit.context !== "affirmed" && <ContextTag context={hit.context} />}
                {hit.context !== "affirmed" && hit.cue && <small>because of “{hit.cue}”</small>}
              </span>
              <small>score {decimal(hit.score)}</small>
            </div>
            <Highlighted {...hit} />
            <small class="below">In the whole document — {held(hit)}</small>
          </li>
        ))}
      </ol>
      {more && (
        <div>
          <button type="button" onClick={more}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}

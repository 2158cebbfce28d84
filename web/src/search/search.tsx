import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LIMITS } from "../../../src/server/limits.js";
import { go, type Query, replace } from "../address.js";
import type { SearchResults } from "../answers.js";
import { Form, PRIVATE, Select } from "../components/controls.js";
import { Highlighted } from "../components/sentences.js";
import { Answered, Empty, Warnings } from "../components/states.js";
import { counted, decimal } from "../format.js";
import { useAnswer } from "../requests.js";
import { QueryTerms } from "./query-terms.js";

const PATH = ["search"];
const PAGE = 10;
const MOST_TERMS_NAMED = 6;

export function Search({ query: address }: { query: URLSearchParams }): VNode {
  const { query, expand = "te", top = String(PAGE) } = Object.fromEntries(address);
  const without = address.getAll("without");
  const asked = useAnswer<SearchResults>(query ? "search" : undefined, {
    query: { query, expand, without, top },
  });
  const change = (changes: Query): void => replace(PATH, { query, expand, without, top, ...changes });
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
        onSubmit={(form) => go(PATH, { query: String(form.get("query")).trim(), expand })}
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
      <Answered asked={asked} waiting="Searching…">
        {(results) => (
          <>
            <Warnings warnings={results.warnings} />
            <div class="searched">
              <aside class="card stack">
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
                more={() => change({ top: Math.min(LIMITS.items, results.hits.length + PAGE) })}
              />
            </div>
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

function Hits({ results: { hits, matching, terms }, more }: { results: SearchResults; more(): void }): VNode {
  const names = new Map(terms.map(({ id, name }) => [id, name]));
  const held = (ids: string[]): string => {
    // A word and its concept often read the same.
    const all = [...new Map(ids.map((id) => [names.get(id)?.toLowerCase(), names.get(id)])).values()];
    const rest = all.length - MOST_TERMS_NAMED;
    return all.slice(0, MOST_TERMS_NAMED).join(" · ") + (rest > 0 ? ` and ${rest} more` : "");
  };
  return (
    <section class="card stack">
      <h2 aria-live="polite">
        {hits.length < matching && `The best ${hits.length} of `}
        {counted(matching, "document")} with any of the terms
      </h2>
      <ol class="hits">
        {hits.map((hit) => (
          <li key={hit.document}>
            <div class="spread unbroken">
              <b>{hit.document}</b> <small>score {decimal(hit.score)}</small>
            </div>
            <Highlighted {...hit} />
            <small class="below">Has {held(hit.terms)}</small>
          </li>
        ))}
      </ol>
      {hits.length < Math.min(matching, LIMITS.items) && (
        <div>
          <button type="button" onClick={more}>
            Show more
          </button>
        </div>
      )}
    </section>
  );
}

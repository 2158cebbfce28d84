import type { VNode } from "preact";
import type { SearchResults } from "../answers.js";
import { decimal } from "../format.js";

type QueryTerm = SearchResults["terms"][number];

const TERMS_UNFOLDED = 8;

const GROUPS = [
  { side: "query", title: "What you typed", tone: "" },
  { side: "paradigmatic", title: "Added: can stand in for it", tone: "key stands" },
  { side: "syntagmatic", title: "Added: goes with it", tone: "key goes" },
] as const;

interface QueryTermsProps {
  results: SearchResults;
  without: readonly string[];
  onChange(without: string[]): void;
}

export function QueryTerms({ results: { terms, note }, without, onChange }: QueryTermsProps): VNode {
  const row = (term: QueryTerm): VNode => {
    const { id, name, match, side, weight } = term;
    // The server also switches off whatever means the same as an unticked term.
    const followsAnother = term.off && !without.includes(id);
    const on = !without.includes(id) && !followsAnother;
    return (
      <label key={match + id} class="option weighted">
        <input
          type="checkbox"
          aria-label={name}
          checked={on}
          disabled={side === "query" || followsAnother}
          onChange={() => onChange(on ? [...without, id] : without.filter((other) => other !== id))}
        />
        <span class={on ? undefined : "off"}>
          {name} {match === "concept" && <small>concept</small>}
        </span>
        <small>{on ? decimal(weight, 3) : followsAnother ? "off with its synonym" : "off"}</small>
      </label>
    );
  };
  return (
    <>
      {GROUPS.map(({ side, title, tone }) => {
        const rows = terms.filter((term) => term.side === side).map(row);
        return (
          rows.length > 0 && (
            <fieldset key={side}>
              <legend class={`label ${tone}`}>{title}</legend>
              {rows.slice(0, TERMS_UNFOLDED)}
              {rows.length > TERMS_UNFOLDED && (
                <details>
                  <summary>{rows.length - TERMS_UNFOLDED} more</summary>
                  {rows.slice(TERMS_UNFOLDED)}
                </details>
              )}
            </fieldset>
          )
        );
      })}
      <small>
        {note ??
          `Each number is a term's weight.${terms.some(({ side }) => side !== "query") ? " Untick a term to search without it." : ""}`}
      </small>
    </>
  );
}

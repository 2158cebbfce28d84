import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go } from "../address.js";
import type { Neighbour, Term } from "../answers.js";
import { download } from "../api.js";
import { Problem } from "../components/states.js";
import { Bar, type Column, Table } from "../components/table.js";
import { decimal, formatCount } from "../format.js";
import { useAction } from "../requests.js";

interface NeighbourListProps {
  term: Term;
  neighbours: readonly Neighbour[];
  linkFor(neighbour: Neighbour): string;
}

export function NeighbourList({ term, neighbours, linkFor }: NeighbourListProps): VNode {
  // Kept by name, so a choice outlasts a change of filters.
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const saving = useAction();
  const names = neighbours.map(({ name }) => name);
  const tickBox = (label: string, own: readonly string[]): VNode => (
    <input
      type="checkbox"
      aria-label={label}
      checked={own.every((name) => chosen.includes(name))}
      onChange={({ currentTarget }) =>
        setChosen([...chosen.filter((name) => !own.includes(name)), ...(currentTarget.checked ? own : [])])
      }
    />
  );
  const side = (title: string, name: "syntagmatic" | "paradigmatic", tone: string): Column<Neighbour> => {
    const most = Math.max(...neighbours.map((neighbour) => neighbour[name] ?? 0));
    return {
      title,
      cell: (neighbour) => (
        <Bar value={neighbour[name] ?? 0} most={most} tone={tone}>
          {decimal(neighbour[name])}
        </Bar>
      ),
    };
  };
  const list = { category: term.name, terms: [...new Set([term.name, ...chosen])] };
  return (
    <section class="card flush">
      <Table
        label="Related terms"
        rows={neighbours}
        columns={[
          {
            title: tickBox("Choose all", names),
            cell: ({ name }) => tickBox(`Choose ${name}`, [name]),
            class: "tick",
          },
          {
            title: "Related term",
            cell: (neighbour) => (
              <>
                <a href={linkFor(neighbour)}>{neighbour.name}</a>{" "}
                <small class="wide">{neighbour.types.join(", ")}</small>
              </>
            ),
          },
          { title: "Score", cell: ({ score }) => <b>{decimal(score)}</b>, class: "number" },
          side("Goes with", "syntagmatic", "goes"),
          side("Can stand in for", "paradigmatic", "stands"),
          { title: "Documents", cell: ({ documents }) => formatCount(documents), class: "number wide" },
        ]}
      />
      <div class="spread foot" data-held={chosen.length > 0}>
        <span class="quiet" role="status">
          {chosen.length === 0
            ? "Tick terms to keep them."
            : `${chosen.length} chosen, with “${term.name}” itself`}
        </span>
        <span class="row">
          <button
            type="button"
            disabled={chosen.length === 0}
            onClick={() => saving.run(() => download(`${term.name}.csv`, "term-list", { body: list }))}
          >
            Download term list
          </button>
          <button
            type="button"
            disabled={chosen.length === 0}
            onClick={() => go(["start"], { kind: "terms", category: list.category, seed: list.terms })}
          >
            Start a study
          </button>
        </span>
        <Problem failure={saving.failure} />
      </div>
    </section>
  );
}

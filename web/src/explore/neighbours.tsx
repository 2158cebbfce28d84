import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go } from "../address.js";
import type { Neighbour, Term } from "../answers.js";
import { download } from "../api.js";
import { Problem } from "../components/states.js";
import { Bar, type Column, Table } from "../components/table.js";
import { decimal, formatCount } from "../format.js";
import { useAction } from "../requests.js";
import { handleOf } from "./term-box.js";

interface NeighbourListProps {
  term: Term;
  neighbours: readonly Neighbour[];
  linkFor(neighbour: Neighbour): string;
}

export function NeighbourList({ term, neighbours, linkFor }: NeighbourListProps): VNode {
  // A choice outlasts a change of filters.
  const [chosen, setChosen] = useState<readonly Neighbour[]>([]);
  const saving = useAction();
  const isIn = (some: readonly Neighbour[], one: Neighbour): boolean =>
    some.some((other) => handleOf(other) === handleOf(one));
  const tickBox = (label: string, own: readonly Neighbour[]): VNode => (
    <input
      type="checkbox"
      aria-label={label}
      checked={own.every((one) => isIn(chosen, one))}
      onChange={({ currentTarget }) =>
        setChosen([...chosen.filter((one) => !isIn(own, one)), ...(currentTarget.checked ? own : [])])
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
  const list = { category: term.name, terms: [term, ...chosen].map(handleOf) };
  return (
    <section class="card flush">
      <Table
        label="Related terms"
        rows={neighbours}
        columns={[
          {
            title: tickBox("Choose all", neighbours),
            cell: (one) => tickBox(`Choose ${one.name}`, [one]),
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
            onClick={() =>
              go(["start"], {
                kind: "terms",
                category: list.category,
                seed: [term, ...chosen].map(({ name }) => name),
              })
            }
          >
            Start a study
          </button>
        </span>
        <Problem failure={saving.failure} />
      </div>
    </section>
  );
}

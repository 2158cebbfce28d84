import type { VNode } from "preact";
import type { Neighbour } from "../answers.js";
import { Bar, type Column, Table } from "../components/table.js";
import { decimal, formatCount } from "../format.js";
import { type Chosen, choiceOf, Tick } from "./chosen.js";

interface NeighbourListProps {
  neighbours: readonly Neighbour[];
  chosen: Chosen;
  linkFor(neighbour: Neighbour): string;
}

export function NeighbourList({ neighbours, chosen, linkFor }: NeighbourListProps): VNode {
  const tickBox = (label: string, own: readonly Neighbour[]): VNode => (
    <Tick chosen={chosen} choices={own.map((one) => choiceOf(one))} label={label} />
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
  return (
    <section class="card flush">
      <Table
        label="Related terms"
        rows={neighbours}
        columns={[
          {
            title: tickBox("Choose all related terms", neighbours),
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
          side("Same kind", "paradigmatic", "stands"),
          { title: "Documents", cell: ({ documents }) => formatCount(documents), class: "number wide" },
        ]}
      />
    </section>
  );
}

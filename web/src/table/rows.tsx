import type { VNode } from "preact";
import type { TablePage } from "../answers.js";
import { DocumentLink } from "../components/document.js";
import { type Column, Table } from "../components/table.js";
import { counted, formatCount } from "../format.js";
import type { Filters } from "./table-view.js";

export const PAGE = 20;

type Row = TablePage["rows"][number];

interface RowsProps {
  study: string;
  table: TablePage;
  filters: Filters;
  skip: number;
  onSkip(rows: number): void;
}

/** A page of the documents that have a match. Each id and each count opens its document. */
export function Rows({
  study,
  table: { rows, categories, found, groupBy, hasDates },
  filters,
  skip,
  onSkip,
}: RowsProps): VNode {
  if (found === 0)
    return (
      <p class="quiet" role="status">
        No document has a mention that counts.
      </p>
    );
  const cells = categories.map(
    ({ category }): Column<Row> => ({
      title: category,
      cell: ({ document, categories: held }) => {
        const { matches = 0, first, last } = held.find((cell) => cell.category === category) ?? {};
        return matches === 0 ? (
          <span class="nothing">0</span>
        ) : (
          <span class="count">
            <DocumentLink id={document} study={study} filters={filters} category={category}>
              {formatCount(matches)}
              <span class="unseen">
                {" "}
                for {category} in {document}
              </span>
            </DocumentLink>
            {groupBy && first && <small>{first}</small>}
            {last !== first && <small>to {last}</small>}
          </span>
        );
      },
    }),
  );
  return (
    <>
      <Table
        label="Mentions by document and category"
        rows={rows}
        columns={[
          {
            title: groupBy ?? "Document",
            class: "id",
            cell: ({ document }) => (
              <DocumentLink key={document} id={document} study={study} filters={filters} />
            ),
          },
          // A single note has one date, so its cells need not repeat it.
          hasDates && !groupBy && { title: "Date", class: "date", cell: (row) => row.categories[0].first },
          ...cells,
        ]}
      />
      <div class="spread">
        <small role="status">
          {formatCount(Math.min(found, skip + 1))} to {formatCount(skip + rows.length)} of{" "}
          {counted(found, "row")} with a mention. Choose a number to read its evidence.
        </small>
        {found > PAGE && (
          <div class="row">
            <button type="button" aria-disabled={skip === 0} onClick={() => onSkip(Math.max(0, skip - PAGE))}>
              Previous
            </button>
            <button
              type="button"
              aria-disabled={skip + PAGE >= found}
              onClick={() => skip + PAGE < found && onSkip(skip + PAGE)}
            >
              Next
            </button>
          </div>
        )}
      </div>
    </>
  );
}

import type { ComponentChildren, VNode } from "preact";

export interface Column<Row> {
  title: ComponentChildren;
  cell(row: Row): ComponentChildren;
  /** `number` aligns on the right; `wide` is left out on a narrow screen. */
  class?: string;
}

interface TableProps<Row> {
  label: string;
  columns: readonly (Column<Row> | false)[];
  rows: readonly Row[];
}

export function Table<Row>({ label, columns, rows }: TableProps<Row>): VNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <div class="scrolls">
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map((column, at) => (
              <th key={at} scope="col" class={column.class}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, number) => (
            <tr key={number}>
              {shown.map((column, at) => (
                <td key={at} class={column.class}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A number with a bar of its share of `most`. `tone` is a colour of the style sheet. */
export function Bar(props: {
  value: number;
  most: number;
  tone?: string;
  children: ComponentChildren;
}): VNode {
  const share = props.most > 0 ? Math.max(0, Math.min(1, props.value / props.most)) : 0;
  return (
    <span class={`bar ${props.tone ?? ""}`}>
      <span class="figure">{props.children}</span>
      <span class="track">
        <span style={{ width: `${100 * share}%` }} />
      </span>
    </span>
  );
}

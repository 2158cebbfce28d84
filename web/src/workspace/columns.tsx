/** A file's first rows, and the choice of what its columns hold. */

import type { VNode } from "preact";
import type { Columns, Preview } from "../answers.js";
import { Select, Tick } from "../components/controls.js";
import { Problem } from "../components/states.js";
import { Table } from "../components/table.js";
import { FIELD_LABELS, type Flag } from "../format.js";

/** The options that take one column, with their flags. */
const SINGLE = {
  idColumn: "--id-column",
  groupBy: "--group-by",
  dateColumn: "--date-column",
  orderColumn: "--order-column",
} as const;
type Single = keyof typeof SINGLE;

/** The columns that a model was built with, if this file has them all, and else the file's own likeliest. */
export function firstChoice({ columns, guesses }: Preview, remembered?: Columns): Columns {
  const has = (name: string): boolean =>
    columns.some((column) => column.toLowerCase() === name.toLowerCase());
  const guessed = {
    textColumn: guesses.text === undefined ? undefined : [guesses.text],
    idColumn: guesses.id,
    groupBy: guesses.patient,
    dateColumn: guesses.date,
    orderColumn: guesses.order,
  };
  if (!remembered) return guessed;
  const kept = (name: Single): string | undefined => {
    const column = remembered[name];
    return column === undefined || has(column) ? column : guessed[name];
  };
  return {
    textColumn:
      remembered.textColumn?.length && remembered.textColumn.every(has)
        ? remembered.textColumn
        : guessed.textColumn,
    idColumn: kept("idColumn"),
    groupBy: kept("groupBy"),
    dateColumn: kept("dateColumn"),
    orderColumn: kept("orderColumn"),
    dateOrder: remembered.dateOrder,
    keepColumns: remembered.keepColumns?.filter(has),
  };
}

export function FirstRows({
  preview: { file, columns, rows },
  chosen,
}: {
  preview: Preview;
  chosen: Columns;
}): VNode {
  const roleOf = (column: string): string | undefined => {
    if (chosen.textColumn?.includes(column)) return FIELD_LABELS["--text-column"];
    const single = (Object.keys(SINGLE) as Single[]).find((name) => chosen[name] === column);
    return single ? FIELD_LABELS[SINGLE[single]] : chosen.keepColumns?.includes(column) ? "Kept" : undefined;
  };
  return (
    <div class="first-rows">
      <Table
        label={`The first rows of ${file}`}
        rows={rows}
        columns={columns.map((column, at) => ({
          title: (
            <>
              <span class={roleOf(column) ? "role" : "role unused"}>{roleOf(column) ?? "Not used"}</span>{" "}
              {column}
            </>
          ),
          cell: (row: string[]) => <span dir="auto">{row[at]}</span>,
          class: chosen.textColumn?.includes(column) ? "text" : roleOf(column) ? undefined : "quiet",
        }))}
      />
    </div>
  );
}

interface ColumnFieldsProps {
  columns: readonly string[];
  chosen: Columns;
  onChange(chosen: Columns): void;
  failureOf(flag: Flag): Error | undefined;
}

function ColumnSelect({
  name,
  none,
  hint,
  columns,
  chosen,
  onChange,
  failureOf,
}: ColumnFieldsProps & { name: Single; none: string; hint: string }): VNode {
  return (
    <Select
      label={FIELD_LABELS[SINGLE[name]]}
      hint={hint}
      failure={failureOf(SINGLE[name])}
      value={chosen[name] ?? ""}
      options={[["", none], ...columns.map((column) => [column, column] as const)]}
      onChange={(column) => onChange({ ...chosen, [name]: column || undefined })}
    />
  );
}

export function MainColumns(props: ColumnFieldsProps): VNode {
  const { columns, chosen, onChange, failureOf } = props;
  const namedId = columns.find((column) => column.toLowerCase() === "id");
  return (
    <div class="fields">
      <Select
        label={FIELD_LABELS["--text-column"]}
        hint="The note or the post itself."
        failure={failureOf("--text-column")}
        value={chosen.textColumn?.at(-1) ?? ""}
        options={[["", "Choose a column"], ...columns.map((column) => [column, column] as const)]}
        onChange={(column) => onChange({ ...chosen, textColumn: column ? [column] : undefined })}
      />
      <ColumnSelect
        {...props}
        name="idColumn"
        none={namedId ? `Automatic (${namedId})` : "None: number the rows"}
        hint="Tells one note or post from another."
      />
      <ColumnSelect {...props} name="groupBy" none="None" hint="Gives the table one row for each person." />
      <ColumnSelect {...props} name="dateColumn" none="None" hint="Gives the table first and last dates." />
    </div>
  );
}

export function OtherColumns(props: ColumnFieldsProps): VNode {
  const { columns, chosen, onChange, failureOf } = props;
  const { textColumn = [], keepColumns = [] } = chosen;
  const text = textColumn.slice(-1);
  return (
    <>
      <div class="fields">
        <Select
          label="Title"
          hint="Read as the first line of the text."
          value={textColumn.length > 1 ? textColumn[0] : ""}
          options={[
            ["", "None"],
            ...columns.filter((column) => column !== text[0]).map((column) => [column, column] as const),
          ]}
          onChange={(column) => onChange({ ...chosen, textColumn: column ? [column, ...text] : text })}
        />
        <ColumnSelect
          {...props}
          name="orderColumn"
          none="None"
          hint="If one note is split over several rows."
        />
        <Select
          label={FIELD_LABELS["--date-order"]}
          hint="For dates such as 03/04/2021."
          failure={failureOf("--date-order")}
          value={chosen.dateOrder ?? ""}
          options={[
            ["", "Tell from the dates"],
            ["dmy", "Day, month, year"],
            ["mdy", "Month, day, year"],
            ["ymd", "Year, month, day"],
          ]}
          onChange={(order) =>
            onChange({ ...chosen, dateOrder: (order || undefined) as Columns["dateOrder"] })
          }
        />
      </div>
      <fieldset class="stack tight">
        <legend class="label">{FIELD_LABELS["--keep-columns"]}</legend>
        <div class="ticks">
          {columns
            .filter((column) => !textColumn.includes(column))
            .map((column) => (
              <Tick
                key={column}
                label={column}
                checked={keepColumns.includes(column)}
                onChange={(on) =>
                  onChange({
                    ...chosen,
                    keepColumns: columns.filter((other) =>
                      other === column ? on : keepColumns.includes(other),
                    ),
                  })
                }
              />
            ))}
        </div>
        <small>They are stored with the model, and appear in its tables.</small>
        <Problem failure={failureOf("--keep-columns")} />
      </fieldset>
    </>
  );
}

/** What a study finds in its model's documents, with how far it can be trusted. */

import type { VNode } from "preact";
import { href, type Query, replace } from "../address.js";
import type { Report, Studies, TablePage } from "../answers.js";
import { studyRoute } from "../api.js";
import { Field, Select, Tick } from "../components/controls.js";
import { STATUS_NAMES } from "../components/marked-text.js";
import { Answered, Empty, Problem, Warnings } from "../components/states.js";
import { useAnswer } from "../requests.js";
import { Downloads } from "./downloads.js";
import { Methods, Quality } from "./quality.js";
import { PAGE, Rows } from "./rows.js";

/** What narrows the table beyond the study's own settings. */
export interface Filters {
  status: string[];
  from?: string;
  to?: string;
}

export function TableView({ query }: { query: URLSearchParams }): VNode {
  return (
    <Answered asked={useAnswer<Studies>("studies")} waiting="Looking for studies…">
      {({ studies }) => {
        const names = studies.map(({ study }) => study);
        const study = query.get("study") ?? names[0];
        return (
          <>
            <header class="spread">
              <div class="intro">
                <h1>Table</h1>
                <p>Who mentions what, by the list that was accepted in {study ? `“${study}”` : "a study"}.</p>
              </div>
              {names.length > 1 && (
                <Select
                  label="Study"
                  value={study}
                  options={names.map((name) => [name, name])}
                  onChange={(chosen) => replace(["table"], { study: chosen })}
                />
              )}
            </header>
            {study ? (
              <StudyTable key={study} study={study} query={query} />
            ) : (
              <Empty title="A table needs a study">
                <p>
                  A study says what to look for: ready-made life events, a few examples, or your own list.
                </p>
                <a class="button primary" href={href(["start"])}>
                  Start a study
                </a>
              </Empty>
            )}
          </>
        );
      }}
    </Answered>
  );
}

function StudyTable({ study, query }: { study: string; query: URLSearchParams }): VNode {
  const { from, to, category, skip } = Object.fromEntries(query);
  const filters: Filters = { status: query.getAll("status"), from, to };
  const asked = useAnswer<TablePage>(studyRoute(study, "table"), {
    query: { ...filters, category, skip, top: PAGE },
  });
  const report = useAnswer<Report>(studyRoute(study, "report"));
  const change = (changes: Query): void => replace(["table"], { study, ...filters, category, ...changes });
  const isNarrowed = filters.status.length > 0 || Boolean(from || to);
  return (
    <>
      <Answered asked={asked} waiting="Reading every document…">
        {(table) => (
          <>
            <Warnings warnings={table.warnings} />
            <div class="tabulated">
              <Quality study={study} table={table} audit={report.answer?.audit} isNarrowed={isNarrowed} />
              <Downloads study={study} table={table} filters={filters} />
            </div>
            <Problem failure={report.failure} retry={report.reload} />
            {report.answer && <Methods text={report.answer.methods} />}
            <section class="card stack">
              <FilterFields table={table} filters={filters} category={category} onChange={change} />
              <Rows
                study={study}
                table={table}
                filters={filters}
                skip={Number(skip ?? 0)}
                onSkip={(rows) => change({ skip: rows || undefined })}
              />
            </section>
          </>
        )}
      </Answered>
      {asked.failure && isNarrowed && (
        <a href={href(["table"], { study })}>Show the table without these filters</a>
      )}
    </>
  );
}

interface FilterProps {
  table: TablePage;
  filters: Filters;
  category: string | undefined;
  onChange(changes: Query): void;
}

function FilterFields({ table, filters, category, onChange }: FilterProps): VNode {
  const counting = filters.status.length > 0 ? filters.status : table.status;
  const toggle = (status: string, on: boolean): void => {
    const chosen = Object.keys(STATUS_NAMES).filter((other) =>
      other === status ? on : counting.includes(other),
    );
    const isStudysOwn = String(chosen.toSorted()) === String(table.status.toSorted());
    onChange({ status: isStudysOwn ? [] : chosen });
  };
  const dateField = (name: "from" | "to", label: string): VNode => (
    <Field label={label}>
      <input
        type="date"
        max="9999-12-31"
        defaultValue={filters[name] ?? ""}
        // While a year is being typed, the box holds the years 2, 20 and 202.
        onChange={({ currentTarget: { value } }) => value.startsWith("0") || onChange({ [name]: value })}
      />
    </Field>
  );
  return (
    <div class="table-filters">
      {table.categories.length > 1 && (
        <Select
          label="Show rows with"
          value={category ?? ""}
          options={[
            ["", "Any category"],
            ...table.categories.map(({ category }) => [category, category] as const),
          ]}
          onChange={(chosen) => onChange({ category: chosen })}
        />
      )}
      {table.hasDates && dateField("from", "From")}
      {table.hasDates && dateField("to", "To")}
      <fieldset>
        <legend class="label">Count mentions that are</legend>
        <div class="ticks">
          {Object.entries(STATUS_NAMES).map(([status, name]) => (
            <Tick
              key={status}
              label={name}
              checked={counting.includes(status)}
              disabled={String(counting) === status}
              onChange={(on) => toggle(status, on)}
            />
          ))}
        </div>
      </fieldset>
    </div>
  );
}

import type { VNode } from "preact";
import { href } from "../address.js";
import type { Audit, AuditItems } from "../answers.js";
import { studyRoute } from "../api.js";
import { Table } from "../components/table.js";
import { counted, decimal, formatCount, percent } from "../format.js";
import { useAnswer } from "../requests.js";
import type { StudyContext } from "./context.js";
import { Rulings } from "./disagreements.js";
import { VERDICT_NAMES } from "./words.js";

type Results = NonNullable<Audit["results"]>;
type Category = Results["categories"][number];

export function AuditResults({
  study,
  number,
  results,
  onRuled,
}: {
  study: StudyContext;
  number: number;
  results: Results;
  onRuled(): void;
}): VNode {
  const { categories, agreement, undecided, errors } = results;
  const items =
    useAnswer<AuditItems>(studyRoute(study.name, "audit/items"), { query: { number } }).answer?.items ?? [];
  const textOf = (id: string): VNode => (
    <p class="document" dir="auto">
      {items.find((item) => item.id === id)?.text}
    </p>
  );
  const sample = ({ relevant, decided }: Category["matched"]): string => `${relevant} of ${decided}`;
  return (
    <>
      <section class="card stack">
        <Table
          label="Results of the audit"
          rows={categories}
          columns={[
            { title: "Category", cell: ({ category }) => category },
            {
              title: "Documents found",
              cell: ({ matched }) => formatCount(matched.documents),
              class: "number wide",
            },
            { title: "Right in sample", cell: ({ matched }) => sample(matched), class: "number wide" },
            { title: "Missed in sample", cell: ({ unmatched }) => sample(unmatched), class: "number wide" },
            {
              title: "Precision",
              cell: ({ precision }) => <Estimate estimate={precision} />,
              class: "number",
            },
            {
              title: "Estimated recall",
              cell: ({ recall }) => <Estimate estimate={recall} />,
              class: "number",
            },
          ]}
        />
        <small>
          Precision is the share of found documents that are right. Recall is the share of right documents
          that were found. Each has its 95% interval.
          {results.late > 0 &&
            ` ${counted(results.late, "verdict was", "verdicts were")} changed after the audit closed.`}
          {agreement &&
            agreement.items > 0 &&
            ` All judges agreed on ${percent(agreement.unanimous)} of ${counted(agreement.items, "document")}; Fleiss' kappa ${decimal(agreement.kappa)}.`}
        </small>
        {study.organises && (
          <div>
            <a class="button primary" href={href(["table"], { study: study.name })}>
              Take the table
            </a>
          </div>
        )}
      </section>
      {undecided.length > 0 && (
        <>
          <h2>Undecided, and left out until the organiser rules</h2>
          <ul class="card disputes">
            {items
              .filter(({ id }) => undecided.includes(id))
              .map(({ id, question }) => (
                <li key={id} class="stack">
                  <div class="spread">
                    <h3>{question}</h3>
                    {study.organises && (
                      <Rulings
                        study={study}
                        id={id}
                        about="this document"
                        names={VERDICT_NAMES}
                        choices={["yes", "no"]}
                        onRuled={onRuled}
                      />
                    )}
                  </div>
                  {textOf(id)}
                </li>
              ))}
          </ul>
        </>
      )}
      {errors.length > 0 && (
        <>
          <h2>Where the judges contradict the list</h2>
          <ul class="card disputes">
            {errors.map(({ id, category, document, matched }) => (
              <li key={id}>
                <details>
                  <summary>
                    {matched ? "Wrongly found" : "Missed"} for “{category}”: {document}
                  </summary>
                  {textOf(id)}
                </details>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function Estimate({ estimate }: { estimate: Category["precision"] }): VNode {
  return !estimate ? (
    <small>unknown</small>
  ) : (
    <>
      <b>{percent(estimate.value)}</b>{" "}
      <small>
        ({percent(estimate.low)} to {percent(estimate.high)})
      </small>
    </>
  );
}

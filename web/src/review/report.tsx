import type { VNode } from "preact";
import type { Report } from "../answers.js";
import { download, studyRoute } from "../api.js";
import { Command } from "../components/command.js";
import { Answered, Problem, Warnings } from "../components/states.js";
import { Table } from "../components/table.js";
import { counted, formatCount } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import type { StudyContext } from "./context.js";
import { kindOf, STALE_AUDIT } from "./words.js";

const FILES = [
  {
    title: "Report",
    format: undefined,
    ending: "-report.html",
    use: "A page to print and sign. It holds no document.",
  },
  { title: "CSV", format: "csv", ending: ".csv", use: "The accepted list, for a spreadsheet." },
  { title: "spaCy rules", format: "spacy", ending: ".jsonl", use: "The accepted list, for an NLP pipeline." },
  {
    title: "Synonyms",
    format: "synonyms",
    ending: "-synonyms.txt",
    use: "Terms that mean the same, for Solr or Elasticsearch.",
  },
  {
    title: "Dictionary rows",
    format: "dictionary",
    ending: "-dictionary.csv",
    use: "Terms that mean the same and that your dictionary lacks.",
  },
  {
    title: "Judged sentences",
    format: "sentences",
    ending: "-sentences.csv",
    use: "Each with its decision. They quote the documents.",
  },
];

export function ReportSection({ study }: { study: StudyContext }): VNode {
  const { name, status } = study;
  const asked = useAnswer<Report>(studyRoute(name, "report"), { live: true });
  const saving = useAction();
  const open = status.seeds.filter((seed) => seed.open).length;
  return (
    <>
      <Warnings
        warnings={[
          ...(open > 0
            ? [`${counted(open, "round is", "rounds are")} still open, so the list may change.`]
            : []),
          ...(asked.answer?.audit?.stale ? [STALE_AUDIT] : []),
        ]}
      />
      <div class="cards files">
        {FILES.filter(
          ({ format }) => !format || format === "csv" || kindOf(status).exports.includes(format),
        ).map(({ title, format, ending, use }) => (
          <section key={title} class="card">
            <h2>{title}</h2>
            <p>{use}</p>
            <button
              type="button"
              aria-label={`Download ${title}`}
              onClick={() =>
                saving.run(() =>
                  download(name + ending, studyRoute(name, format ? "export" : "report.html"), {
                    query: { format },
                  }),
                )
              }
            >
              Download
            </button>
          </section>
        ))}
      </div>
      <Problem failure={saving.failure} />
      <Answered asked={asked} waiting="Writing the report…">
        {({ methods, judges, listHash, started }) => (
          <section class="card stack">
            <h2>Draft methods paragraph</h2>
            <p class="narrow">{methods}</p>
            <Table
              label="Judges"
              rows={judges}
              columns={[
                { title: "Judge", cell: ({ judge }) => judge },
                { title: "Verdicts", cell: ({ verdicts }) => formatCount(verdicts), class: "number" },
                {
                  title: "Given after a round closed",
                  cell: ({ late }) => formatCount(late),
                  class: "number",
                },
                { title: "Latest", cell: ({ last }) => last?.slice(0, 10) ?? "–", class: "number" },
              ]}
            />
            <small>
              Started on {started.slice(0, 10)}. This list's hash, to cite it by: <code>{listHash}</code>
            </small>
          </section>
        )}
      </Answered>
      <Command words={["patterns", "report", { study: name }, "--out", `${name}-report.html`]} />
    </>
  );
}

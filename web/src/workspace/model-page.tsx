/** A workspace's model: what it holds, what to do next, and the ways to change it. */

import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { go, href, hrefIn } from "../address.js";
import type { Contents } from "../answers.js";
import { ask } from "../api.js";
import { AskDialog, RenameDialog } from "../components/ask-dialog.js";
import { DropZone } from "../components/drop-zone.js";
import { Loading, Problem, Warnings } from "../components/states.js";
import { counted, listed } from "../format.js";
import { useKept } from "../kept.js";
import { isActive, modelRoute, useContents } from "./contents.js";
import { StudyLinks } from "./home.js";
import { ImportForm } from "./import-form.js";
import { JobCard } from "./jobs.js";
import { RemoveDocuments } from "./remove-documents.js";

type Model = Contents["models"][number];

const MOST_FILES_NAMED = 5;

export function ModelPage({
  name,
  isAdding,
  onChanged,
}: {
  name: string;
  isAdding: boolean;
  onChanged(): void;
}): VNode {
  const contents = useContents();
  const [files, setFiles] = useKept<File[]>("files to add", []);
  const { answer, failure, reload } = contents;
  const model = answer?.models.find((listed) => listed.model === name);
  const job = answer?.jobs.findLast((listed) => listed.model === name);
  useEffect(() => {
    if (job?.state === "done") onChanged();
  }, [job?.id, job?.state]);
  if (!model)
    return failure ? <Problem failure={failure} retry={reload} /> : <Loading>Opening the model…</Loading>;
  if (isAdding && files.length > 0) {
    return (
      <>
        <header class="intro">
          <h1>Add documents</h1>
          <p>A note or post with an id that the model holds replaces the one there.</p>
        </header>
        <ImportForm files={files} onFiles={setFiles} contents={contents} model={model} />
      </>
    );
  }
  return (
    <>
      <header class="spread">
        <div class="intro">
          <h1>{name}</h1>
          <p>{describe(model)}</p>
        </div>
        <div class="row">
          <RenameDialog
            name={name}
            onRename={(to) =>
              ask(modelRoute(name, "rename"), { body: { name: to } }).then(() =>
                location.replace(hrefIn(to, ["documents"])),
              )
            }
          />
          <DeleteModel {...model} />
        </div>
      </header>
      <Problem failure={failure ?? model.failure} />
      {job && <JobCard job={job} onCancelled={reload} />}
      {job?.state === "done" && (
        <p class="notice good" role="status">
          {job.summary}
        </p>
      )}
      {job?.state === "done" && <Warnings warnings={job.warnings} />}
      <section class="card stack">
        <div class="spread">
          <div>
            <h2>{model.studies.length > 0 ? "Studies" : "Next: say what to look for"}</h2>
            <p class="quiet">
              A study is a list of events or terms that you review and audit. Its table tells which documents
              mention each.
            </p>
          </div>
          {model.studies.length > 0 && (
            <a class="button" href={href(["start"])}>
              Start a study
            </a>
          )}
        </div>
        {model.studies.length > 0 ? <StudyLinks model={name} studies={model.studies} /> : <WaysToStart />}
      </section>
      {!(job && isActive(job)) && (
        <div class="halves">
          <section class="card stack">
            <div>
              <h2>Add documents</h2>
              <p class="quiet">Newer notes or posts, or corrected ones. Verdicts are kept.</p>
            </div>
            <DropZone
              small
              label="Choose a file to add"
              onFiles={(chosen) => {
                setFiles(chosen);
                go(["documents", "add"]);
              }}
            />
          </section>
          <section class="card stack">
            <div>
              <h2>Remove documents</h2>
              <p class="quiet">
                When somebody withdraws consent. Their text leaves the model and its studies.
              </p>
            </div>
            <div>
              <RemoveDocuments model={model} onStarted={reload} />
            </div>
          </section>
        </div>
      )}
    </>
  );
}

function describe({ documents, inputs, dictionaries, columns }: Model): string {
  if (documents === undefined) return "";
  const names = [...new Set(inputs)];
  const from = names.length > MOST_FILES_NAMED ? counted(names.length, "file") : listed(names, "and");
  return [
    counted(documents, "document"),
    columns?.groupBy && `, one for each “${columns.groupBy}”,`,
    from && ` from ${from}`,
    dictionaries.length > 0
      ? `, with the dictionary ${listed(dictionaries, "and")}.`
      : ", with no dictionary.",
  ]
    .filter(Boolean)
    .join("");
}

function DeleteModel({ model, studies }: Model): VNode {
  const remove = async (): Promise<void> => {
    await ask(modelRoute(model, "delete"), { body: { studies } });
    location.replace(hrefIn(undefined, []));
  };
  return (
    <AskDialog
      danger
      label="Delete"
      title={`Delete “${model}”?`}
      confirm="Delete the model"
      onConfirm={remove}
    >
      <p>
        The model and its copy of your text are erased. This cannot be undone. Your own files are not touched.
      </p>
      {studies.length > 0 && (
        <p>
          <b>
            {counted(studies.length, "study goes", "studies go")} with it, verdicts and all:{" "}
            {listed(
              studies.map((study) => `“${study}”`),
              "and",
            )}
            .
          </b>
        </p>
      )}
    </AskDialog>
  );
}

const WAYS_TO_START = [
  {
    query: { from: "starter" },
    title: "Life events",
    text: "A ready-made list for posts: bereavement, job loss, abuse and more.",
  },
  {
    query: { kind: "terms" },
    title: "A condition or a drug",
    text: "Type one name for it. medsem proposes the others that your notes use.",
  },
  { query: { from: "list" }, title: "A list of my own", text: "Terms or patterns that you have in a file." },
];

function WaysToStart(): VNode {
  return (
    <div class="cards">
      {WAYS_TO_START.map(({ query, title, text }) => (
        <a key={title} class="card choice" href={href(["start"], query)}>
          <b>{title}</b>
          <p>{text}</p>
        </a>
      ))}
    </div>
  );
}

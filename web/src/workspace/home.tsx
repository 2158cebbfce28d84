/** A workspace's first page: its models, and the way to a new one. */

import type { VNode } from "preact";
import { LIMITS } from "../../../src/server/limits.js";
import { go, hrefIn } from "../address.js";
import type { Contents } from "../answers.js";
import { ask } from "../api.js";
import { DropZone } from "../components/drop-zone.js";
import { Loading, Problem, Warnings } from "../components/states.js";
import { counted, listed } from "../format.js";
import { useKept } from "../kept.js";
import { useAction } from "../requests.js";
import { isActive, useContents } from "./contents.js";
import { ImportForm } from "./import-form.js";
import { JobCard } from "./jobs.js";

const STEPS = [
  ["Build a model", "medsem reads your notes or posts, and learns how their words are used."],
  [
    "Review a list",
    "Start from ready-made life events, a few examples or your own terms. Say yes or no to what it finds.",
  ],
  ["Audit it", "Read a random sample, to learn how often the list is right and how much it misses."],
  ["Take the table", "Who mentions what, and since when, with precision, recall and a methods paragraph."],
];

export function Home({ isBuilding }: { isBuilding: boolean }): VNode {
  const contents = useContents();
  const [files, setFiles] = useKept<File[]>("files to build from", []);
  const demo = useAction();
  const { answer, failure, reload } = contents;
  if (!answer)
    return failure ? <Problem failure={failure} retry={reload} /> : <Loading>Opening the workspace…</Loading>;
  if (isBuilding && files.length > 0) {
    return (
      <>
        <header class="intro">
          <h1>Build a model</h1>
          <p>Check that the file was read as you meant, and say what its columns hold.</p>
        </header>
        <ImportForm files={files} onFiles={setFiles} contents={contents} />
      </>
    );
  }
  const isEmpty = answer.models.length === 0 && !answer.jobs.some(isActive);
  return (
    <>
      <header class={isEmpty ? "intro welcome" : "intro"}>
        <h1>{isEmpty ? "From your notes or posts to a table of who mentions what" : "Your models"}</h1>
        <p>
          {isEmpty
            ? "Your text stays on the computer that runs medsem."
            : "Each holds a set of documents, and what medsem has learned from them."}
        </p>
      </header>
      <Problem failure={failure} />
      <Warnings warnings={answer.warnings} />
      {answer.jobs.map((job) => (
        <JobCard key={job.id} job={job} onCancelled={reload} />
      ))}
      {answer.models.length > 0 && (
        <ul class="models">
          {answer.models.map((model) => (
            <ModelCard key={model.model} {...model} />
          ))}
        </ul>
      )}
      <DropZone
        label="Choose a file"
        onFiles={(chosen) => {
          setFiles(chosen);
          go(["new"]);
        }}
      >
        <b>Drop a spreadsheet of notes or posts here</b>
        <small>
          Excel, CSV, JSON Lines, Parquet, PubMed or text files, of up to {LIMITS.fileBytes / 2 ** 30} GB each
        </small>
      </DropZone>
      {isEmpty && (
        <>
          <div class="row centred">
            <span class="quiet">No file at hand?</span>
            <button
              type="button"
              onClick={() => demo.run(() => ask("workspace/demo", { body: {} }).then(reload))}
            >
              Try the demo
            </button>
          </div>
          <Problem failure={demo.failure} />
          <ol class="steps">
            {STEPS.map(([title, text]) => (
              <li key={title}>
                <b>{title}</b>
                <p>{text}</p>
              </li>
            ))}
          </ol>
        </>
      )}
      {answer.otherStudies.length > 0 && (
        <section class="card stack tight">
          <h2>Studies whose model is not in this workspace</h2>
          <StudyLinks studies={answer.otherStudies} />
        </section>
      )}
    </>
  );
}

function ModelCard({ model, documents, dictionaries, studies, failure }: Contents["models"][number]): VNode {
  return (
    <li class="card stack tight">
      <h2 class="subject">
        <a href={hrefIn(model, ["documents"])}>{model}</a>
      </h2>
      <Problem failure={failure} />
      {documents !== undefined && (
        <p class="quiet">
          {counted(documents, "document")}
          {dictionaries.length > 0 && `, with ${listed(dictionaries, "and")}`}
        </p>
      )}
      {studies.length > 0 ? <StudyLinks model={model} studies={studies} /> : <small>No study yet</small>}
    </li>
  );
}

export function StudyLinks({ model, studies }: { model?: string; studies: readonly string[] }): VNode {
  return (
    <ul class="study-links">
      {studies.map((study) => (
        <li key={study} class="spread unbroken">
          <a href={hrefIn(model, ["review", study])}>{study}</a>
          {model !== undefined && (
            <a href={hrefIn(model, ["table"], { study })} aria-label={`Table of ${study}`}>
              Table
            </a>
          )}
        </li>
      ))}
    </ul>
  );
}

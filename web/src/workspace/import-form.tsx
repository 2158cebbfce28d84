/** From chosen files to a new model, or to more documents in one. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { hrefIn } from "../address.js";
import type { Columns, Contents, Job, Preview } from "../answers.js";
import { ask, Failure } from "../api.js";
import { Command, flag, MODEL } from "../components/command.js";
import { EncodingSelect, Field, Form, LanguageSelect, PRIVATE, Tick } from "../components/controls.js";
import { DropZone } from "../components/drop-zone.js";
import { Loading, Problem, Warnings } from "../components/states.js";
import { FIELD_LABELS } from "../format.js";
import { type Asked, useAction } from "../requests.js";
import { FirstRows, firstChoice, MainColumns, OtherColumns } from "./columns.js";
import { isActive, modelRoute } from "./contents.js";
import { columnFlags, describeFiles, nameFor, type Place, pathOf, placeOf } from "./import-words.js";
import { JobCard, Progress } from "./jobs.js";
import { useUploader } from "./uploader.js";

interface ImportFormProps {
  files: File[];
  onFiles(files: File[]): void;
  contents: Asked<Contents>;
  /** The model to add to. Without one, a new model is built. */
  model?: Contents["models"][number];
}

export function ImportForm({ files, onFiles, contents, model }: ImportFormProps): VNode {
  const [uploader, sending] = useUploader();
  const [preview, setPreview] = useState<Preview | Failure>();
  const [chosen, setChosen] = useState<Columns>({});
  const [encoding, setEncoding] = useState("");
  const [skipBad, setSkipBad] = useState(false);
  const [language, setLanguage] = useState("");
  const [dictionary, setDictionary] = useState<File[]>([]);
  const [dictionaryEncoding, setDictionaryEncoding] = useState("");
  const [name, setName] = useState(() => nameFor(files[0], contents.answer?.models ?? []));
  const [started, setStarted] = useState<Job>();
  const [refusal, setRefusal] = useState<Failure>();
  const starting = useAction();
  const form = useRef<HTMLDivElement>(null);

  useEffect(() => {
    let wanted = true;
    setPreview(undefined);
    setStarted(undefined);
    setRefusal(undefined);
    uploader
      .withIds([files[0]], ([file]) =>
        ask<Preview>("workspace/preview", { body: { file, encoding: encoding || undefined } }),
      )
      .catch((failure: Failure) => failure)
      .then((answer) => {
        if (!wanted) return;
        setPreview(answer);
        setChosen(answer instanceof Error || !answer.hasColumns ? {} : firstChoice(answer, model?.columns));
      });
    return () => {
      wanted = false;
    };
  }, [files, encoding]);

  // A job that the server does not list was lost when the server stopped.
  const listed = contents.answer?.jobs.find(({ id }) => id === started?.id);
  const job = listed ?? (contents.loading || contents.failure ? started : undefined);
  const lost = started && !job ? new Failure("stopped", "The work was stopped. Start it again.") : undefined;
  const leaveIfDone = (ended: Job | undefined): void => {
    if (ended?.state !== "done") return;
    onFiles([]);
    location.replace(hrefIn(ended.model, ["documents"]));
  };
  useEffect(() => leaveIfDone(job), [job?.state]);

  const start = async (): Promise<void> => {
    setStarted(undefined);
    setRefusal(undefined);
    const reading = { ...chosen, encoding: encoding || undefined, skipBad };
    try {
      const answer = await uploader.withIds([...files, ...dictionary], (ids) => {
        const body = { ...reading, files: ids.slice(0, files.length) };
        if (model) return ask<{ job: Job }>(modelRoute(model.model, "add"), { body });
        const building = {
          name,
          dictionary: ids.slice(files.length),
          language: language || undefined,
          dictionaryEncoding: dictionaryEncoding || undefined,
        };
        return ask<{ job: Job }>("workspace/models", { body: { ...body, ...building } });
      });
      uploader.discard();
      contents.reload();
      setStarted(answer.job);
    } catch (failure) {
      if (failure instanceof Failure) setRefusal(failure);
    }
  };

  const shown = preview instanceof Error ? undefined : preview;
  const columns = shown?.hasColumns ? shown.columns : undefined;
  const failure = preview instanceof Failure ? preview : (refusal ?? job?.failure ?? lost);
  const place = failure && placeOf(failure, files, dictionary, columns !== undefined);
  const failureOf = (field: Place): Error | undefined => (field === place ? (failure as Error) : undefined);
  useEffect(() => {
    const alert = form.current?.querySelector("[role=alert]");
    alert?.closest("details")?.setAttribute("open", "");
    alert?.closest(".field, fieldset")?.querySelector<HTMLElement>("input, select")?.focus();
    alert?.scrollIntoView({ block: "center" });
  }, [failure?.message]);
  const working = starting.busy || (job !== undefined && isActive(job));
  const fields = columns && { columns, chosen, onChange: setChosen, failureOf };
  const replaceFiles = (others: File[]): void => {
    uploader.discard();
    onFiles(others);
  };

  return (
    <div ref={form}>
      <Form class="stack" onSubmit={() => working || starting.run(start)}>
        <fieldset class="card stack" disabled={working}>
          <div class="spread">
            <div>
              <h2>Documents</h2>
              <p class="quiet">{describeFiles(files)}</p>
            </div>
            <DropZone small label="Choose other files" onFiles={replaceFiles} />
          </div>
          <Problem failure={failureOf("files")} />
          {!preview && !sending && <Loading>Reading the first rows…</Loading>}
          {shown && <Warnings warnings={shown.warnings} />}
          {shown && (
            <FirstRows preview={shown} chosen={columns ? chosen : { textColumn: ["text"], idColumn: "id" }} />
          )}
          {fields && <MainColumns {...fields} />}
          <details>
            <summary>More choices</summary>
            <div class="stack">
              {fields && <OtherColumns {...fields} />}
              <div class="fields">
                <EncodingSelect value={encoding} onChange={setEncoding} failure={failureOf("--encoding")} />
                {!model && (
                  <LanguageSelect value={language} onChange={setLanguage} failure={failureOf("--language")} />
                )}
                <div class="field">
                  <Tick
                    label={FIELD_LABELS["--skip-bad"]}
                    hint="You are told how many."
                    checked={skipBad}
                    onChange={setSkipBad}
                  />
                  <Problem failure={failureOf("--skip-bad")} />
                </div>
              </div>
            </div>
          </details>
        </fieldset>
        {!model && (
          <fieldset class="card stack" disabled={working}>
            <div class="spread">
              <div class="narrow">
                <h2>
                  Dictionary <small>optional</small>
                </h2>
                <p class="quiet">
                  {dictionary.length > 0
                    ? describeFiles(dictionary)
                    : "It tells medsem that “heart attack” and “myocardial infarction” are one thing. Use a table of id and term, or MeSH, OBO, UMLS, SNOMED CT or OMOP files. Forum posts need none."}
                </p>
              </div>
              <div class="row">
                <DropZone small label="Choose a dictionary" onFiles={setDictionary} />
                {dictionary.length > 0 && (
                  <button type="button" onClick={() => setDictionary([])}>
                    Use none
                  </button>
                )}
              </div>
            </div>
            <Problem failure={failureOf("dictionary")} />
            {(place === "--dictionary-encoding" || dictionaryEncoding) && (
              <EncodingSelect
                label={FIELD_LABELS["--dictionary-encoding"]}
                value={dictionaryEncoding}
                onChange={setDictionaryEncoding}
                failure={failureOf("--dictionary-encoding")}
              />
            )}
          </fieldset>
        )}
        <div class="card stack">
          <div class="finish">
            {!model && (
              <Field label="Name of the model" failure={failureOf("name")}>
                <input
                  {...PRIVATE}
                  type="text"
                  required
                  maxLength={60}
                  readOnly={working}
                  value={name}
                  onInput={(event) => setName(event.currentTarget.value)}
                />
              </Field>
            )}
            <button type="submit" class="primary" disabled={!shown} aria-disabled={working}>
              {model ? "Add the documents" : "Build the model"}
            </button>
          </div>
          <Problem failure={failureOf("form")} />
          <Command
            words={[
              model ? ["add", MODEL] : "index",
              files.map(pathOf),
              columnFlags(chosen),
              flag("--encoding", encoding),
              flag("--skip-bad", skipBad),
              flag("--language", language),
              dictionary.length > 1
                ? ["--dictionary", "FOLDER_OF_THE_DICTIONARY"]
                : dictionary.map((file) => ["--dictionary", pathOf(file)]),
              flag("--dictionary-encoding", dictionaryEncoding),
              !model && ["--out", { model: name }],
            ]}
          />
        </div>
        <div class="floating">
          {sending && (
            <Progress
              title={`Copying ${sending.file}`}
              stage="To the workspace"
              done={sending.done}
              onCancel={() => (preview ? uploader.discard() : replaceFiles([]))}
            />
          )}
          {job && isActive(job) && (
            <JobCard
              job={job}
              onCancelled={(ended) => {
                leaveIfDone(ended);
                setStarted(undefined);
                contents.reload();
              }}
            />
          )}
          {working && <Problem failure={contents.failure} />}
        </div>
      </Form>
    </div>
  );
}

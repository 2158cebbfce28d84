/** From chosen files to a new model, or to more documents in one. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { hrefIn } from "../address.js";
import type { Columns, Contents, Job, Preview } from "../answers.js";
import { ask, Failure } from "../api.js";
import { Command, flag, MODEL, type Word } from "../components/command.js";
import { EncodingSelect, Field, Form, LanguageSelect, PRIVATE, Tick } from "../components/controls.js";
import { DropZone } from "../components/drop-zone.js";
import { Loading, Problem, Warnings } from "../components/states.js";
import { counted, FIELD_LABELS, type Flag, fileSize, flagsIn } from "../format.js";
import { type Asked, useAction } from "../requests.js";
import { FirstRows, firstChoice, MainColumns, OtherColumns } from "./columns.js";
import { isActive, modelRoute } from "./contents.js";
import { JobCard, Progress } from "./jobs.js";
import { useUploader } from "./uploader.js";

const COLUMN_FLAGS: Flag[] = [
  "--text-column",
  "--id-column",
  "--group-by",
  "--date-column",
  "--order-column",
  "--date-order",
  "--keep-columns",
];
/** Their fields are under "More choices". */
const FOLDED_FLAGS: Flag[] = [
  "--order-column",
  "--date-order",
  "--keep-columns",
  "--encoding",
  "--skip-bad",
  "--language",
];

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
  const lost =
    started && !job
      ? new Failure("stopped", "The work was stopped, and nothing was changed. Start it again.")
      : undefined;
  useEffect(() => {
    if (job?.state !== "done") return;
    onFiles([]);
    location.replace(hrefIn(job.model, ["documents"]));
  }, [job?.state]);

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
              <p class="quiet">{describe(files)}</p>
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
          <details open={FOLDED_FLAGS.includes(place as Flag) || undefined}>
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
                    ? describe(dictionary)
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
              onCancelled={() => {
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

type Place = Flag | "files" | "dictionary" | "name" | "form";

/** The part of the form that mends a failure. A message names the flag to use, or begins with the file at fault. */
function placeOf(
  { message }: { message: string },
  files: File[],
  dictionary: File[],
  hasColumns: boolean,
): Place {
  const isAbout = ({ name }: File): boolean => message.startsWith(name);
  if (/model's name|a model named/.test(message)) return "name";
  if (flagsIn(message).includes("--dictionary-encoding")) return "--dictionary-encoding";
  if (!files.some(isAbout) && dictionary.some(isAbout)) return "dictionary";
  const shown = [...FOLDED_FLAGS, ...COLUMN_FLAGS].filter(
    (flag) => hasColumns || !COLUMN_FLAGS.includes(flag),
  );
  return flagsIn(message).find((flag) => shown.includes(flag)) ?? (files.some(isAbout) ? "files" : "form");
}

function describe(files: readonly File[]): string {
  const size = fileSize(files.reduce((sum, file) => sum + file.size, 0));
  return `${files[0].name}${files.length > 1 ? ` and ${counted(files.length - 1, "other file")}` : ""}, ${size}`;
}

/** A name that begins with a hyphen would be taken for a flag. */
function pathOf({ name }: File): string {
  return name.startsWith("-") ? `./${name}` : name;
}

/** The file's name without its endings, numbered if a model has it. */
function nameFor({ name }: File, models: Contents["models"]): string {
  const base =
    name
      .split(".")[0]
      .replace(/[^\p{L}\p{M}\p{N} _-]+/gu, " ")
      .replace(/^[ _-]+/, "")
      .slice(0, 50)
      .trim() || "Documents";
  const isTaken = (wanted: string): boolean =>
    models.some(({ model }) => model.toLowerCase() === wanted.toLowerCase());
  let free = base;
  for (let number = 2; isTaken(free); number++) free = `${base} ${number}`;
  return free;
}

function columnFlags(chosen: Columns): Word {
  return [
    chosen.textColumn?.map((column) => flag("--text-column", column)),
    flag("--id-column", chosen.idColumn),
    flag("--group-by", chosen.groupBy),
    flag("--date-column", chosen.dateColumn),
    flag("--date-order", chosen.dateOrder),
    flag("--order-column", chosen.orderColumn),
    flag("--keep-columns", chosen.keepColumns?.join(",")),
  ];
}

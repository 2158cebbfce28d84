import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { LIMITS } from "../../../src/server/limits.js";
import { type Query, replace } from "../address.js";
import type { Info, Mark, Marks, Studies } from "../answers.js";
import { studyRoute } from "../api.js";
import { Command, flag, MODEL } from "../components/command.js";
import { Field, Form, LanguageSelect, PRIVATE, Select } from "../components/controls.js";
import { ContextTag, explain, Legend, MarkedText } from "../components/marked-text.js";
import { Empty, Loading, Problem, Warnings } from "../components/states.js";
import { Table } from "../components/table.js";
import { formatCount } from "../format.js";
import { useKept } from "../kept.js";
import { useAnswer } from "../requests.js";

/** After this long without typing, the text is marked again. */
const PAUSE_MS = 500;

export function Try({ query, info }: { query: URLSearchParams; info: Info }): VNode {
  const studies = useAnswer<Studies>("studies").answer?.studies.map(({ study }) => study) ?? [];
  const study = query.get("study") ?? studies[0];
  const subject = query.get("subject") ?? undefined;
  const language = query.get("language") ?? undefined;
  const change = (changes: Query): void => replace(["try"], { study, subject, language, ...changes });
  const [text, setText] = useKept("text to try", "");
  const [sent, setSent] = useKept("text that was tried", "");
  useEffect(() => {
    const timer = setTimeout(() => setSent(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  const tooLong = text.length > LIMITS.text;
  const route = study ? studyRoute(study, "marks") : "marks";
  // Marks belong to the very text that was sent, so none is shown while that differs from the box.
  const isCurrent = text === sent && text.trim() !== "" && !tooLong;
  const asked = useAnswer<Marks>(isCurrent ? route : undefined, { body: { text, subject, language } });
  const answer = asked.loading ? undefined : asked.answer;
  return (
    <>
      <header class="intro">
        <h1>Try</h1>
        <p>
          Paste a note or a post to see what medsem finds in it, and how it reads each mention. The text is
          not kept.
        </p>
      </header>
      <Form class="card stack" onSubmit={() => (text === sent ? asked.reload() : setSent(text))}>
        <Field
          label="Text"
          failure={
            tooLong
              ? new Error(`The text is over ${formatCount(LIMITS.text)} characters. Try a part of it.`)
              : undefined
          }
        >
          <textarea
            {...PRIVATE}
            rows={6}
            required
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </Field>
        <div class="finish">
          {studies.length > 0 && (
            <Select
              label="Study"
              value={study}
              options={studies.map((name) => [name, name])}
              onChange={(chosen) => change({ study: chosen })}
            />
          )}
          <Select
            label="The text is about"
            value={subject ?? ""}
            options={[
              ["", "Tell from its wording"],
              ["patient", "A patient, as in a note"],
              ["writer", "Its writer, as in a post"],
            ]}
            onChange={(chosen) => change({ subject: chosen })}
          />
          <LanguageSelect value={language ?? ""} onChange={(chosen) => change({ language: chosen })} />
          <button type="submit" class="primary">
            Mark the text
          </button>
        </div>
      </Form>
      <Problem failure={asked.failure} retry={asked.reload} />
      {asked.loading && <Loading>Reading the text…</Loading>}
      <Warnings warnings={answer?.warnings} />
      {answer?.marks.length === 0 && (
        <Empty title="Nothing to mark">
          <p>
            {info.concepts === 0
              ? "This model has no dictionary of concepts"
              : "The text has no concept of the dictionary"}
            {study
              ? `, and nothing accepted in “${study}” is in the text.`
              : ", and there is no study to apply."}
          </p>
        </Empty>
      )}
      {answer && answer.marks.length > 0 && <Found text={text} marks={answer.marks} />}
      {answer && (
        <Command
          words={[
            study ? ["patterns", "match", { study }] : ["annotate", MODEL],
            "text.txt",
            flag("--subject", subject),
            flag("--language", language),
          ]}
        />
      )}
    </>
  );
}

function Found({ text, marks }: { text: string; marks: readonly Mark[] }): VNode {
  return (
    <div class="tried">
      <section class="card stack" aria-label="Marked text">
        <MarkedText text={text} marks={marks} />
        <Legend marks={marks} />
      </section>
      <section class="card flush">
        <Table
          label="What was found"
          rows={marks.toSorted((a, b) => a.start - b.start)}
          columns={[
            { title: "In the text", cell: ({ start, end }) => text.slice(start, end) },
            {
              title: "Found as",
              cell: ({ kind, name, detail, reason }) => (
                <>
                  {name}{" "}
                  <small class="below">
                    {[kind === "match" ? `In the study: ${detail}` : detail, reason]
                      .filter(Boolean)
                      .join("; ")}
                  </small>
                </>
              ),
            },
            {
              title: "Read as",
              cell: (mark) => (
                <>
                  <ContextTag {...mark} /> <small class="below">{explain(mark)}</small>
                </>
              ),
            },
          ]}
        />
      </section>
    </div>
  );
}

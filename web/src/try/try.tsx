import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { LIMITS } from "../../../src/server/limits.js";
import { replace } from "../address.js";
import type { Info, Matches, Mentions, Studies } from "../answers.js";
import { ask } from "../api.js";
import { Field, Form, PRIVATE, Select } from "../components/controls.js";
import { Empty, Loading, Problem } from "../components/states.js";
import { Table } from "../components/table.js";
import { formatCount } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import { routeOf } from "../review/context.js";
import { cutAtMarks, type Mark, toMarks } from "./marks.js";

const CONTEXTS: Readonly<Record<Mark["context"], string>> = {
  affirmed: "Stated",
  negated: "Denied",
  hypothetical: "Hypothetical",
  other: "About somebody else",
};

/** Outlasts a visit to another view, but is never put in the address or stored. */
let draft = "";

export function Try({ query, info }: { query: URLSearchParams; info: Info }): VNode {
  const studies = useAnswer<Studies>("studies").answer?.studies.map(({ study }) => study) ?? [];
  const study = query.get("study") ?? studies[0];
  const subject = query.get("subject") ?? undefined;
  const [text, setText] = useState(draft);
  const [marked, setMarked] = useState<{ text: string; marks: Mark[] }>();
  const marking = useAction();
  const mark = async (): Promise<void> => {
    setMarked(undefined);
    if (text.length > LIMITS.text)
      throw new Error(`The text is over ${formatCount(LIMITS.text)} characters. Try a part of it.`);
    const body = { text, subject };
    const match = async (all: boolean): Promise<Matches["matches"]> =>
      study ? (await ask<Matches>(routeOf(study, "match"), { body: { ...body, all } })).matches : [];
    const [{ mentions }, counting, all] = await Promise.all([
      ask<Mentions>("annotate", { body }),
      match(false),
      match(true),
    ]);
    setMarked({ text, marks: toMarks(mentions, counting, all) });
  };
  useEffect(() => {
    if (marked) marking.run(mark);
  }, [study, subject]);
  return (
    <>
      <header class="intro">
        <h1>Try</h1>
        <p>
          Paste a note or a post to see the concepts, and a study's accepted list, marked in it. The text is
          not kept.
        </p>
      </header>
      <Form class="card stack" onSubmit={() => marking.run(mark)}>
        <Field label="Text">
          <textarea
            {...PRIVATE}
            rows={6}
            required
            value={text}
            onInput={(event) => {
              draft = event.currentTarget.value;
              setText(draft);
            }}
          />
        </Field>
        <div class="fields ending">
          {studies.length > 0 && (
            <Select
              label="Study"
              value={study}
              options={studies.map((name) => [name, name])}
              onChange={(chosen) => replace(["try"], { study: chosen, subject })}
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
            onChange={(chosen) => replace(["try"], { study, subject: chosen })}
          />
          <div>
            <button type="submit" class="primary">
              Mark the text
            </button>
          </div>
        </div>
      </Form>
      <Problem failure={marking.failure} />
      {marking.busy && <Loading>Reading the text…</Loading>}
      {marked?.marks.length === 0 && (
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
      {marked && marked.marks.length > 0 && <Marked {...marked} />}
    </>
  );
}

function Marked({ text, marks }: { text: string; marks: readonly Mark[] }): VNode {
  const classOf = ({ kind, holds }: Mark): string => (holds ? kind : `${kind} ${kind}-aside`);
  const has = (wanted: Mark["kind"]): boolean => marks.some(({ kind }) => kind === wanted);
  return (
    <div class="tried">
      <section class="card stack" aria-label="Marked text">
        <p class="document" dir="auto">
          {cutAtMarks(text, marks).map((piece, at) =>
            piece.marks.length === 0 ? (
              piece.text
            ) : (
              <mark
                key={at}
                class={piece.marks.map(classOf).join(" ")}
                title={piece.marks.map(({ name, context }) => `${name}: ${CONTEXTS[context]}`).join("\n")}
              >
                {piece.text}
              </mark>
            ),
          )}
        </p>
        <small class="row legend">
          {has("concept") && <mark class="concept">Concept</mark>}
          {has("concept") && <mark class="concept concept-aside">Concept, not stated as fact</mark>}
          {has("match") && <mark class="match">From the study</mark>}
          {has("match") && <mark class="match match-aside">From the study, not counted</mark>}
        </small>
      </section>
      <section class="card flush">
        <Table
          label="What was found"
          rows={marks}
          columns={[
            { title: "In the text", cell: (mark) => <mark class={classOf(mark)}>{mark.text}</mark> },
            {
              title: "Found as",
              cell: ({ name, detail }) => (
                <>
                  {name} <small class="below">{detail}</small>
                </>
              ),
            },
            {
              title: "Context",
              cell: ({ context, cue, kind, holds }) => (
                <>
                  {CONTEXTS[context]}{" "}
                  <small class="below">
                    {[cue && `because of “${cue}”`, kind === "match" && (holds ? "counts" : "does not count")]
                      .filter(Boolean)
                      .join("; ")}
                  </small>
                </>
              ),
            },
          ]}
        />
      </section>
    </div>
  );
}

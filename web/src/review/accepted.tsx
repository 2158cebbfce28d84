import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Accepted, Relation } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { Command, flag } from "../components/command.js";
import { Field, Form, Option, PRIVATE, Select } from "../components/controls.js";
import { Answered, Problem, Warnings } from "../components/states.js";
import { Table } from "../components/table.js";
import { capitalised, counted, formatCount } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import type { StudyContext } from "./context.js";
import { groupedBy, kindOf, ORIGIN_NAMES, RELATION_MEANINGS, RELATIONS } from "./words.js";

type Entry = Accepted["accepted"][number];

export function AcceptedList({ study }: { study: StudyContext }): VNode {
  const asked = useAnswer<Accepted>(studyRoute(study.name, "accepted"), { live: true });
  const removing = useAction();
  const { entryNoun: noun, hasRelations } = kindOf(study.status);
  const remove = ({ id, words }: Entry): void => {
    if (
      !confirm(
        `Take “${words.join(" ")}” out of the list? The report counts this as a ruling. “Everything judged” can bring it back.`,
      )
    )
      return;
    removing.run(() =>
      ask(studyRoute(study.name, "settle"), { body: { id, ruling: "no" } }).then(asked.reload),
    );
  };
  const toggleNarrower = ({ words, seed, narrower }: Entry): void => {
    const body = { text: words.join(" "), seed, narrower: !narrower, oneTerm: true };
    removing.run(() => ask(studyRoute(study.name, "add"), { body }).finally(asked.reload));
  };
  return (
    <>
      {study.organises && <Addition study={study} onAdded={asked.reload} />}
      <Problem failure={removing.failure} />
      <Answered asked={asked} waiting="Fetching the list…">
        {({ accepted }) => (
          <div class="cards lists">
            {groupedBy(accepted, ({ category }) => category).map(([category, entries]) => (
              <section key={category} class="card">
                <h2>
                  {category} <small>{counted(entries.length, noun)}</small>
                </h2>
                <Table
                  label={category}
                  rows={entries}
                  columns={[
                    {
                      title: capitalised(noun),
                      class: "wraps",
                      cell: ({ words, origin }) => (
                        <>
                          {words.join(" ")} <small>{ORIGIN_NAMES[origin]}</small>
                        </>
                      ),
                    },
                    hasRelations && { title: "Relation", cell: ({ relation }) => relation },
                    hasRelations && {
                      title: "And under it",
                      cell: (entry) => (
                        <input
                          type="checkbox"
                          aria-label={`Everything under ${entry.words.join(" ")} counts too`}
                          checked={entry.narrower ?? false}
                          disabled={!study.organises}
                          onChange={() => toggleNarrower(entry)}
                        />
                      ),
                    },
                    { title: "Sentences", cell: ({ count }) => formatCount(count), class: "number" },
                    study.organises && {
                      title: <span class="unseen">Remove</span>,
                      class: "number",
                      cell: (entry) => (
                        <button
                          type="button"
                          class="link"
                          aria-label={`Remove ${entry.words.join(" ")}`}
                          onClick={() => remove(entry)}
                        >
                          Remove
                        </button>
                      ),
                    },
                  ]}
                />
              </section>
            ))}
          </div>
        )}
      </Answered>
    </>
  );
}

/** Not the comma of "2,3-DPG". */
const SEPARATOR = /[;；，]|,(?!\d)/;

function Addition({ study, onAdded }: { study: StudyContext; onAdded(): void }): VNode {
  const { entryNoun: noun, hasRelations } = kindOf(study.status);
  const places = [
    ...new Set(study.status.seeds.map(({ seed, category }) => (hasRelations ? seed : category))),
  ];
  const [text, setText] = useState("");
  const [place, setPlace] = useState(places[0]);
  const [relation, setRelation] = useState<string>("same" satisfies Relation);
  const [narrower, setNarrower] = useState(false);
  const [isAsking, setAsking] = useState(false);
  const [warnings, setWarnings] = useState<string[]>([]);
  const adding = useAction();
  const parts = text
    .split(SEPARATOR)
    .map((part) => part.trim())
    .filter(Boolean);
  const where = hasRelations
    ? { seed: place, relation, narrower: narrower || undefined, oneTerm: true }
    : { category: place };
  const add = (texts: string[]): Promise<void> =>
    adding.run(async () => {
      setAsking(false);
      setWarnings([]);
      for (const [at, one] of texts.entries()) {
        const answer = await ask<{ added: Entry; warnings: string[] }>(studyRoute(study.name, "add"), {
          body: { text: one, ...where },
        });
        const unseen =
          answer.added.count === 0 ? [`No sentence of the corpus has “${one}”. Check its spelling.`] : [];
        setWarnings((before) => [...before, ...answer.warnings, ...unseen]);
        setText(texts.slice(at + 1).join(", "));
        onAdded();
      }
    });
  return (
    <Form class="card stack" onSubmit={() => (parts.length > 1 ? setAsking(true) : add(parts))}>
      <div class="fields ending">
        <Field label={`Add a ${noun} of your own`}>
          <input
            {...PRIVATE}
            type="text"
            required
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </Field>
        {hasRelations && (
          <Select
            label="Relation"
            value={relation}
            options={RELATIONS.map((one) => [one, RELATION_MEANINGS[one]])}
            onChange={setRelation}
          />
        )}
        <Select
          label={hasRelations ? "Seed" : "Category"}
          value={place}
          options={places.map((one) => [one, one])}
          onChange={setPlace}
        />
        <div>
          <button type="submit">{adding.busy ? "Adding…" : "Add"}</button>
        </div>
      </div>
      {hasRelations && (
        <Option
          name="narrower"
          label="This and everything under it in the dictionary"
          onChosen={() => setNarrower(!narrower)}
        />
      )}
      {isAsking && parts.length > 1 && (
        <div class="notice caution" role="status">
          <p>
            This looks like {counted(parts.length, noun)}: {parts.map((part) => `“${part}”`).join(", ")}.
          </p>
          <span class="row">
            <button type="button" class="primary" onClick={() => add(parts)}>
              Add {counted(parts.length, noun)}
            </button>
            {hasRelations && (
              <button type="button" onClick={() => add([text])}>
                Add as one term
              </button>
            )}
          </span>
        </div>
      )}
      <Problem failure={adding.failure} />
      <Warnings warnings={warnings} />
      <Command
        words={[
          [
            "patterns",
            "add",
            { study: study.name },
            parts[0] ?? "TEXT",
            hasRelations ? "--seed" : "--category",
            place,
          ],
          flag("--relation", hasRelations && relation),
          flag("--narrower", narrower),
        ]}
      />
    </Form>
  );
}

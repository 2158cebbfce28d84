import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Accepted, Relation } from "../answers.js";
import { ask } from "../api.js";
import { Field, Form, PRIVATE, Select } from "../components/controls.js";
import { Answered, Problem } from "../components/states.js";
import { Table } from "../components/table.js";
import { capitalised, counted, formatCount } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import { routeOf, type StudyContext } from "./context.js";
import { groupedBy, nounOf, RELATION_MEANINGS, RELATIONS } from "./words.js";

type Entry = Accepted["accepted"][number];

const ORIGINS: Readonly<Record<Entry["origin"], string>> = {
  listed: "From the starting list",
  ruled: "Added by a ruling",
  seed: "seed",
  judged: "",
  pseudo: "not judged",
  added: "added",
};

export function AcceptedList({ study }: { study: StudyContext }): VNode {
  const asked = useAnswer<Accepted>(routeOf(study.name, "accepted"), { live: true });
  const removing = useAction();
  const noun = nounOf(study.status);
  const remove = ({ id, words }: Entry): void => {
    if (!confirm(`Take “${words.join(" ")}” out of the list? The report counts this as a ruling.`)) return;
    removing.run(() => ask(routeOf(study.name, "settle"), { body: { id, ruling: "no" } }).then(asked.reload));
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
                      cell: ({ words, origin }) => (
                        <>
                          {words.join(" ")} <small>{ORIGINS[origin]}</small>
                        </>
                      ),
                    },
                    noun === "term" && { title: "Relation", cell: ({ relation }) => relation },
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

function Addition({ study, onAdded }: { study: StudyContext; onAdded(): void }): VNode {
  const { seeds } = study.status;
  const noun = nounOf(study.status);
  const places = [...new Set(seeds.map(({ seed, category }) => (noun === "term" ? seed : category)))];
  const [text, setText] = useState("");
  const [place, setPlace] = useState(places[0]);
  const [relation, setRelation] = useState<string>("same" satisfies Relation);
  const adding = useAction();
  const add = async (): Promise<void> => {
    const where = noun === "term" ? { seed: place, relation } : { category: place };
    await ask(routeOf(study.name, "add"), { body: { text, ...where } });
    setText("");
    onAdded();
  };
  return (
    <Form class="card stack" onSubmit={() => adding.run(add)}>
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
        {noun === "term" && (
          <Select
            label="Relation"
            value={relation}
            options={RELATIONS.map((one) => [one, RELATION_MEANINGS[one]])}
            onChange={setRelation}
          />
        )}
        <Select
          label={noun === "term" ? "Seed" : "Category"}
          value={place}
          options={places.map((one) => [one, one])}
          onChange={setPlace}
        />
        <div>
          <button type="submit">{adding.busy ? "Adding…" : "Add"}</button>
        </div>
      </div>
      <Problem failure={adding.failure} />
    </Form>
  );
}

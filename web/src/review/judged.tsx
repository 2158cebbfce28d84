/** One list of all that has been judged, ruled on or given, where any of it can be changed. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Judged, JudgedCandidate, Verdict } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { Command, flag } from "../components/command.js";
import { Field, PRIVATE, Select } from "../components/controls.js";
import { Answered, Empty, Problem } from "../components/states.js";
import { Table } from "../components/table.js";
import { capitalised, formatCount } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import type { StudyContext } from "./context.js";
import { DecisionBadge } from "./disagreements.js";
import { outbox } from "./outbox.js";
import { labels, useVerdicts } from "./own-verdicts.js";
import { kindOf, ORIGIN_NAMES, rulingsOf, textOf, VERDICT_NAMES } from "./words.js";

const PAGE = 100;

export function JudgedList({ study }: { study: StudyContext }): VNode {
  const { name, status, judge, organises } = study;
  const asked = useAnswer<Judged>(studyRoute(name, "judged"), { query: { judge }, live: true });
  const own = useVerdicts(study, judge);
  useEffect(asked.reload, [outbox.acknowledgements]);
  const [decision, setDecision] = useState("");
  const [text, setText] = useState("");
  const [shown, setShown] = useState(PAGE);
  // A row that is changed stays in view, though it may no longer pass the filter.
  const [touched, setTouched] = useState<string[]>([]);
  const ruling = useAction();
  const kind = kindOf(status);
  const isSole = status.settings.judges.length === 1;

  const give = (one: JudgedCandidate, verdict: Verdict): void => {
    setTouched([...touched, one.id]);
    labels.set(one.id, textOf(one));
    own?.give(one.id, verdict);
  };
  const rule = ({ id }: JudgedCandidate, choice: Verdict | null): void => {
    setTouched([...touched, id]);
    ruling.run(() => ask(studyRoute(name, "settle"), { body: { id, ruling: choice } }).then(asked.reload));
  };
  const passes = (one: JudgedCandidate): boolean =>
    touched.includes(one.id) ||
    (one.decision === (decision || one.decision) &&
      `${textOf(one)} ${one.category}`.toLowerCase().includes(text.trim().toLowerCase()));
  const filterBy = (set: (value: string) => void) => (value: string) => {
    set(value);
    setTouched([]);
  };

  return (
    <>
      <div class="fields">
        <Select
          label="Show"
          value={decision}
          options={[
            ["", "Everything"],
            ["accepted", "Accepted"],
            ["rejected", "Rejected or removed"],
            ["undecided", "Undecided"],
          ]}
          onChange={filterBy(setDecision)}
        />
        <Field label="With the text">
          <input
            {...PRIVATE}
            type="text"
            value={text}
            onInput={(event) => filterBy(setText)(event.currentTarget.value)}
          />
        </Field>
      </div>
      <Problem failure={ruling.failure} />
      <Answered
        asked={{ ...asked, loading: asked.loading && !asked.answer }}
        waiting="Fetching the verdicts…"
      >
        {({ judged }) => {
          const rows = judged.filter(passes).sort((a, b) => Number(b.asked) - Number(a.asked));
          if (rows.length === 0) return <Empty title="Nothing of that sort has been judged" />;
          return (
            <section class="card stack judged">
              <Table
                label="Everything judged"
                rows={rows.slice(0, shown)}
                columns={[
                  {
                    title: capitalised(kind.noun),
                    class: "wraps",
                    cell: (one) => (
                      <>
                        {textOf(one)} <small>{ORIGIN_NAMES[one.origin]}</small>
                      </>
                    ),
                  },
                  { title: "Category", cell: ({ category }) => category, class: "wide" },
                  !isSole && {
                    title: "Judges",
                    class: "wide",
                    cell: ({ verdicts }) => (
                      <small>{verdicts.map((one) => `${one.judge}: ${one.verdict}`).join(" · ")}</small>
                    ),
                  },
                  { title: "Decision", cell: (one) => <DecisionBadge candidate={one} /> },
                  own !== undefined && {
                    title: "Your verdict",
                    cell: (one) =>
                      one.asked && (
                        <Choice
                          label={`Your verdict on ${textOf(one)}`}
                          value={own.of(one.id)}
                          choices={kind.choices}
                          onChange={(verdict) => verdict && give(one, verdict)}
                        />
                      ),
                  },
                  organises && {
                    title: "Ruling",
                    cell: (one) => (
                      <Choice
                        label={`Ruling on ${textOf(one)}`}
                        value={one.ruling ?? null}
                        choices={rulingsOf(kind)}
                        none="–"
                        onChange={(choice) => rule(one, choice)}
                      />
                    ),
                  },
                ]}
              />
              {rows.length > shown && (
                <div>
                  <button type="button" onClick={() => setShown(shown + PAGE)}>
                    Show more of the {formatCount(rows.length)}
                  </button>
                </div>
              )}
              <small>
                {isSole
                  ? "A ruling overrules your verdict, until you give a new one."
                  : "A ruling overrules the judges. The report counts a verdict that is changed after its round closed as late."}
              </small>
            </section>
          );
        }}
      </Answered>
      <Command words={["patterns", "list", { study: name }, flag("--only", decision)]} />
    </>
  );
}

interface ChoiceProps {
  label: string;
  value: Verdict | null;
  choices: readonly Verdict[];
  /** The name of no choice, if that can be chosen. */
  none?: string;
  onChange(choice: Verdict | null): void;
}

function Choice({ label, value, choices, none, onChange }: ChoiceProps): VNode {
  return (
    <select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange((event.currentTarget.value as Verdict) || null)}
    >
      {(none || !value) && <option value="">{none}</option>}
      {[...new Set([...choices, ...(value ? [value] : [])])].map((choice) => (
        <option key={choice} value={choice}>
          {VERDICT_NAMES[choice]}
        </option>
      ))}
    </select>
  );
}

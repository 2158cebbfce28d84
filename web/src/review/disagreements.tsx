import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Example, Status, Verdict } from "../answers.js";
import { ask } from "../api.js";
import { Sentences } from "../components/sentences.js";
import { Answered, Empty, Problem } from "../components/states.js";
import { capitalised } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import { routeOf, type StudyContext } from "./context.js";
import { RELATIONS, VERDICT_NAMES } from "./words.js";

type Disagreement = Status["disagreements"][number];

const DECISION_TONES = { accepted: "yes", rejected: "no", undecided: "unsure" } as const;

export function Disagreements({ study }: { study: StudyContext }): VNode {
  const { disagreements, settings } = study.status;
  if (disagreements.length === 0) {
    return (
      <Empty title="Nothing to settle">
        <p>Candidates on which the judges differed, or were unsure, come here when their round has closed.</p>
      </Empty>
    );
  }
  // One that is ruled on keeps its place, so the list does not move under the hand.
  const needsRuling = ({ decision, ruling }: Disagreement): number =>
    Number(decision === "undecided" || !!ruling);
  return (
    <>
      <p class="quiet">
        {settings.judges.length > 1 && "A candidate is decided by more than half of the judges. "}
        What is undecided stays out of the list until {study.organises ? "you rule" : "the organiser rules"}{" "}
        on it.
      </p>
      <ul class="card disputes">
        {disagreements
          .toSorted((a, b) => needsRuling(b) - needsRuling(a))
          .map((one) => (
            <Dispute key={one.id} study={study} dispute={one} />
          ))}
      </ul>
    </>
  );
}

function Dispute({ study, dispute }: { study: StudyContext; dispute: Disagreement }): VNode {
  const { id, words, category, verdicts, decision, relation, ruling } = dispute;
  const { judges, kind } = study.status.settings;
  const [open, setOpen] = useState(false);
  const asked = useAnswer<{ examples: Example[] }>(open ? routeOf(study.name, "examples") : undefined, {
    query: { id },
  });
  return (
    <li>
      <div class="spread">
        <div>
          <h2>
            {words.join(" ")} <small>{category}</small>
          </h2>
          <small>
            {verdicts
              .toSorted((a, b) => judges.indexOf(a.judge) - judges.indexOf(b.judge))
              .map(({ judge, verdict }) => (judges.length > 1 ? `${judge}: ${verdict}` : verdict))
              .join(" · ")}
          </small>
        </div>
        <div class="row">
          <span class={`verdict ${DECISION_TONES[decision]}`}>
            {capitalised(decision)}
            {decision === "accepted" && relation && ` as ${relation}`}
            {ruling && ", by ruling"}
          </span>
          {study.organises && (
            <Rulings
              study={study}
              id={id}
              about={words.join(" ")}
              choices={kind === "terms" ? [...RELATIONS, "no"] : ["yes", "no"]}
              names={{ ...VERDICT_NAMES, yes: "Accept", no: "Reject" }}
              ruling={ruling}
              onRuled={study.refresh}
            />
          )}
        </div>
      </div>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Sentences</summary>
        <Answered asked={asked} waiting="Fetching the sentences…">
          {({ examples }) => <Sentences examples={examples} />}
        </Answered>
      </details>
    </li>
  );
}

interface RulingsProps {
  study: StudyContext;
  id: string;
  about: string;
  choices: readonly Verdict[];
  names: Readonly<Record<Verdict, string>>;
  ruling?: Verdict;
  onRuled(): void;
}

/** Pressing the ruling in force takes it back. */
export function Rulings({ study, id, about, choices, names, ruling, onRuled }: RulingsProps): VNode {
  const { run, failure } = useAction();
  const rule = (choice: Verdict): Promise<void> =>
    run(() =>
      ask(routeOf(study.name, "settle"), { body: { id, ruling: choice === ruling ? null : choice } }).then(
        onRuled,
      ),
    );
  return (
    <fieldset class="row" aria-label={`Ruling on ${about}`}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          class={choice}
          aria-pressed={choice === ruling}
          onClick={() => rule(choice)}
        >
          {names[choice]}
        </button>
      ))}
      <Problem failure={failure} />
    </fieldset>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Example, JudgedCandidate, Verdict } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { Command } from "../components/command.js";
import { Sentences } from "../components/sentences.js";
import { Answered, Empty, Problem } from "../components/states.js";
import { capitalised } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import type { StudyContext } from "./context.js";
import { useSinglePress } from "./single-press.js";
import { kindOf, rulingsOf, textOf, VERDICT_NAMES } from "./words.js";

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
  // One that is ruled on keeps its place, so the list does not move under the pointer.
  const needsRuling = ({ decision, ruling }: JudgedCandidate): number =>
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
      <Command words={["patterns", "status", { study: study.name }, "--disagreements"]} />
    </>
  );
}

function Dispute({ study, dispute }: { study: StudyContext; dispute: JudgedCandidate }): VNode {
  const { id, category, verdicts, ruling } = dispute;
  const { judges } = study.status.settings;
  const [open, setOpen] = useState(false);
  const asked = useAnswer<{ examples: Example[] }>(open ? studyRoute(study.name, "examples") : undefined, {
    query: { id },
  });
  return (
    <li>
      <div class="spread">
        <div>
          <h2>
            {textOf(dispute)} <small>{category}</small>
          </h2>
          <small>
            {verdicts
              .toSorted((a, b) => judges.indexOf(a.judge) - judges.indexOf(b.judge))
              .map(({ judge, verdict }) => (judges.length > 1 ? `${judge}: ${verdict}` : verdict))
              .join(" · ")}
          </small>
        </div>
        <div class="row">
          <DecisionBadge candidate={dispute} />
          {study.organises && (
            <Rulings
              study={study}
              id={id}
              about={textOf(dispute)}
              choices={rulingsOf(kindOf(study.status))}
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
          {({ examples }) => <Sentences examples={examples} study={study.name} />}
        </Answered>
      </details>
    </li>
  );
}

export function DecisionBadge({
  candidate: { decision, relation, ruling, asked },
}: {
  candidate: JudgedCandidate;
}): VNode {
  return (
    <span class={`verdict ${DECISION_TONES[decision]}`}>
      {decision === "rejected" && !asked ? "Removed" : capitalised(decision)}
      {decision === "accepted" && relation && ` as ${relation}`}
      {ruling && asked && ", by ruling"}
    </span>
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

export function Rulings({ study, id, about, choices, names, ruling, onRuled }: RulingsProps): VNode {
  const { run, failure } = useAction();
  const press = useSinglePress();
  const rule = (choice: Verdict | null) => () =>
    run(() => ask(studyRoute(study.name, "settle"), { body: { id, ruling: choice } }).then(onRuled));
  return (
    <fieldset class="row" aria-label={`Ruling on ${about}`}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          class={choice}
          aria-pressed={choice === ruling}
          {...press.on(rule(choice))}
        >
          {names[choice]}
        </button>
      ))}
      {/* It is always there, so that no button moves under a second click. */}
      <button type="button" class="link" disabled={!ruling || press.pausing} {...press.on(rule(null))}>
        Take back
      </button>
      <Problem failure={failure} />
    </fieldset>
  );
}

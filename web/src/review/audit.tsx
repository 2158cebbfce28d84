import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Audit, AuditItems, Audits } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { Command, flag } from "../components/command.js";
import { Form, NumberField, Select } from "../components/controls.js";
import { Answered, Empty, Loading, Problem, Warnings } from "../components/states.js";
import { counted } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import { AuditResults } from "./audit-results.js";
import type { StudyContext } from "./context.js";
import { JudgingPanel, NextStep } from "./judging-panel.js";
import { WhoIsJudging } from "./who.js";
import { describeAwaited, STALE_AUDIT } from "./words.js";

const PURPOSE =
  "An audit tells how often the list is right, and how much it misses. The judges read a random sample of documents, without knowing which ones the list found.";

export function AuditSection({ study }: { study: StudyContext }): VNode {
  const { answer, failure, reload } = useAnswer<Audits>(studyRoute(study.name, "audit"), { live: true });
  const closing = useAction();
  const [chosen, setChosen] = useState<number>();
  const [isRevising, setRevising] = useState(false);
  if (!answer)
    return failure ? <Problem failure={failure} retry={reload} /> : <Loading>Fetching the audit…</Loading>;
  const { audits, audit: latest } = answer;
  if (!latest) {
    return study.organises ? (
      <Draw study={study} onDrawn={reload} />
    ) : (
      <Empty title="The organiser has not drawn an audit yet">
        <p>{PURPOSE}</p>
      </Empty>
    );
  }
  const audit = audits.find(({ number }) => number === chosen) ?? latest;
  const close = (): void => {
    if (!confirm("Close the audit without waiting? Documents that are not decided are left out.")) return;
    closing.run(() =>
      ask(studyRoute(study.name, "audit/close"), { body: { number: audit.number } }).then(reload),
    );
  };
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">Audit {audit.number}</h2>
          <p class="quiet">
            {counted(audit.items, "document")}, drawn on {audit.drawn.slice(0, 10)}.{" "}
            {!audit.results && `${describeAwaited(audit.awaited, study.status)}.`}
          </p>
        </div>
        {audits.length > 1 && (
          <Select
            label="Show"
            value={String(audit.number)}
            options={audits.map(({ number, drawn }) => [
              String(number),
              `Audit ${number}, ${drawn.slice(0, 10)}`,
            ])}
            onChange={(number) => setChosen(Number(number) === latest.number ? undefined : Number(number))}
          />
        )}
        {audit.results && study.judge && (
          <button type="button" onClick={() => setRevising(!isRevising)}>
            {isRevising ? "Back to the results" : "Change a verdict"}
          </button>
        )}
        {study.organises && !audit.results && (
          <button type="button" onClick={close}>
            Close the audit
          </button>
        )}
      </div>
      <Problem failure={closing.failure} />
      <Warnings warnings={audit.stale ? [STALE_AUDIT] : []} />
      {audit.results && !(isRevising && study.judge) ? (
        <AuditResults study={study} number={audit.number} results={audit.results} onRuled={reload} />
      ) : study.judge ? (
        <Reading
          key={`${audit.number} ${study.judge}`}
          study={study}
          judge={study.judge}
          audit={audit}
          onChanged={reload}
        />
      ) : (
        study.judges && <WhoIsJudging study={study} linkFor={(judge) => study.linkTo("audit", { judge })} />
      )}
      {study.organises && latest.results && (
        <details key={latest.number}>
          <summary>Draw a new audit</summary>
          <Draw
            study={study}
            earlier={latest}
            onDrawn={() => {
              setChosen(undefined);
              setRevising(false);
              reload();
            }}
          />
        </details>
      )}
      <Command
        words={[
          "patterns",
          "audit",
          { study: study.name },
          flag("--number", chosen),
          !audit.results && ["--out", "audit.xlsx"],
        ]}
      />
    </>
  );
}

function Draw({ study, earlier, onDrawn }: { study: StudyContext; earlier?: Audit; onDrawn(): void }): VNode {
  const drawing = useAction();
  const [sizes, setSizes] = useState({ matched: "50", unmatched: "50" });
  const randomSeed = earlier && earlier.randomSeed + 1;
  const draw = (form: FormData): void => {
    const question = `Draw a new audit? Audit ${earlier?.number} is kept, and the report says how many were drawn.`;
    if (earlier && !confirm(question)) return;
    const [matched, unmatched] = ["matched", "unmatched"].map((name) => Number(form.get(name)));
    const body = { matched, unmatched, randomSeed };
    drawing.run(() => ask(studyRoute(study.name, "audit"), { body }).then(onDrawn));
  };
  return (
    <Form class="card stack narrow" onSubmit={draw}>
      <p>{PURPOSE}</p>
      <div
        class="fields"
        onInput={({ target }) =>
          setSizes({ ...sizes, [(target as HTMLInputElement).name]: (target as HTMLInputElement).value })
        }
      >
        <NumberField
          name="matched"
          label="Documents that the list found"
          hint="For each category. They tell how often it is right."
          initial={50}
        />
        <NumberField
          name="unmatched"
          label="Documents that it did not find"
          hint="For each category. They tell how much it misses."
          initial={50}
          least={0}
        />
      </div>
      <Problem failure={drawing.failure} />
      {drawing.busy && <Loading>Reading every document…</Loading>}
      <div>
        <button type="submit" class="primary">
          Draw an audit
        </button>
      </div>
      <Command
        words={[
          "patterns",
          "audit",
          { study: study.name },
          "--draw",
          flag("--matched", sizes.matched),
          flag("--unmatched", sizes.unmatched),
          flag("--random-seed", randomSeed),
        ]}
      />
    </Form>
  );
}

function Reading(props: { study: StudyContext; judge: string; audit: Audit; onChanged(): void }): VNode {
  const { study, judge, audit, onChanged } = props;
  const { number, awaited, results } = audit;
  const asked = useAnswer<AuditItems>(studyRoute(study.name, "audit/items"), { query: { judge, number } });
  const finishing = useAction();
  const finish = (): Promise<void> =>
    finishing.run(() => ask(studyRoute(study.name, "audit/finish"), { body: { number } }).then(onChanged));
  return (
    <Answered asked={asked} waiting="Fetching the documents…">
      {({ items }) => (
        <JudgingPanel
          study={study}
          judge={judge}
          questions={items}
          choices={["yes", "no", "unsure"]}
          canWithdraw={!results}
          labelOf={({ category }, at) => `${at + 1}. ${category}`}
          ask={({ category, question }) => (
            <>
              <h3 class="candidate">{category}</h3>
              <p>
                {question} <small class="below">A denial, a fear or a plan is a no.</small>
              </p>
            </>
          )}
          evidence={({ text }) => (
            <p class="document" dir="auto">
              {text}
            </p>
          )}
          onSaved={onChanged}
        >
          <h3 class="candidate">You have answered every document</h3>
          {results ? (
            <p>Choose one from your verdicts to change it. The report counts that as late.</p>
          ) : awaited.some((one) => one.judge !== judge) ? (
            <p>You can change a verdict until the last judge has finished. The results then come here.</p>
          ) : (
            <>
              <p>Look over your verdicts first: once the results are shown, a change counts as late.</p>
              <div>
                <NextStep onClick={finish}>Finish the audit and see the results</NextStep>
              </div>
              <Problem failure={finishing.failure} />
            </>
          )}
        </JudgingPanel>
      )}
    </Answered>
  );
}

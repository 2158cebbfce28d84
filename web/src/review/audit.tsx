import type { VNode } from "preact";
import type { Audit, AuditItems, LatestAudit } from "../answers.js";
import { ask } from "../api.js";
import { Form, NumberField } from "../components/controls.js";
import { Answered, Empty, Loading, Problem, Warnings } from "../components/states.js";
import { counted } from "../format.js";
import { useAction, useAnswer } from "../requests.js";
import { AuditResults } from "./audit-results.js";
import { routeOf, type StudyContext } from "./context.js";
import { Desk } from "./desk.js";
import { WhoIsJudging } from "./who.js";
import { describeAwaited } from "./words.js";

const PURPOSE =
  "An audit tells how often the list is right, and how much it misses. The judges read a random sample of documents, without knowing which ones the list found.";

export function AuditSection({ study }: { study: StudyContext }): VNode {
  const { answer, failure, reload } = useAnswer<LatestAudit>(routeOf(study.name, "audit"), { live: true });
  const closing = useAction();
  if (!answer)
    return failure ? <Problem failure={failure} retry={reload} /> : <Loading>Fetching the audit…</Loading>;
  const { audit } = answer;
  if (!audit) {
    return study.organises ? (
      <Draw study={study} onDrawn={reload} />
    ) : (
      <Empty title="The organiser has not drawn an audit yet">
        <p>{PURPOSE}</p>
      </Empty>
    );
  }
  const close = (): void => {
    if (!confirm("Close the audit without waiting? Documents that are not decided are left out.")) return;
    closing.run(() => ask(routeOf(study.name, "audit/close"), { body: {} }).then(reload));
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
        {study.organises && !audit.results && (
          <button type="button" onClick={close}>
            Close the audit
          </button>
        )}
      </div>
      <Problem failure={closing.failure} />
      <Warnings
        warnings={
          audit.stale
            ? ["The list has changed since this audit was drawn, so it describes an older list."]
            : []
        }
      />
      {audit.results ? (
        <AuditResults study={study} results={audit.results} onRuled={reload} />
      ) : study.judge ? (
        <Reading
          key={`${audit.number} ${study.judge}`}
          study={study}
          judge={study.judge}
          audit={audit}
          onSettled={reload}
        />
      ) : (
        study.judges && <WhoIsJudging study={study} linkFor={(judge) => study.linkTo("audit", { judge })} />
      )}
      {study.organises && audit.results && (
        <details key={audit.number}>
          <summary>Draw a new audit in its place</summary>
          <Draw study={study} earlier={audit} onDrawn={reload} />
        </details>
      )}
    </>
  );
}

function Draw({ study, earlier, onDrawn }: { study: StudyContext; earlier?: Audit; onDrawn(): void }): VNode {
  const drawing = useAction();
  const draw = (form: FormData): Promise<void> => {
    const [matched, unmatched] = ["matched", "unmatched"].map((name) => Number(form.get(name)));
    const body = { matched, unmatched, randomSeed: earlier && earlier.randomSeed + 1 };
    return drawing.run(() => ask(routeOf(study.name, "audit"), { body }).then(onDrawn));
  };
  return (
    <Form class="card stack narrow" onSubmit={draw}>
      <p>{PURPOSE}</p>
      <div class="fields">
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
    </Form>
  );
}

function Reading(props: { study: StudyContext; judge: string; audit: Audit; onSettled(): void }): VNode {
  const { study, judge, audit } = props;
  const asked = useAnswer<AuditItems>(routeOf(study.name, "audit/items"), { query: { judge } });
  return (
    <Answered asked={asked} waiting="Fetching the documents…">
      {({ items }) => (
        <Desk
          study={study.name}
          judge={judge}
          questions={items}
          verdicts={["yes", "no", "unsure"]}
          labelOf={({ category }, at) => `${at + 1}. ${category}`}
          ask={({ category, countOthers }) => (
            <>
              <h3 class="candidate">Does this document tell of “{category}”?</h3>
              <p>
                {countOthers
                  ? "It counts whoever it is about."
                  : "It counts only if it is about the patient or the writer."}
              </p>
            </>
          )}
          evidence={({ text }) => (
            <p class="document" dir="auto">
              {text}
            </p>
          )}
          onSettled={props.onSettled}
        >
          <h3 class="candidate">You have finished the audit</h3>
          {audit.awaited.some((one) => one.judge !== judge) && (
            <p>The results come here when every judge has finished.</p>
          )}
        </Desk>
      )}
    </Answered>
  );
}

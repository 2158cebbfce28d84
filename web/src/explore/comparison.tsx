import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Query } from "../address.js";
import type { Comparison, Example } from "../answers.js";
import { Sentences } from "../components/sentences.js";
import { Answered, Warnings } from "../components/states.js";
import { counted, decimal, percent } from "../format.js";
import { useAnswer } from "../requests.js";
import { handleOf } from "./term-box.js";

const STATUS_NOTES: Readonly<Record<Comparison["status"], string>> = {
  unknown: "No evidence about a term",
  estimated: "Estimated from a term's words",
  rare: "Too rare to trust",
  unrelated: "Unrelated in this corpus",
  scored: "Both sides, mixed",
};

interface PanelProps {
  a: string;
  b: string;
  gamma?: string;
  linkTo(changes: Query): string;
  onClose(): void;
}

export function ComparisonPanel({ a, b, gamma, linkTo, onClose }: PanelProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const asked = useAnswer<Comparison>("compare", { query: { a, b, gamma, examples: 3 } });
  const { answer } = asked;
  return (
    <dialog ref={dialog} class="panel" aria-labelledby="comparison" closedby="any" onClose={onClose}>
      <div class="spread unbroken">
        <h2 id="comparison" class="subject">
          {answer ? `${answer.a.name} and ${answer.b.name}` : "Comparison"}
        </h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      <Answered asked={asked} waiting="Gathering the evidence…">
        {(comparison) => <Evidence comparison={comparison} linkTo={linkTo} />}
      </Answered>
    </dialog>
  );
}

function Evidence({ comparison, linkTo }: { comparison: Comparison } & Pick<PanelProps, "linkTo">): VNode {
  const { a, b, score, gamma, status, together, expected, contexts, examples, warnings } = comparison;
  const terms = [a, b].map(handleOf);
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Score</dt>
          <dd>
            {decimal(score)} <small>{STATUS_NOTES[status]}</small>
          </dd>
        </div>
        {gamma !== undefined && (
          <>
            <div>
              <dt class="key goes">Goes with</dt>
              <dd>
                {decimal(comparison.syntagmatic)} <small>at {percent(1 - gamma)} weight</small>
              </dd>
            </div>
            <div>
              <dt class="key stands">Same kind</dt>
              <dd>
                {decimal(comparison.paradigmatic)} <small>at {percent(gamma)} weight</small>
              </dd>
            </div>
          </>
        )}
      </dl>
      <Warnings warnings={warnings} />
      {expected > 0 && (
        <p>
          They are together in <b>{counted(together, "document")}</b>. By chance they would be in{" "}
          {expected < 0.1 ? "fewer than 0.1" : decimal(expected, 1)}.
        </p>
      )}
      {contexts.length > 0 && (
        <section>
          <h3>Shared contexts</h3>
          <p class="row">
            {contexts.map(({ id, name, weight }) => (
              <span key={id} class="chip">
                {name} <small>{percent(weight)}</small>
              </span>
            ))}
          </p>
        </section>
      )}
      <Quoted terms={terms} title="From documents with both" examples={examples.together} />
      <Quoted
        terms={terms}
        title={`${a.name}, in ${counted(a.documents, "document")}`}
        examples={examples.a}
      />
      {a.id !== b.id && (
        <>
          <Quoted
            terms={terms}
            title={`${b.name}, in ${counted(b.documents, "document")}`}
            examples={examples.b}
          />
          {score !== null && <a href={linkTo({ term: handleOf(b) })}>Explore “{b.name}”</a>}
        </>
      )}
    </>
  );
}

function Quoted({
  title,
  examples,
  terms,
}: {
  title: string;
  examples: readonly Example[];
  terms: string[];
}): VNode | null {
  return examples.length === 0 ? null : (
    <section>
      <h3>{title}</h3>
      <Sentences examples={examples} terms={terms} />
    </section>
  );
}

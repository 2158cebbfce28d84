/** What a view shows when it has no result: nothing asked yet, waiting, or a failure. */

import type { ComponentChildren, VNode } from "preact";
import { inPageWords } from "../format.js";
import type { Asked } from "../requests.js";

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Loading({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="loading" role="status">
      {children}
    </p>
  );
}

export function Problem({
  failure,
  retry,
}: {
  failure?: { message: string; code?: string };
  retry?: () => void;
}): VNode | null {
  if (!failure) return null;
  const mayPass = ["unreachable", "busy", "failed", "cluster-failed"].includes(failure.code ?? "");
  return (
    <div class="notice problem" role="alert">
      <p>{inPageWords(failure.message)}</p>
      {retry && mayPass && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Warnings({ warnings = [] }: { warnings?: readonly string[] }): VNode | null {
  return warnings.length === 0 ? null : (
    <div class="notice caution" role="status">
      <div>
        {warnings.map((warning) => (
          <p key={warning}>{inPageWords(warning)}</p>
        ))}
      </div>
    </div>
  );
}

interface AnsweredProps<Answer> {
  asked: Asked<Answer>;
  waiting: string;
  children: (answer: Answer) => ComponentChildren;
}

/** The answer once there is one. An earlier answer fades while the next is on its way. */
export function Answered<Answer>({ asked, waiting, children }: AnsweredProps<Answer>): VNode {
  const { answer, failure, loading, reload } = asked;
  return (
    <>
      <Problem failure={failure} retry={reload} />
      {answer === undefined ? (
        loading && <Loading>{waiting}</Loading>
      ) : (
        <div class="stack" aria-busy={loading}>
          {children(answer)}
        </div>
      )}
    </>
  );
}

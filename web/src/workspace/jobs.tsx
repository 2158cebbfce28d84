import type { VNode } from "preact";
import type { Job } from "../answers.js";
import { ask } from "../api.js";
import { Problem } from "../components/states.js";
import { percent } from "../format.js";
import { useAction } from "../requests.js";
import { isActive } from "./contents.js";

const VERBS: Readonly<Record<Job["kind"], [doing: string, failed: string]>> = {
  build: ["Building", "Could not build"],
  add: ["Adding documents to", "Could not add documents to"],
  remove: ["Removing documents from", "Could not remove documents from"],
};

interface ProgressProps {
  title: string;
  stage: string;
  /** From 0 to 1. At 0 the bar shows activity alone, since some stages cannot tell how far they are. */
  done: number;
  onCancel(): void;
  cancelling?: boolean;
}

export function Progress({ title, stage, done, onCancel, cancelling }: ProgressProps): VNode {
  return (
    <section class="card stack progress" aria-label={title}>
      <div class="spread unbroken">
        <div>
          <h2>{title}</h2>
          <p class="quiet">
            <span role="status">{cancelling ? "Cancelling" : stage}</span> {done > 0 && `· ${percent(done)}`}
          </p>
        </div>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
      {done > 0 ? (
        <progress key="known" aria-label={stage} value={done} />
      ) : (
        <progress key="unknown" aria-label={stage} />
      )}
    </section>
  );
}

/** A job's progress, or why it failed. One that has succeeded shows nothing. */
export function JobCard({ job, onCancelled }: { job: Job; onCancelled(ended: Job): void }): VNode | null {
  const cancelling = useAction();
  const cancel = (): Promise<void> =>
    cancelling.run(() =>
      ask<{ job: Job }>(`workspace/jobs/${job.id}/cancel`, { body: {} }).then((answer) =>
        onCancelled(answer.job),
      ),
    );
  const [doing, failed] = VERBS[job.kind];
  if (isActive(job)) {
    return (
      <>
        <Progress
          title={`${doing} “${job.model}”`}
          stage={job.stage}
          done={job.done}
          onCancel={cancel}
          cancelling={cancelling.busy}
        />
        <Problem failure={cancelling.failure} />
      </>
    );
  }
  return !job.failure ? null : (
    <section class="card stack">
      <div class="spread unbroken">
        <h2>
          {failed} “{job.model}”
        </h2>
        <button type="button" onClick={cancel}>
          Dismiss
        </button>
      </div>
      <Problem failure={job.failure} />
    </section>
  );
}

/** The organiser's ways of ending a seed's rounds early. */

import type { VNode } from "preact";
import type { SeedStatus } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { Problem } from "../components/states.js";
import { counted } from "../format.js";
import { useAction } from "../requests.js";
import type { StudyContext } from "./context.js";
import { kindOf } from "./words.js";

export function Closing({
  study,
  seed,
  onClosed,
}: {
  study: StudyContext;
  seed: SeedStatus;
  onClosed?(): void;
}): VNode | null {
  const closing = useAction();
  if (!study.organises || seed.done) return closing.failure ? <Problem failure={closing.failure} /> : null;
  const last = seed.open ?? seed.rounds.at(-1);
  // The request names the round in view, since the judges may move on while the question is open.
  const latest = last && { length: last.length, round: last.round };
  const close = (extent: string, question: string): void => {
    if (!confirm(`${question} The verdicts so far are kept. This cannot be undone.`)) return;
    const body = { seed: seed.seed, extent, latest: extent === "seed" ? undefined : latest };
    closing.run(() => ask(studyRoute(study.name, "close"), { body }).then(onClosed).finally(study.refresh));
  };
  const { lengths } = study.status.settings;
  const length = seed.open?.length ?? seed.nextLength;
  const longer =
    length !== null && length === (last?.length ?? lengths[0])
      ? lengths[lengths.indexOf(length) + 1]
      : undefined;
  return (
    <>
      <p class="row closing">
        {seed.open && (
          <button
            type="button"
            class="link"
            onClick={() => close("round", "Close this round without waiting?")}
          >
            Close the round
          </button>
        )}
        {longer !== undefined && (
          <button
            type="button"
            class="link"
            onClick={() => close("length", `Move on to patterns of ${counted(longer, "word")}?`)}
          >
            Move on to longer patterns
          </button>
        )}
        <button type="button" class="link" onClick={() => close("seed", `End all rounds of “${seed.seed}”?`)}>
          End this {kindOf(study.status).roundsOf}
        </button>
      </p>
      <Problem failure={closing.failure} />
    </>
  );
}

import type { VNode } from "preact";
import { Empty } from "../components/states.js";
import type { StudyContext } from "./context.js";

export function WhoIsJudging({
  study,
  linkFor,
}: {
  study: StudyContext;
  linkFor(judge: string): string;
}): VNode {
  return (
    <Empty title="Who is judging?">
      <p>Choose your own name. Verdicts are saved under it.</p>
      <p class="row">
        {study.status.settings.judges.map((judge) => (
          <a key={judge} class="button" href={linkFor(judge)}>
            {judge}
          </a>
        ))}
      </p>
    </Empty>
  );
}

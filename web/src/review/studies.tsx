import type { VNode } from "preact";
import { href } from "../address.js";
import type { Studies, Viewer } from "../answers.js";
import { Answered, Empty, Warnings } from "../components/states.js";
import { counted, listed } from "../format.js";
import { useAnswer } from "../requests.js";
import { KINDS } from "./words.js";

const MOST_NAMED = 4;

export function StudyList({ viewer }: { viewer: Viewer }): VNode {
  const asked = useAnswer<Studies>("studies");
  return (
    <>
      <header class="intro spread">
        <div>
          <h1>Review</h1>
          <p>
            Start from a few seeds or a whole list, and make its table better with each round of verdicts.
          </p>
        </div>
        {viewer.canStart && (
          <a class="button primary" href={href(["start"])}>
            Start a study
          </a>
        )}
      </header>
      <Answered asked={asked} waiting="Looking for studies…">
        {({ studies, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {studies.length === 0 && (
              <Empty title="No studies yet">
                {viewer.canStart ? (
                  <p>Start one from a few seeds, such as “lost job” or “heart failure”.</p>
                ) : (
                  <CannotStart viewer={viewer} />
                )}
              </Empty>
            )}
            <div class="cards lists">
              {studies.map(({ study, settings: { kind, judges }, categories }) => (
                <section key={study} class="card">
                  <h2>
                    <a href={href(["review", study])}>{study}</a>
                  </h2>
                  <p>
                    {KINDS[kind].plural} for{" "}
                    {categories.length > MOST_NAMED
                      ? counted(categories.length, "category", "categories")
                      : listed(categories, "and")}
                    {judges.length > 1 && `, judged by ${listed(judges, "and")}`}
                  </p>
                </section>
              ))}
            </div>
          </>
        )}
      </Answered>
    </>
  );
}

export function CannotStart({ viewer }: { viewer: Viewer }): VNode {
  return viewer.role === "judge" ? (
    <p>Only the organiser can start a study.</p>
  ) : (
    <p>
      Studies need a folder to be kept in. Ask whoever runs medsem to start it with{" "}
      <code>--studies FOLDER</code>.
    </p>
  );
}

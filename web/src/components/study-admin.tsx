/** What an organiser does to a study as a whole: its name, its deletion and its judges' links. */

import type { VNode } from "preact";
import { replace } from "../address.js";
import type { JudgeLinks as Links } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import { useAnswer } from "../requests.js";
import { AskDialog, RenameDialog } from "./ask-dialog.js";
import { CopyButton } from "./command.js";
import { Field } from "./controls.js";

/** For a viewer who `canStart`. */
export function StudyActions({ name }: { name: string }): VNode {
  return (
    <div class="row">
      <RenameDialog
        name={name}
        onRename={(to) =>
          ask(studyRoute(name, "rename"), { body: { name: to } }).then(() => replace(["review", to]))
        }
      />
      <AskDialog
        danger
        label="Delete"
        title={`Delete “${name}”?`}
        confirm="Delete the study"
        onConfirm={() => ask(studyRoute(name, "delete"), { body: {} }).then(() => replace(["review"]))}
      >
        <p>
          Its list, its verdicts and its audits are erased, and its judges' links stop working. This cannot be
          undone.
        </p>
      </AskDialog>
    </div>
  );
}

/** Shows nothing unless the server is a team's. */
export function JudgeLinks({ study }: { study: string }): VNode | null {
  const { answer, reload } = useAnswer<Links>(studyRoute(study, "links"));
  return !answer?.links.length ? null : (
    <section class="card stack">
      <div>
        <h2>Links for the judges</h2>
        <p class="quiet">
          Send each judge their own link, and no other. Whoever has a link can read the corpus, and answer as
          that judge.
        </p>
      </div>
      {answer.links.map(({ judge, link }) => (
        <div key={judge} class="finish">
          <Field label={judge}>
            <input type="text" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          </Field>
          <CopyButton key={link} text={link} />
          <AskDialog
            danger
            label="Revoke"
            title={`Revoke the link of ${judge}?`}
            confirm="Revoke the link"
            onConfirm={() => ask(studyRoute(study, "links/revoke"), { body: { judge } }).then(reload)}
          >
            <p>
              It stops working at once, and a new one takes its place. Their verdicts stay, and so do the
              other judges' links.
            </p>
          </AskDialog>
        </div>
      ))}
    </section>
  );
}

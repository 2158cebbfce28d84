import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask, studyRoute, toUpload } from "../api.js";
import { Command, flag } from "../components/command.js";
import { Field, Form, NumberField, Option, Select, TABLE_FILES } from "../components/controls.js";
import { Problem } from "../components/states.js";
import { counted } from "../format.js";
import { useAction } from "../requests.js";
import type { StudyContext } from "./context.js";
import { kindOf } from "./words.js";

const STATUSES = {
  current: "Current",
  past: "Past, and may still hold",
  ended: "Ended, stopped or resolved",
  allergy: "An allergy",
} as const;

const SUBJECTS = [
  ["", "Each text's wording decides"],
  ["patient", "A patient, as in notes"],
  ["writer", "Their writer, as in posts"],
] as const;

const LANGUAGES = [
  ["", "Found from the text"],
  ["en", "English"],
  ["es", "Spanish"],
  ["zh", "Chinese"],
  ["none", "None: read no context"],
] as const;

/** What may change once a study has begun. */
export function Settings({ study }: { study: StudyContext }): VNode {
  const { settings, seeds } = study.status;
  const [subject, setSubject] = useState<string>(settings.subject ?? "");
  const [language, setLanguage] = useState(settings.language ?? "");
  const saving = useAction();
  const save = async (form: FormData): Promise<void> => {
    const file = form.get("cues") as File;
    const status = form.getAll("status");
    if (status.length === 0) throw new Error("Choose at least one status, or nothing would count.");
    const body = {
      rounds: Number(form.get("rounds")),
      countOthers: form.getAll("countOthers"),
      subject: subject || null,
      language: language || null,
      status,
      cues: file.name ? await toUpload(file) : form.has("dropCues") ? null : undefined,
    };
    await ask(studyRoute(study.name, "configure"), { body });
    study.refresh();
  };
  return (
    <details>
      <summary>Settings</summary>
      <Form class="card stack narrow" onSubmit={(form) => saving.run(() => save(form))}>
        <div class="fields">
          <NumberField name="rounds" label={kindOf(study.status).roundsLabel} initial={settings.rounds} />
          <Select label="The documents are about" value={subject} options={SUBJECTS} onChange={setSubject} />
          <Select label="Language" value={language} options={LANGUAGES} onChange={setLanguage} />
        </div>
        <div class="fields">
          <fieldset class="field">
            <legend class="label">Count a mention that is</legend>
            {Object.entries(STATUSES).map(([status, label]) => (
              <Option
                key={status}
                name="status"
                value={status}
                initial={settings.status?.some((one) => one === status) ?? true}
                label={label}
              />
            ))}
          </fieldset>
          <fieldset class="field">
            <legend class="label">Count mentions about other people in</legend>
            {[...new Set(seeds.map(({ category }) => category))].map((category) => (
              <Option
                key={category}
                name="countOthers"
                value={category}
                initial={settings.countOthers.includes(category)}
                label={category}
              />
            ))}
          </fieldset>
        </div>
        <Field
          label="Your own cues and section titles"
          hint="A table with the columns cue, effect and scope. It replaces any that the study has."
        >
          <input type="file" name="cues" accept={TABLE_FILES} />
        </Field>
        {settings.cues && (
          <Option name="dropCues" label={`Drop the study's ${counted(settings.cues.length, "cue")}`} />
        )}
        <small>
          The table follows these settings. An audit that was drawn under others is marked as out of date.
        </small>
        <Problem failure={saving.failure} />
        <div class="row">
          <button type="submit">Save the settings</button>
          <small role="status">{saving.done && "Saved"}</small>
        </div>
        <Command
          words={[
            ["patterns", "configure", { study: study.name }, "--rounds", settings.rounds],
            flag("--subject", settings.subject),
            flag("--language", settings.language),
            flag("--status", settings.status?.join(",")),
            flag("--cues", settings.cues && "CUES"),
            settings.countOthers.map((category) => flag("--count-others", category)),
          ]}
        />
      </Form>
    </details>
  );
}

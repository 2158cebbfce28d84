import type { VNode } from "preact";
import { ask } from "../api.js";
import { Form, NumberField, Option } from "../components/controls.js";
import { Problem } from "../components/states.js";
import { useAction } from "../requests.js";
import { routeOf, type StudyContext } from "./context.js";

/** What may change once a study has begun. */
export function Settings({ study }: { study: StudyContext }): VNode {
  const { settings, seeds } = study.status;
  const saving = useAction();
  const save = (form: FormData): Promise<void> => {
    const body = { rounds: Number(form.get("rounds")), countOthers: form.getAll("countOthers") };
    return saving.run(() => ask(routeOf(study.name, "configure"), { body }).then(study.refresh));
  };
  return (
    <details>
      <summary>Settings</summary>
      <Form class="card stack narrow" onSubmit={save}>
        <div class="fields">
          <NumberField
            name="rounds"
            label={settings.kind === "terms" ? "Rounds for each seed" : "Rounds for each seed and length"}
            initial={settings.rounds}
          />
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
        <Problem failure={saving.failure} />
        <div class="row">
          <button type="submit">Save the settings</button>
          <small role="status">{saving.done && "Saved"}</small>
        </div>
      </Form>
    </details>
  );
}

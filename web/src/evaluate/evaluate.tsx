import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Findings, Info } from "../answers.js";
import { ask, toUpload } from "../api.js";
import { EncodingSelect, Field, Form, Option, PRIVATE, Select, TABLE_FILES } from "../components/controls.js";
import { Loading, Problem } from "../components/states.js";
import { useAction } from "../requests.js";
import { Results } from "./results.js";

export function Evaluate({ info }: { info: Info }): VNode {
  const [correlation, setCorrelation] = useState("pearson");
  const [encoding, setEncoding] = useState("");
  const [shown, setShown] = useState<{ name: string; findings: Findings }>();
  const running = useAction();
  const run = async (form: FormData): Promise<void> => {
    setShown(undefined);
    const file = form.get("file") as File;
    const all = info.measures.filter((name) => name !== "adaptive" || info.measure === name);
    const body = {
      file: await toUpload(file, encoding),
      scoreColumn: String(form.get("scoreColumn")).trim() || undefined,
      distance: form.has("distance"),
      correlation,
      measures: form.has("baselines") ? all : undefined,
    };
    setShown({ name: file.name, findings: await ask<Findings>("experiment", { body }) });
  };
  return (
    <>
      <header class="intro">
        <h1>Evaluate</h1>
        <p>See how well this model's scores agree with pairs of terms that people have rated.</p>
      </header>
      <Form class="card stack" onSubmit={(form) => running.run(() => run(form))}>
        <Field
          label="Rated pairs"
          hint="A CSV, TSV or Excel table with the columns term1, term2 and score. It is not kept."
        >
          <input type="file" name="file" required accept={TABLE_FILES} />
        </Field>
        <div class="fields">
          <Field label="Column of ratings">
            <input {...PRIVATE} type="text" name="scoreColumn" placeholder="Only if there are several" />
          </Field>
          <Select
            label="Correlation to plot"
            value={correlation}
            options={[
              ["pearson", "Pearson's r"],
              ["spearman", "Spearman's ρ"],
            ]}
            onChange={setCorrelation}
          />
          <EncodingSelect value={encoding} onChange={setEncoding} />
        </div>
        <div class="fields ending">
          <Option
            name="distance"
            label="The ratings are distances"
            hint="A smaller number means more alike."
          />
          {!info.cluster && (
            <Option
              name="baselines"
              label="Compare with the baselines too"
              hint="The first run can take minutes."
            />
          )}
          <div>
            <button type="submit" class="primary">
              Evaluate
            </button>
          </div>
        </div>
      </Form>
      <Problem failure={running.failure} />
      {running.busy && <Loading>Scoring every pair by each measure…</Loading>}
      {shown && <Results {...shown} />}
    </>
  );
}

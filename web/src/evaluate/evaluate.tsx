import type { VNode } from "preact";
import type { Findings, Info } from "../answers.js";
import { ask, toUpload } from "../api.js";
import { Command, flag, MODEL } from "../components/command.js";
import { EncodingSelect, Field, Form, PRIVATE, Select, TABLE_FILES, Tick } from "../components/controls.js";
import { DropZone } from "../components/drop-zone.js";
import { Loading, Problem } from "../components/states.js";
import { FIELD_LABELS, type Flag, flagsIn } from "../format.js";
import { useKept } from "../kept.js";
import { useAction } from "../requests.js";
import { Results } from "./results.js";

interface Choices {
  file?: File;
  scoreColumn: string;
  encoding: string;
  distance: boolean;
  baselines: boolean;
}

/** Results carry what they were made from, since they stay while the form is changed or a later run fails. */
interface Shown {
  choices: Choices & { file: File };
  findings: Findings;
}

const FIELDS: Flag[] = ["--score-column", "--encoding"];

export function Evaluate({ info }: { info: Info }): VNode {
  const [choices, setChoices] = useKept<Choices>("evaluation choices", {
    scoreColumn: "",
    encoding: "",
    distance: false,
    baselines: false,
  });
  const [shown, setShown] = useKept<Shown | undefined>("evaluation", undefined);
  const running = useAction();
  const change = (changes: Partial<Choices>): void => setChoices({ ...choices, ...changes });
  const run = (wanted: Choices, correlation: string): Promise<void> =>
    running.run(async () => {
      const { file, encoding, distance } = wanted;
      if (!file) throw new Error("Choose a file of rated pairs.");
      const body = {
        file: await toUpload(file, encoding),
        scoreColumn: wanted.scoreColumn.trim() || undefined,
        distance,
        correlation,
        measures: wanted.baselines ? info.measures : undefined,
      };
      setShown({ choices: { ...wanted, file }, findings: await ask<Findings>("experiment", { body }) });
    });
  const place = flagsIn(running.failure?.message ?? "").find((name) => FIELDS.includes(name));
  const failureOf = (field?: Flag): Error | undefined => (field === place ? running.failure : undefined);
  return (
    <>
      <header class="intro">
        <h1>Evaluate</h1>
        <p>See how well this model's scores agree with pairs of terms that people have rated.</p>
      </header>
      <Form class="card stack" onSubmit={() => run(choices, shown?.findings.correlation ?? "pearson")}>
        <div class="spread">
          <div>
            <h2>{choices.file?.name ?? "Rated pairs"}</h2>
            <p class="quiet">
              A CSV, TSV or Excel table with the columns term1, term2 and score. The server does not keep it.
            </p>
          </div>
          <DropZone
            small
            accept={TABLE_FILES}
            label="Choose rated pairs"
            onFiles={([file]) => change({ file })}
          />
        </div>
        <div class="fields">
          <Field label={FIELD_LABELS["--score-column"]} failure={failureOf("--score-column")}>
            <input
              {...PRIVATE}
              type="text"
              placeholder="Only if there are several"
              value={choices.scoreColumn}
              onInput={(event) => change({ scoreColumn: event.currentTarget.value })}
            />
          </Field>
          <EncodingSelect
            value={choices.encoding}
            onChange={(encoding) => change({ encoding })}
            failure={failureOf("--encoding")}
          />
          <Tick
            label={FIELD_LABELS["--distance"]}
            hint="A smaller number means more alike."
            checked={choices.distance}
            onChange={(distance) => change({ distance })}
          />
          <Tick
            label="Compare with the baselines too"
            hint="The first run can take minutes."
            checked={choices.baselines}
            onChange={(baselines) => change({ baselines })}
          />
        </div>
        <div>
          <button type="submit" class="primary" aria-disabled={running.busy}>
            Evaluate
          </button>
        </div>
      </Form>
      <Problem failure={failureOf(undefined)} />
      {running.busy && <Loading>Scoring every pair by each measure…</Loading>}
      {shown && (
        <div class="stack" aria-busy={running.busy}>
          <Results name={shown.choices.file.name} findings={shown.findings}>
            <Select
              label="Correlation in the figures"
              value={shown.findings.correlation}
              options={[
                ["pearson", "Pearson's r"],
                ["spearman", "Spearman's ρ"],
              ]}
              onChange={(correlation) => run(shown.choices, correlation)}
            />
          </Results>
          <Command
            words={[
              ["evaluate", MODEL, shown.choices.file.name],
              flag("--measure", shown.findings.results.map(({ measure }) => measure).join(",")),
              flag("--score-column", shown.choices.scoreColumn.trim()),
              flag("--distance", shown.choices.distance),
              flag("--encoding", shown.choices.encoding),
            ]}
          />
        </div>
      )}
    </>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go } from "../address.js";
import type { Seeds, Viewer } from "../answers.js";
import { ask, toUpload } from "../api.js";
import {
  EncodingSelect,
  Field,
  Form,
  NumberField,
  Option,
  PRIVATE,
  Select,
  TABLE_FILES,
} from "../components/controls.js";
import { Empty, Loading, Problem, Warnings } from "../components/states.js";
import { useAction } from "../requests.js";
import { fromSeedText, toSeedText } from "./seed-text.js";
import { CannotStart } from "./studies.js";

export function StartStudy({ query, viewer }: { query: URLSearchParams; viewer: Viewer }): VNode {
  const category = query.get("category") ?? undefined;
  const [kind, setKind] = useState(query.get("kind") === "terms" ? "terms" : "patterns");
  const [seeds, setSeeds] = useState(toSeedText(query.getAll("seed").map((seed) => ({ seed, category }))));
  const [lengths, setLengths] = useState("2,3,4");
  const starting = useAction();
  if (!viewer.canStart) {
    return (
      <Empty title="A study cannot be started here">
        <CannotStart viewer={viewer} />
      </Empty>
    );
  }
  const start = async (form: FormData): Promise<void> => {
    const judges = String(form.get("judges"))
      .split(/[,;，、]/)
      .map((name) => name.trim())
      .filter(Boolean);
    const body = {
      study: form.get("study"),
      kind,
      seeds: fromSeedText(seeds),
      judges: judges.length > 0 ? judges : undefined,
      rounds: Number(form.get("rounds")),
      roundSize: Number(form.get("roundSize")),
      lengths: kind === "patterns" ? lengths.split(",").map(Number) : undefined,
    };
    go(["review", (await ask<{ study: string }>("studies", { body })).study]);
  };
  return (
    <>
      <header class="intro">
        <h1>Start a study</h1>
        <p>
          Give a few examples. medsem proposes more from the corpus, and learns from each round of verdicts.
        </p>
      </header>
      <Form class="card stack narrow" onSubmit={(form) => starting.run(() => start(form))}>
        <Field label="Name">
          <input {...PRIVATE} type="text" name="study" required maxLength={60} />
        </Field>
        <fieldset class="field">
          <legend class="label">What to collect</legend>
          <Option
            radio
            name="kind"
            value="patterns"
            initial={kind === "patterns"}
            onChosen={setKind}
            label="Patterns"
            hint="A few words that together tell of an event, such as “lost job” or “husband left”."
          />
          <Option
            radio
            name="kind"
            value="terms"
            initial={kind === "terms"}
            onChosen={setKind}
            label="Terms"
            hint="Names that mean or imply a condition, such as “CHF” for “heart failure”."
          />
        </fieldset>
        <Field label="Seeds" hint="One on each line. To group seeds, put a bar and a category after each.">
          <textarea
            {...PRIVATE}
            rows={6}
            required
            placeholder={
              kind === "terms"
                ? "heart failure\ndiabetes"
                : "lost job | Work\nboss yells | Work\nhusband left | Family"
            }
            value={seeds}
            onInput={(event) => setSeeds(event.currentTarget.value)}
          />
        </Field>
        <SeedFile onRead={(read) => setSeeds((typed) => `${typed.trim()}\n${toSeedText(read)}`.trim())} />
        <Field label="Judges" hint="Names between commas. Leave this empty if there is only one judge.">
          <input {...PRIVATE} type="text" name="judges" />
        </Field>
        <div class="fields">
          <NumberField name="roundSize" label="Candidates in a round" initial={30} />
          <NumberField
            name="rounds"
            label={kind === "terms" ? "Rounds for each seed" : "Rounds for each seed and length"}
            initial={5}
          />
          {kind === "patterns" && (
            <Select
              label="Length of a pattern"
              value={lengths}
              options={[
                ["2", "2 words"],
                ["2,3", "2 or 3 words"],
                ["2,3,4", "2 to 4 words"],
              ]}
              onChange={setLengths}
            />
          )}
        </div>
        <Problem failure={starting.failure} />
        {starting.busy && <Loading>Looking the seeds up in the corpus…</Loading>}
        <div>
          <button type="submit" class="primary">
            Start the study
          </button>
        </div>
      </Form>
    </>
  );
}

/** A file's seeds go into the box, where the user can see how they were read. */
function SeedFile({ onRead }: { onRead(seeds: Seeds["seeds"]): void }): VNode {
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState("");
  const [warnings, setWarnings] = useState<string[]>();
  const reading = useAction();
  const read = (chosen: File | undefined, readAs: string): void => {
    setFile(chosen);
    setEncoding(readAs);
    if (!chosen) return;
    reading.run(async () => {
      const answer = await ask<Seeds>("seeds", { body: { file: await toUpload(chosen, readAs) } });
      setWarnings(answer.warnings);
      onRead(answer.seeds);
    });
  };
  return (
    <>
      <Field
        label="Or add seeds from a file"
        hint="One seed a line, or a table with the columns seed and category."
      >
        <input
          type="file"
          accept={TABLE_FILES}
          onChange={(event) => read(event.currentTarget.files?.[0], "")}
        />
      </Field>
      <Problem failure={reading.failure} />
      {reading.failure?.message.includes("--encoding") && (
        <EncodingSelect value={encoding} onChange={(chosen) => read(file, chosen)} />
      )}
      <Warnings warnings={warnings} />
    </>
  );
}

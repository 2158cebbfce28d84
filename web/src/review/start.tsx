import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { go } from "../address.js";
import type { Seed, Seeds, Settings, Viewer } from "../answers.js";
import { ask } from "../api.js";
import { Command, flag, MODEL } from "../components/command.js";
import { Field, Form, NumberField, Option, PRIVATE, Select } from "../components/controls.js";
import { Empty, Loading, Problem } from "../components/states.js";
import { useAction, useAnswer } from "../requests.js";
import { ListSummary, SeedFile } from "./seed-file.js";
import { fromSeedText, toSeedText } from "./seed-text.js";
import { CannotStart } from "./studies.js";
import { KINDS } from "./words.js";

type Source = "seeds" | "starter" | "list";

const SOURCES: Readonly<Record<Source, { label: string; hint: string }>> = {
  seeds: { label: "A few seeds", hint: "Examples that you type. medsem proposes more like them." },
  starter: {
    label: "The starter list of life events",
    hint: "Patterns for family, love, school, work and social life. A language model wrote them, and no person has judged them.",
  },
  list: { label: "A list of my own", hint: "All of it is accepted, also entries that these documents lack." },
};

const STARTER = "life-events";

const LENGTHS = [
  ["1,2,3", "1 to 3 words"],
  ["1,2", "1 or 2 words"],
  ["2", "2 words"],
  ["2,3", "2 or 3 words"],
  ["1,2,3,4", "1 to 4 words"],
] as const;

/** The warnings of the latest start, which the study's page shows once. */
export const startWarnings: Map<string, string[]> = new Map();

export function StartStudy({ query, viewer }: { query: URLSearchParams; viewer: Viewer }): VNode {
  const category = query.get("category") ?? undefined;
  const oneOf = <Name extends string>(names: Record<Name, unknown>, given: string | null): Name | undefined =>
    Object.keys(names).find((name) => name === given) as Name | undefined;
  const [chosenSource, setSource] = useState<Source>(oneOf(SOURCES, query.get("from")) ?? "seeds");
  const [kindName, setKind] = useState<Settings["kind"]>(
    oneOf(KINDS, query.get("kind")) ?? (chosenSource === "starter" ? "sentences" : "patterns"),
  );
  const [typed, setTyped] = useState(toSeedText(query.getAll("seed").map((seed) => ({ seed, category }))));
  // What the box cannot show of a seed that came from a file or from Explore: whose events count, and its concept.
  const [details, setDetails] = useState(
    query.getAll("narrower").map((seed): Seed => ({ seed, narrower: true })),
  );
  const [list, setList] = useState<{ file: string; seeds: Seed[] }>();
  const [lengths, setLengths] = useState<string>(LENGTHS[0][0]);
  const [values, setValues] = useState(new FormData());
  const kind = KINDS[kindName];
  const source = chosenSource === "starter" && kind.hasRelations ? "seeds" : chosenSource;
  const starter = useAnswer<Seeds>(source === "starter" ? "starter" : undefined, {
    query: { name: STARTER },
  });
  const starting = useAction();
  if (!viewer.canStart) {
    return (
      <Empty title="A study cannot be started here">
        <CannotStart viewer={viewer} />
      </Empty>
    );
  }

  const settingsOf = (form: FormData) => ({
    study: String(form.get("study") ?? "").trim(),
    kind: kindName,
    judges: String(form.get("judges") ?? "")
      .split(/[,;，、]/)
      .map((name) => name.trim())
      .filter(Boolean),
    rounds: Number(form.get("rounds") ?? 5),
    roundSize: Number(form.get("roundSize") ?? 30),
    lengths: kind.hasLengths ? lengths.split(",").map(Number) : undefined,
    narrower: (kind.hasRelations && form.has("narrower")) || undefined,
  });
  const withDetails = (typedSeed: Seed): Seed => {
    const { whose, concept, narrower } = details.findLast(({ seed }) => seed === typedSeed.seed) ?? {};
    return { ...typedSeed, whose, ...(kind.hasRelations && { concept, narrower }) };
  };
  const start = async (form: FormData): Promise<void> => {
    const seeds =
      source === "seeds"
        ? fromSeedText(typed).map(withDetails)
        : (source === "list" ? list : starter.answer)?.seeds;
    if (!seeds?.length)
      throw new Error(source === "list" ? "Choose the file of your list." : "Give at least one seed.");
    const { judges, ...settings } = settingsOf(form);
    const body = {
      ...settings,
      seeds,
      asList: source !== "seeds" || undefined,
      judges: judges.length > 0 ? judges : undefined,
    };
    const { study, warnings } = await ask<{ study: string; warnings: string[] }>("studies", { body });
    startWarnings.set(study, warnings);
    go(["review", study]);
  };
  const shown = settingsOf(values);
  const plainSeeds = typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const sourceWords =
    source !== "seeds"
      ? flag("--list", source === "starter" ? `${STARTER}.csv` : (list?.file ?? "LIST"))
      : /[|\t"]/.test(typed) || details.length > 0
        ? flag("--seeds", "seeds.tsv")
        : plainSeeds.map((seed) => flag("--seed", seed));

  return (
    <>
      <header class="intro">
        <h1>Start a study</h1>
        <p>
          Start from a few examples or a whole list. medsem asks about what it finds, and learns from each
          round of verdicts.
        </p>
      </header>
      <div onInput={(event) => setValues(new FormData((event.target as HTMLInputElement).form ?? undefined))}>
        <Form class="card stack narrow" onSubmit={(form) => starting.run(() => start(form))}>
          <Field label="Name">
            <input {...PRIVATE} type="text" name="study" required maxLength={60} />
          </Field>
          <fieldset class="field">
            <legend class="label">What to judge</legend>
            {Object.entries(KINDS).map(([name, { plural, hint }]) => (
              <Option
                key={name}
                radio
                name="kind"
                value={name}
                initial={name === kindName}
                onChosen={() => setKind(name as Settings["kind"])}
                label={plural}
                hint={hint}
              />
            ))}
          </fieldset>
          <fieldset key={kind.hasRelations} class="field">
            <legend class="label">Start from</legend>
            {Object.entries(SOURCES)
              .filter(([name]) => name !== "starter" || !kind.hasRelations)
              .map(([name, words]) => (
                <Option
                  key={name}
                  radio
                  name="source"
                  value={name}
                  initial={name === source}
                  onChosen={() => setSource(name as Source)}
                  {...words}
                />
              ))}
          </fieldset>
          {source === "seeds" && (
            <>
              <Field
                label="Seeds"
                hint="One on each line. To group seeds, put a bar and a category after each."
              >
                <textarea
                  {...PRIVATE}
                  rows={6}
                  required
                  placeholder={kind.exampleSeeds}
                  value={typed}
                  onInput={(event) => setTyped(event.currentTarget.value)}
                />
              </Field>
              <SeedFile
                label="Or add seeds from a file"
                hint="One seed a line, or a table with the columns seed and category."
                onRead={(read) => {
                  setDetails((before) => [...before, ...(read ?? [])]);
                  setTyped((before) => `${before.trim()}\n${toSeedText(read ?? [])}`.trim());
                }}
              />
            </>
          )}
          {source === "list" && (
            <>
              <SeedFile
                label="The list's file"
                hint="One entry a line, or a table with the columns category and pattern or term."
                onRead={(seeds, file) => setList(seeds && { file, seeds })}
              />
              {list && <ListSummary seeds={list.seeds} />}
            </>
          )}
          <Problem failure={starter.failure} retry={starter.reload} />
          {starter.answer && (
            <>
              <ListSummary seeds={starter.answer.seeds} />
              <Command words={["patterns", "starter", STARTER, "--out", `${STARTER}.csv`]} />
            </>
          )}
          {kind.hasRelations && (
            <Option
              name="narrower"
              label="Each term means this and everything under it"
              hint="By the hierarchy of the model's dictionary, as “cardiomyopathy” covers its kinds."
            />
          )}
          <Field label="Judges" hint="Names between commas. Leave this empty if there is only one judge.">
            <input {...PRIVATE} type="text" name="judges" />
          </Field>
          <div class="fields">
            <NumberField name="roundSize" label="Candidates in a round" initial={30} />
            <NumberField name="rounds" label={kind.roundsLabel} initial={5} />
            {kind.hasLengths && (
              <Select label="Length of a pattern" value={lengths} options={LENGTHS} onChange={setLengths} />
            )}
          </div>
          <Problem failure={starting.failure} />
          {starting.busy && <Loading>Looking the entries up in the documents…</Loading>}
          <div>
            <button type="submit" class="primary">
              Start the study
            </button>
          </div>
        </Form>
      </div>
      <Command
        words={[
          ["patterns", "start", MODEL, "--study", { study: shown.study || "NAME" }, "--kind", kindName],
          sourceWords,
          flag("--narrower", shown.narrower),
          flag("--judges", shown.judges.join(",")),
          flag("--round-size", shown.roundSize),
          flag("--rounds", shown.rounds),
          flag("--lengths", shown.lengths?.join(",")),
        ]}
      />
    </>
  );
}

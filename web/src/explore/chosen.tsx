/** The terms that were ticked for one look-up, and what can be made of them. */

import type { ComponentChildren, VNode } from "preact";
import { go } from "../address.js";
import type { Term } from "../answers.js";
import { download } from "../api.js";
import { Problem } from "../components/states.js";
import { counted } from "../format.js";
import { useKept } from "../kept.js";
import { useAction } from "../requests.js";
import { handleOf } from "./term-box.js";

export interface Choice {
  /** `term` brings all its dictionary names, `under` everything under it too, and `spelling` only its own words. */
  kind: "term" | "under" | "spelling";
  /** A concept's id, or the text. */
  handle: string;
  name: string;
}

export interface Chosen {
  all: readonly Choice[];
  has(choice: Choice): boolean;
  set(choices: readonly Choice[], ticked: boolean): void;
}

/** The ticks outlast a change of filters, a failed request and a visit to another view. */
export function useChosen(term: Term): Chosen {
  const [all, keep] = useKept<readonly Choice[]>(`chosen for ${term.id}`, []);
  const isIn = (some: readonly Choice[], { kind, handle }: Choice): boolean =>
    some.some((other) => other.kind === kind && other.handle === handle);
  return {
    all,
    has: (choice) => isIn(all, choice),
    set: (choices, ticked) => keep([...all.filter((one) => !isIn(choices, one)), ...(ticked ? choices : [])]),
  };
}

export function choiceOf(
  term: { match: string; id: string; name: string },
  kind: Choice["kind"] = "term",
): Choice {
  return { kind, handle: handleOf(term), name: term.name };
}

interface TickProps {
  chosen: Chosen;
  choices: readonly Choice[];
  /** For a box without visible text. */
  label?: string;
  children?: ComponentChildren;
}

export function Tick({ chosen, choices, label, children }: TickProps): VNode {
  return (
    <label>
      <input
        type="checkbox"
        aria-label={label}
        checked={choices.length > 0 && choices.every(chosen.has)}
        onChange={({ currentTarget }) => chosen.set(choices, currentTarget.checked)}
      />{" "}
      {children}
    </label>
  );
}

export function ChosenList({ term, chosen }: { term: Term; chosen: Chosen }): VNode {
  const saving = useAction();
  const { all } = chosen;
  const handles = (kind: Choice["kind"]): string[] =>
    all.filter((one) => one.kind === kind).map(({ handle }) => handle);
  const spellings = handles("spelling");
  const namesIt = spellings.length > 0 || all.some(({ handle }) => handle === handleOf(term));
  const category = namesIt ? term.name : `Related to ${term.name}`;
  const save = (name: string, path: string, body: object) => () =>
    saving.run(() => download(name, path, { body }));
  return (
    <section class="card chosen stack" aria-label="Your list" data-held={all.length > 0}>
      <div class="spread">
        <span class="quiet" role="status">
          {all.length === 0 ? "Tick terms to keep them." : `${counted(all.length, "term")} ticked`}
        </span>
        <span class="row">
          <button
            type="button"
            disabled={all.length === 0}
            onClick={save(`${category}.csv`, "term-list", {
              category,
              terms: handles("term"),
              under: handles("under"),
              spellings,
            })}
          >
            Download term list
          </button>
          {spellings.length > 0 && (
            <button
              type="button"
              onClick={save("new-terms.csv", "dictionary-rows", {
                term: handleOf(term),
                synonyms: spellings,
              })}
            >
              Download dictionary rows
            </button>
          )}
          <button
            type="button"
            disabled={all.length === 0}
            onClick={() =>
              go(["start"], {
                kind: "terms",
                category,
                seed: [...new Set(all.map(({ name }) => name))],
                narrower: all.filter(({ kind }) => kind === "under").map(({ name }) => name),
              })
            }
          >
            Start a study
          </button>
        </span>
      </div>
      {all.length > 0 && (
        <p class="row">
          {all.map((choice) => {
            const name = choice.kind === "under" ? `${choice.name} and everything under it` : choice.name;
            return (
              <button
                key={name}
                type="button"
                class="chip"
                aria-label={`Untick ${name}`}
                onClick={() => chosen.set([choice], false)}
              >
                {name} ×
              </button>
            );
          })}
        </p>
      )}
      <Problem failure={saving.failure} />
    </section>
  );
}

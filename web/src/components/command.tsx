/** The command that repeats a step in a terminal. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Paths } from "../answers.js";
import { useAnswer } from "../requests.js";
import { quoteFor } from "../shell.js";

/** Stands for the path of the open model. */
export const MODEL: unique symbol = Symbol("model");

/** `{ study }` stands for a study's path, and `{ model }` for that of a workspace's model. What is false or undefined is left out, and lists are flattened. */
export type Word =
  | string
  | number
  | typeof MODEL
  | { study: string }
  | { model: string }
  | false
  | undefined
  | readonly Word[];

/** A flag with its value, or nothing if the value is empty or false. */
export function flag(name: string, value: string | number | boolean | null | undefined): Word {
  if (value === true) return name;
  return value !== false && value !== "" && value !== null && value !== undefined && [name, value];
}

/**
 * Closed until asked for, and absent for a judge, who is not told the server's paths.
 *
 * @example
 * <Command words={["patterns", "export", { study: "events" }, flag("--format", "csv")]} />
 */
export function Command({ words }: { words: readonly Word[] }): VNode | null {
  const paths = useAnswer<Paths>("paths").answer;
  if (!paths) return null;
  const command = spellOut(["medsem", words], paths)
    .map((word) => quoteFor(paths.shell, word))
    .join(" ");
  return (
    <details class="command">
      <summary>The command for this step</summary>
      <div class="spread unbroken">
        <code>{command}</code>
        <CopyButton key={command} text={command} />
      </div>
    </details>
  );
}

/** Absent where the browser offers no clipboard, as on plain HTTP to another machine. */
export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): VNode | null {
  const [copied, setCopied] = useState(false);
  if (!navigator.clipboard) return null;
  return (
    <button type="button" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
      <span aria-live="polite">{copied ? "Copied" : label}</span>
    </button>
  );
}

function spellOut(word: Word, paths: Paths): string[] {
  if (word === false || word === undefined) return [];
  if (word === MODEL) return [paths.model ?? "MODEL"];
  if (typeof word !== "object") return [String(word)];
  if ("model" in word) return [`${paths.folder}/${word.model}.model`];
  if (!("study" in word)) return word.flatMap((inner) => spellOut(inner, paths));
  const file = `${word.study}.study`;
  const known = paths.studies.find((path) => [file, word.study].includes(path.split(/[\\/]/).at(-1) ?? ""));
  return [known ?? `${paths.folder ?? "."}/${file}`];
}

import { createHash } from "node:crypto";
import { MedsemError, type Place } from "../errors.js";
import { fold, listed, quoted, tidy } from "../wording.js";

const MOST_CHOICES_SHOWN = 12;

/** The study's own spelling of a seed, category or judge that the user typed. */
export function findName(what: string, typed: string, names: readonly string[], place?: Place): string {
  const found =
    names.find((name) => name === tidy(typed)) ?? names.find((name) => fold(name) === fold(typed));
  if (found !== undefined) return found;
  throw new MedsemError("not-found", `This study has no ${what} ${quoted(typed)}. ${offer(names)}`, place);
}

export function offer(names: readonly string[]): string {
  const shown = names.slice(0, MOST_CHOICES_SHOWN).map(quoted);
  const rest = names.length - shown.length;
  return `Choose ${listed(rest > 0 ? [...shown, `one of ${rest} more`] : shown)}.`;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** An id that depends on its parts alone. The letter keeps a spreadsheet from reading it as a number. */
export function stableId(letter: string, ...parts: (string | number)[]): string {
  return letter + digest(parts).slice(0, 12);
}

export function categoriesOf(seeds: readonly { category: string }[]): string[] {
  return [...new Set(seeds.map(({ category }) => category))];
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

const MOST_FAULTS_NAMED = 100;

/** Throws one error that names every fault, a line each, so that a file is mended in one go. */
export function throwAll(faults: readonly MedsemError[], heading: string, ...advice: string[]): void {
  const lines = [...new Set(faults.map(({ message }) => message))];
  if (lines.length === 0) return;
  if (lines.length === 1) throw new MedsemError(faults[0].code, [lines[0], ...advice].join(" "));
  const rest = lines.length - MOST_FAULTS_NAMED;
  const named = [...lines.slice(0, MOST_FAULTS_NAMED), ...(rest > 0 ? [`And ${rest} more.`] : [])];
  throw new MedsemError(faults[0].code, [heading, ...named, ...advice].join("\n"));
}

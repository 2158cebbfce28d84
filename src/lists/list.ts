/** What is applied to documents: a study's accepted patterns or terms, or a plain list of them. */

import { MedsemError, type Warn } from "../errors.js";
import { categoriesOfAnyone, readSeedList, type Seed } from "../formats/seeds.js";
import { oneOf } from "../options.js";
import { spellsEnglishWord, wordForm } from "../text/word-form.js";
import { fold, listed, quoted } from "../wording.js";
import type { List, ListEntry } from "./entry.js";
import { LIST_KINDS, type ListKind } from "./kinds.js";
import { parseTerm } from "./match/terms.js";
import { parsePattern } from "./pattern.js";

/** What matching reads of a `Study`. */
export interface Judged {
  settings: { kind: string };
  list(): Promise<List>;
}

/** A study, a list that was read, the path of a plain list, or the entries themselves. One without a category is its own. */
export type ListSource = Judged | List | string | readonly (string | Seed)[];

export interface ListOptions {
  /** How a plain list is read. By default `terms`, but `patterns` for a file whose column is named pattern or seed. */
  kind?: ListKind;
  /** Categories in which other people's events count, besides those that the study names. */
  countOthers?: readonly string[];
  encoding?: string;
  /** @internal The flag that a message names for the encoding. */
  encodingFlag?: string;
  onWarning?: Warn;
}

const BY_CLASSIFIER = "(classifier)";
const MOST_CHOICES_SHOWN = 12;

export async function readList(source: ListSource, options: ListOptions = {}): Promise<List> {
  if (options.kind !== undefined) oneOf("kind", options.kind, LIST_KINDS);
  const list = await (isStudy(source) ? ofStudy(source, options) : ofPlain(source, options));
  const categories = categoriesIn(list);
  const named = (options.countOthers ?? []).map((name) => findCategory(name, categories));
  return { ...list, countOthers: [...new Set([...list.countOthers, ...named])] };
}

export function isStudy(source: ListSource): source is Judged | List {
  return typeof source !== "string" && !Array.isArray(source);
}

export function categoriesIn({ accepted }: List): string[] {
  return [...new Set(accepted.map(({ category }) => category))];
}

async function ofStudy(source: Judged | List, options: ListOptions): Promise<List> {
  const kind = "settings" in source ? source.settings.kind : source.kind;
  if (options.kind !== undefined && options.kind !== kind)
    throw new MedsemError(
      "bad-option",
      `This is a study of ${kind}. Leave --kind out: it is for a plain list.`,
    );
  return withClassifierEntries("settings" in source ? await source.list() : source);
}

/** The list with an entry for each classifier, under which the sentences that it finds without a pattern are shown. */
export function withClassifierEntries(list: List): List {
  const entries = (list.classifiers ?? [])
    .filter(({ learned }) => learned)
    .map(({ category }) => ({ key: BY_CLASSIFIER, words: [BY_CLASSIFIER], category, byClassifier: true }));
  return { ...list, accepted: [...list.accepted.filter(({ byClassifier }) => !byClassifier), ...entries] };
}

async function ofPlain(source: string | readonly (string | Seed)[], options: ListOptions): Promise<List> {
  const { seeds, column = "" } =
    typeof source === "string"
      ? await readSeedList(source, {
          encoding: options.encoding,
          encodingFlag: options.encodingFlag,
          onWarning: options.onWarning,
        })
      : { seeds: source.map((given): Seed => (typeof given === "string" ? { seed: given } : given)) };
  if (seeds.length === 0) throw new MedsemError("bad-input", "The list is empty. Give at least one term.");
  const kind = options.kind ?? (/pattern|seed/i.test(column) ? "patterns" : "terms");
  const parse = kind === "terms" ? parseTerm : parsePattern;
  const spellings = new Map<string, string>();
  const entries = new Map<string, ListEntry>();
  for (const { seed, category: named, concept, narrower } of seeds) {
    const pattern = inFile(source, () => parse(seed));
    // Two spellings of one term, with no category, are one entry.
    const identity = named ? `category ${fold(named)}` : `term ${pattern.key}`;
    const category = spellings.get(identity) ?? (named ?? seed).trim();
    spellings.set(identity, category);
    // "Fire" and "fired" are one term, but two patterns.
    const id = [identity, kind === "terms" ? pattern.key : fold(pattern.words.join(" ")), concept].join("\n");
    const entry = entries.get(id) ?? { ...pattern, category, ...(concept && { concept }) };
    entries.set(id, narrower ? { ...entry, narrower } : entry);
  }
  if (kind === "terms") warnOfCapitals(seeds, options);
  const ofAnyone = new Set(categoriesOfAnyone(seeds).map(fold));
  const countOthers = [...spellings.values()].filter((category) => ofAnyone.has(fold(category)));
  return { kind, accepted: [...entries.values()], countOthers };
}

function inFile<T>(source: unknown, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (typeof source !== "string" || !(error instanceof MedsemError)) throw error;
    throw new MedsemError(error.code, error.message, { file: source });
  }
}

/** In a list that is all in capitals, "FEVER" is more likely a word than an acronym. */
function warnOfCapitals(seeds: readonly Seed[], { onWarning }: ListOptions): void {
  if (seeds.some(({ seed }) => /[a-z]/.test(seed))) return;
  const word = seeds.find(({ seed }) => /^[A-Z]{2,5}$/.test(seed) && spellsEnglishWord(wordForm(seed)))?.seed;
  if (word)
    onWarning?.(
      `${quoted(word)} is read as an acronym, and matches only in capitals. If it is a word, write it in lower case.`,
    );
}

function findCategory(name: string, categories: readonly string[]): string {
  const found = categories.find((category) => fold(category) === fold(name));
  if (found !== undefined) return found;
  const choices = listed(categories.slice(0, MOST_CHOICES_SHOWN).map(quoted));
  throw new MedsemError(
    "not-found",
    `The list has no category ${quoted(name)}. Choose one such as ${choices}.`,
  );
}

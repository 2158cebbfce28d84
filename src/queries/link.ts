import { setImmediate } from "node:timers/promises";
import { MedsemError } from "../errors.js";
import { type PhraseRow, readPhrases } from "../formats/dictionary/phrases.js";
import { compileDictionaries, type DictionaryChoice } from "../indexing/dictionary.js";
import { type LinkedConcept, Linker } from "../linking/linker.js";
import { indexTerms } from "../linking/term-index.js";
import { cached } from "../model/cache.js";
import type { Model } from "../model/model.js";
import { wholeNumber } from "../options.js";
import { dictionaryInMemory } from "../text/concepts/dictionary.js";
import { counted, formatCount } from "../wording.js";

export type { LinkedConcept };

export interface LinkOptions extends DictionaryChoice {
  /** The most concepts for a phrase. 5 by default. */
  top?: number;
  /** The column of a table that holds the phrases. `phrase` by default. */
  column?: string;
  /** Of the file of phrases. UTF-8 by default. */
  encoding?: string;
  signal?: AbortSignal;
  onProgress?: (progress: { stage: string; done: number }) => void;
}

export interface LinkedPhrase extends PhraseRow {
  /** The best first. */
  candidates: LinkedConcept[];
}

export interface Links {
  phrases: LinkedPhrase[];
}

const MOST_CANDIDATES = 100;
const LONGEST_PHRASE = 500;
const PHRASES_BETWEEN_REPORTS = 50;

/**
 * Ranks concepts for each phrase, or for each in a file: the model's concepts, or those of `dictionaries`.
 *
 * @example
 * const { phrases } = await link(model, ["swollen ankles"], { top: 3 });
 * for (const { name, score, reason } of phrases[0].candidates) console.log(name, score, reason);
 */
export async function link(
  model: Model,
  phrases: string | readonly string[],
  options: LinkOptions = {},
): Promise<Links> {
  const top = wholeNumber("top", options.top ?? 5, 1, MOST_CANDIDATES);
  if (
    typeof phrases !== "string" &&
    !(Array.isArray(phrases) && phrases.every((phrase) => typeof phrase === "string"))
  )
    throw new MedsemError(
      "bad-input",
      'Give the phrases as an array of strings, such as ["swollen ankles"], or as the path of a file.',
    );
  const rows =
    typeof phrases === "string" ? await readPhrases(phrases, options) : phrases.map((input) => ({ input }));
  options.onProgress?.({ stage: "Reading the dictionary", done: 0 });
  const linker = await linkerFor(model, options);
  const found = new Map<string, LinkedConcept[]>();
  for (const [at, { input }] of rows.entries()) {
    if (at % PHRASES_BETWEEN_REPORTS === 0) {
      options.onProgress?.({ stage: "Linking", done: at / rows.length });
      await setImmediate();
      options.signal?.throwIfAborted();
    }
    if (!found.has(input))
      found.set(input, input.length > LONGEST_PHRASE ? [] : linker.link(input.trim(), top));
  }
  const long = rows.filter(({ input }) => input.length > LONGEST_PHRASE).length;
  if (long > 0)
    options.onWarning?.(
      `Left ${counted(long, "text")} of more than ${formatCount(LONGEST_PHRASE)} characters unlinked. To find the concepts in running text, use \`medsem annotate\`.`,
    );
  return { phrases: rows.map((row) => ({ ...row, candidates: found.get(row.input) ?? [] })) };
}

/** @internal */
export async function linkerFor(model: Model, choice: DictionaryChoice): Promise<Linker> {
  if (!choice.dictionaries?.length) return model.memo(ownLinker);
  const { language } = model.analyser.tokens;
  const dictionary = dictionaryInMemory(await compileDictionaries(choice, language));
  return new Linker(model, dictionary, indexTerms(dictionary, language));
}

async function ownLinker(model: Model): Promise<Linker> {
  const { dictionary, analyser } = model;
  if (dictionary.size === 0)
    throw new MedsemError(
      "unsupported",
      "This model has no dictionary to link to. Name one with --dictionary.",
      { file: model.folder },
    );
  return new Linker(
    model,
    dictionary,
    await cached(model, "link", () => indexTerms(dictionary, analyser.tokens.language)),
  );
}

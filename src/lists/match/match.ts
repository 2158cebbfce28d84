import type { Documents } from "../../documents/inputs.js";
import type { StoredDocument } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import { checkOffsets } from "../../offsets.js";
import { isStream, type ScanOptions } from "../../queries/scanning.js";
import { checkContextOptions, checkStatuses, withLanguage } from "../../text/context/options.js";
import { inThreads, threadCount } from "../../threads.js";
import { withConcepts } from "../concepts.js";
import type { List } from "../entry.js";
import { categoriesIn, isStudy, type ListOptions, type ListSource, readList } from "../list.js";
import { warnOfNegatedEvents, warnOfOverruled, warnOfUnfound } from "./match-warnings.js";
import { type CategoryMatches, type Findings, type Match, Matcher, type MatcherOptions } from "./matcher.js";
import { type DocumentSource, fileSource, isModel, modelSource } from "./source.js";
import { type MatchSummary, Tally } from "./tally.js";
import { DateWindow, noDates, type Windowed, type WindowOptions } from "./window.js";

export interface MatchOptions extends ListOptions, MatcherOptions, ScanOptions, WindowOptions {
  /** The model whose dictionary gives the names under an entry's `concept`. By default the one whose documents are matched. */
  model?: Model;
  /** Of a list's file, which is UTF-8 by default whatever the documents' `encoding` is. */
  listEncoding?: string;
}

export interface DocumentMatches {
  document: string;
  /** The user's own columns. */
  columns: Record<string, string>;
  /** The number of matches in every category, zeros included. */
  readonly counts: Record<string, number>;
  /** The categories that have a match, with their dates. */
  categories: CategoryMatches[];
  /** Those that count, in the order of the text. */
  matches: Match[];
  /** With a window: how many of the document's notes lie in it. Null if it has no index date, so that its zeros say nothing. */
  notesInWindow?: number | null;
}

/** One result for every document, in order. Documents are read as the results are taken, and only once. */
export interface Matching extends AsyncIterable<DocumentMatches> {
  /** What each category and each pattern has found in the documents taken so far. */
  summary(): MatchSummary;
  /** @internal What decides a table's columns. It is known once the first result, or the end, has come. */
  shape(): Pick<DocumentSource, "idColumn" | "dated" | "grouped"> & { categories: string[]; model?: Model };
}

const NOTHING: Findings = { matches: [], categories: [], outcomes: [] };

/**
 * Applies a study, or a plain list, to files, to documents in memory or to a model's own documents. Only the subject's
 * own affirmed mentions count, unless the options say otherwise. A table's other columns are all kept, or those of `keepColumns`.
 *
 * @example
 * const results = await match(["chest pain", "dyspnea"], ["notes.csv"], { groupBy: "patient", dateColumn: "date" });
 * for await (const { document, categories } of results) console.log(document, categories);
 */
export async function match(
  listSource: ListSource,
  documents: Documents | Model,
  options: MatchOptions = {},
): Promise<Matching> {
  checkContextOptions(options);
  checkStatuses(options.status);
  checkOffsets(options);
  threadCount(options.threads);
  const model = options.model ?? (isModel(documents) ? documents : undefined);
  const listOptions = { ...options, encoding: options.listEncoding, encodingFlag: "--list-encoding" };
  const list = withConcepts(await readList(listSource, listOptions), model, options);
  warnOfOverruled(list, options);
  const window = await DateWindow.open(options);
  const categories = categoriesIn(list);
  const tally = new Tally(list);
  let source: DocumentSource;

  async function* results(): AsyncGenerator<DocumentMatches> {
    source = await (isModel(documents) ? modelSource(documents, options) : fileSource(documents, options));
    if (window && !source.dated) throw noDates();
    const rules = withLanguage(rulesOf(list, source, options), source.sample);
    const matcher = new Matcher(list, rules);
    const batches = source.batches(matcher.neededWords, rules.usualLanguage);
    const job = {
      run: (batch: StoredDocument[]): Findings[] => batch.map((document) => matcher.find(document)),
      worker: "lists/match/worker.js",
      setup: { list, options: rules },
      threads: !isModel(documents) && isStream(documents) ? 1 : options.threads,
      isLight: true,
    };
    for await (const [{ items }, found] of inThreads(
      withTexts(window ? window.apply(batches) : unwindowed(batches)),
      job,
    )) {
      let next = 0;
      for (const item of items) {
        const findings = item.document.text === "" ? NOTHING : found[next++];
        tally.add(findings);
        yield resultOf(item, findings, categories);
      }
    }
    if (!isStudy(listSource) && !window) warnOfUnfound(tally.summary(), list, options);
    if (list.kind === "patterns") warnOfNegatedEvents(tally.summary(), options);
  }
  const iterator = results();
  return {
    [Symbol.asyncIterator]: () => iterator,
    summary: () => tally.summary(),
    shape: () => ({ ...source, categories, model }),
  };
}

/** Plain data for the threads. The caller's choices come before the study's, and those before the model's. */
export function rulesOf(
  { rules = {} }: List,
  { context = {} }: Pick<DocumentSource, "context">,
  options: MatchOptions,
): MatcherOptions {
  return {
    subject: options.subject ?? rules.subject,
    language: options.language ?? rules.language ?? context.language,
    cues: [context, rules, options].flatMap(({ cues = [] }) => cues),
    status: options.status ?? rules.status,
    all: options.all,
    offsets: options.offsets,
    countsOnly: options.countsOnly,
  };
}

async function* unwindowed(batches: AsyncIterable<StoredDocument[]>): AsyncGenerator<Windowed[]> {
  for await (const batch of batches) yield batch.map((document) => ({ document }));
}

/** Only what the matcher needs goes to a thread. */
async function* withTexts(
  batches: AsyncIterable<Windowed[]>,
): AsyncGenerator<{ items: Windowed[]; batch: StoredDocument[] }> {
  for await (const items of batches)
    yield {
      items,
      batch: items.flatMap(({ document: { id, text, date, notes } }) =>
        text === "" ? [] : { id, text, date, notes },
      ),
    };
}

function resultOf(
  { document, notesInWindow }: Windowed,
  { matches, categories }: Findings,
  all: readonly string[],
): DocumentMatches {
  let counts: Record<string, number> | undefined;
  return {
    document: document.id,
    columns: document.columns ?? {},
    // Made on first use, since its size follows the list.
    get counts() {
      counts ??= Object.fromEntries([
        ...all.map((name) => [name, 0]),
        ...categories.map((found) => [found.category, found.matches]),
      ]);
      return counts as Record<string, number>;
    },
    categories: [...categories],
    matches: [...matches],
    ...(notesInWindow !== undefined && { notesInWindow }),
  };
}

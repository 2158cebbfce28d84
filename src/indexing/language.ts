/** Settles a new model's language, which its dictionary and all its segments then use. */

import type { CorpusRecord } from "../formats/records.js";
import {
  type ContextOptions,
  checkContextOptions,
  checkLanguage,
  withLanguage,
} from "../text/context/options.js";
import { findLanguage, LANGUAGE_SAMPLE } from "../text/languages/detect.js";

/** Reads the first texts of a stream for `job`, which also gets the whole stream. The stream is closed afterwards. */
export async function withFirstTexts<T>(
  stream: AsyncIterable<CorpusRecord[]>,
  job: (texts: string[], records: AsyncIterable<CorpusRecord[]>) => Promise<T>,
): Promise<T> {
  const batches = stream[Symbol.asyncIterator]();
  const first: CorpusRecord[][] = [];
  const texts: string[] = [];
  async function* all(): AsyncGenerator<CorpusRecord[]> {
    yield* first.splice(0);
    yield* { [Symbol.asyncIterator]: () => batches };
  }
  try {
    while (texts.length < LANGUAGE_SAMPLE) {
      const { done, value } = await batches.next();
      if (done) break;
      first.push(value);
      for (const record of value) if ("text" in record) texts.push(record.verbatim ? "" : record.text);
    }
    return await job(texts.splice(0).slice(0, LANGUAGE_SAMPLE), all());
  } finally {
    await batches.return?.();
  }
}

/** Counting needs no context rules, so a language without them is refused only where negations are to be left out. */
export function settleContext(
  { language, cues, skipNegated }: Pick<ContextOptions, "language" | "cues"> & { skipNegated?: boolean },
  texts: readonly string[],
): ContextOptions {
  const given = { ...(language !== undefined && { language }), ...(cues && { cues }) };
  if (skipNegated) return withLanguage(given, texts);
  checkContextOptions({ cues });
  if (language !== undefined) checkLanguage(language);
  return { ...given, usualLanguage: language ?? findLanguage(texts) };
}

/** What a caller may choose about context, and the refusal of languages that have no rules. */

import { MedsemError } from "../../errors.js";
import { type Cue, checkCue } from "../../formats/cues.js";
import { oneOf } from "../../options.js";
import { quoted, tidy } from "../../wording.js";
import { countLanguages, languageOfTokens } from "../languages/detect.js";
import { UNKNOWN_LANGUAGE } from "../languages/markers.js";
import type { Passage } from "./passage.js";
import { SUBJECTS, type Subject } from "./subject.js";

/** `past` happened before this visit and may still hold. `ended` is former, stopped or resolved. */
export const STATUSES = ["current", "past", "ended", "allergy"] as const;

export type Status = (typeof STATUSES)[number];

/** The languages that have built-in rules. */
export const LANGUAGES: readonly string[] = ["en", "es", "zh"];
/** As a language, this turns every built-in rule off. */
export const NO_LANGUAGE: string = "none";

/** All of it is plain data, which can be stored or sent to a thread. */
export interface ContextOptions {
  /** Whom the documents are about: a `patient`, as in notes, or their `writer`, as in posts. By default each one's wording decides. */
  subject?: Subject;
  /** `en`, `es` or `zh`; another language's code, with `cues` for it; or `none`, to read no context. By default the text decides. */
  language?: string;
  /** The user's own cues and section titles. Each replaces a built-in cue of the same words. */
  cues?: readonly Cue[];
  /** @internal The language of a text that shows none. `withLanguage` sets it. */
  usualLanguage?: string;
}

export interface ReaderOptions extends ContextOptions {
  /** No mention is left out for its context, so a language without rules is not refused. */
  all?: boolean;
}

/** An input is refused when this share of its texts is in a language without rules. */
const REFUSED_SHARE = 0.05;
const QUOTED_LENGTH = 40;

export function checkContextOptions({ subject, language, cues = [] }: ContextOptions): void {
  if (subject !== undefined) oneOf("subject", subject, SUBJECTS);
  if (!Array.isArray(cues))
    throw new MedsemError("bad-option", "cues must be an array. To read a table of cues, call readCues().");
  for (const [at, cue] of cues.entries()) checkCue(cue, { file: `cues[${at}]` });
  if (language === undefined) return;
  checkLanguage(language);
  if (!hasRules(language) && cues.length === 0) throw noRules(language, "");
}

/** Accepts any language, with rules or without, as indexing does. */
export function checkLanguage(language: string): void {
  if (language === NO_LANGUAGE || /^[a-z]{2,3}$/.test(language)) return;
  const message = `language must be a code such as en, es or zh, or none, not ${quoted(String(language))}.`;
  throw new MedsemError("bad-option", message);
}

export function checkStatuses(statuses: readonly string[] = []): Status[] {
  return statuses.map((status) => oneOf("status", status, STATUSES));
}

/**
 * The options with the language of an input added, given its first `LANGUAGE_SAMPLE` texts. An input in a language
 * without rules is refused, unless `all` says that context decides nothing.
 */
export function withLanguage<Options extends ReaderOptions>(
  options: Options,
  texts: readonly string[],
): Options & { usualLanguage: string } {
  checkContextOptions(options);
  if (options.language !== undefined) return { ...options, usualLanguage: options.language };
  const counts = countLanguages(texts);
  const foreign = counts.filter(([code]) => !hasRules(code));
  const foreignTexts = foreign.reduce((sum, [, count]) => sum + count, 0);
  if (foreignTexts > 0 && foreignTexts >= REFUSED_SHARE * texts.length && !options.all) {
    const which = foreignTexts === texts.length ? "The text seems" : "Some of the text seems";
    throw noRules(foreign[0][0], `${which} to be in ${nameOf(foreign[0][0])}. `);
  }
  return { ...options, usualLanguage: counts[0]?.[0] ?? options.usualLanguage ?? "en" };
}

/**
 * The language whose rules read a note: the one named, else the one that the note shows, else that of its input.
 * A note in a language without rules is refused, however late in an input it comes.
 */
export function languageOfNote({ text, tokens }: Passage, options: ReaderOptions): string {
  if (options.language !== undefined) return options.language;
  const language = languageOfTokens(tokens) ?? options.usualLanguage ?? "en";
  if (hasRules(language) || options.all) return language;
  throw noRules(
    language,
    `The text that starts ${quoted(tidy(text.slice(0, QUOTED_LENGTH)))} seems to be in ${nameOf(language)}. `,
  );
}

export function hasRules(language: string): boolean {
  return language === NO_LANGUAGE || LANGUAGES.includes(language);
}

function nameOf(language: string): string {
  if (language === UNKNOWN_LANGUAGE) return "another language";
  return new Intl.DisplayNames("en", { type: "language" }).of(language) ?? language;
}

function noRules(language: string, finding: string): MedsemError {
  return new MedsemError(
    "unsupported",
    `${finding}There are context rules for English, Spanish and Chinese, but none for ${language === UNKNOWN_LANGUAGE ? "it" : nameOf(language)}, so a denied mention would count. ` +
      `Give your own cues with --language ${language === UNKNOWN_LANGUAGE ? "CODE" : language} --cues FILE, or take every mention as affirmed with --language none. ` +
      "If the text is in a language that has rules, name it with --language en, es or zh.",
  );
}

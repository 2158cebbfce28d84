/** The columns that the mentions of `annotate` and of `match` share, and their form in OMOP's NOTE_NLP table. */

import { parseDate } from "../formats/dates.js";
import type { Model } from "../model/model.js";
import { VERSION } from "../package.js";
import { type Field, type Layout, layoutOf } from "../reports/table-layout.js";
import type { MentionContext } from "../text/context/context.js";
import type { Position } from "./scanning.js";

export interface MentionRow extends Position, MentionContext {
  document: string;
  text: string;
  sentence?: string;
  reason?: string;
}

export interface OmopOptions {
  /** Write mentions as rows of OMOP's NOTE_NLP table. */
  omop?: boolean;
  /** Its `nlp_date`. Today by default. */
  nlpDate?: string;
}

export const SPAN_FIELDS: readonly Field<MentionRow>[] = [
  ["start", "integer", ({ start }) => start],
  ["end", "integer", ({ end }) => end],
  ["text", "text", ({ text }) => text],
];

export const CONTEXT_FIELDS: readonly Field<MentionRow>[] = [
  ["context", "text", ({ context }) => context],
  ["cue", "text", ({ cue }) => cue],
  ["section", "text", ({ section }) => section],
];

/** Those that follow the user's own columns. */
export function lastFields({ grouped, dated }: { grouped: boolean; dated: boolean }): Field<MentionRow>[] {
  const fields: Field<MentionRow>[] = [
    ["status", "text", ({ status }) => status],
    ["reason", "text", ({ reason }) => reason],
  ];
  if (grouped) {
    fields.push(
      ["note_id", "text", ({ note }) => note],
      ["note_start", "integer", ({ noteStart }) => noteStart],
      ["note_end", "integer", ({ noteEnd }) => noteEnd],
    );
  }
  if (dated) fields.push(["note_date", "date", ({ date }) => date]);
  return fields;
}

/** The lengths that version 5.4 of the common data model allows. */
const LONGEST = { snippet: 250, variant: 250, modifiers: 2000 };

/** `describe` gives what a mention is of: its concept's id if it has one, and anything else for `term_modifiers`. */
export function noteNlpLayout<T extends MentionRow>(
  { nlpDate }: OmopOptions,
  model: Model | undefined,
  describe: (mention: T) => { concept?: string } & Record<string, string | undefined>,
): Layout<T> {
  const date =
    parseDate(nlpDate ?? "", undefined, { file: "--nlp-date" }) ?? new Date().toISOString().slice(0, 10);
  let rows = 0;
  // Ids of other vocabularies are numbers too. The dictionary knows one of OMOP's by its prefix.
  const conceptNumber = (mention: T): number => {
    const number = /^(?:OMOP:)?(\d{1,10})$/.exec(describe(mention).concept ?? "")?.[1];
    return number && model && model.dictionary.byExactId(`OMOP:${number}`) >= 0 ? Number(number) : 0;
  };
  const modifiers = (mention: T): string => {
    const { context, status, cue, section } = mention;
    const values = {
      negation: String(context === "negated"),
      subject: context === "other" ? "other" : "patient",
      conditional: String(context === "hypothetical"),
      status,
      ...describe(mention),
      cue,
      section,
    };
    return Object.entries(values)
      .flatMap(([name, value]) => (value ? `${name}=${value.replace(/[;=\s]+/g, " ")}` : []))
      .join(";");
  };
  const layout = layoutOf<T>([
    ["note_nlp_id", "integer", () => ++rows],
    ["note_id", "text", ({ note, document }) => note ?? document],
    ["section_concept_id", "integer", () => 0],
    ["snippet", "text", (mention) => snippetOf(mention)],
    ["offset", "text", ({ noteStart, start }) => String(noteStart ?? start)],
    ["lexical_variant", "text", ({ text }) => cut(text, LONGEST.variant)],
    ["note_nlp_concept_id", "integer", conceptNumber],
    ["note_nlp_source_concept_id", "integer", conceptNumber],
    ["nlp_system", "text", () => `medsem ${VERSION}`],
    ["nlp_date", "date", () => date],
    ["nlp_datetime", "text", () => null],
    [
      "term_exists",
      "text",
      ({ context, status }) => (context === "affirmed" && status !== "allergy" ? "Y" : "N"),
    ],
    ["term_temporal", "text", ({ status }) => (status === "past" || status === "ended" ? "past" : "present")],
    ["term_modifiers", "text", (mention) => cut(modifiers(mention), LONGEST.modifiers)],
  ]);
  return { ...layout, closed: true };
}

/** As much of the sentence as fits, around the mention. */
function snippetOf({ sentence = "", text }: MentionRow): string {
  const centred = sentence.indexOf(text) - (LONGEST.snippet - text.length) / 2;
  const start = Math.max(0, Math.min(Math.floor(centred), sentence.length - LONGEST.snippet));
  return cut(
    sentence
      .slice(start)
      .replace(/^[\udc00-\udfff]/, "")
      .replace(/\s+/g, " "),
    LONGEST.snippet,
  );
}

function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
}

/** Follows leads into the corpus, and gathers how it really writes them. */

import { pathOf, type TermMatch } from "../matching/terms.js";
import type { Model } from "../model/model.js";
import type { Token } from "../text/analyser.js";
import { isChinese, tagOf } from "../text/context/passage.js";
import type { Lead } from "./leads.js";
import { scan } from "./scan.js";

interface Spelling {
  count: number;
  document: number;
  /** The lowest hash among the documents that have this spelling. */
  hash: number;
  firstToken: number;
  endToken: number;
  /** What a Chinese term leaves of its first and its last token. */
  margins: [number, number];
  /** From the stored tokens, which lack hyphens but have lost the capitals of a heading. */
  words: string[];
}

export interface WrittenForm extends Omit<Lead, "text"> {
  key: string;
  count: number;
  spellings: Map<string, Spelling>;
}

/** A phrase that is in no dictionary must occur this often. */
const LEAST_COINED = 2;

/** The forms of the leads, in the leads' order of precedence; then longer phrases around them, and their abbreviations. */
export function findWrittenForms(model: Model, leads: readonly Lead[]): WrittenForm[] {
  const led = new Map<string, WrittenForm & { lead: number }>();
  const coined = new Map<string, WrittenForm>();
  for (const { document, hash, firstToken: offset, tokens, matches } of scan(
    model,
    leads.map(({ text }) => text),
  )) {
    const note = (
      form: WrittenForm,
      first: number,
      end: number,
      margins: [number, number] = [0, 0],
    ): void => {
      const words = tokens.slice(first, end).map((token) => token.form.text);
      const count = (form.spellings.get(words.join(" "))?.count ?? 0) + 1;
      const here = { document, hash, firstToken: offset + first, endToken: offset + end, margins, words };
      const known = form.spellings.get(words.join(" "));
      form.spellings.set(words.join(" "), { ...(known && known.hash <= hash ? known : here), count });
      form.count++;
    };
    const coin = (lead: Omit<Lead, "text">, first: number, end: number): void => {
      const key = pathOf(tokens.slice(first, end)).join(" ");
      coined.set(key, coined.get(key) ?? { ...lead, key, count: 0, spellings: new Map() });
      note(coined.get(key) as WrittenForm, first, end);
    };
    for (const found of firstLeadOfEachSpan(matches)) {
      const { term, firstToken, endToken } = found;
      const { text, ...lead } = leads[term];
      const margins: [number, number] = [
        found.start - tokens[firstToken].start,
        tokens[endToken - 1].end - found.end,
      ];
      const path = pathOf(tokens.slice(firstToken, endToken));
      const key = path.slice(margins[0], path.length - margins[1]).join(" ");
      const known = led.get(key) ?? { key, count: 0, spellings: new Map(), lead: Infinity, ...lead };
      const form = term < known.lead ? { ...known, guessed: undefined, ...lead, lead: term } : known;
      led.set(key, form);
      note(form, firstToken, endToken, margins);
      if (lead.guessed || lead.relation === "suggests") continue;
      if (abbreviates(tokens, found)) coin({ ...lead, guessed: true }, endToken, endToken + 1);
      if (lead.relation === "same" && isModified(tokens, found))
        coin({ ...lead, relation: "narrower", guessed: true }, firstToken - 1, endToken);
    }
  }
  const fresh = [...coined.values()].filter(({ key, count }) => count >= LEAST_COINED && !led.has(key));
  return [...led.values(), ...fresh];
}

function firstLeadOfEachSpan(matches: readonly TermMatch[]): TermMatch[] {
  const bySpan = matches
    .toSorted((a, b) => b.term - a.term)
    .map((found) => [`${found.start} ${found.end}`, found] as const);
  return [...new Map(bySpan).values()];
}

/** An acronym follows, in brackets or the like, and its letters are in the term in their order. */
function abbreviates(tokens: readonly Token[], { firstToken, endToken }: TermMatch): boolean {
  const next = tokens[endToken];
  if (!next?.pause || !next.form.acronym) return false;
  const term = tokens
    .slice(firstToken, endToken)
    .map(({ form }) => form.noun)
    .join("");
  return new RegExp(`^${[...next.form.noun].join(".*")}`).test(term);
}

/** An adjective or a noun comes just before, as in "diastolic heart failure". */
function isModified(tokens: readonly Token[], { firstToken }: TermMatch): boolean {
  const previous = tokens[firstToken - 1];
  if (tokens[firstToken].pause || !previous.form.content || previous.form.text.length < 2) return false;
  return isChinese(previous) || !/^(?:VB[DGPZ]?$|RB|CD|IN)/.test(tagOf(previous));
}

/** The form's commonest spelling, as the text has it, with no capital that is only there to open a sentence. */
export function spell(model: Model, { spellings }: WrittenForm): string {
  const [{ document, firstToken, endToken, margins, words }] = [...spellings.values()].sort(
    (a, b) => b.count - a.count || a.hash - b.hash,
  );
  const { text, tokens } = model.analyser.analyse(model.localCorpus("A term list").document(document));
  const own = tokens.slice(firstToken, endToken);
  const written = own
    .map(({ start, form }, at) => {
      const gap = at === 0 ? "" : text.slice(own[at - 1].end, start).replace(/\s+/g, " ");
      return (
        gap +
        (form.acronym || /^[A-Z]$/.test(words[at]) || /['’]s$/.test(words[at])
          ? words[at]
          : words[at].toLowerCase())
      );
    })
    .join("");
  return written.slice(margins[0], written.length - margins[1]);
}

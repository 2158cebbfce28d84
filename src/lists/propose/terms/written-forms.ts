/** Follows leads into the corpus, and gathers how it really writes them. */

import type { Model } from "../../../model/model.js";
import type { Token, TokenRange } from "../../../text/analyser.js";
import { isChinese, tagOf, wordSet } from "../../../text/context/passage.js";
import { pathOf, type TermMatch } from "../../match/terms.js";
import type { Lead } from "./leads.js";
import { type Sighting, scan } from "./scan.js";

/** Where a form stands in a sighting. A Chinese one may leave `margins` of its first and its last token. */
interface Extent extends TokenRange {
  margins?: [number, number];
}

interface Spelling {
  weight: number;
  /** From the stored tokens, which lack hyphens but have lost the capitals of a heading. */
  words: string[];
  /** One place that has it, whatever the order of the corpus. */
  place: Extent & { document: number; hash: number };
}

/** A phrase that is in no dictionary must occur this often. */
const LEAST_COINED = 2;
const MOST_MODIFIERS = 3;
/** A phrase with the same neighbour in this share of its places is a fragment, as "artery disease" is. */
const FRAGMENT_SHARE = 0.8;
/** A capital that opens a sentence or an item says little about a spelling. */
const OPENING_WEIGHT = 0.01;
/** These say how much or when, and make no narrower kind. */
const MERE_QUALIFIERS =
  wordSet(`mild moderate severe significant slight marked previous prior recent past old new known
  possible probable occasional multiple frequent large small massive current increase worsen deny post status stage`);

export class WrittenForm {
  readonly key: string;
  lead: Lead;
  count: number = 0;
  #lastSeen: string = "";
  readonly #spellings = new Map<string, Spelling>();
  readonly #neighbours = new Map<string, number>();

  constructor(key: string, lead: Lead) {
    this.key = key;
    this.lead = lead;
  }

  get isFragment(): boolean {
    return [...this.#neighbours.values()].some(
      (count) => count >= Math.max(LEAST_COINED, FRAGMENT_SHARE * this.count),
    );
  }

  note(
    { document, hash, tokens, firstToken: offset }: Sighting,
    { firstToken, endToken, margins }: Extent,
  ): void {
    // Two leads may end at the same word, and so grow into the same phrase.
    const here = `${document} ${offset + firstToken}`;
    if (here === this.#lastSeen) return;
    this.#lastSeen = here;
    this.count++;
    const opens = tokens[firstToken].pause;
    const words = tokens.slice(firstToken, endToken).map(({ form }, at) => {
      const keepsCase = form.acronym || form.text.length === 1 || !(form.capitals || (opens && at === 0));
      return keepsCase ? form.text : form.text.toLowerCase();
    });
    const place = { document, hash, firstToken: offset + firstToken, endToken: offset + endToken, margins };
    const spelling = this.#spellings.get(words.join(" ")) ?? { weight: 0, words, place };
    this.#spellings.set(words.join(" "), spelling);
    spelling.weight += opens ? OPENING_WEIGHT : 1;
    if (hash < spelling.place.hash) spelling.place = place;
    if (!opens) this.#meet("before", tokens[firstToken - 1]);
    if (tokens[endToken]?.pause === false) this.#meet("after", tokens[endToken]);
  }

  /** Its commonest spelling, with the text's own hyphens. */
  spell(model: Model): string {
    const [{ place, words }] = [...this.#spellings.values()].sort(
      (a, b) => Math.round((b.weight - a.weight) / OPENING_WEIGHT) || a.place.hash - b.place.hash,
    );
    const { text, tokens } = model.analyser.analyse(
      model.localCorpus("A term list").document(place.document),
    );
    const own = tokens.slice(place.firstToken, place.endToken);
    const gapBefore = (at: number): string => (at === 0 ? "" : text.slice(own[at - 1].end, own[at].start));
    const written = words.map((word, at) => gapBefore(at).replace(/\s+/g, " ") + word).join("");
    const [before, after] = place.margins ?? [0, 0];
    return written.slice(before, written.length - after);
  }

  #meet(side: string, { form }: Token): void {
    const neighbour = `${side} ${/^\d/.test(form.word) ? "number" : form.word}`;
    if (form.content || /^\d/.test(form.word))
      this.#neighbours.set(neighbour, (this.#neighbours.get(neighbour) ?? 0) + 1);
  }
}

/** The forms of the leads, each under the earliest lead that finds it; then longer phrases around them, and abbreviations. */
export function findWrittenForms(model: Model, leads: readonly Lead[]): WrittenForm[] {
  const precedence = new Map(leads.map((lead, at) => [lead, at]));
  const [led, coined] = [new Map<string, WrittenForm>(), new Map<string, WrittenForm>()];
  const note = (forms: Map<string, WrittenForm>, lead: Lead, sighting: Sighting, extent: Extent): void => {
    const path = pathOf(sighting.tokens.slice(extent.firstToken, extent.endToken));
    const [before, after] = extent.margins ?? [0, 0];
    const key = path.slice(before, path.length - after).join(" ");
    const form = forms.get(key) ?? new WrittenForm(key, lead);
    forms.set(key, form);
    if ((precedence.get(lead) ?? 0) < (precedence.get(form.lead) ?? 0)) form.lead = lead;
    form.note(sighting, extent);
  };
  for (const sighting of scan(
    model,
    leads.map(({ text }) => text),
  )) {
    const { tokens } = sighting;
    for (const found of firstLeadOfEachSpan(sighting.matches)) {
      const { term, start, end, firstToken, endToken } = found;
      const lead = leads[term];
      const margins: Extent["margins"] = [start - tokens[firstToken].start, tokens[endToken - 1].end - end];
      note(led, lead, sighting, { firstToken, endToken, margins });
      if (lead.guessed || lead.relation === "suggests") continue;
      if (abbreviates(tokens, found))
        note(coined, { ...lead, guessed: true }, sighting, { firstToken: endToken, endToken: endToken + 1 });
      for (
        let first = firstToken;
        lead.relation === "same" && first > firstToken - MOST_MODIFIERS && isModified(tokens, first);
      )
        note(coined, { ...lead, relation: "narrower", guessed: true }, sighting, {
          firstToken: --first,
          endToken,
        });
    }
  }
  const isEstablished = ({ key, count }: WrittenForm): boolean =>
    !led.has(key) && (count >= LEAST_COINED || !key.includes(" "));
  return [...led.values(), ...[...coined.values()].filter(isEstablished)].filter(
    (form) => form.lead.relation === "same" || !form.isFragment,
  );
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
  let from = 0;
  for (const letter of next.form.noun) {
    from = term.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return term[0] === next.form.noun[0];
}

/** An adjective or a noun comes just before the token, as in "diastolic heart failure" or "顽固性失眠". */
function isModified(tokens: readonly Token[], at: number): boolean {
  if (tokens[at].pause) return false;
  const previous = tokens[at - 1];
  if (isChinese(previous)) return /.[性型]$/.test(previous.form.word);
  return (
    previous.form.content &&
    !MERE_QUALIFIERS.has(previous.form.word) &&
    !/^(?:VB[DGPZ]?$|RB|CD|IN)/.test(tagOf(previous))
  );
}

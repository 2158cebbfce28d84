/** Says why a candidate was offered, and finds a sentence that shows it. */

import { type Example, exampleOf, findExamples } from "../model/examples.js";
import type { Model } from "../model/model.js";
import { compareText } from "../numeric/order.js";
import { intersect } from "../numeric/sparse.js";
import { passageOf, type Token, type TokenRange } from "../text/analyser.js";
import { counted, listed, quoted } from "../wording.js";
import { wordsBeyond } from "./features.js";
import { listAt, sampledDocuments } from "./phrase-data.js";
import type { Phrase, PhraseTable } from "./phrase-table.js";
import { wordOf } from "./phrases.js";
import type { Ranked } from "./rank.js";
import { abbreviationFit, editsBetween } from "./spelling.js";

export type EvidenceKind =
  "dictionary" | "definition" | "alias" | "bracket" | "spelling" | "initials" | "swap" | "slots" | "topic";

export interface Evidence {
  kind: EvidenceKind;
  /** In plain words, such as `both in "history of _"`. */
  text: string;
}

export interface Explanation {
  /** The strongest first. */
  evidence: Evidence[];
  /** A sentence that joins the two names if there is one, and else one that has the candidate. */
  example?: Example;
}

const DOCUMENTS_READ = { name: 50, candidate: 8, both: 8 };
const MOST_SLOTS = 3;
/** A slot runs from a phrase to the nearest content word, if that is among this many. */
const SLOT_REACH = 3;
/** Two names are joined if at most this many words part them. */
const LONGEST_JOIN = 5;

interface ReadDocument extends ReturnType<typeof passageOf> {
  id: string;
}

interface Use extends TokenRange {
  document: ReadDocument;
}

/** `candidates` are all for one term, so that its documents are read once. */
export async function explain(
  model: Model,
  table: PhraseTable,
  candidates: readonly Ranked[],
): Promise<Explanation[]> {
  const documentsOf = ({ number }: Phrase): Uint32Array =>
    number < 0 ? new Uint32Array(0) : listAt(table.data.phraseDocuments, number);
  const plans = candidates.map(({ phrase, name }) => ({
    name: documentsOf(name).subarray(0, DOCUMENTS_READ.name),
    candidate: documentsOf(phrase).subarray(0, DOCUMENTS_READ.candidate),
    both: intersect(documentsOf(name), documentsOf(phrase)).subarray(0, DOCUMENTS_READ.both),
  }));
  const read = await readSampled(
    model,
    new Set(plans.flatMap(({ name, candidate, both }) => [...name, ...candidate, ...both])),
  );
  const usesIn = (documents: Uint32Array, phrase: Phrase): Use[] =>
    [...documents].flatMap((number) => usesOf(read.get(number) as ReadDocument, phrase));
  const nameSlots = new Map<Phrase, Map<string, number>>();

  return Promise.all(
    candidates.map(async (ranked, at) => {
      const { phrase, name } = ranked;
      const uses = usesIn(plans[at].candidate, phrase);
      if (!nameSlots.has(name)) nameSlots.set(name, slotsOf(usesIn(plans[at].name, name)));
      const evidence = evidenceFor(
        ranked,
        sharedSlots(nameSlots.get(name) as Map<string, number>, slotsOf(uses)),
      );
      const shown = joinedUses(usesIn(plans[at].both, phrase), name) ?? uses.slice(0, 1);
      const example = shown.length > 0 ? sentenceWith(shown) : await exampleOutsideTable(model, phrase);
      return example ? { evidence, example } : { evidence };
    }),
  );
}

function evidenceFor(
  { phrase, name, listed: isListed, nameOf, misspelt, initialsOf, links, swaps }: Ranked,
  slots: readonly string[],
): Evidence[] {
  const evidence: Evidence[] = [];
  const add = (kind: EvidenceKind, text: string): void => void evidence.push({ kind, text });
  const times = (count: number): string => (count === 1 ? "once" : counted(count, "time"));
  const edits = editsBetween(name.letters, phrase.letters);
  const [lost, added] = [wordsBeyond(name, phrase), wordsBeyond(phrase, name)].map((words) =>
    quoted(words.map(({ text }) => text).join(" ")),
  );
  if (isListed) add("dictionary", "in the dictionary");
  if (links.definition > 0) add("definition", `defined in brackets ${times(links.definition)}`);
  else if (links.bracket > 0) add("bracket", `beside it in brackets ${times(links.bracket)}`);
  if (links.alias > 0) add("alias", `given as another name ${times(links.alias)}`);
  if (misspelt) add("spelling", `a rare spelling of ${quoted(name.text)}`);
  else if (edits === 0) add("spelling", "the same letters");
  else if (lost === '""' && added === '""') add("spelling", "the same words, in another order or form");
  else if (edits <= Math.min(2, name.letters.length / 6))
    add("spelling", `${counted(edits, "letter")} apart`);
  if (links.definition === 0 && initialsOf) add("initials", `the initials of ${quoted(initialsOf.text)}`);
  if (links.definition === 0 && abbreviationFit(name.words, phrase.words) === 3)
    add("initials", `its initials are ${quoted(name.text)}`);
  if (swaps > 1) {
    const change =
      lost === '""' || added === '""'
        ? `drops ${lost === '""' ? added : lost}`
        : `swaps ${lost} and ${added}`;
    add("swap", `the dictionary ${change} in ${counted(swaps, "concept")}`);
  }
  if (slots.length > 0) add("slots", `both in ${listed(slots.map(quoted), "and")}`);
  if (evidence.length === 0) add("topic", "only a likeness of its words or its surroundings");
  if (nameOf) add("dictionary", `the dictionary has it for ${quoted(nameOf)}`);
  return evidence;
}

/** By their numbers in the sample. */
async function readSampled(model: Model, wanted: ReadonlySet<number>): Promise<Map<number, ReadDocument>> {
  const sample = await model.memo(sampledDocuments);
  const numbers = [...wanted];
  const documents = await model.text.read(numbers.map((number) => sample[number]));
  return new Map(
    documents.map((document, at) => {
      model.analyser.split(document);
      return [numbers[at], { id: document.id, ...passageOf(document.text, model.analyser.tokens) }];
    }),
  );
}

function usesOf(document: ReadDocument, { words }: Phrase): Use[] {
  const { tokens } = document;
  const start = words[0].toLowerCase();
  const uses: Use[] = [];
  for (let firstToken = 0; firstToken + words.length <= tokens.length; firstToken++) {
    if (tokens[firstToken].form.noun !== start) continue;
    const spelt = (word: string, at: number): boolean =>
      wordOf(tokens[firstToken + at].form) === word && (at === 0 || !tokens[firstToken + at].pause);
    if (words.every(spelt)) uses.push({ document, firstToken, endToken: firstToken + words.length });
  }
  return uses;
}

/** How often each slot is filled, such as "history of _" and "_ was diagnosed". */
function slotsOf(uses: readonly Use[]): Map<string, number> {
  const counts = new Map<string, number>();
  const toContent = (tokens: readonly Token[]): string[] =>
    tokens
      .slice(0, tokens.findIndex(({ form }) => form.content) + 1)
      .map(({ form }) => (form.acronym ? form.text : form.text.toLowerCase()));
  for (const {
    document: { tokens },
    firstToken,
    endToken,
  } of uses) {
    let [first, end] = [firstToken, endToken];
    while (first > firstToken - SLOT_REACH && !tokens[first].pause) first--;
    while (end < endToken + SLOT_REACH && tokens[end]?.pause === false) end++;
    const before = toContent(tokens.slice(first, firstToken).reverse()).reverse();
    for (const slot of [
      [...before, "_"],
      ["_", ...toContent(tokens.slice(endToken, end))],
    ])
      if (slot.length > 1) counts.set(slot.join(" "), (counts.get(slot.join(" ")) ?? 0) + 1);
  }
  return counts;
}

function sharedSlots(first: ReadonlyMap<string, number>, second: ReadonlyMap<string, number>): string[] {
  return [...second]
    .map(([slot, count]) => ({ slot, weight: count * (first.get(slot) ?? 0) }))
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight || compareText(a.slot, b.slot))
    .slice(0, MOST_SLOTS)
    .map(({ slot }) => slot);
}

/** A use of the candidate, and one of the name that a bracket or a few words join to it. */
function joinedUses(uses: readonly Use[], name: Phrase): Use[] | undefined {
  for (const use of uses) {
    for (const other of usesOf(use.document, name)) {
      const [first, second] = use.firstToken < other.firstToken ? [use, other] : [other, use];
      const parted = second.firstToken - first.endToken;
      if (parted < 0 || parted > LONGEST_JOIN) continue;
      const { text, tokens } = use.document;
      const between = text.slice(tokens[first.endToken - 1].end, tokens[second.firstToken].start);
      if (/^\s*[([（]\s*$|^[^.]*\b(?:called|known as|termed|referred to)\b[^.]*$/.test(between))
        return [first, second];
    }
  }
  return undefined;
}

function sentenceWith(uses: readonly Use[]): Example {
  const [{ document, firstToken }] = uses;
  const { id, text, tokens, sentences } = document;
  const spans = uses.map((use) => ({
    start: tokens[use.firstToken].start,
    end: tokens[use.endToken - 1].end,
  }));
  return exampleOf(id, text, sentences.find(({ endToken }) => endToken > firstToken) ?? spans[0], spans);
}

async function exampleOutsideTable(model: Model, { text }: Phrase): Promise<Example | undefined> {
  const unit = model.words.unitOf(model.analyser.forms(text).map(({ word }) => word));
  return unit && (await findExamples(model, [unit], 1))[0];
}

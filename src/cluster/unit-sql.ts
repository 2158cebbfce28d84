/** Finds concepts, words and phrases in the rows of `documents`, many in one scan. */

import { MedsemError } from "../errors.js";
import { FIELDS, type Field, type Unit } from "../model/counts.js";
import { bareForm, needsTokens, TOKEN_FLAG_BITS, UNCOUNTED } from "../model/tokens.js";
import type { Vocabulary } from "../model/vocabulary.js";
import { hashText } from "../numeric/random.js";
import { PAUSE, SENTENCE_START } from "../text/boundaries.js";
import { codeOf } from "./codes.js";
import { type Sql, sql } from "./sql.js";

export const COLUMNS: Readonly<Record<Field, { codes: Sql; counts: Sql }>> = {
  words: { codes: sql`words`, counts: sql`words_counts` },
  concepts: { codes: sql`concepts`, counts: sql`concepts_counts` },
};

const LONGEST_PHRASE = 100;
const MULTIPLIER = 0x9e3779b97f4a7c15n;

const TAG_BITS = 0xff & (0xff << TOKEN_FLAG_BITS);

/** The spare bits of a token's flags tell the ways of writing a word as an acronym from each other, and from the rest. */
export function acronymTag(written: string): number {
  if (!/.\p{Lu}|^\p{Lu}$/u.test(written)) return 0;
  return (1 + (hashText(bareForm(written)) % (TAG_BITS >> TOKEN_FLAG_BITS))) << TOKEN_FLAG_BITS;
}

/** A unit as the shards know it. */
export interface CodedUnit {
  /** Of a phrase, a hash of its words' codes, which the server makes for each run of as many tokens. */
  code: bigint;
  field: Field;
  length: number;
  /** The flag that may not lie between a phrase's words. */
  barrier: number;
  /** It is found among the tokens, and not among a document's distinct terms. */
  inTokens: boolean;
  /** For an acronym, its `acronymTag`. */
  tag?: number;
  /** Its rarest term, without which a document need not be looked at. */
  anchor: bigint;
  /** It is in no more documents than this. */
  mostDocuments: number;
}

export function codeUnit({ field, ids, punctuated, acronym }: Unit, vocabulary: Vocabulary): CodedUnit {
  if (ids.length > LONGEST_PHRASE) {
    const message = `A phrase of over ${LONGEST_PHRASE} words is not available on a cluster's model. Shorten it.`;
    throw new MedsemError("over-limit", message);
  }
  const codes = ids.map((id) => codeOf(field, vocabulary.keys.at(id)));
  const documents = ids.map((id) => vocabulary.documents.at(id));
  const mostDocuments = Math.min(...documents);
  const barrier = punctuated ? SENTENCE_START : PAUSE;
  const tag = acronym === undefined ? undefined : acronymTag(acronym);
  const inTokens = needsTokens({ ids, acronym });
  const phrase = codes.reduce(
    (hash, code) => BigInt.asUintN(64, hash * MULTIPLIER + code),
    BigInt(barrier + (tag ?? 0)),
  );
  return {
    code: inTokens ? phrase : codes[0],
    inTokens,
    tag,
    field,
    length: ids.length,
    barrier,
    anchor: codes[documents.indexOf(mostDocuments)],
    mostDocuments,
  };
}

/** A cheap condition that is true of every document that holds one of the units, and of few others. */
export function mayHold(units: readonly CodedUnit[]): Sql {
  const conditions = FIELDS.flatMap((field) => {
    const anchors = new Set(units.filter((unit) => unit.field === field).map(({ anchor }) => anchor));
    return anchors.size === 0 ? [] : [sql`arrayExists(x -> x IN (${[...anchors]}), ${COLUMNS[field].codes})`];
  });
  return sql`(${conditions.reduce((all, next) => sql`${all} OR ${next}`)})`;
}

/** The array of the codes of those units that a document holds, each once. */
export function held(units: readonly CodedUnit[]): Sql {
  return units.some(({ inTokens }) => inTokens) ? sql`arrayDistinct(${occurring(units)})` : occurring(units);
}

/** The same, but with a phrase or an acronym as often as the document has it. */
export function occurring(units: readonly CodedUnit[]): Sql {
  const kinds = new Map<string, CodedUnit[]>();
  for (const unit of units) {
    const kind = unit.inTokens ? `${unit.length} ${unit.barrier} ${unit.tag}` : unit.field;
    if (!kinds.has(kind)) kinds.set(kind, []);
    kinds.get(kind)?.push(unit);
  }
  const arrays = Array.from(kinds.values(), (kind) => {
    const [first] = kind;
    const wanted = sql`x -> x IN (${[...new Set(kind.map(({ code }) => code))]})`;
    return sql`arrayFilter(${wanted}, ${first.inTokens ? runs(first) : COLUMNS[first.field].codes})`;
  });
  return arrays.length === 1 ? arrays[0] : sql`arrayConcat(${arrays})`;
}

/** The code of the phrase that starts at each token, or 0 where it is not counted or a barrier breaks it. */
function runs({ length, barrier, tag }: CodedUnit): Sql {
  const places = Array.from({ length }, (_, place) => place);
  const shifted = (column: Sql): Sql[] =>
    places.map((place) => sql`arrayResize(arraySlice(${column}, ${place + 1}), length(${column}))`);
  const hash = places.reduce(
    (sum, place) => sql`(${sum} * ${MULTIPLIER} + t${place})`,
    sql`toUInt64(${barrier + (tag ?? 0)})`,
  );
  const breaks = places
    .map((place) => sql`bitAnd(f${place}, ${place === 0 ? UNCOUNTED : barrier})`)
    .reduce(
      (sum, next) => sql`${sum} + ${next}`,
      tag === undefined ? sql`0` : sql`(bitAnd(f0, ${TAG_BITS}) != ${tag})`,
    );
  const names = [places.map((place) => sql`t${place}`), places.map((place) => sql`f${place}`)];
  return sql`arrayMap((${names}) -> ${hash} * (${breaks} = 0), ${shifted(sql`tokens`)}, ${shifted(sql`flags`)})`;
}

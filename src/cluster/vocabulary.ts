/** Counts a snapshot's terms once, so that the model's folder can keep them. */

import { MedsemError } from "../errors.js";
import { FIELDS, type Field } from "../model/counts.js";
import { UNCOUNTED } from "../model/tokens.js";
import { type VocabularyColumns, vocabularyArrays } from "../model/vocabulary.js";
import { compareText } from "../numeric/order.js";
import type { Arrays } from "../storage/array-file.js";
import { quoted } from "../wording.js";
import type { Snapshot } from "./snapshot.js";
import { type Sql, sql } from "./sql.js";
import { COLUMNS } from "./unit-sql.js";

/** Bounds the terms that a server groups, and that arrive, at once. */
const SLICE_TERMS = 1_000_000;

interface Entry {
  key: string;
  name: string;
  types: string;
  content: number;
  documents: number;
  occurrences: number;
}

export async function fetchVocabulary(snapshot: Snapshot, sliceTerms: number = SLICE_TERMS): Promise<Arrays> {
  const arrays: Arrays = {};
  for (const field of FIELDS) {
    const estimates = await snapshot.select(
      sql`SELECT uniq(code) FROM terms WHERE field = ${FIELDS.indexOf(field)}`,
      (row) => row.count(),
    );
    const slices = BigInt(Math.ceil(estimates.reduce((sum, count) => sum + count, 0) / sliceTerms));
    const entries: Entry[] = [];
    for (let slice = 0n; slice < slices; slice++) {
      const [first, next] = [slice, slice + 1n].map((bound) => (bound << 64n) / slices);
      const range = sql`code >= ${first} AND code <= ${next - 1n}`;
      for (const entry of await fetchSlice(snapshot, field, range)) entries.push(entry);
    }
    Object.assign(arrays, vocabularyArrays(field, columnsOf(entries)));
  }
  return arrays;
}

async function fetchSlice(snapshot: Snapshot, field: Field, range: Sql): Promise<Entry[]> {
  const entries = new Map<bigint, Entry>();
  await snapshot.select(namesQuery(snapshot, field, range), (row) => {
    const [code, key, name] = [row.uint64(), row.string(), row.string()];
    const rival = entries.get(code);
    if (rival) {
      const message = `The terms ${quoted(rival.key)} and ${quoted(key)} have the same 64-bit hash, so a cluster cannot tell them apart. Respell one in the input, and index again with --force.`;
      throw new MedsemError("unsupported", message);
    }
    const shared = name === key ? key : name;
    entries.set(code, {
      key,
      name: shared,
      types: row.string(),
      content: row.uint8(),
      documents: 0,
      occurrences: 0,
    });
  });
  const { codes, counts } = COLUMNS[field];
  await snapshot.select(
    sql`SELECT code, count(), sum(uses) FROM (SELECT ${codes}, ${counts} FROM documents WHERE ${snapshot.live})
      ARRAY JOIN ${codes} AS code, ${counts} AS uses WHERE ${range} GROUP BY code`,
    (row) => {
      const entry = entries.get(row.uint64());
      if (!entry) {
        const message =
          "A shard has lost rows of its table of terms. Restore its data, or index into another database.";
        throw new MedsemError("cluster-failed", message);
      }
      entry.documents += row.count();
      entry.occurrences += row.count();
    },
  );
  const uncounted = field === "words" ? await uncountedWords(snapshot, range) : new Set();
  return [...entries]
    .filter(([code, { documents }]) => documents > 0 || uncounted.has(code))
    .map(([, entry]) => entry);
}

/** A word that is always negated is counted in no document, but is a word of the corpus. */
async function uncountedWords(snapshot: Snapshot, range: Sql): Promise<Set<bigint>> {
  const query = sql`SELECT DISTINCT code FROM (
      SELECT arrayJoin(arrayFilter((t, f) -> bitAnd(f, ${UNCOUNTED}) != 0, tokens, flags)) AS code FROM documents
      WHERE ${snapshot.live} AND arrayExists(f -> bitAnd(f, ${UNCOUNTED}) != 0, flags)
    ) WHERE ${range}`;
  return new Set(await snapshot.select(query, (row) => row.uint64()));
}

/** As in a local model, a word is named by its commonest form and a concept by its first name. */
function namesQuery(snapshot: Snapshot, field: Field, range: Sql): Sql {
  const merit = field === "words" ? sql`toInt64(sum(uses))` : sql`-toInt64(min(turn))`;
  return sql`SELECT code, key, argMax(name, (merit, name)), argMax(types, (merit, name)), max(is_content) FROM (
      SELECT code, key, name, types, max(content) AS is_content, ${merit} AS merit
      FROM (SELECT * FROM terms WHERE field = ${FIELDS.indexOf(field)} AND ${range}) AS t ${snapshot.inTurn}
      GROUP BY code, key, name, types
    ) GROUP BY code, key`;
}

function columnsOf(entries: Entry[]): VocabularyColumns {
  entries.sort((a, b) => compareText(a.key, b.key));
  return {
    keys: entries.map(({ key }) => key),
    names: entries.map(({ name }) => name),
    types: entries.map(({ types }) => types),
    documents: Uint32Array.from(entries, ({ documents }) => documents),
    occurrences: Float64Array.from(entries, ({ occurrences }) => occurrences),
    content: Uint8Array.from(entries, ({ content }) => content),
  };
}

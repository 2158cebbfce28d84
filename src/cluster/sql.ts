/** SQL that can hold only literals of the source and whole numbers: there is no way to put a string in. */

export type SqlValue = Sql | number | bigint | readonly SqlValue[];

export class Sql {
  readonly text: string;

  constructor(literals: TemplateStringsArray, values: readonly SqlValue[]) {
    this.text = String.raw({ raw: literals }, ...values.map(render));
  }
}

/** A list is written with commas between its values. */
export function sql(literals: TemplateStringsArray, ...values: SqlValue[]): Sql {
  return new Sql(literals, values);
}

function render(value: SqlValue): string {
  if (value instanceof Sql) return value.text;
  if (Array.isArray(value)) return value.map(render).join(", ");
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  throw new TypeError("Only whole numbers may be put into SQL.");
}

/** A server's default `max_query_size`. */
export const MOST_QUERY_BYTES = 262_144;

/** As few queries as cover the items, each within half the size that a server takes. */
export function* queriesFor<T>(items: readonly T[], queryOf: (some: readonly T[]) => Sql): Generator<Sql> {
  if (items.length === 0) return;
  const query = queryOf(items);
  if (query.text.length <= MOST_QUERY_BYTES / 2 || items.length === 1) return yield query;
  for (const half of inChunks(items, Math.ceil(items.length / 2))) yield* queriesFor(half, queryOf);
}

export function inChunks<T>(items: readonly T[], size: number = 1000): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}

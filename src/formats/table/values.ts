/** The typed and nested values of JSON and Parquet, as the text of a table's cells. */

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Date);
}

export function isPlainList(value: unknown): value is unknown[] {
  return Array.isArray(value) && !value.some(isObject);
}

/** A list gives its items as lines, and a moment its date and time in UTC. */
export function cellText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null || value === undefined) return "";
  if (value instanceof Date) {
    return (value.toJSON() ?? "").replace(/T00:00:00\.000Z|(\.000)?Z/, "").replace("T", " ");
  }
  // So written, a number that may have lost digits is refused as an id.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  if (isPlainList(value)) return value.map(cellText).filter(Boolean).join("\n");
  if (!isObject(value)) return String(value);
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? String(item) : item));
}

/** The value at a path such as `code.text` or `name[0].family`. A path through a list gives each item's value. */
export function nestedValue(record: unknown, path: string): unknown {
  const step = (value: unknown, key: string): unknown => {
    if (Array.isArray(value) && !/^\d+$/.test(key)) return value.flatMap((item) => step(item, key) ?? []);
    return isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  };
  return (path.match(/[^.[\]]+/g) ?? []).reduce(step, record);
}

const DEEPEST_FIELD = 5;

/** The paths that `nestedValue` takes to each plain value or list of them. */
export function nestedFields(
  value: unknown,
  path: string = "",
  depth: number = 0,
): [path: string, value: unknown][] {
  if (!isObject(value) || isPlainList(value)) return [[path, value]];
  if (depth === DEEPEST_FIELD) return [];
  if (Array.isArray(value)) return nestedFields(value[0], path, depth + 1);
  return Object.entries(value).flatMap(([key, inner]) =>
    nestedFields(inner, path ? `${path}.${key}` : key, depth + 1),
  );
}

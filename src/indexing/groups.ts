import { BETWEEN_VALUES } from "../formats/corpus/group.js";
import { documentTooLong, LIMITS } from "../formats/limits.js";
import type { SourceDocument } from "../formats/records.js";
import type { StoredDocument } from "../model/counts.js";

/** A stored group with more rows, as if all of them had been read at once. */
export function extendGroup(stored: StoredDocument, more: SourceDocument): StoredDocument {
  const text = [stored.text, more.text].filter(Boolean).join("\n");
  if (text.length > LIMITS.documentCharacters) throw documentTooLong(more.place);
  const columns = Object.keys({ ...stored.columns, ...more.columns }).map((name) => {
    const values = [stored, more].flatMap((part) => part.columns?.[name]?.split(BETWEEN_VALUES) ?? []);
    return [name, [...new Set(values.filter(Boolean))].join(BETWEEN_VALUES)];
  });
  return { id: stored.id, text, ...(columns.length > 0 && { columns: Object.fromEntries(columns) }) };
}

export { counted, formatCount, listed } from "../../src/wording.js";

export function decimal(value: number | null | undefined, digits: number = 2): string {
  return value === null || value === undefined ? "–" : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export function percent(share: number | null): string {
  if (share === null) return "–";
  const rounded = Math.round(100 * share);
  return rounded === 0 && share > 0 ? "<1%" : rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "3.2 MB". */
export function fileSize(bytes: number): string {
  const power = bytes < 2 ** 20 ? 1 : bytes < 2 ** 30 ? 2 : 3;
  return `${Math.max(0.1, bytes / 1024 ** power).toFixed(1)} ${["kB", "MB", "GB"][power - 1]}`;
}

/** The library's messages name flags of the command line. These are the labels of the page's fields for them. */
export const FIELD_LABELS = {
  "--score-column": "Column of ratings",
  "--distance": "The ratings are distances",
  "--encoding": "Encoding",
  "--dictionary-encoding": "Encoding of the dictionary",
  "--text-column": "Text",
  "--id-column": "Id",
  "--group-by": "Patient or author",
  "--date-column": "Date",
  "--date-order": "Order of dates",
  "--order-column": "Line number",
  "--keep-columns": "Columns to keep",
  "--skip-bad": "Skip rows that cannot be read",
  "--note": "Find them by",
  "--language": "Language",
} as const;

export type Flag = keyof typeof FIELD_LABELS;

/** A flag, with the placeholder for its value if it has one. */
const FLAG = /(--[a-z-]+)( (?:NAME|COLUMN|CODE)\b)?/g;

/** The flags in a message that have a field, in order. */
export function flagsIn(message: string): Flag[] {
  return [...message.matchAll(FLAG)]
    .map(([, flag]) => flag)
    .filter((flag): flag is Flag => flag in FIELD_LABELS);
}

export function inPageWords(message: string): string {
  return message.replace(FLAG, (whole, flag) =>
    flag in FIELD_LABELS ? `“${FIELD_LABELS[flag as Flag]}”` : whole,
  );
}

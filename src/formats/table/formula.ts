/** A spreadsheet runs a cell that starts with =, +, - or @. An apostrophe before it keeps it text. */

// Apostrophes that are already there get one more, so that reading undoes writing exactly. A negative number is harmless.
export const FORMULA_START: RegExp = /^(?!-\d+(?:\.\d+)?$)'*[=+\-@\t\r]/;

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;
}

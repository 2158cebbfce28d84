/** A spreadsheet runs a cell that starts with =, +, - or @. An apostrophe before it keeps it text. */

// Apostrophes that are already there get one more, so that reading undoes writing exactly.
export const FORMULA_START: RegExp = /^'*[=+\-@\t\r]/;

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA_START.test(cell) ? cell.slice(1) : cell;
}

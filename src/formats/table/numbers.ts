/** Numbers as people type them: 1.5, 1,5, 1,273.5 or 1.273,5. */

import { quoted } from "../../wording.js";
import { badInput } from "../input/bad-records.js";
import type { Row } from "./grid.js";

const WITH_POINT = /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i;

function readings(cell: string): { point?: number; comma?: number } {
  const text = cell
    .trim()
    .replace("−", "-")
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
  const finite = (value: number) => (Number.isFinite(value) ? value : undefined);
  return {
    point: WITH_POINT.test(text) ? finite(Number(text.replaceAll(",", ""))) : undefined,
    comma: WITH_COMMA.test(text) ? finite(Number(text.replaceAll(".", "").replace(",", "."))) : undefined,
  };
}

export function isNumber(cell: string): boolean {
  const { point, comma } = readings(cell);
  return (point ?? comma) !== undefined;
}

/** A cell that says that there is no value. */
export function isMissing(cell: string): boolean {
  return /^(|n\/?a|#n\/a|nan|null|none|[-–—.?])$/i.test(cell.trim());
}

/** One column's numbers, undefined where missing. The column as a whole decides what "1,234" means. */
export function readNumbers(rows: readonly Row[], column: number, file: string): (number | undefined)[] {
  const values = rows.map(({ cells }) => readings(cells[column]));
  const usesPoint = values.some(({ point, comma }) => point !== undefined && comma === undefined);
  const usesComma = values.some(({ point, comma }) => comma !== undefined && point === undefined);
  return values.map(({ point, comma }, index) => {
    const { line, cells } = rows[index];
    const cell = cells[column];
    if (isMissing(cell)) return undefined;
    if (point === undefined && comma === undefined) {
      throw badInput(`${quoted(cell)} is not a number. Write one such as 3.5.`, { file, line });
    }
    if (point === undefined || comma === undefined || point === comma) return point ?? comma;
    if (usesPoint !== usesComma) return usesPoint ? point : comma;
    if (!cell.includes(",")) return point;
    throw badInput(`${quoted(cell)} could be ${comma} or ${point}. Write it as one of those.`, {
      file,
      line,
    });
  });
}

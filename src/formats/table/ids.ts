import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { badInput } from "../input/bad-records.js";

const SCIENTIFIC = /^\d(?:[.,](\d+))?e\+(\d\d)$/i;
/** A spreadsheet keeps this many digits of a number. */
export const EXACT_DIGITS: number = 15;

/** Refuses an id such as 1.23457E+15, which has lost digits and may stand for several. */
export function checkId(id: string, place: Place): void {
  if (!id.includes("+")) return;
  const [, decimals = "", exponent] = SCIENTIFIC.exec(id) ?? [];
  if (exponent === undefined) return;
  // R writes a round number such as 100000 as 1e+05.
  const whole =
    decimals.length >= Number(exponent) || (id.includes("e") && Number(exponent) < 9 && decimals === "");
  if (whole && Number(exponent) < EXACT_DIGITS) return;
  throw badInput(
    `The id ${quoted(id)} was rounded by a spreadsheet, so different ids may look the same. Export the data again, with this column as text.`,
    place,
  );
}

import { MedsemError, type Place } from "../errors.js";
import { formatCount } from "../wording.js";

/** The largest input that is read, well above real use. Sizes of files count after decompression. */
export const LIMITS = {
  lineBytes: 64 * 2 ** 20,
  documentCharacters: 20_000_000,
  /** A record that spans lines, with its markup. */
  recordCharacters: 40_000_000,
  /** An unbroken run of letters and digits. */
  tokenCharacters: 100_000,
  idCharacters: 1000,
  tableColumns: 16_384,
  /** For tables that are held in memory: pairs, seeds, verdicts. */
  smallTableRows: 1_000_000,
  /** For formats that cannot be streamed. */
  wholeFileBytes: 256 * 2 ** 20,
  /** In the rectangle that a sheet spans. */
  workbookCells: 50_000_000,
  vectorDimensions: 16_384,
} as const;

export function overLimit(
  what: string,
  limit: number,
  unit: string,
  advice: string,
  place: Place,
): MedsemError {
  return new MedsemError(
    "over-limit",
    `${what} is over the limit of ${formatCount(limit)} ${unit}. ${advice}`,
    place,
  );
}

export function documentTooLong(place: Place): MedsemError {
  return overLimit(
    "The document",
    LIMITS.documentCharacters,
    "characters",
    "Split it into smaller ones.",
    place,
  );
}

export function recordTooLong(place: Place): MedsemError {
  return overLimit("The record", LIMITS.recordCharacters, "characters", "Check the file's format.", place);
}

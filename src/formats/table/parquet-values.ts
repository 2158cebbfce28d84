/** Parquet's values, exactly. The library would round decimals to doubles, and decode any bytes as UTF-8. */

import { isUtf8 } from "node:buffer";
import type { FileMetaData, SchemaElement, SchemaTree } from "hyparquet";

const isDecimal = ({ converted_type, logical_type }: SchemaElement): boolean =>
  converted_type === "DECIMAL" || logical_type?.type === "DECIMAL";

/** With this metadata the library leaves decimals as they are stored. */
export function withRawDecimals(metadata: FileMetaData): FileMetaData {
  const schema = metadata.schema.map((element) =>
    isDecimal(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element,
  );
  return { ...metadata, schema };
}

/** A value with each decimal, time of day, short float and run of bytes in it written out. */
export function writtenOut(value: unknown, node: SchemaTree | undefined): unknown {
  if (value === null || value === undefined || node === undefined) return value;
  const { element, children } = node;
  if (Array.isArray(value)) {
    const isList = element.converted_type === "LIST" || element.logical_type?.type === "LIST";
    // The items of a list lie one or two levels below it.
    const [repeated] = isList ? children : [node];
    const item = isList && repeated.children.length === 1 ? repeated.children[0] : repeated;
    return value.map((inner) => writtenOut(inner, item));
  }
  if (children.length > 0) {
    if (typeof value !== "object" || value instanceof Date) return value;
    const fieldOf = (name: string) => children.find((child) => child.element.name === name);
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, writtenOut(inner, fieldOf(name))]),
    );
  }
  if (isDecimal(element)) return decimalText(value as Uint8Array | number | bigint, element);
  if (value instanceof Uint8Array) return bytesText(Buffer.from(value));
  if (element.logical_type?.type === "TIME") return timeText(Number(value), element.logical_type.unit);
  if (element.converted_type?.startsWith("TIME_"))
    return timeText(Number(value), element.converted_type.slice(5));
  return element.type === "FLOAT" ? floatText(value as number) : value;
}

function decimalText(stored: Uint8Array | number | bigint, { scale, logical_type }: SchemaElement): string {
  const places = scale ?? (logical_type?.type === "DECIMAL" ? logical_type.scale : 0);
  const whole =
    stored instanceof Uint8Array
      ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${Buffer.from(stored).toString("hex")}`))
      : BigInt(stored);
  const digits = String(whole < 0n ? -whole : whole).padStart(places + 1, "0");
  const point = digits.length - places;
  const fraction = digits.slice(point).replace(/0+$/, "");
  return `${whole < 0n ? "-" : ""}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

/** Some writers store text without saying so. Other bytes are given in hexadecimal. */
function bytesText(bytes: Buffer): string {
  const isText =
    isUtf8(bytes) && (bytes.length > LONGEST_ID_BYTES || !/[^\P{Cc}\t\r\n]/u.test(bytes.toString()));
  return bytes.toString(isText ? "utf8" : "hex");
}

const LONGEST_ID_BYTES = 64;
const PER_MILLISECOND: Record<string, number> = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

function timeText(count: number, unit: string): string {
  return (new Date(count / PER_MILLISECOND[unit]).toJSON() ?? "").slice(11, 23).replace(/\.000$/, "");
}

/** From here on, a float of 32 bits cannot hold every whole number. */
const EXACT_FLOAT = 2 ** 24;

/** The fewest digits that give this float: 0.1, and not 0.10000000149011612. */
function floatText(value: number): string {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) !== value) continue;
    return Math.abs(value) > EXACT_FLOAT
      ? short.toExponential(Math.min(digits - 1, 6)).replace(/e\+(\d)$/, "E+0$1")
      : String(short);
  }
  return String(value);
}

/** Streams the records of a large XML file. No DTD is fetched, and no entity but XML's own five is expanded. */

import { SaxesParser, type SaxesTagPlain } from "saxes";
import type { Place } from "../../errors.js";
import { LIMITS, overLimit, recordTooLong } from "../limits.js";
import { badInput } from "./bad-records.js";
import { detached } from "./detached.js";
import { notUtf8, refuseBinary } from "./lines.js";
import type { Input } from "./open.js";

/** The elements to read, nested as in the file. A string names the field that takes an element's text. */
export interface XmlShape {
  [element: string]: XmlShape | string;
}

export interface XmlValue {
  text: string;
  attributes: Record<string, string>;
}

export interface XmlRecord {
  element: string;
  attributes: Record<string, string>;
  line: number;
  fields: Partial<Record<string, XmlValue[]>>;
}

const DEEPEST = 1000;
/** A formula may come a second time, as TeX. */
const FORMULA_SOURCE = /^((mml:)?annotation(-xml)?|tex-math)$/;
/** Elements that stand on a line of their own, and so part the words around them. */
const BLOCK = /^(DispFormula|p|br)$/;

/** `records` names the elements that are records, wherever they lie. */
export async function* readXml(input: Input, records: XmlShape): AsyncGenerator<XmlRecord[]> {
  refuseBinary(input);
  const collector = new RecordCollector(input.file, records);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const decode = (chunk?: Buffer) => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw notUtf8(input);
    }
  };
  for await (const chunk of input.chunks) yield collector.write(decode(chunk));
  decode();
  collector.end();
}

class RecordCollector {
  readonly #parser: SaxesParser = new SaxesParser();
  readonly #done: XmlRecord[] = [];
  /** For each open element, what is wanted inside it. */
  readonly #wanted: (XmlShape | string | undefined)[] = [];
  #record?: XmlRecord;
  #recordDepth: number = 0;
  #value?: XmlValue;
  /** The depth of the open element whose text is left out. */
  #unreadDepth?: number;
  #charactersSinceRecord: number = 0;
  #started: boolean = false;
  readonly #file: string;
  readonly #records: XmlShape;

  constructor(file: string, records: XmlShape) {
    this.#file = file;
    this.#records = records;
    const addText = (text: string) => {
      if (this.#value && this.#unreadDepth === undefined) this.#value.text += text;
    };
    this.#parser.on("opentag", (tag) => this.#open(tag as SaxesTagPlain));
    this.#parser.on("closetag", ({ name }) => this.#close(name));
    this.#parser.on("text", addText);
    this.#parser.on("cdata", addText);
    this.#parser.on("error", ({ message }) => {
      const cause = message.replace(/^\d+:\d+: |\.$/g, "").slice(0, 100);
      const advice = cause.includes("entity")
        ? "Write the character itself: entities are not expanded."
        : "Download the file again.";
      throw badInput(`The XML is malformed or cut short (${cause}). ${advice}`, this.#place);
    });
  }

  get #place(): Place {
    return { file: this.#file, line: this.#parser.line };
  }

  write(text: string): XmlRecord[] {
    // Saved pages often have blank lines above the declaration, which XML forbids.
    this.#parser.write(this.#started ? text : text.replace(/^(\s+)<\?xml\s[^>]*>/, "$1"));
    this.#started = true;
    this.#charactersSinceRecord = this.#done.length > 0 ? 0 : this.#charactersSinceRecord + text.length;
    if (this.#charactersSinceRecord > LIMITS.recordCharacters) {
      throw recordTooLong(this.#place);
    }
    return this.#done.splice(0);
  }

  end(): void {
    this.#parser.close();
  }

  #open({ name, attributes }: SaxesTagPlain): void {
    if (this.#wanted.length === DEEPEST)
      throw overLimit("The nesting", DEEPEST, "elements", "Check the file's format.", this.#place);
    const parent = this.#record ? this.#wanted.at(-1) : this.#records;
    const shape = typeof parent === "object" && Object.hasOwn(parent, name) ? parent[name] : undefined;
    if (shape !== undefined && !this.#record) {
      this.#record = { element: name, attributes, line: this.#parser.line, fields: {} };
      this.#recordDepth = this.#wanted.length;
    }
    if (typeof shape === "string") this.#value = { text: "", attributes };
    if (this.#value) {
      if (FORMULA_SOURCE.test(name)) this.#unreadDepth ??= this.#wanted.length;
      if (BLOCK.test(name)) this.#value.text += " ";
    }
    this.#wanted.push(shape);
  }

  #close(name: string): void {
    const shape = this.#wanted.pop();
    if (this.#unreadDepth === this.#wanted.length) this.#unreadDepth = undefined;
    if (this.#value && BLOCK.test(name)) this.#value.text += " ";
    if (!this.#record) return;
    if (typeof shape === "string" && this.#value) {
      const text = detached(this.#value.text.replace(/[ \t\r\n]+/g, " ").trim());
      this.#record.fields[shape] ??= [];
      this.#record.fields[shape].push({ text, attributes: this.#value.attributes });
      this.#value = undefined;
    }
    if (this.#wanted.length === this.#recordDepth) {
      this.#done.push(this.#record);
      this.#record = undefined;
    }
  }
}

export function textsOf({ fields }: XmlRecord, field: string): string[] {
  return (fields[field] ?? []).map((value) => value.text).filter(Boolean);
}

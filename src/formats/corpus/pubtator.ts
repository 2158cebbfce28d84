import type { Place } from "../../errors.js";
import { quoted } from "../../wording.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import { isBlank } from "../input/lines.js";
import type { Input } from "../input/open.js";
import type { GivenMention, SourceDocument } from "../records.js";

const TITLE = /^([^|\t]+)\|t\|/;
const UNMAPPED = /^(-1?|None|)$/;

/** Titles and abstracts with the mentions that a tagger or a curator found in them. */
export function readPubtator(input: Input, bad: BadRecords): AsyncIterable<SourceDocument[]> {
  return mapBlocks(input, bad, (text) => TITLE.test(text), parseDocument);
}

function parseDocument(lines: string[], place: Required<Place>): SourceDocument {
  const title = TITLE.exec(lines[0]);
  if (!title) throw badInput('A document must start with its title, as in "123|t|Title".', place);
  const id = title[1];
  const abstractAt = lines.findIndex((line) => line.startsWith(`${id}|a|`));
  const [heading, abstract] = [lines[0], lines[abstractAt] ?? ""].map((line) => line.slice(title[0].length));
  // Offsets allow one character between the title and the abstract. They count spaces that end the
  // title, unless an editor has added those to every line.
  const padded = lines.every((line) => isBlank(line) || /\s/.test(line.slice(-1)));
  const text = `${padded ? heading.trimEnd() : heading}\n${abstract}`.trimEnd();
  const offsets = unitOffsets(text);
  const mentions = lines.flatMap((line, index) => {
    if (index === 0 || index === abstractAt || isBlank(line)) return [];
    const fields = line.trimEnd().split("\t");
    const at = { ...place, line: place.line + index };
    if (fields[0] !== id || fields.length < 4) {
      throw badInput(
        `This is not an annotation of ${quoted(id)}: its id, start, end, text, type and concept between tabs.`,
        at,
      );
    }
    const isRelation = /^[A-Za-z]/.test(fields[1]);
    return isRelation ? [] : parseMention(fields, text, offsets, at);
  });
  return { id, text, mentions: mentions.sort((a, b) => a.start - b.start || b.end - a.end), place };
}

/** PubTator counts characters, of which JavaScript counts the rarer twice. Undefined if the text has none. */
function unitOffsets(text: string): number[] | undefined {
  if (!/[\ud800-\udbff]/.test(text)) return undefined;
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return offsets;
}

function parseMention(
  fields: string[],
  text: string,
  offsets: number[] | undefined,
  place: Place,
): GivenMention[] {
  const [, from, to, written, type, ids = "", partNames] = fields;
  // Some corpora blank out quotation marks in a mention's text.
  const bare = (words: string) => words.replace(/["\s]/g, " ").trim();
  const counted = [Number(from), Number(to)];
  const readings = offsets ? [counted.map((offset) => offsets[offset]), counted] : [counted];
  const span = readings.find(
    ([start, end]) =>
      Number.isInteger(start) &&
      Number.isInteger(end) &&
      start >= 0 &&
      start < end &&
      end <= text.length &&
      bare(text.slice(start, end)) === bare(written),
  );
  if (!span)
    throw badInput(`The text does not have ${quoted(written)} at these offsets. Annotate it again.`, place);
  // One phrase may name several concepts: "renal and hepatic failure".
  const names = partNames?.split("|");
  return conceptsOf(ids.trim(), type ?? "").flatMap((concept, index) =>
    UNMAPPED.test(concept)
      ? []
      : [{ start: span[0], end: span[1], concept, name: names?.[index] || written, type }],
  );
}

const VARIANT = /Mutation|Variant|SNP|Allele|AcidChange/;
/** Several of PubTator's types have ids of digits alone. Those of genes stay so, and the others get a prefix. */
const NUMBERED_TYPES: [type: RegExp, id: RegExp, prefix: string][] = [
  [/^(Species|OrganismTaxon|Genus|Strain)$/i, /^\d+$/, "NCBITaxon"],
  [/^CellLine$/i, /^\d+$/, "CellLine"],
  [/^Chemical/i, /^\d{1,6}$/, "Chemical"],
  [/^Disease/i, /^\d{6}$/, "OMIM"],
];

function conceptsOf(ids: string, type: string): string[] {
  if (VARIANT.test(type) && !/^(rs\d+[,;|]?)+$/.test(ids)) return [variantId(ids)];
  return ids.split(/[|;,]/).map((written) => {
    const id = written.replace(/\(Tax:\d+\)/, "").trim();
    const prefix = NUMBERED_TYPES.find(([types, digits]) => types.test(type) && digits.test(id))?.[2];
    return prefix ? `${prefix}:${id}` : id;
  });
}

/** A variant has one id, which lists its properties: "tmVar:p|SUB|V|600|E;HGVS:p.V600E;CorrespondingGene:673;RS#:113488022". */
function variantId(properties: string): string {
  const number = /RS#:(\d+)/.exec(properties)?.[1];
  if (number) return `rs${number}`;
  const gene = /CorrespondingGene:(\d+)/.exec(properties)?.[1];
  return (gene ? `${gene}:` : "") + properties.split(";")[0].replace(/^tmVar:/, "");
}

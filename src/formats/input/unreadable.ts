/** Formats that are known and not read. Each is refused by name, so that none is taken for lines of text. */

// biome-ignore-all lint/suspicious/noControlCharactersInRegex: binary formats start with such bytes.

import { MedsemError } from "../../errors.js";

/** `start` is tried on the first bytes, as Latin-1. */
type Format = [start: RegExp, name: string, advice: string];

const unpack = (command: string) => `Unpack it, or pipe it in: ${command} FILE | medsem … -`;
const AS_TABLE = "Export it as CSV or Parquet.";
const AS_TEXT = "Save it as plain text.";
const AS_RIS = "Export the citations as RIS or CSV.";
const AS_RECORDS = "Convert it to CSV or JSON Lines, with an id and a text for each document.";

export const UNZIP: string = unpack("unzip -p");

/** In a folder too these are refused, since they may hold the very documents that are wanted. */
const PACKED: Format[] = [
  [/^(\(\xb5\/\xfd|[P-_]\*M\x18)/, "compressed with zstd", unpack("zstd -dc --long=31")],
  [/^BZh[1-9]1AY&SY/, "compressed with bzip2", unpack("bzip2 -dc")],
  [/^\xfd7zXZ/, "compressed with xz", unpack("xz -dc")],
  [/^\x04"M\x18/, "compressed with LZ4", unpack("lz4 -dc")],
  [/^7z\xbc\xaf/, "a 7-Zip archive", "Unpack it."],
  [/^Rar!\x1a/, "a RAR archive", "Unpack it."],
  [/^.{257}ustar(\0| {2}\0)/s, "a tar archive", "Unpack it, and name the folder."],
  [/^SQLite format 3\0/, "an SQLite database", AS_TABLE],
  [/^Obj\x01/, "an Avro file", AS_TABLE],
  [/^(ARROW1\0|FEA1)/, "an Arrow or Feather file", AS_TABLE],
  [/^ORC\n?.{0,20}[\0-\x08]/, "an ORC file", AS_TABLE],
  [/^(\0{12}\xc2\xea\x81`|HEADER RECORD\*{7}LIB)/, "a SAS data set", AS_TABLE],
  [/^\$FL[23]@\(#\)/, "an SPSS data set", AS_TABLE],
  [/^<stata_dta>/, "a Stata data set", AS_TABLE],
  [/^(RDX\d\n)?X\n\0\0\0[23]/, "an R data file", AS_TABLE],
];

const DOCUMENTS: Format[] = [
  [/^%PDF-\d/, "a PDF file", AS_TEXT],
  [/^\{\\rtf1/, "an RTF file", AS_TEXT],
  [/^(<\?xml[^>]*>\s*)?(<!DOCTYPE html|<html[\s>])/i, "a web page", AS_TEXT],
  [
    /^@(article|book|in(proceedings|collection|book)|misc|(phd|masters)thesis|techreport|string|comment|preamble) ?\{/im,
    "BibTeX",
    AS_RIS,
  ],
  [/^(FN .*\s+VR \d|PT [A-Z] *[\r\n]+(AU|BA|BE|TI) )/, "Web of Science's tagged text", AS_RIS],
  [/^%0 \w.*\s+%[A-Z] /, "EndNote's tagged text", AS_RIS],
  [/^(MSH|FHS|BHS)\|\^~/, "a file of HL7 messages", AS_RECORDS],
  [/^(-DOCSTART-|# (newdoc|sent_id|global\.columns)\b)/, "a CoNLL file", AS_RECORDS],
];

/** By the name of the root element. */
const XML_KINDS: Format[] = [
  [/^(article|pmc-articleset|book-part-wrapper)$/, "JATS, the XML of full articles", AS_RECORDS],
  [/^collection$/, "BioC XML", "Export it in the PubTator format."],
  [/^ClinicalDocument$/, "a CDA document", AS_RECORDS],
  [/^(xml|records)$/, "EndNote's XML", AS_RIS],
  [/^Workbook$/, "a spreadsheet in XML", "Save it as .xlsx or CSV."],
  [/^(?!Pubmed|Medline|Book|Delete|DOC$)/i, "XML of another kind than PubMed's", AS_RECORDS],
];

function refusal(formats: Format[], start: string, file: string): MedsemError | undefined {
  const [, name, advice] = formats.find(([pattern]) => pattern.test(start)) ?? [];
  return name
    ? new MedsemError("unsupported", `This is ${name}, which medsem does not read. ${advice}`, { file })
    : undefined;
}

/** Throws for compressed data other than gzip, and for other programs' binary tables. */
export function refusePacked(head: Buffer, file: string): void {
  const error = refusal(PACKED, head.toString("latin1", 0, 300), file);
  if (error) throw error;
}

/** The error for a file of documents in a format that is not read. `head` is the start of its text. */
export function unreadDocuments(head: string, file: string): MedsemError | undefined {
  const root = /^(?:<[?!][^>]*>\s*)*<([\w:.-]+)[\s>]/.exec(head)?.[1];
  // A text may open with a tag of its own, such as <b> or <PHI>.
  const isXml =
    /^<[?!]|^<[^>]* xmlns|^<(article|pmc-articleset)[\s>]/.test(head) || /\.n?xml(\.gz)?$/i.test(file);
  return (
    refusal(DOCUMENTS, head, file) ??
    (root && isXml && !head.includes("<MedlineCitation") ? refusal(XML_KINDS, root, file) : undefined)
  );
}

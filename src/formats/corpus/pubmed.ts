import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { readXml, textsOf, type XmlRecord, type XmlShape, type XmlValue } from "../input/xml.js";
import type { Deletion, Row } from "../records.js";
import { citationText } from "./citation.js";

const ARTICLE: XmlShape = {
  ArticleTitle: "title",
  VernacularTitle: "vernacular",
  Abstract: { AbstractText: "abstract" },
};
const RECORDS: XmlShape = {
  MedlineCitation: { PMID: "id", Article: ARTICLE, OtherAbstract: { AbstractText: "other" } },
  BookDocument: { PMID: "id", ...ARTICLE, Book: { BookTitle: "book" } },
  DeleteCitation: { PMID: "id" },
  DeleteDocument: { PMID: "id" },
};

/** PubMed's XML: the title and the abstract of each citation, and the deletions of its update files. */
export async function* readPubmed(input: Input, bad: BadRecords): AsyncGenerator<(Row | Deletion)[]> {
  for await (const records of readXml(input, RECORDS)) {
    yield records.flatMap((record): (Row | Deletion)[] => {
      const place = { file: input.file, line: record.line };
      const ids = (record.fields.id ?? [])
        .filter(({ text }) => text)
        .map(({ text, attributes }) => ({ id: text, version: Number(attributes.Version) || 1 }));
      if (record.element.startsWith("Delete"))
        return ids.map(({ id, version }) => ({ deletedId: id, version, place }));
      if (ids.length > 0) return [{ ...ids[0], text: textOf(record), place }];
      bad.report("The citation has no PMID. Download the file again.", record.line);
      return [];
    });
  }
}

function textOf(record: XmlRecord): string {
  const { abstract = [], other = [] } = record.fields;
  return citationText({
    titles: ["title", "vernacular", "book"].map((field) => textsOf(record, field)[0]),
    abstract: abstract.map(sectionText),
    otherAbstract: other.map(sectionText),
  });
}

/** With its heading, as PubMed shows it and as .nbib files have it. */
function sectionText({ text, attributes: { Label } }: XmlValue): string {
  return text && Label && Label !== "UNLABELLED" ? `${Label}: ${text}` : text;
}

import type { BadRecords } from "../input/bad-records.js";
import type { Input } from "../input/open.js";
import { readXml, textsOf, type XmlRecord, type XmlShape, type XmlValue } from "../input/xml.js";
import type { CorpusRecord } from "../records.js";

const ARTICLE: XmlShape = { ArticleTitle: "title", Abstract: { AbstractText: "abstract" } };
const RECORDS: XmlShape = {
  MedlineCitation: { PMID: "id", Article: ARTICLE },
  BookDocument: { PMID: "id", ...ARTICLE, Book: { BookTitle: "book" } },
  DeleteCitation: { PMID: "deleted" },
  DeleteDocument: { PMID: "deleted" },
};

/** PubMed's XML: the title and the abstract of each citation, and the deletions of its update files. */
export async function* readPubmed(input: Input, bad: BadRecords): AsyncGenerator<CorpusRecord[]> {
  for await (const records of readXml(input, RECORDS)) {
    yield records.flatMap((record): CorpusRecord[] => {
      const place = { file: input.file, line: record.line };
      if (record.element.startsWith("Delete"))
        return textsOf(record, "deleted").map((deletedId) => ({ deletedId, place }));
      const [id] = textsOf(record, "id");
      if (id !== undefined) return [{ id, text: citationText(record), place }];
      bad.report("The citation has no PMID. Download the file again.", record.line);
      return [];
    });
  }
}

function citationText(record: XmlRecord): string {
  const title = textsOf(record, "title")[0] ?? textsOf(record, "book")[0];
  return [title, ...(record.fields.abstract ?? []).map(sectionText)].filter(Boolean).join("\n");
}

/** With its heading, as PubMed shows it and as .nbib files have it. */
function sectionText({ text, attributes: { Label } }: XmlValue): string {
  return text && Label && Label !== "UNLABELLED" ? `${Label}: ${text}` : text;
}

import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import { isBlank } from "../input/lines.js";
import type { Input } from "../input/open.js";
import type { Row } from "../records.js";
import { citationText } from "./citation.js";

const TAGGED = /^([A-Z][A-Z\d ]{3})-( |$)/;

/** PubMed's tagged text, also called the MEDLINE format. */
export function readNbib(input: Input, bad: BadRecords): AsyncIterable<Row[]> {
  return mapBlocks(input, bad, (text) => text.startsWith("PMID-"), parseCitation);
}

function parseCitation(lines: string[], place: Required<Place>): Row {
  const fields: { tag: string; parts: string[] }[] = [];
  for (const [index, text] of lines.entries()) {
    if (isBlank(text)) continue;
    const tag = TAGGED.exec(text)?.[1].trim();
    if (tag) fields.push({ tag, parts: [text.slice(5).trim()] });
    else if (/^\s/.test(text) && fields.length > 0) fields[fields.length - 1].parts.push(text.trim());
    else
      throw badInput(
        'The line has no tag such as "AB  - " and is not indented. Export the citations again.',
        { ...place, line: place.line + index },
      );
  }
  const values = (tag: string) =>
    fields.filter((field) => field.tag === tag).map(({ parts }) => parts.join(" ").trim());
  const [id] = values("PMID");
  if (!id) throw badInput("The citation has no PMID. Export the citations again.", place);
  const titles = values("TI");
  if (titles.length > 1)
    throw badInput(
      "The citation has two titles, so the next may have lost its PMID. Export the citations again.",
      place,
    );
  const text = citationText({
    titles: [titles[0], values("TT")[0], values("BTI")[0]],
    abstract: values("AB"),
    otherAbstract: values("OAB"),
  });
  return { id, text, version: 1, place };
}

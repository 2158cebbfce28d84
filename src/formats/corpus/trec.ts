import type { Place } from "../../errors.js";
import { type BadRecords, badInput } from "../input/bad-records.js";
import { mapBlocks } from "../input/blocks.js";
import type { Input } from "../input/open.js";
import type { SourceDocument } from "../records.js";
import { decodeEntities, TAG, textAfterTag } from "../trec/sgml.js";

const INLINE = /^<\/?(a|b|i|u|em|strong|sub|sup|span|font)[\s>]/i;
const BOOKKEEPING = /<(DOCNO|DOCOLDNO|DOCID|FILEID|DOCHDR)>[^<]*<\/\1>/gi;

/** Documents between <DOC> and </DOC>, with the text of every element but their ids. */
export function readTrec(input: Input, bad: BadRecords): AsyncIterable<SourceDocument[]> {
  return mapBlocks(input, bad, (text) => /^\s*<DOC>/i.test(text), parseDocument);
}

function parseDocument(lines: string[], place: Place): SourceDocument {
  const markup = lines.join("\n").trim();
  if (!/^<DOC>/i.test(markup) || !/^<\/DOC>$/i.test(markup.slice(-6))) {
    throw badInput("A document must lie between <DOC> and </DOC>. Check that the file is whole.", place);
  }
  if (/<\/?DOC>/i.test(markup.slice(5, -6))) throw badInput("Start each <DOC> on a line of its own.", place);
  const id = textAfterTag(markup, "DOCNO");
  if (!id) throw badInput("The document has no <DOCNO>. Give it one.", place);
  const text = markup.replace(BOOKKEEPING, "").replace(TAG, (tag) => (INLINE.test(tag) ? "" : "\n\n"));
  return {
    id,
    text: decodeEntities(text)
      .replace(/\n\s*\n/g, "\n\n")
      .trim(),
    place,
  };
}

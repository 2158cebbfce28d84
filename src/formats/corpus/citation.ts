/** The text of a citation, the same from PubMed's XML and from its tagged text. */

export interface Citation {
  /** The English title, then any that may stand in for it. */
  titles: (string | undefined)[];
  abstract: string[];
  /** From another source than the journal. It stands in for a missing abstract. */
  otherAbstract: string[];
}

const NO_TITLE = /^\[?(not available|in process citation)\.?\]?\.?$/i;
/** What the library and publishers write in place of an abstract, or at the end of one that is cut. */
const NOTICE = /\(ABSTRACT TRUNCATED[^)]{0,30}\)\.?|^Abstract available from the publisher\.?$/g;
const TEX = /\\documentclass.{0,2000}?\\end\{document\}/g;

export function citationText({ titles, abstract, otherAbstract }: Citation): string {
  const title = titles.find((text) => text && !NO_TITLE.test(text));
  const sections = abstract.some(Boolean) ? abstract : otherAbstract;
  const cleaned = sections.map((text) => text.replace(NOTICE, "").replace(TEX, "").trim());
  return [title, ...cleaned].filter(Boolean).join("\n");
}

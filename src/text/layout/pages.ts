/** Removes the footers and headers that a printed note has between its pages. */

import { padded } from "./padding.js";

const PAGE_NUMBER =
  /(?:^|\s\s|\t|[|,(-]\s?)(?:Page|PAGE|Página|Pagina|Pág\.|Pg\.?):? ?\d{1,3}(?: ?(?:of|OF|de|\/) ?\d{1,3}|\)?\s*$|\s\s|\s[|-])/;
/** Beside a page number or a form feed, these lines belong to the page and not to the note. */
const BESIDE_PAGE_BREAK =
  /^[\s\d=_*-]*$|\b(?:MRN|DOB|NHC|CSN|Acct)\b|^\W*(?:printed|generated|confidential|continued|cont'd|impreso|(?:patient|name|patient name|paciente|nombre):)/i;
const SIGNS = ["\f", "Page", "PAGE", "Pág", "Pagina", "Pg"];
const LONGEST_LINE = 140;
const MOST_LINES_BESIDE = 8;

/** All that stands between two pages becomes one line break, which may then prove to be a wrap. */
export function withoutPageBreaks(text: string): string {
  if (!SIGNS.some((sign) => text.includes(sign))) return text;
  const lines = text.replace(/(?<=[^\s])\f/g, "\n").split("\n");
  const isBeside = (line: string | undefined): boolean =>
    line !== undefined && line.length <= LONGEST_LINE && BESIDE_PAGE_BREAK.test(line);
  const removed = new Uint8Array(lines.length);
  for (const [at, line] of lines.entries()) {
    const isNumbered = line.length <= LONGEST_LINE && PAGE_NUMBER.test(line);
    if (!isNumbered && !line.includes("\f")) continue;
    removed[at] = Number(isNumbered || isBeside(line));
    for (const step of [-1, 1])
      for (let n = 1; n <= MOST_LINES_BESIDE && isBeside(lines[at + step * n]); n++)
        removed[at + step * n] = 1;
  }
  return lines
    .map((line, at) => {
      if (removed[at]) return padded("", line.length + Number(at > 0));
      return (at > 0 ? "\n" : "") + line.replaceAll("\f", " ");
    })
    .join("");
}

/** TREC's SGML is not XML: it has no root, bare ampersands, and tags that are never closed. */

export const TAG: RegExp =
  /<\/?[A-Za-z][\w.:-]{0,40}(?:\s+[\w:-]+=[^<>]{0,500})?\s?\/?>|<!--[^<>]{0,500}-->/g;

const NAMED = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ", blank: " ", hyph: "-" }),
);

export function decodeEntities(text: string): string {
  return text.replace(
    /&(?:([a-z]{2,5})|#(\d{1,6}|x[\da-f]{1,5}));/gi,
    (entity, name?: string, code?: string) =>
      name ? (NAMED.get(name.toLowerCase()) ?? entity) : String.fromCodePoint(Number(`0${code}`)),
  );
}

/** The text from a tag up to the next tag of any name. */
export function textAfterTag(markup: string, name: string): string | undefined {
  const opening = new RegExp(`<${name}>`, "i").exec(markup);
  if (!opening) return undefined;
  return decodeEntities(markup.slice(opening.index + opening[0].length).split(TAG, 1)[0])
    .replace(/\s+/g, " ")
    .trim();
}

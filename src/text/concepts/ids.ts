/** The ways in which one concept's id is written. */

const SOURCES: readonly [source: string, code: RegExp][] = [
  ["UMLS", /^C\d{7}$/],
  ["MESH", /^[CD](?:\d{6}|\d{9})$/],
];

/** The id as given, then in capitals, and with or without its source: "mesh:d001249", "MESH:D001249", "D001249". */
export function spellingsOfId(id: string): string[] {
  if (!/\d/.test(id)) return [id];
  const upper = id.toUpperCase();
  const spellings = [id, upper];
  for (const [source, pattern] of SOURCES) {
    const code = upper.startsWith(`${source}:`) ? upper.slice(source.length + 1) : upper;
    if (pattern.test(code)) spellings.push(`${source}:${code}`, code);
  }
  return [...new Set(spellings)];
}

/** Whether typed text can only be an id, as "mesh:d001249" can, and is no phrase about a mesh. */
export function looksLikeId(text: string): boolean {
  return /^[A-Za-z][\w.-]*[A-Za-z]:[A-Za-z]{0,2}\d[\w.]*$/.test(text);
}

/** Seeds as they stand in the box: one a line, with its category, if it has one, after a bar or a tab. */

import type { Seed } from "../answers.js";

export function toSeedText(seeds: readonly Seed[]): string {
  const cell = (text: string): string => {
    const line = text.replace(/["\t\r\n]+/g, " ").trim();
    return /[|,;，；]/.test(line) ? `"${line}"` : line;
  };
  return seeds
    .map(({ seed, category }) => (category ? `${cell(seed)} | ${cell(category)}` : cell(seed)))
    .join("\n");
}

/** A tab, or a bar beside a space or before a capital, outside quotes. Any other bar may be a choice, as in "exam|test". */
const SEPARATOR = /(?:\t|\s\||\|(?=[\s\p{Lu}]))(?=(?:[^"]*"[^"]*")*[^"]*$)/u;

export function fromSeedText(text: string): Seed[] {
  return text.split("\n").flatMap((line, at) => {
    const fault = (what: string): Error => new Error(`Line ${at + 1} of the seeds ${what}`);
    const cells = line.split(SEPARATOR).map((cell) => cell.trim());
    const [seed, category, ...more] = cells.map((cell) => cell.replace(/^"(.*)"$/, "$1"));
    const isPlain = seed === cells[0] && !line.includes("\t");
    if (more.some(Boolean) || (category && !seed))
      throw fault("should be a seed alone, or a seed, a bar and its category.");
    if (/^categor(y|ies)$/i.test(seed) && category)
      throw fault("has the category first. Swap the columns, or add them as a file.");
    if (isPlain && /[;，；]|,(?!\d)/.test(seed))
      throw fault(
        'has a comma or semicolon. Give each seed a line of its own, and a category after a bar: husband left | Family. Put one term that has a comma in "quotes".',
      );
    if (isPlain && !category && seed.includes("|"))
      throw fault(
        'has a bar without spaces. Put spaces around a bar before a category, and a choice of words in "quotes".',
      );
    // Cells pasted from a spreadsheet often bring their header.
    const isHeader = at === 0 && /^seeds?$/i.test(seed) && /^(category|categories)?$/i.test(category ?? "");
    return seed && !isHeader ? [{ seed, category: category || undefined }] : [];
  });
}

/** Seeds as they stand in the box: one a line, with its category, if it has one, after a bar or a tab. */

import type { Seeds } from "../answers.js";

type Seed = Seeds["seeds"][number];

export function toSeedText(seeds: readonly Seed[]): string {
  // The bar and the line end are no part of a word, so a seed means the same without them.
  const bare = (text: string): string => text.replace(/[|\t\r\n]+/g, " ");
  return seeds
    .map(({ seed, category }) => (category ? `${bare(seed)} | ${bare(category)}` : bare(seed)))
    .join("\n");
}

export function fromSeedText(text: string): Seed[] {
  const rows = text.split("\n").map((line) => line.split(/[|\t]/).map((cell) => cell.trim()));
  return rows.flatMap(([seed, category, ...more], at) => {
    if (more.some(Boolean) || (category && !seed))
      throw new Error(
        `Line ${at + 1} of the seeds should be a seed alone, or a seed, a bar and its category.`,
      );
    if (/^categor(y|ies)$/i.test(seed) && category)
      throw new Error(
        `Line ${at + 1} of the seeds has the category first. Swap the columns, or add them as a file.`,
      );
    // Cells pasted from a spreadsheet often bring their header.
    const isHeader = at === 0 && /^seeds?$/i.test(seed) && /^(category|categories)?$/i.test(category ?? "");
    return seed && !isHeader ? [{ seed, category: category || undefined }] : [];
  });
}

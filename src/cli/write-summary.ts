import type { WriteSummary } from "../indexing/build.js";
import { counted, formatCount, listed } from "../wording.js";

/** What `index` and `add` tell the user. */
export function summaryLines(folder: string, summary: WriteSummary, showAdded: boolean): string[] {
  const { documents, tokens, concepts } = summary;
  const kinds = (["added", "replaced", "extended", "removed"] as const).filter((kind) =>
    kind === "added" ? showAdded : summary[kind] > 0,
  );
  const changes = listed(
    kinds.map((kind) => `${formatCount(summary[kind])} ${kind}`),
    "and",
  );
  const sizes = [counted(documents, "document"), counted(tokens, "token"), counted(concepts, "concept")];
  return [...(changes ? [`Documents: ${changes}.`] : []), `${folder} holds ${listed(sizes, "and")}.`];
}

import { counted, formatCount, listed } from "../wording.js";
import type { WriteSummary } from "../write-model.js";

/** What `index` and `add` tell the user. */
export function summaryLines(folder: string, summary: WriteSummary, showAdded: boolean): string[] {
  const kinds = (["added", "replaced", "extended", "removed"] as const).filter((kind) =>
    kind === "added" ? showAdded : summary[kind] > 0,
  );
  const changes = listed(
    kinds.map((kind) => `${formatCount(summary[kind])} ${kind}`),
    "and",
  );
  return [...(changes ? [`Documents: ${changes}.`] : []), sizeLine(folder, summary)];
}

export function sizeLine(
  folder: string,
  { documents, tokens, concepts }: Pick<WriteSummary, "documents" | "tokens" | "concepts">,
): string {
  const sizes = [counted(documents, "document"), counted(tokens, "token"), counted(concepts, "concept")];
  return `${folder} holds ${listed(sizes, "and")}.`;
}

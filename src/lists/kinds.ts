/** What a list holds, whether a study made it or a person wrote it. */
export type ListKind = (typeof LIST_KINDS)[number];

export const LIST_KINDS = ["patterns", "terms"] as const;

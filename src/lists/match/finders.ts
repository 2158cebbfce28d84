import { classifierFinder } from "../classify/finder.js";
import type { List } from "../entry.js";
import type { ListKind } from "../kinds.js";
import type { Finder } from "./finder.js";
import { patternFinder } from "./patterns.js";
import { termFinder } from "./terms.js";

export const FINDERS: Readonly<Record<ListKind, (list: List, language?: string) => Finder>> = {
  patterns: (list, language) => (list.classifiers ? classifierFinder : patternFinder)(list, language),
  terms: termFinder,
};

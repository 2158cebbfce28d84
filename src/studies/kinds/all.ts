import type { StudyKindName } from "../settings.js";
import type { StudyKind } from "./kind.js";
import { patterns } from "./pattern-study.js";
import { sentences } from "./sentence-study.js";
import { terms } from "./term-study.js";

export const KINDS: Readonly<Record<StudyKindName, StudyKind>> = { patterns, terms, sentences };

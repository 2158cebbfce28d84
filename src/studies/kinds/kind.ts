/** What differs between the kinds of study. Nothing outside this folder asks which kind a study is. */

import type { Progress } from "../../documents/inputs.js";
import { MedsemError } from "../../errors.js";
import type { Classifier, SentenceVerdict } from "../../lists/classifier.js";
import type { List, Pattern, Proposer } from "../../lists/entry.js";
import type { ListKind } from "../../lists/kinds.js";
import type { Model } from "../../model/model.js";
import { listed } from "../../wording.js";
import type { Verdict } from "../decisions.js";
import type {
  AcceptedPattern,
  CandidateRow,
  CandidateType,
  NewCandidate,
  RoundRow,
  SeedRow,
} from "../records.js";
import type { KindSettings, StudySettings } from "../settings.js";
import type { StudyModel } from "../study-model.js";

/** The rules for what a study's list holds: patterns, or terms. */
export interface EntryRules {
  listKind: ListKind;
  noun: "pattern" | "term";
  /** Whether an entry says how it stands to its seed, and may name a dictionary's concept. */
  hasRelations: boolean;
  /** Names the rules that make keys. A study that stored another name derives its keys again. */
  keyRules: string;
  parse(text: string): Pattern;
  currentKey(entry: Pattern): string;
  /** Equal for two entries that find the same text. */
  identity(entry: Pattern): string;
  /** One plain text that the entry finds, to serve as a seed. */
  plainWording(entry: Pattern): string;
  createProposer(
    model: Model,
    settings: StudySettings,
    onProgress?: (progress: Progress) => void,
  ): Promise<Proposer>;
  /** A rule for Solr's or Elasticsearch's synonym filter, from a seed's entries. */
  synonymRule(seed: string, entries: AcceptedPattern[]): string;
  /** For each entry, its patterns for spaCy's rulers. */
  spacyPatterns(model: StudyModel, entries: readonly Pattern[]): Promise<unknown[][]>;
}

/** What a category has learned from. */
export interface CategoryEvidence {
  category: string;
  /** The study's accepted entries, of all categories. */
  list: List;
  /** The category's sentences, oldest first. */
  verdicts: SentenceVerdict[];
}

export interface RoundRequest extends CategoryEvidence {
  settings: StudySettings;
  seed: SeedRow;
  length: number | null;
  /** The seed's closed rounds, oldest first. */
  rounds: RoundRow[];
  /** All of the category's candidates and entries, whatever was decided. */
  known: CandidateRow[];
  /** How many examples to give with each entry. */
  examples: number;
}

export interface ProposedRound {
  candidates: NewCandidate[];
  /** More judging has stopped changing the table. */
  plateau?: boolean;
}

export interface StudyKind {
  /** As in "a study of patterns". */
  title: string;
  entries: EntryRules;
  /** What its judges are asked about, and the word for one. */
  asks: CandidateType;
  noun: string;
  roundsOf: "seed" | "category";
  verdicts: readonly Verdict[];
  question(seed: SeedRow, settings: StudySettings): string;
  /** Fills in the defaults, and refuses the settings of other kinds. */
  resolveSettings(given: Partial<StudySettings>): KindSettings;
  describeSettings(settings: StudySettings): Record<string, string | number | undefined>;
  /** For the methods paragraph: what follows "We used medsem" and comes before the corpus. */
  describeMethod(settings: StudySettings, lengthsJudged: number[]): string;
  /** Does at the start what would otherwise make the first round slow. */
  prepare?(model: StudyModel, evidence: CategoryEvidence, settings: StudySettings): Promise<void>;
  propose(model: StudyModel, request: RoundRequest): Promise<ProposedRound>;
  /** Given if a classifier decides what counts in a category. */
  train?(model: StudyModel, evidence: CategoryEvidence): Promise<Classifier>;
}

/** The settings of a kind that proposes no patterns. */
export function withoutPatternSettings(title: string, given: Partial<StudySettings>): KindSettings {
  refuseSettings(title, {
    lengths: given.lengths?.length,
    window: given.window !== undefined,
    beam: given.beam !== undefined,
    "least count": given.minCount !== undefined,
    "paper method": given.method === "paper",
    "pseudo feedback": given.pseudoRounds,
  });
  return { method: "default", lengths: [], pseudoRounds: 0 };
}

export function refuseSettings(title: string, areGiven: Record<string, unknown>): void {
  const misplaced = Object.keys(areGiven).filter((name) => areGiven[name]);
  if (misplaced.length > 0)
    throw new MedsemError("bad-option", `A ${title} has no ${listed(misplaced)}. Leave that setting out.`);
}

/** Whose event a judge should say yes to. */
export function whoseEvent(countOthers: boolean): string {
  return countOthers ? "anybody" : "its own subject (the patient or the writer)";
}

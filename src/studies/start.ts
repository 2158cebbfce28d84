/** Turns seeds and settings into a new study file. */

import { MedsemError } from "../errors.js";
import type { Seed } from "../formats/records.js";
import type { Proposer } from "../lists/entry.js";
import { fold, quoted, tidy } from "../wording.js";
import { findCandidateId, insertCandidate, type NewCandidate } from "./candidates.js";
import { Database } from "./database.js";
import { type ModelDescription, noteModelUse, storeModelPath } from "./model-link.js";
import type { StudySettings } from "./settings.js";
import { now } from "./tables.js";

const MOST_SEEDS = 1000;
const MOST_FAULTS_NAMED = 5;

/** Drops repeats, spells each category one way, and makes a seed without a category its own. */
export function resolveSeeds(seeds: readonly (Seed | string)[]): Required<Seed>[] {
  if (seeds.length > MOST_SEEDS) {
    const message = `A study takes up to ${MOST_SEEDS} seeds, not ${seeds.length}. Split them among studies.`;
    throw new MedsemError("over-limit", message);
  }
  const categories = new Map<string, string>();
  const resolved = new Map<string, Required<Seed>>();
  for (const given of seeds) {
    const seed = tidy(typeof given === "string" ? given : given.seed);
    if (seed === "") continue;
    const named = (typeof given !== "string" && tidy(given.category ?? "")) || seed;
    const category = categories.get(fold(named)) ?? named;
    categories.set(fold(named), category);
    const earlier = resolved.get(fold(seed));
    if (!earlier) resolved.set(fold(seed), { seed, category });
    else if (earlier.category !== category) {
      const both = `${quoted(earlier.category)} and ${quoted(category)}`;
      const advice = "Keep it in one, and add it to the other with `medsem patterns add`.";
      throw new MedsemError("bad-input", `The seed ${quoted(seed)} is in both ${both}. ${advice}`);
    }
  }
  if (resolved.size === 0) throw new MedsemError("bad-input", "A study needs at least one seed.");
  return [...resolved.values()];
}

/** Typed text as a candidate, with its count. */
export async function parseEntry(proposer: Proposer, text: string, known: boolean): Promise<NewCandidate> {
  const pattern = await proposer.parse(text, { known });
  return { ...pattern, count: (await proposer.evidence(pattern, 0)).count };
}

/** Names several faulty seeds at once, so that a file is mended in one go. */
async function parseSeeds(proposer: Proposer, seeds: Seed[]): Promise<NewCandidate[]> {
  const entries: NewCandidate[] = [];
  const faults: MedsemError[] = [];
  for (const { seed } of seeds) {
    try {
      entries.push(await parseEntry(proposer, seed, true));
    } catch (error) {
      if (!(error instanceof MedsemError)) throw error;
      if (faults.push(error) === MOST_FAULTS_NAMED) break;
    }
  }
  if (faults.length === 0) return entries;
  throw new MedsemError(faults[0].code, [...new Set(faults.map(({ message }) => message))].join(" "));
}

export async function createStudy(
  path: string,
  seeds: Required<Seed>[],
  settings: StudySettings,
  model: { path: string; description: ModelDescription; proposer: Proposer },
): Promise<Database> {
  const entries = await parseSeeds(model.proposer, seeds);
  return Database.create(path, (database) => {
    database.run("INSERT INTO study VALUES (?, '', '', ?)", JSON.stringify(settings), now());
    storeModelPath(database, model.path);
    noteModelUse(database, model.description);
    for (const [at, { seed, category }] of seeds.entries()) {
      const id = database.run("INSERT INTO seeds (seed, category) VALUES (?, ?)", seed, category);
      if (findCandidateId(database, category, entries[at].key)) continue;
      insertCandidate(
        database,
        { id, seed, category, stage: 0 },
        { ...entries[at], relation: "same" },
        "seed",
      );
    }
  });
}

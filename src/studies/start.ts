/** Turns seeds, or a whole list, into a new study file. */

import { randomUUID } from "node:crypto";
import { MedsemError, type Warn } from "../errors.js";
import type { Seed } from "../formats/seeds.js";
import type { Pattern } from "../lists/entry.js";
import { counted, fold, formatCount, listed, quoted, tidy } from "../wording.js";
import { insertCandidate } from "./candidates.js";
import { Database } from "./file/database.js";
import { KINDS } from "./kinds/all.js";
import type { StudyKind } from "./kinds/kind.js";
import { noteModelUse, storeModelLink } from "./model-link.js";
import { groupBy, throwAll } from "./names.js";
import { stagesOf } from "./progress.js";
import type { CandidateRow, NewCandidate, Origin } from "./records.js";
import type { StudySettings } from "./settings.js";
import type { StudyModel } from "./study-model.js";
import { now, readCandidates, readKind, readSeedRows } from "./tables.js";

export const MOST_ENTRIES = 5000;
/** Nobody judges rounds for more seeds than this, so a longer file is taken as a list. */
export const MOST_SEEDS = 50;
/** How many entries of each category of a list get rounds. */
const SEEDS_FROM_A_LIST = 3;
const MOST_MISSING_NAMED = 5;

export interface GivenSeed extends Seed {
  category: string;
}

interface Entry extends GivenSeed, NewCandidate {}

/** A seed or category with the entries that stand under it. */
interface Group {
  seed: string;
  entries: Entry[];
  /** The model has nothing to propose from. */
  done?: boolean;
}

/** Drops repeats, spells each category one way, and makes a seed without a category its own. */
export function resolveSeeds(seeds: readonly (Seed | string)[]): GivenSeed[] {
  if (seeds.length > MOST_ENTRIES) {
    const sizes = `up to ${formatCount(MOST_ENTRIES)} entries, not ${formatCount(seeds.length)}`;
    throw new MedsemError("over-limit", `A study starts from ${sizes}. Split them among studies.`);
  }
  const categories = new Map<string, string>();
  const resolved = new Map<string, GivenSeed>();
  for (const given of seeds.map((one): Seed => (typeof one === "string" ? { seed: one } : one))) {
    const seed = tidy(given.seed);
    if (seed === "") continue;
    const named = tidy(given.category ?? "") || seed;
    const category = categories.get(fold(named)) ?? named;
    categories.set(fold(named), category);
    const identity = [fold(seed), category, given.concept].join("\n");
    const earlier = resolved.get(identity) ?? { ...given, seed, category };
    resolved.set(identity, given.narrower ? { ...earlier, narrower: true } : earlier);
  }
  if (resolved.size === 0) throw new MedsemError("bad-input", "A study needs at least one seed.");
  return [...resolved.values()];
}

export interface StudySource {
  seeds: GivenSeed[];
  /** The entries are accepted whether or not the corpus has them, and only the commonest get rounds. */
  isList: boolean;
  modelPath: string;
  model: StudyModel;
  onWarning?: Warn;
}

export async function createStudy(path: string, settings: StudySettings, source: StudySource): Promise<void> {
  const kind = KINDS[settings.kind];
  const { model } = source;
  if (settings.where) await model.checkFilter(settings.where);
  const ofList = source.isList || kind.roundsOf === "category";
  const entries = ofList ? await readList(kind, settings, source) : await readSeeds(source);
  if (entries.some(({ concept, narrower }) => concept || narrower)) {
    if (!kind.entries.hasRelations) throw conceptsNeedTerms();
    await model.withConcepts({ kind: kind.entries.listKind, accepted: entries, countOthers: [] });
  }
  const groups =
    kind.roundsOf === "category"
      ? [...groupBy(entries, ({ category }) => category)].map(([seed, own]) => ({ seed, entries: own }))
      : ofList
        ? await chooseSeeds(kind, model, entries)
        : entries.map((entry) => ({ seed: entry.seed, entries: [entry] }));
  Database.create(path, (database) => {
    const values = [randomUUID(), JSON.stringify(settings), now(), kind.entries.keyRules, model.removals];
    database.run(
      "INSERT INTO study (id, settings, started, key_rules, removals) VALUES (?, ?, ?, ?, ?)",
      ...values,
    );
    storeModelLink(database, source.modelPath, model.id);
    noteModelUse(database, model.description);
    storeGroups(database, groups, settings, ofList ? "listed" : "seed");
  });
}

export function conceptsNeedTerms(): MedsemError {
  const message = "Only a term can name a concept, or mean everything under it. Use a study of --kind terms.";
  return new MedsemError("bad-option", message);
}

function storeGroups(database: Database, groups: Group[], settings: StudySettings, origin: Origin): void {
  const { entries: rules } = KINDS[settings.kind];
  const stored = new Set<string>();
  for (const { seed, entries, done } of groups) {
    const [{ category }] = entries;
    const stage = done ? stagesOf(settings).length : 0;
    const id = database.run(
      "INSERT INTO seeds (seed, category, stage) VALUES (?, ?, ?)",
      seed,
      category,
      stage,
    );
    for (const entry of entries) {
      const identity = [category, rules.identity(entry), entry.concept].join("\n");
      if (stored.has(identity)) continue;
      stored.add(identity);
      insertCandidate(database, { id, seed, category, stage }, { ...entry, relation: "same" }, origin);
    }
  }
}

/** Parses each one, and names all that are faulty. */
async function parseAll(
  seeds: GivenSeed[],
  parse: (seed: string) => Promise<NewCandidate>,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  const faults: MedsemError[] = [];
  for (const seed of seeds) {
    try {
      entries.push({ ...seed, ...(await parse(seed.seed)) });
    } catch (error) {
      if (!(error instanceof MedsemError)) throw error;
      faults.push(error);
    }
  }
  const isUnknown = faults.some(({ code }) => code === "unknown-term");
  const advice = isUnknown
    ? ["To keep entries that the corpus lacks, start from them as a list (--list FILE)."]
    : [];
  throwAll(faults, "The study was not started:", ...advice);
  return entries;
}

/** Every seed gets rounds, so the model must know it. */
async function readSeeds({ seeds, model }: StudySource): Promise<Entry[]> {
  const bySeed = groupBy(seeds, ({ seed }) => fold(seed));
  for (const [first, ...rest] of bySeed.values()) {
    if (rest.length === 0) continue;
    const places =
      rest[0].category === first.category
        ? "given twice"
        : `in both ${quoted(first.category)} and ${quoted(rest[0].category)}`;
    const advice = "Keep it in one, and add it to the other with `medsem patterns add`.";
    throw new MedsemError("bad-input", `The seed ${quoted(first.seed)} is ${places}. ${advice}`);
  }
  const proposer = await model.proposer();
  return parseAll(seeds, async (seed) => {
    const pattern = await proposer.parse(seed, { known: true });
    return { ...pattern, count: (await proposer.evidence(pattern, 0)).count };
  });
}

/** Counts all entries in one pass over the corpus. */
async function readList(kind: StudyKind, settings: StudySettings, source: StudySource): Promise<Entry[]> {
  const parsed = await parseAll(source.seeds, async (seed) => ({ ...kind.entries.parse(seed), count: 0 }));
  const counts = await countEntries(source.model, settings, parsed);
  const entries = parsed.map((entry, at) => ({ ...entry, count: counts[at] }));
  const missing = entries
    .filter(({ count }) => count === 0)
    .map((entry) => quoted(kind.entries.plainWording(entry)));
  if (missing.length > 0) {
    const some = `${missing.length > MOST_MISSING_NAMED ? ", such as" : ":"} ${listed(missing.slice(0, MOST_MISSING_NAMED), "and")}`;
    const share = `${formatCount(missing.length)} of the ${counted(entries.length, "entry", "entries")}`;
    source.onWarning?.(`The corpus lacks ${share}${some}. All are kept, since other text may have them.`);
  }
  return entries;
}

/** How often the corpus mentions each entry, in any context. */
export async function countEntries(
  model: StudyModel,
  settings: StudySettings,
  entries: Pattern[],
): Promise<number[]> {
  const accepted = entries.map(({ key, words }, at) => ({ key, words, category: String(at) }));
  const { language, cues } = settings;
  const list = {
    kind: KINDS[settings.kind].entries.listKind,
    accepted,
    countOthers: [],
    rules: { language, cues },
  };
  return (await model.match(list)).mentions;
}

/** In each category, the commonest entries that the model can propose from. The other entries stand under the first. */
async function chooseSeeds(kind: StudyKind, model: StudyModel, entries: Entry[]): Promise<Group[]> {
  const proposer = await model.proposer();
  const taken = new Set<string>();
  const groups: Group[] = [];
  for (const [category, own] of groupBy(entries, (entry) => entry.category)) {
    const chosen = new Map<Entry, string>();
    for (const entry of own.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count)) {
      const seed = kind.entries.plainWording(entry);
      if (chosen.size === SEEDS_FROM_A_LIST || taken.has(fold(seed))) continue;
      try {
        await proposer.parse(seed, { known: true });
        chosen.set(entry, seed);
        taken.add(fold(seed));
      } catch (error) {
        if (!(error instanceof MedsemError)) throw error;
      }
    }
    const rest = own.filter((entry) => !chosen.has(entry));
    groups.push(
      ...[...chosen].map(([entry, seed], at) => ({ seed, entries: [entry, ...(at === 0 ? rest : [])] })),
    );
    if (chosen.size > 0) continue;
    const seed = taken.has(fold(category)) ? `${category} (list)` : category;
    taken.add(fold(seed));
    groups.push({ seed, entries: own, done: true });
  }
  return groups;
}

/** Gives rounds to an entry of the starting list, if the text names one that has none. */
export async function makeSeedOfListed(
  database: Database,
  text: string,
  model: () => Promise<StudyModel>,
): Promise<void> {
  const findListed = (): CandidateRow | undefined => {
    const { roundsOf, entries } = readKind(database);
    if (roundsOf !== "seed" || readSeedRows(database).some(({ seed }) => fold(seed) === fold(text)))
      return undefined;
    return readCandidates(database).find(
      (row) => row.origin === "listed" && fold(entries.plainWording(row)) === fold(text),
    );
  };
  if (!database.read(findListed)) return;
  await (await (await model()).proposer()).parse(text, { known: true });
  database.write(() => {
    const entry = findListed();
    if (entry) database.run("INSERT INTO seeds (seed, category) VALUES (?, ?)", tidy(text), entry.category);
  });
}

import { existsSync } from "node:fs";
import type { Progress } from "../documents/inputs.js";
import { MedsemError, type Warn } from "../errors.js";
import { categoriesOfAnyone, readSeeds, type Seed } from "../formats/seeds.js";
import type { List } from "../lists/entry.js";
import type { Example } from "../model/examples.js";
import { checkOptionNames } from "../options.js";
import { erase } from "../storage/files.js";
import { quoted } from "../wording.js";
import { type AdditionOptions, placeAddition, storeAddition } from "./additions.js";
import {
  type Audit,
  type AuditItem,
  closeAudit,
  finishAudit,
  readAllAudits,
  readAudit,
  storeAudit,
  viewAuditItems,
} from "./audit.js";
import { type AuditOptions, drawSample, resolveAuditOptions } from "./audit-sample.js";
import { listAccepted, readStoredList } from "./candidates.js";
import { currentClassifiers } from "./classifiers.js";
import { connectModel } from "./connect.js";
import type { Ruling, Verdict } from "./decisions.js";
import { exportStudy, type StudyExportFormat } from "./exports.js";
import { Database } from "./file/database.js";
import { studyExists } from "./file/faults.js";
import { upgrade } from "./file/upgrade.js";
import { type JudgedCandidate, listJudged } from "./judged.js";
import { readOwnVerdicts } from "./judges.js";
import { KINDS } from "./kinds/all.js";
import { LinkedModel } from "./linked-model.js";
import { hashList } from "./list-hash.js";
import { readModelPath } from "./model-link.js";
import { categoriesOf } from "./names.js";
import { noteQuoting } from "./quotes.js";
import type { AcceptedPattern } from "./records.js";
import { readReport, type StudyReport } from "./report.js";
import { changeSettings, resolveSettings, type SettingChanges, withRulesOf } from "./resolve-settings.js";
import {
  advance,
  type Closing,
  closeSeed,
  type Extent,
  type Round,
  type RoundName,
  readExamples,
  viewRound,
} from "./rounds.js";
import type { StudySettings } from "./settings.js";
import { type Settlement, settle } from "./settle.js";
import { countEntries, createStudy, MOST_SEEDS, makeSeedOfListed, resolveSeeds } from "./start.js";
import { readStatus, type StudyStatus } from "./status.js";
import type { ConnectModel, StudyModel } from "./study-model.js";
import { readKind, readSeedRows, readSettings } from "./tables.js";
import { type Answer, type JudgeOptions, type Receipt, recordAnswers } from "./verdicts.js";

export interface StudyOptions {
  onWarning?: Warn;
  /** Told of long work, such as the first round of a term list. */
  onProgress?: (progress: Progress) => void;
  /** @internal Stands in for `connectModel`, so that a test can dictate the proposals. */
  connect?: ConnectModel;
}

export interface StartOptions extends StudyOptions, Partial<StudySettings> {
  /** The model's folder. */
  model: string;
  /** The path of a file of seeds or of a whole list, or its entries. */
  seeds: string | readonly (Seed | string)[];
  /**
   * Accepts every entry whether or not the corpus has it, and gives rounds to the three commonest of each category.
   * It is the default for more than 50 entries.
   */
  asList?: boolean;
  /** Every seed also means everything under it in the model's dictionary. */
  narrower?: boolean;
  /** Of the file. UTF-8 by default. */
  encoding?: string;
}

/**
 * Creates a study. It never overwrites a file, and leaves none behind if it fails.
 *
 * @example await using study = await startStudy("events.study", { model: "forum.model", seeds: ["lost job"] });
 */
export async function startStudy(path: string, options: StartOptions): Promise<Study> {
  if (existsSync(path)) throw studyExists(path);
  const { seeds: given, narrower, onWarning } = options;
  const read = typeof given === "string" ? await readSeeds(given, options) : given;
  const seeds = resolveSeeds(read).map((seed) => (narrower ? { ...seed, narrower } : seed));
  const countOthers = [...(options.countOthers ?? []), ...categoriesOfAnyone(seeds)];
  const settings = resolveSettings({ ...options, countOthers }, categoriesOf(seeds));
  if (options.kind === undefined && seeds.every(({ seed }) => /^[a-z]+$/i.test(seed)))
    onWarning?.(
      'This study looks for events, such as "lost job". For a term\'s other names, use --kind terms.',
    );
  const model = await connectorOf(options)(options.model, settings);
  let database: Database | undefined;
  try {
    const isList = options.asList ?? seeds.length > MOST_SEEDS;
    await createStudy(path, withRulesOf(model, settings), {
      seeds,
      isList,
      modelPath: options.model,
      model,
      onWarning,
    });
    database = Database.open(path);
    const evidence = { category: seeds[0].category, list: database.read(readStoredList), verdicts: [] };
    await KINDS[settings.kind].prepare?.(model, evidence, settings);
    return new Study(database, options, model);
  } catch (error) {
    if (database) {
      database.close();
      erase(path);
    }
    await model.close();
    throw error;
  }
}

/**
 * Opens a study, and upgrades one of an earlier release. Its model is opened only when it is needed.
 *
 * @example await using study = openStudy("events.study");
 */
export function openStudy(path: string, options: StudyOptions = {}): Study {
  const database = Database.open(path);
  try {
    upgrade(database);
    return new Study(database, options);
  } catch (error) {
    database.close();
    throw error;
  }
}

function connectorOf({ connect, onProgress }: StudyOptions): ConnectModel {
  return connect ?? ((folder, settings) => connectModel(folder, settings, onProgress));
}

/**
 * Seeds, rounds and verdicts, in one SQLite file that several processes may use at once.
 * The synchronous methods never open the model; the asynchronous ones open it when they first need it.
 * With several judges, no method tells how an open round has been answered.
 */
export class Study {
  readonly #database: Database;
  readonly #model: LinkedModel;
  readonly #onWarning: Warn | undefined;

  /** @internal */
  constructor(database: Database, options: StudyOptions, model?: StudyModel) {
    const { onWarning } = options;
    this.#database = database;
    this.#onWarning = onWarning;
    this.#model = new LinkedModel(database, connectorOf(options), onWarning, model);
    this.#model
      .dropRemovedText()
      .catch((error: Error) =>
        onWarning?.(`The study may still quote text that was removed from its model. ${error.message}`),
      );
  }

  /** Stays the same when the file is renamed or copied. A new study gets a new one. */
  get id(): string {
    return this.#database.read((database) => database.value("SELECT id FROM study"));
  }

  get settings(): StudySettings {
    return this.#database.read(readSettings);
  }

  /** What has rounds. In a study of sentences, each category under its own name. */
  get seeds(): { seed: string; category: string }[] {
    return this.#database.read(readSeedRows).map(({ seed, category }) => ({ seed, category }));
  }

  get categories(): string[] {
    return categoriesOf(this.seeds);
  }

  /** The folder in which the study expects its model. */
  get modelPath(): string {
    return this.#database.read(readModelPath);
  }

  /** That model's id. A study of the first release has none until it next uses its model. */
  get modelId(): string | undefined {
    return this.#model.id;
  }

  /** Points the study at a model that has moved, or at another one. Verdicts stay as they are. */
  useModel(path: string): Promise<void> {
    return this.#model.change(path);
  }

  /**
   * Erases the study's quotes of text that has been removed from its model, and gives their number. Verdicts are kept.
   * Opening a study starts this, and `next` and `close` wait for it.
   */
  dropRemovedText(): Promise<number> {
    return this.#model.dropRemovedText();
  }

  /**
   * Changes the settings that may change once a study has begun.
   *
   * @example study.configure({ status: ["current"], subject: null });
   */
  configure(changes: SettingChanges): void {
    checkOptionNames("configure", changes, [
      "rounds",
      "countOthers",
      "subject",
      "status",
      "language",
      "cues",
    ]);
    this.#database.write((database) => {
      const after = changeSettings(readSettings(database), changes, categoriesOf(readSeedRows(database)));
      database.run("UPDATE study SET settings = ?", JSON.stringify(after));
    });
  }

  /** The seed's open round with the judge's own verdicts, or its end. Undefined when `next` is due. */
  round(seed: string, judge?: string): Round | undefined {
    if (this.#model.hasRemovedText()) return undefined;
    return this.#database.read((database) => viewRound(database, seed, judge));
  }

  /**
   * As `round`, but opens the following round when the last one has closed. In a study of sentences, name a category.
   * An entry of the starting list becomes a seed when it is named.
   *
   * @example const { candidates } = await study.next("lost job");
   */
  async next(seed: string, judge?: string): Promise<Round> {
    await makeSeedOfListed(this.#database, seed, () => this.#model.open());
    for (;;) {
      await this.dropRemovedText();
      const round = this.round(seed, judge);
      if (round) return round;
      await advance(this.#database, seed, await this.#model.drawOn());
    }
  }

  /** @internal The sentences that a candidate was shown with, for whoever settles it. */
  examples(id: string): Example[] {
    return this.#readQuoting((database) => readExamples(database, id));
  }

  /**
   * Records, changes or withdraws verdicts on candidates and audit items: all of them, or none.
   *
   * @example study.judge([{ id: candidates[0].id, verdict: "yes", judge: "ann", replaces: null }]);
   */
  judge(answers: Answer[], options: JudgeOptions = {}): Receipt[] {
    checkOptionNames("judge", options, ["onConflict", "keepAuditOpen", "faults"]);
    return this.#database.write((database) => recordAnswers(database, answers, options));
  }

  /** @internal A judge's own verdicts on candidates and audit items, by id. */
  verdictsOf(judge?: string): Record<string, Verdict> {
    return this.#database.read((database) => readOwnVerdicts(database, judge));
  }

  /** Decides a tie, or overrules the judges. Null takes the ruling back. */
  settle(id: string, ruling: Ruling | null): Settlement {
    return this.#database.write((database) => settle(database, id, ruling));
  }

  /**
   * Closes the seed's open round without waiting, and perhaps the rest of its length or of the seed.
   * Given the round that the caller takes for the latest, it closes nothing if the seed has moved on.
   */
  closeEarly(seed: string, extent: Extent = "round", latest?: RoundName): Closing {
    return this.#database.write((database) => closeSeed(database, seed, extent, latest));
  }

  /**
   * Accepts a pattern or term without asking the judges. Its words need not be in the corpus.
   *
   * @example await study.add("HFrEF", { relation: "narrower" });
   */
  async add(text: string, options: AdditionOptions = {}): Promise<AcceptedPattern> {
    checkOptionNames("add", options, ["category", "seed", "relation", "narrower", "oneTerm"]);
    const seed = this.#database.read((database) => placeAddition(database, text, options));
    const { relation, narrower } = options;
    const kind = this.#database.read(readKind);
    const model = await this.#model.drawOn();
    const parsed = kind.entries.parse(text);
    const [count] = await countEntries(model, this.settings, [parsed]);
    const entry = { ...parsed, count, relation, narrower };
    if (narrower)
      await model.withConcepts({
        kind: kind.entries.listKind,
        accepted: [{ ...entry, ...seed }],
        countOthers: [],
      });
    const { id, wasListed } = this.#database.write((database) => storeAddition(database, seed, entry));
    if (wasListed && narrower === undefined) this.#onWarning?.(`${quoted(text)} was in the list already.`);
    return this.accepted().filter((pattern) => pattern.id === id)[0];
  }

  /** The entries of the list: the seeds, and all that is accepted. */
  accepted(): AcceptedPattern[] {
    return this.#database.read(listAccepted);
  }

  /** All that has been judged, ruled on or given, rejected and removed entries too, with the judge's own verdicts. */
  judged(judge?: string): JudgedCandidate[] {
    return this.#readQuoting((database) => listJudged(database, judge));
  }

  /**
   * All that `match` needs to make the study's table, as plain data. It opens the model only to fill in
   * a dictionary's concepts, or to train a classifier that is out of date.
   */
  async list(): Promise<List> {
    const stored = this.#database.read(readStoredList);
    const { train } = this.#database.read(readKind);
    if (stored.accepted.some(({ concept, narrower }) => concept || narrower))
      return (await this.#model.open()).withConcepts(stored);
    if (!train) return stored;
    await this.dropRemovedText();
    const classifiers = await currentClassifiers(this.#database, train, stored, () => this.#model.drawOn());
    return (await import("../lists/list.js")).withClassifierEntries({ ...stored, classifiers });
  }

  /** The results as the text of a file. Only `spacy` and `dictionary` need the model. */
  async export(format: StudyExportFormat): Promise<string> {
    await this.dropRemovedText();
    return exportStudy(this.#database, format, () => this.#model.open());
  }

  status(): StudyStatus {
    return this.#readQuoting(readStatus);
  }

  /** Draws a sample of the model's documents for the judges. Earlier audits are closed, and kept. */
  async drawAudit(options: AuditOptions = {}): Promise<void> {
    checkOptionNames("drawAudit", options, ["matched", "unmatched", "randomSeed"]);
    const sizes = resolveAuditOptions(options);
    await this.dropRemovedText();
    const listHash = this.#database.read(hashList);
    const { countOthers, status } = this.settings;
    const list = await this.list();
    const model = await this.#model.drawOn();
    const { strata, items } = drawSample(await model.match(list), this.categories, sizes);
    if (items.length === 0)
      throw new MedsemError("not-found", "No document matches, so there is nothing to audit.");
    const documents = await model.read(items.map(({ document }) => document));
    const design = {
      ...sizes,
      strata,
      countOthers,
      status,
      listHash,
      fingerprint: model.description.fingerprint,
    };
    this.#database.write((database) => {
      storeAudit(database, design, items, documents);
      noteQuoting(database, model);
    });
  }

  /** The questions of the latest audit, or of the one numbered, with the judge's own verdicts. Answer them with `judge`. */
  auditItems(judge?: string, number?: number): AuditItem[] {
    return this.#readQuoting((database) => viewAuditItems(database, judge, number));
  }

  /** Ends the latest audit, or the one numbered, without waiting for the remaining verdicts. */
  closeAudit(number?: number): void {
    this.#database.write((database) => closeAudit(database, number));
  }

  /** @internal Ends an audit that `keepAuditOpen` left open, if no verdict is awaited. */
  finishAudit(number?: number): void {
    this.#database.write((database) => finishAudit(database, number));
  }

  /** The latest audit, or the one numbered, with its results once it has closed. */
  audit(number?: number): Audit | null {
    return this.#readQuoting((database) => readAudit(database, number));
  }

  /** Every audit, oldest first. */
  audits(): Audit[] {
    return this.#readQuoting(readAllAudits);
  }

  /** The facts to sign off and cite. */
  report(): StudyReport {
    return this.#database.read(readReport);
  }

  async close(): Promise<void> {
    await this.#model.close();
    this.#database.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** For results that hold text or ids of documents. */
  #readQuoting<T>(work: (database: Database) => T): T {
    if (!this.#model.hasRemovedText()) return this.#database.read(work);
    const message =
      "Text has been removed from the study's model. Await study.dropRemovedText() before you read this.";
    throw new MedsemError("out-of-date", message, { file: this.#database.path });
  }
}

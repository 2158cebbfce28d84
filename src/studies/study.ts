import { existsSync } from "node:fs";
import { MedsemError, type Warn } from "../errors.js";
import type { Seed } from "../formats/records.js";
import type { Proposer } from "../patterns/proposer.js";
import { type AddOptions, placeAddition, storeAddition } from "./additions.js";
import {
  type Audit,
  type AuditItem,
  closeAudit,
  hashList,
  readAudit,
  storeAudit,
  viewAuditItems,
} from "./audit.js";
import { type AuditOptions, drawSample, type MatchedDocument, resolveAuditOptions } from "./audit-sample.js";
import { type AcceptedPattern, listAccepted } from "./candidates.js";
import { Database, studyExists } from "./database.js";
import type { Ruling } from "./decisions.js";
import { type ModelDescription, noteModelUse, readModelPath, storeModelPath } from "./model-link.js";
import { readReport, type StudyReport } from "./report.js";
import { advance, closeSeed, type Extent, type Round, viewRound } from "./rounds.js";
import { resolveSettings, type StudySettings } from "./settings.js";
import { createStudy, parseEntry, resolveSeeds } from "./start.js";
import { readStatus, type StudyStatus } from "./status.js";
import { categoriesOf, readSeedRows, readSettings } from "./tables.js";
import { type Answer, type Receipt, recordAnswers, recordRuling } from "./verdicts.js";

/** All that a study asks of its model. */
export interface StudyModel {
  description: ModelDescription;
  proposer(): Promise<Proposer>;
  /** Every document, with the categories in which the accepted list finds something that counts. */
  match(accepted: AcceptedPattern[], countOthers: string[]): AsyncIterable<MatchedDocument>;
  close(): Promise<void>;
}

export interface StudyOptions {
  onWarning?: Warn;
  /** @internal Opens the model at a path. */
  connect: (path: string, settings: StudySettings) => Promise<StudyModel>;
}

export interface StartOptions extends StudyOptions, Partial<StudySettings> {
  /** The model's folder. */
  model: string;
  seeds: readonly (Seed | string)[];
}

/**
 * Seeds, rounds and verdicts, in one SQLite file that several processes may use at once.
 * The synchronous methods never touch the model; the asynchronous ones open it when they first need it.
 */
export class Study {
  readonly #database: Database;
  readonly #options: StudyOptions;
  #model?: Promise<StudyModel>;

  private constructor(database: Database, options: StudyOptions, model?: StudyModel) {
    this.#database = database;
    this.#options = options;
    this.#model = model && Promise.resolve(model);
  }

  /** Creates a study. It never overwrites a file, and leaves none behind if it fails. */
  static async start(path: string, options: StartOptions): Promise<Study> {
    if (existsSync(path)) throw studyExists(path);
    const seeds = resolveSeeds(options.seeds);
    const settings = resolveSettings(options, categoriesOf(seeds));
    const model = await options.connect(options.model, settings);
    try {
      const source = {
        path: options.model,
        description: model.description,
        proposer: await model.proposer(),
      };
      return new Study(await createStudy(path, seeds, settings, source), options, model);
    } catch (error) {
      await model.close();
      throw error;
    }
  }

  static open(path: string, options: StudyOptions): Study {
    return new Study(Database.open(path), options);
  }

  get settings(): StudySettings {
    return this.#database.read(readSettings);
  }

  get seeds(): Required<Seed>[] {
    return this.#database.read(readSeedRows).map(({ seed, category }) => ({ seed, category }));
  }

  get categories(): string[] {
    return categoriesOf(this.seeds);
  }

  /** The folder in which the study expects its model. */
  get modelPath(): string {
    return this.#database.read(readModelPath);
  }

  /** Points the study at a model that has moved, or at another one. Verdicts stay as they are. */
  async useModel(path: string): Promise<void> {
    const model = await this.#options.connect(path, this.settings);
    await this.#releaseModel();
    this.#model = Promise.resolve(model);
    this.#database.write((database) => storeModelPath(database, path));
  }

  /** Changes the settings that may change once a study has begun. */
  configure(changes: Partial<Pick<StudySettings, "countOthers" | "rounds">>): void {
    this.#database.write((database) => {
      const before = readSettings(database);
      const { countOthers = before.countOthers, rounds = before.rounds } = changes;
      const after = resolveSettings({ ...before, countOthers, rounds }, categoriesOf(readSeedRows(database)));
      database.run("UPDATE study SET settings = ?", JSON.stringify(after));
    });
  }

  /** The seed's open round with the judge's own verdicts, or its end. Undefined when `next` is due. */
  round(seed: string, judge?: string): Round | undefined {
    return this.#database.read((database) => viewRound(database, seed, judge));
  }

  /** As `round`, but opens the following round when the last one has closed. */
  async next(seed: string, judge?: string): Promise<Round> {
    for (;;) {
      const round = this.round(seed, judge);
      if (round) return round;
      await advance(this.#database, seed, await (await this.#drawOnModel()).proposer());
    }
  }

  /** Records, changes or withdraws verdicts on candidates and audit items: all of them, or none. */
  judge(answers: Answer[]): Receipt[] {
    return this.#database.write((database) => recordAnswers(database, answers));
  }

  /** Decides a tie, or overrules the judges. Null takes the ruling back. */
  settle(id: string, ruling: Ruling | null): void {
    this.#database.write((database) => recordRuling(database, id, ruling));
  }

  /** Closes the seed's open round without waiting, and perhaps the rest of its length or of the seed. */
  closeEarly(seed: string, extent: Extent = "round"): void {
    this.#database.write((database) => closeSeed(database, seed, extent));
  }

  /** Accepts a pattern or term without asking the judges. Its words need not be in the corpus. */
  async add(text: string, options: AddOptions = {}): Promise<AcceptedPattern> {
    const seed = this.#database.read((database) => placeAddition(database, options));
    const entry = await parseEntry(await (await this.#drawOnModel()).proposer(), text, false);
    return this.#database.write((database) => {
      const id = storeAddition(database, seed, { ...entry, relation: options.relation });
      return listAccepted(database).filter((pattern) => pattern.id === id)[0];
    });
  }

  /** The seeds, and all that is accepted. `blind` leaves out open rounds, for showing to one of several judges. */
  accepted({ blind = false }: { blind?: boolean } = {}): AcceptedPattern[] {
    return this.#database.read((database) => listAccepted(database, blind));
  }

  status(): StudyStatus {
    return this.#database.read(readStatus);
  }

  /** Draws a sample of the model's documents for the judges, in place of any earlier audit. */
  async drawAudit(options: AuditOptions = {}): Promise<void> {
    const sizes = resolveAuditOptions(options);
    const accepted = this.accepted();
    const { settings } = this;
    const { countOthers } = settings;
    const listHash = hashList(accepted, settings);
    const documents = (await this.#drawOnModel()).match(accepted, countOthers);
    const sample = await drawSample(documents, this.categories, sizes);
    if (sample.items.length === 0)
      throw new MedsemError("not-found", "No document matches, so there is nothing to audit.");
    this.#database.write((database) => storeAudit(database, sample, { ...sizes, countOthers, listHash }));
  }

  /** The audit's questions, with the judge's own verdicts. Answer them with `judge`. */
  auditItems(judge?: string): AuditItem[] {
    return this.#database.read((database) => viewAuditItems(database, judge));
  }

  /** Ends the audit without waiting for the remaining verdicts. */
  closeAudit(): void {
    this.#database.write(closeAudit);
  }

  /** The latest audit, with its results once it has closed. */
  audit(): Audit | null {
    return this.#database.read(readAudit);
  }

  /** The facts to sign off and cite. `blind` is as for `accepted`. */
  report({ blind = false }: { blind?: boolean } = {}): StudyReport {
    return this.#database.read((database) => readReport(database, blind));
  }

  async close(): Promise<void> {
    this.#database.close();
    await this.#releaseModel();
  }

  async #drawOnModel(): Promise<StudyModel> {
    this.#model ??= this.#openModel().catch((error) => {
      this.#model = undefined;
      throw error;
    });
    const model = await this.#model;
    if (this.#database.write((database) => noteModelUse(database, model.description))) {
      this.#options.onWarning?.(
        "The model's inputs have changed since this study last used it. All verdicts are kept.",
      );
    }
    return model;
  }

  async #openModel(): Promise<StudyModel> {
    const path = this.modelPath;
    if (existsSync(path)) return this.#options.connect(path, this.settings);
    const message = `The study's model is no longer at ${path}. Give its new place with --model.`;
    throw new MedsemError("missing-file", message, { file: this.#database.path });
  }

  async #releaseModel(): Promise<void> {
    const model = this.#model;
    this.#model = undefined;
    await (await model)?.close();
  }
}

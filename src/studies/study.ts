import { existsSync } from "node:fs";
import { MedsemError, type Warn } from "../errors.js";
import type { Seed } from "../formats/records.js";
import { readSeeds } from "../formats/seeds.js";
import type { Example } from "../model/examples.js";
import { type AdditionOptions, placeAddition, storeAddition } from "./additions.js";
import {
  type Audit,
  type AuditItem,
  closeAudit,
  hashList,
  readAudit,
  storeAudit,
  viewAuditItems,
} from "./audit.js";
import { type AuditOptions, drawSample, resolveAuditOptions } from "./audit-sample.js";
import { type AcceptedPattern, listAccepted } from "./candidates.js";
import { Database, studyExists } from "./database.js";
import type { Ruling } from "./decisions.js";
import { exportList, type StudyExportFormat } from "./exports.js";
import { noteModelUse, readModelPath, storeModelPath } from "./model-link.js";
import { readReport, type StudyReport } from "./report.js";
import {
  advance,
  type Closing,
  closeSeed,
  type Extent,
  type Round,
  readExamples,
  viewRound,
} from "./rounds.js";
import { resolveSettings, type StudySettings } from "./settings.js";
import { type Settlement, settle } from "./settle.js";
import { createStudy, parseEntry, resolveSeeds } from "./start.js";
import { readStatus, type StudyStatus } from "./status.js";
import { type ConnectModel, connectModel, type StudyModel } from "./study-model.js";
import { categoriesOf, readSeedRows, readSettings } from "./tables.js";
import { type Answer, type Receipt, recordAnswers } from "./verdicts.js";

export interface StudyOptions {
  onWarning?: Warn;
  /** @internal Stands in for `connectModel`, so that a test can dictate the proposals. */
  connect?: ConnectModel;
}

export interface StartOptions extends StudyOptions, Partial<StudySettings> {
  /** The model's folder. */
  model: string;
  /** The path of a seed file, or the seeds themselves. */
  seeds: string | readonly (Seed | string)[];
  /** Of the seed file. UTF-8 by default. */
  encoding?: string;
}

/** Creates a study. It never overwrites a file, and leaves none behind if it fails. Close it when done. */
export async function startStudy(path: string, options: StartOptions): Promise<Study> {
  if (existsSync(path)) throw studyExists(path);
  const { connect = connectModel, seeds: given } = options;
  const seeds = resolveSeeds(typeof given === "string" ? await readSeeds(given, options) : given);
  const settings = resolveSettings(options, categoriesOf(seeds));
  if (options.kind === undefined && seeds.every(({ seed }) => /^[a-z]+$/i.test(seed)))
    options.onWarning?.(
      'This study looks for events, such as "lost job". For a term\'s other names, use --kind terms.',
    );
  const model = await connect(options.model, settings);
  try {
    const source = { path: options.model, description: model.description, proposer: await model.proposer() };
    return new Study(await createStudy(path, seeds, settings, source), options, model);
  } catch (error) {
    await model.close();
    throw error;
  }
}

/** Opens a study, without touching its model. Close it when done. */
export function openStudy(path: string, options: StudyOptions = {}): Study {
  return new Study(Database.open(path), options);
}

/**
 * Seeds, rounds and verdicts, in one SQLite file that several processes may use at once.
 * The synchronous methods never touch the model; the asynchronous ones open it when they first need it.
 */
export class Study {
  readonly #database: Database;
  readonly #connect: ConnectModel;
  readonly #onWarning: Warn | undefined;
  #model?: Promise<StudyModel>;

  /** @internal */
  constructor(database: Database, options: StudyOptions, model?: StudyModel) {
    this.#database = database;
    this.#connect = options.connect ?? connectModel;
    this.#onWarning = options.onWarning;
    this.#model = model && Promise.resolve(model);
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
    const model = await this.#connect(path, this.settings);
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

  /** @internal The sentences that a candidate was shown with, for whoever settles it. */
  examples(id: string): Example[] {
    return this.#database.read((database) => readExamples(database, id));
  }

  /** Records, changes or withdraws verdicts on candidates and audit items: all of them, or none. */
  judge(answers: Answer[]): Receipt[] {
    return this.#database.write((database) => recordAnswers(database, answers));
  }

  /** Decides a tie, or overrules the judges. Null takes the ruling back. */
  settle(id: string, ruling: Ruling | null): Settlement {
    return this.#database.write((database) => settle(database, id, ruling));
  }

  /** Closes the seed's open round without waiting, and perhaps the rest of its length or of the seed. */
  closeEarly(seed: string, extent: Extent = "round"): Closing {
    return this.#database.write((database) => closeSeed(database, seed, extent));
  }

  /** Accepts a pattern or term without asking the judges. Its words need not be in the corpus. */
  async add(text: string, options: AdditionOptions = {}): Promise<AcceptedPattern> {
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

  /** The accepted list as the text of a file. Only `spacy` needs the model. `blind` is as for `accepted`. */
  export(format: StudyExportFormat, options: { blind?: boolean } = {}): Promise<string> {
    const list = { kind: this.settings.kind, accepted: this.accepted(options) };
    return exportList(format, list, () => this.#openedModel());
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

  #openedModel(): Promise<StudyModel> {
    this.#model ??= this.#openModel().catch((error) => {
      this.#model = undefined;
      throw error;
    });
    return this.#model;
  }

  /** The model, for work whose results the study keeps: the report then names its inputs. */
  async #drawOnModel(): Promise<StudyModel> {
    const model = await this.#openedModel();
    if (this.#database.write((database) => noteModelUse(database, model.description))) {
      this.#onWarning?.(
        "The model's inputs have changed since this study last used it. All verdicts are kept.",
      );
    }
    return model;
  }

  async #openModel(): Promise<StudyModel> {
    const path = this.modelPath;
    if (existsSync(path)) return this.#connect(path, this.settings);
    const message = "The study's model is no longer here. Give its new place with --model.";
    throw new MedsemError("missing-file", message, { file: path });
  }

  async #releaseModel(): Promise<void> {
    const model = this.#model;
    this.#model = undefined;
    await (await model)?.close();
  }
}

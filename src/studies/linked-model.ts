/** A study's hold on its model: opened when first needed, and followed when text is removed from it. */

import { existsSync } from "node:fs";
import { MedsemError, type Warn } from "../errors.js";
import { counted } from "../wording.js";
import type { Database } from "./file/database.js";
import { noteModelUse, readModelPath, readModelState, storeModelLink } from "./model-link.js";
import { dropRemovedQuotes, noteQuoting } from "./quotes.js";
import type { ConnectModel, StudyModel } from "./study-model.js";
import { readSettings } from "./tables.js";

export class LinkedModel {
  readonly #database: Database;
  readonly #connect: ConnectModel;
  readonly #onWarning: Warn | undefined;
  #opened?: Promise<StudyModel>;
  #dropping?: Promise<number>;

  constructor(database: Database, connect: ConnectModel, onWarning?: Warn, opened?: StudyModel) {
    this.#database = database;
    this.#connect = connect;
    this.#onWarning = onWarning;
    this.#opened = opened && Promise.resolve(opened);
  }

  get id(): string | undefined {
    return (
      this.#database.read((database) => database.value<string | null>("SELECT model_id FROM study")) ??
      undefined
    );
  }

  open(): Promise<StudyModel> {
    this.#opened ??= this.#connectAnew().catch((error) => {
      this.#opened = undefined;
      throw error;
    });
    return this.#opened;
  }

  /** The model, for work whose results the study keeps: the report then lists its inputs. */
  async drawOn(): Promise<StudyModel> {
    const model = await this.open();
    const changed = this.#database.writeIfWritable((database) => {
      database.run("UPDATE study SET model_id = ?", model.id ?? null);
      return noteModelUse(database, model.description);
    });
    if (changed)
      this.#onWarning?.(
        "The model's inputs have changed since this study last used it. All verdicts are kept.",
      );
    return model;
  }

  async change(path: string): Promise<void> {
    const model = await this.#connect(path, this.#database.read(readSettings));
    await this.close();
    this.#opened = Promise.resolve(model);
    const earlier = this.id;
    this.#database.changeFileOrCopy(() =>
      this.#database.write((database) => {
        storeModelLink(database, path, model.id);
        // Another model's removals are not about these quotes. Naming the wrong one by a slip must not erase them.
        if (earlier !== undefined && earlier !== model.id) noteQuoting(database, model);
      }),
    );
  }

  /** Whether text has left the model since the study's quotes were checked against it. */
  hasRemovedText(): boolean {
    return this.#database.read((database) => {
      const removals = readModelState(database)?.removals;
      return Boolean(removals) && removals !== database.value("SELECT removals FROM study");
    });
  }

  async dropRemovedText(): Promise<number> {
    if (!this.#dropping && !this.hasRemovedText()) return 0;
    this.#dropping ??= this.#drop().finally(() => {
      this.#dropping = undefined;
    });
    return this.#dropping;
  }

  async close(): Promise<void> {
    // Whoever started it is told if it fails.
    await this.#dropping?.catch(() => {});
    await this.#release();
  }

  async #drop(): Promise<number> {
    await this.#release();
    const { dropped, inFile } = await dropRemovedQuotes(this.#database, await this.open());
    const quotes = `${counted(dropped, "quote")} of text that was removed from the model`;
    if (dropped > 0)
      this.#onWarning?.(
        inFile
          ? `Erased the study's ${quotes}. All verdicts are kept.`
          : `The study's file still holds ${quotes}, as it is read-only. Make it writable, and open it again.`,
      );
    return dropped;
  }

  async #connectAnew(): Promise<StudyModel> {
    const path = this.#database.read(readModelPath);
    if (existsSync(path)) return this.#connect(path, this.#database.read(readSettings));
    const message = "The study's model is no longer here. Give its new place with --model.";
    throw new MedsemError("missing-file", message, { file: path });
  }

  async #release(): Promise<void> {
    const opened = this.#opened;
    this.#opened = undefined;
    await (await opened?.catch(() => undefined))?.close();
  }
}

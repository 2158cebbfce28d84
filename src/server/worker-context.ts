/** What a task may use in its worker thread. The model and the study stay open between tasks. */

import { statSync } from "node:fs";
import { join } from "node:path";
import { MedsemError, type Warn } from "../errors.js";
import { TUNING_FILE } from "../measures/tuning.js";
import type { Model } from "../model/model.js";
import { openModel } from "../open-model.js";
import { MANIFEST_FILE } from "../package.js";
import { openStudy, type Study } from "../studies/study.js";
import { identityOf } from "../workspace/study-directory.js";

export class WorkerContext {
  readonly #warnings = new Set<string>();
  readonly #model = new LastOpened<Model>();
  readonly #study = new LastOpened<Study>();
  #folder: string | undefined;

  readonly onWarning: Warn = (message) => void this.#warnings.add(message);

  /** Called before each task, with the folder of its request's model. */
  begin(folder: string | undefined): void {
    this.#folder = folder;
    this.#warnings.clear();
  }

  get warnings(): string[] {
    return [...this.#warnings];
  }

  /** The folder of the request's model. */
  get folder(): string {
    if (this.#folder !== undefined) return this.#folder;
    throw new MedsemError("bad-option", "Name one of the workspace's models, in the header Medsem-Model.");
  }

  /** Opened again after `medsem add` or `medsem tune`, so that every thread gives the same answers. */
  model(): Promise<Model> {
    return this.#model.get(this.#modelState(), () => openModel(this.folder));
  }

  /** Only the latest stays open, since each holds a model and what it has derived from it. */
  study(path: string): Promise<Study> {
    return this.#study.get(`${path} ${identityOf(path)} ${this.#modelState()}`, () =>
      openStudy(path, { onWarning: this.onWarning }),
    );
  }

  async close(): Promise<void> {
    await Promise.all([this.#model.close(), this.#study.close()]);
  }

  /** Each write to a model renames a new one of these files into place. */
  #modelState(): string {
    return [MANIFEST_FILE, TUNING_FILE]
      .map((name) => statSync(join(this.folder, name), { throwIfNoEntry: false }))
      .map((file) => `${this.folder} ${file?.ino} ${file?.mtimeMs}`)
      .join(" ");
  }
}

/** Keeps one thing open, and closes it when another is asked for. */
class LastOpened<Thing extends { close(): Promise<void> }> {
  #held: { key: string; thing: Thing } | undefined;

  async get(key: string, open: () => Thing | Promise<Thing>): Promise<Thing> {
    const earlier = this.#held;
    if (earlier?.key === key) return earlier.thing;
    this.#held = { key, thing: await open() };
    await earlier?.thing.close();
    return this.#held.thing;
  }

  async close(): Promise<void> {
    await this.#held?.thing.close();
    this.#held = undefined;
  }
}

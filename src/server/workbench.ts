/** What a worker thread keeps open between jobs. */

import { statSync } from "node:fs";
import { join } from "node:path";
import type { Warn } from "../errors.js";
import { TUNING_FILE } from "../measures/tuning.js";
import type { Model } from "../model/model.js";
import { openModel } from "../open-model.js";
import { MANIFEST_FILE } from "../package.js";
import { openStudy, type Study } from "../studies/study.js";
import { identityOf } from "./shelf.js";

export class Workbench {
  /** The model's. */
  readonly folder: string;
  readonly #warnings = new Set<string>();
  readonly #model = new Held<Model>();
  readonly #study = new Held<Study>();

  readonly onWarning: Warn = (message) => void this.#warnings.add(message);

  constructor(folder: string) {
    this.folder = folder;
  }

  takeWarnings(): string[] {
    const warnings = [...this.#warnings];
    this.#warnings.clear();
    return warnings;
  }

  /** Follows `medsem add` and `medsem tune`, so that threads which started at different times give the same answers. */
  model(): Promise<Model> {
    return this.#model.get(this.#modelState(), () => openModel(this.folder));
  }

  /** Only the latest stays open, since each holds a model and what it has derived from it. */
  study(path: string): Promise<Study> {
    return this.#study.get(`${path} ${identityOf(path)} ${this.#modelState()}`, () =>
      openStudy(path, { onWarning: this.onWarning }),
    );
  }

  /** Each write renames a new one of these files into place. */
  #modelState(): string {
    return [MANIFEST_FILE, TUNING_FILE]
      .map((name) => statSync(join(this.folder, name), { throwIfNoEntry: false }))
      .map((file) => `${file?.ino} ${file?.mtimeMs}`)
      .join(" ");
  }
}

/** One open thing, replaced when another is asked for. */
class Held<Thing extends { close(): Promise<void> }> {
  #held: { key: string; thing: Thing } | undefined;

  async get(key: string, open: () => Thing | Promise<Thing>): Promise<Thing> {
    const earlier = this.#held;
    if (earlier?.key === key) return earlier.thing;
    this.#held = { key, thing: await open() };
    await earlier?.thing.close();
    return this.#held.thing;
  }
}

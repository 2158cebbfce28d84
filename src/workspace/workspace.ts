/** A folder of models (`NAME.model`) and studies (`NAME.study`), which the page builds, changes and deletes. */

import { existsSync, readdirSync, realpathSync, renameSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { MedsemError, type Warn } from "../errors.js";
import type { Removal } from "../indexing/removal.js";
import { readManifest } from "../model/manifest.js";
import { compareText } from "../numeric/order.js";
import { MANIFEST_FILE } from "../package.js";
import { erase, makeFolder, syncFolder } from "../storage/files.js";
import type { Study } from "../studies/study.js";
import { fold, listed, quoted } from "../wording.js";
import { type Job, Jobs } from "./jobs.js";
import { checkNewName } from "./names.js";
import { Scratch } from "./scratch.js";
import { StudyDirectory } from "./study-directory.js";
import { Uploads } from "./uploads.js";
import type { Building, Reading, Work } from "./work.js";

const EXTENSION = ".model";

export interface NewDocuments extends Reading {
  /** The ids of uploads. */
  files: string[];
}

export interface NewModel extends NewDocuments, Building {
  /** The ids of the uploads that make up the dictionary. */
  dictionary?: string[];
}

export interface WorkspaceOptions {
  /** Closes every model and study that other threads have open. */
  closeReaders(): Promise<void>;
  /** Told of each job that fails. */
  onFailure(error: Error): void;
}

export class Workspace {
  readonly folder: string;
  readonly scratch: Scratch;
  readonly uploads: Uploads;
  readonly studies: StudyDirectory;
  readonly jobs: Jobs;
  readonly #closeReaders: () => Promise<void>;

  constructor(folder: string, { closeReaders, onFailure }: WorkspaceOptions) {
    if (existsSync(join(folder, MANIFEST_FILE)))
      throw new MedsemError(
        "bad-option",
        "this is a model. Serve it without --workspace, or name the folder that holds it.",
        { file: folder },
      );
    makeFolder(folder);
    this.folder = realpathSync(folder);
    this.scratch = new Scratch(this.folder);
    this.uploads = new Uploads(this.scratch);
    this.studies = new StudyDirectory(undefined, this.folder, closeReaders);
    this.jobs = new Jobs(this.scratch.path, onFailure);
    this.#closeReaders = closeReaders;
  }

  get models(): string[] {
    return this.#takenNames()
      .filter((name) => existsSync(join(this.#folderFor(name), MANIFEST_FILE)))
      .sort((a, b) => compareText(fold(a), fold(b)));
  }

  folderOf(model: string): string {
    if (this.models.includes(model)) return this.#folderFor(model);
    throw new MedsemError("not-found", `This workspace has no model named ${quoted(model)}.`);
  }

  /** The name of a study's model. Undefined if that is not in the workspace. */
  modelOf(study: Study): string | undefined {
    const path = existsSync(study.modelPath) ? realpathSync(study.modelPath) : undefined;
    return this.models.find((name) => realpathSync(this.#folderFor(name)) === path);
  }

  studiesOf(model: string | undefined, onWarning?: Warn): [name: string, study: Study][] {
    return [...this.studies.openAll(onWarning)].filter(([, study]) => this.modelOf(study) === model);
  }

  /** Points each study that has lost its model at the one with the same id, as after a rename that a kill cut short. */
  async reconnectStudies(): Promise<void> {
    for (const [, study] of this.studiesOf(undefined)) {
      const model = this.models.find(
        (name) => study.modelId !== undefined && this.#idOf(name) === study.modelId,
      );
      if (model !== undefined) await study.useModel(this.#folderFor(model));
    }
  }

  /** The job takes the uploads, and erases them however it ends. */
  build(name: string, { files, dictionary = [], ...options }: NewModel): Job {
    this.#checkNewName(name);
    const { folder, ...paths } = this.uploads.take(files, dictionary);
    return this.buildFrom(name, { ...paths, options }, folder);
  }

  /** The model is built in `scratch`, and takes its name only when it is whole. */
  buildFrom(
    name: string,
    inputs: Omit<Extract<Work, { kind: "build" }>, "kind" | "folder">,
    scratch: string = this.scratch.newFolder(),
    afterwards?: (folder: string) => Promise<void>,
  ): Job {
    this.#checkNewName(name);
    const draft = join(scratch, name + EXTENSION);
    return this.jobs.start(name, {
      work: { kind: "build", folder: draft, ...inputs },
      commit: () => {
        checkNewName("model", name, this.#takenNames());
        renameSync(draft, this.#folderFor(name));
        syncFolder(this.folder);
        return afterwards?.(this.#folderFor(name));
      },
      cleanUp: () => erase(scratch),
    });
  }

  add(model: string, { files, ...options }: NewDocuments): Job {
    const folder = this.folderOf(model);
    this.jobs.checkIdle(model);
    const inputs = this.uploads.take(files, []);
    return this.jobs.start(model, {
      work: { kind: "add", folder, from: inputs.from, files: inputs.files, options },
      commit: () => this.#forgetOldText(model),
      cleanUp: () => erase(inputs.folder),
    });
  }

  /** The model's studies drop their quotes of what is removed. */
  remove(model: string, removal: Removal): Job {
    const folder = this.folderOf(model);
    this.jobs.checkIdle(model);
    return this.jobs.start(model, {
      work: { kind: "remove", folder, removal },
      commit: () => this.#forgetOldText(model),
    });
  }

  async rename(model: string, name: string): Promise<void> {
    await this.#closeReaders();
    const folder = this.folderOf(model);
    this.jobs.checkIdle(model);
    this.#checkNewName(name, model);
    const studies = this.studiesOf(model);
    renameSync(folder, this.#folderFor(name));
    syncFolder(this.folder);
    this.jobs.dismissEnded(model);
    for (const [, study] of studies) await study.useModel(this.#folderFor(name));
  }

  /** Its studies quote its text, so they go too. `confirmed` must name them all, so that none is deleted unseen. */
  async delete(model: string, confirmed: readonly string[]): Promise<void> {
    const folder = this.folderOf(model);
    this.jobs.checkIdle(model);
    const studies = this.studiesOf(model).map(([name]) => name);
    const unseen = studies.filter((name) => !confirmed.includes(name));
    if (unseen.length > 0) {
      const message = `Nothing was deleted: ${listed(unseen.map(quoted), "and")} would go with this model. Confirm again.`;
      throw new MedsemError("out-of-date", message);
    }
    await this.#closeReaders();
    for (const name of studies) await this.studies.delete(name);
    // The rename comes first, so that a kill leaves no part of a model under its name.
    const discarded = this.scratch.newFolder();
    renameSync(folder, join(discarded, basename(folder)));
    erase(discarded);
    syncFolder(this.folder);
    this.jobs.dismissEnded(model);
  }

  async close(): Promise<void> {
    await this.jobs.close();
    await this.studies.close();
    this.scratch.close();
  }

  /** Text that was removed or replaced must stay in no open file and in no study. */
  async #forgetOldText(model: string): Promise<void> {
    await this.#closeReaders();
    for (const [, study] of this.studiesOf(model)) await study.dropRemovedText();
  }

  #checkNewName(name: string, replaced?: string): void {
    const taken = [...this.#takenNames(), ...this.jobs.active.map(({ model }) => model)];
    checkNewName(
      "model",
      name,
      taken.filter((other) => other !== replaced),
    );
  }

  /** Undefined for a model that cannot be read, which must not keep the workspace from opening. */
  #idOf(model: string): string | undefined {
    try {
      return readManifest(this.#folderFor(model)).id;
    } catch {
      return undefined;
    }
  }

  #takenNames(): string[] {
    return readdirSync(this.folder)
      .filter((name) => name.endsWith(EXTENSION) && !name.startsWith("."))
      .map((name) => basename(name, EXTENSION));
  }

  #folderFor(name: string): string {
    return resolve(this.folder, name + EXTENSION);
  }
}

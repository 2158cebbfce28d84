/** The studies that a server offers. A request names one, and only this file turns names into paths. */

import { readdirSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { MedsemError, type Warn } from "../errors.js";
import { compareText } from "../numeric/order.js";
import { erase, makeFolder, syncFolder } from "../storage/files.js";
import { openStudy, type Study } from "../studies/study.js";
import { quoted } from "../wording.js";
import { checkNewName } from "./names.js";

const EXTENSION = ".study";

export class StudyDirectory {
  readonly #file: string | undefined;
  readonly folder: string | undefined;
  readonly #opened = new Map<string, { study: Study; identity: string }>();
  readonly #closeReaders: () => Promise<void>;

  /** `closeReaders` closes the studies that other threads have open. */
  constructor(file: string | undefined, folder: string | undefined, closeReaders: () => Promise<void>) {
    this.#closeReaders = closeReaders;
    this.#file = file;
    this.folder = folder;
    if (file !== undefined) this.#openFile(file);
    if (folder !== undefined) makeFolder(folder);
    if (file === undefined) return;
    const namesake = this.#inFolder().find((path) => nameOf(path) === nameOf(file));
    if (namesake && identityOf(namesake) !== identityOf(file))
      throw new MedsemError("bad-option", `${namesake} has the same name. Rename one of the two.`, { file });
  }

  get canStart(): boolean {
    return this.folder !== undefined;
  }

  /** Where the key of the links is kept: with the studies that it opens. */
  get keyFile(): string | undefined {
    return this.folder === undefined ? this.#file && `${this.#file}.key` : join(this.folder, "links.key");
  }

  pathOf(name: string): string {
    const path = this.paths.find((known) => nameOf(known) === name);
    if (path) return path;
    throw new MedsemError("not-found", `This server has no study named ${quoted(name)}.`);
  }

  /** `replaced` is a name that is about to be given up. */
  pathForNew(name: string, replaced?: string): string {
    if (this.folder === undefined)
      throw new MedsemError(
        "unsupported",
        "To start studies here, run `medsem serve` with --studies FOLDER.",
      );
    checkNewName(
      "study",
      name,
      this.#names().filter((other) => other !== replaced),
    );
    return resolve(this.folder, name + EXTENSION);
  }

  open(name: string): Study {
    return this.#openFile(this.pathOf(name));
  }

  /** One study that cannot be read must not hide the rest. */
  openAll(onWarning: Warn | undefined, wanted: (name: string) => boolean = () => true): Map<string, Study> {
    const studies = new Map<string, Study>();
    for (const name of this.#names().filter(wanted)) {
      try {
        studies.set(name, this.open(name));
      } catch (error) {
        if (!(error instanceof MedsemError)) throw error;
        onWarning?.(error.message);
      }
    }
    return studies;
  }

  /** The name that a study has today. Copies share an id, so the one that is still named `former` comes first. */
  nameOfId(id: string, former: string): string | undefined {
    const namesOfId = (wanted: (name: string) => boolean): string[] =>
      [...this.openAll(undefined, wanted)].flatMap(([name, study]) => (study.id === id ? [name] : []));
    return namesOfId((name) => name === former)[0] ?? namesOfId(() => true)[0];
  }

  async rename(study: string, name: string): Promise<void> {
    const path = await this.#closeForChange(study);
    renameSync(path, this.pathForNew(name, study));
    syncFolder(dirname(path));
  }

  async delete(study: string): Promise<void> {
    const path = await this.#closeForChange(study);
    erase(path);
    erase(`${path}-journal`);
    syncFolder(dirname(path));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#opened.values()].map(({ study }) => study.close()));
  }

  /** Returns the study's path. Windows neither renames nor deletes a file that is open. */
  async #closeForChange(name: string): Promise<string> {
    const path = this.pathOf(name);
    if (this.#file !== undefined && path === resolve(this.#file))
      throw new MedsemError(
        "bad-option",
        "The server was started with this study. Stop it, and rename or delete the file.",
      );
    await this.#closeReaders();
    const opened = this.#opened.get(path);
    this.#opened.delete(path);
    await opened?.study.close();
    return path;
  }

  #openFile(path: string): Study {
    const identity = identityOf(path);
    const earlier = this.#opened.get(resolve(path));
    if (earlier?.identity === identity) return earlier.study;
    const study = openStudy(path);
    this.#opened.set(resolve(path), { study, identity });
    void earlier?.study.close();
    return study;
  }

  #names(): string[] {
    return [...new Set(this.paths.map(nameOf))].sort(compareText);
  }

  get paths(): string[] {
    return [...(this.#file === undefined ? [] : [resolve(this.#file)]), ...this.#inFolder()];
  }

  #inFolder(): string[] {
    const folder = this.folder;
    if (folder === undefined) return [];
    return readdirSync(folder)
      .filter((file) => file.endsWith(EXTENSION) && !file.startsWith("."))
      .map((file) => resolve(folder, file));
  }
}

function nameOf(path: string): string {
  return basename(path, EXTENSION);
}

/** Changes when a file is replaced, as by a copy that is restored. Verdicts must not go to the old one. */
export function identityOf(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  return `${found?.dev} ${found?.ino}`;
}

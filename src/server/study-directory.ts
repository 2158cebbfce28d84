/** The studies that a server offers. A request names one, and only this file turns names into paths. */

import { mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { MedsemError, type Warn } from "../errors.js";
import { compareText } from "../numeric/order.js";
import { openStudy, type Study } from "../studies/study.js";
import { quoted } from "../wording.js";

const EXTENSION = ".study";
/** Safe as a file's name on every system. */
const NEW_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[\p{L}\p{N}][\p{L}\p{M}\p{N} _-]{0,59}$/iu;

export class StudyDirectory {
  readonly #file: string | undefined;
  readonly folder: string | undefined;
  readonly #opened = new Map<string, { study: Study; identity: string }>();

  constructor(file: string | undefined, folder: string | undefined) {
    this.#file = file;
    this.folder = folder;
    if (file !== undefined) this.#openFile(file);
    if (folder !== undefined) mkdirSync(folder, { recursive: true });
    if (file === undefined) return;
    const namesake = this.#inFolder().find((path) => nameOf(path) === nameOf(file));
    if (namesake && identityOf(namesake) !== identityOf(file))
      throw new MedsemError("bad-option", `${namesake} has the same name. Rename one of the two.`, { file });
  }

  get canStart(): boolean {
    return this.folder !== undefined;
  }

  /** Where a team's key is kept: with the studies that it opens. */
  get keyFile(): string | undefined {
    return this.folder === undefined ? this.#file && `${this.#file}.key` : join(this.folder, "links.key");
  }

  pathOf(name: string): string {
    const path = this.paths.find((known) => nameOf(known) === name);
    if (path) return path;
    throw new MedsemError("not-found", `This server has no study named ${quoted(name)}.`);
  }

  pathForNew(name: string): string {
    if (this.folder === undefined)
      throw new MedsemError(
        "unsupported",
        "To start studies here, run `medsem serve` with --studies FOLDER.",
      );
    if (!NEW_NAME.test(name)) {
      const rule = "Use up to 60 letters, digits, spaces and hyphens.";
      throw new MedsemError("bad-option", `${quoted(name)} cannot be a study's name. ${rule}`);
    }
    if (this.#names().some((taken) => taken.toLowerCase() === name.toLowerCase()))
      throw new MedsemError("already-exists", `There is a study named ${quoted(name)}. Choose another name.`);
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

  async close(): Promise<void> {
    await Promise.all([...this.#opened.values()].map(({ study }) => study.close()));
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

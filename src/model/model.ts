import { join } from "node:path";
import { systemCode } from "../errors.js";
import { ArrayFile, damaged, type FileRef } from "../storage/array-file.js";
import { Analyser } from "../text/analyser.js";
import { Dictionary } from "../text/concepts/dictionary.js";
import type { ContextOptions } from "../text/context/options.js";
import { Tokeniser } from "../text/tokeniser.js";
import type { Counts } from "./counts.js";
import { fingerprintOf, type Manifest, readManifest } from "./manifest.js";
import { Corpus } from "./stored/corpus.js";
import { LocalCounts } from "./stored/local-counts.js";
import { LocalText } from "./stored/local-text.js";
import { Postings, Segment } from "./stored/segment.js";
import type { TextIndex } from "./text-index.js";
import { Vectors } from "./vectors.js";
import { Vocabulary } from "./vocabulary.js";

/** @internal Provides the counts and the text of a model whose documents are on a cluster. */
export type Connect = (model: Model) => { counts: Counts; text: TextIndex };

/**
 * An open model, from `openModel`. It reads its files as questions need them, and goes on
 * answering as it was opened, whatever is later written to its folder.
 */
export class Model {
  readonly folder: string;
  /** @internal */
  readonly manifest: Manifest;
  /** @internal */
  readonly dictionary: Dictionary;
  /** @internal */
  readonly analyser: Analyser;
  /** @internal */
  readonly words: Vocabulary;
  /** @internal */
  readonly concepts: Vocabulary;
  /** @internal */
  readonly counts: Counts;
  /** @internal The documents, their tokens and their postings. */
  readonly text: TextIndex;
  /** @internal */
  readonly vectors: Vectors | undefined;
  readonly #corpus: Corpus | undefined;
  readonly #files: ArrayFile[] = [];
  readonly #memos = new Map<unknown, unknown>();

  /** @internal */
  constructor(folder: string, manifest: Manifest, connect?: Connect) {
    this.folder = folder;
    this.manifest = manifest;
    try {
      this.dictionary = new Dictionary(this.#open(manifest.dictionary));
      this.analyser = new Analyser(this.dictionary, new Tokeniser(this.context.usualLanguage));
      const vocabulary = this.#open(manifest.vocabulary);
      this.words = new Vocabulary(vocabulary, "words");
      this.concepts = new Vocabulary(vocabulary, "concepts");
      this.vectors = manifest.vectors && new Vectors(this.#open(manifest.vectors.file));
      this.#corpus = manifest.corpus && this.#openCorpus(manifest.corpus);
      const { counts, text } = connect ? connect(this) : this.#readLocally();
      this.counts = counts;
      this.text = text;
    } catch (error) {
      this.#closeFiles();
      throw error;
    }
  }

  /** Lasts through `add`, `remove`, `force` and upgrades, and wherever the folder is moved or copied. */
  get id(): string {
    return this.manifest.id;
  }

  /** Whether the folder has been written to since this was opened. Open it again to see the change, and to stop showing removed text. */
  get isSuperseded(): boolean {
    return readManifest(this.folder).generation !== this.manifest.generation;
  }

  /** @internal The language and the cues by which its documents' context is read. */
  get context(): ContextOptions {
    return this.manifest.settings.context;
  }

  /** @internal The contexts of the paper's measures: concepts where there are any, and else content words. */
  get contexts(): Vocabulary {
    return this.concepts.size > 0 ? this.concepts : this.words;
  }

  /** @internal Changes whenever the model's content does. */
  get fingerprint(): string {
    return fingerprintOf(this.manifest);
  }

  /** @internal The segments of a local model, for indexing. All else reads `counts` and `text`. */
  localCorpus(): Corpus {
    if (!this.#corpus) throw new TypeError("A cluster's model has no segments.");
    return this.#corpus;
  }

  /** @internal Something derived from this model, made once. The function that makes it is its key. */
  memo<T>(create: (model: Model) => T): T {
    if (!this.#memos.has(create)) this.#memos.set(create, create(this));
    return this.#memos.get(create) as T;
  }

  /** Reads the whole model against its checksums. Ordinary use checks only the pages that it reads. */
  verify(): void {
    for (const file of this.#files) file.verify();
  }

  async close(): Promise<void> {
    this.#closeFiles();
    await this.counts.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #readLocally(): ReturnType<Connect> {
    const corpus = this.localCorpus();
    return {
      counts: new LocalCounts(corpus, this, (key) => this.vectors?.phraseNumber(key) ?? -1),
      text: new LocalText(corpus, this.manifest.settings.skipNegated),
    };
  }

  #openCorpus({ links, segments }: NonNullable<Manifest["corpus"]>): Corpus {
    return new Corpus(
      segments.map(({ file }) => new Segment(this.#open(file))),
      this.#open(links),
      segments.map(({ phrases }) => phrases && new Postings(this.#open(phrases), "phrases")),
    );
  }

  #open(ref: FileRef): ArrayFile {
    try {
      const file = new ArrayFile(this.folder, ref);
      this.#files.push(file);
      return file;
    } catch (error) {
      throw systemCode(error) === "ENOENT" ? damaged(join(this.folder, ref.name)) : error;
    }
  }

  #closeFiles(): void {
    for (const file of this.#files) file.close();
  }
}

/** Reads documents from files, folders and standard input, in whatever format each shows. */

import { createHash, type Hash } from "node:crypto";
import { MedsemError } from "../../errors.js";
import { counted, listed, quoted } from "../../wording.js";
import { BadRecords, badInput } from "../input/bad-records.js";
import { headText, refuseBinary } from "../input/lines.js";
import { type Input, openInput, sourceName, withInput } from "../input/open.js";
import { unreadDocuments } from "../input/unreadable.js";
import type { Deletion, Row } from "../records.js";
import { checkedRecords, passes } from "./check.js";
import { detectFormat, hasHeader } from "./detect.js";
import { type CorpusFile, listInputs } from "./files.js";
import { CORPUS_FORMATS, type CorpusFormat, type CorpusOptions } from "./options.js";
import { readWholeText } from "./plain.js";
import { READERS } from "./readers.js";

export type { CorpusFormat, CorpusInput, CorpusOptions } from "./options.js";

type Batch = (Row | Deletion)[];

/** Streams the records of `inputs` in batches, in order. `-` is standard input. */
export async function* readCorpus(
  inputs: readonly string[],
  options: CorpusOptions = {},
): AsyncIterable<Batch> {
  yield* readListed(await listInputs(inputs), options);
}

/** As `readCorpus`, for inputs whose files have been listed. */
export function readListed(listings: CorpusFile[][], options: CorpusOptions): AsyncIterable<Batch> {
  if (options.format !== undefined && !CORPUS_FORMATS.includes(options.format)) {
    throw new MedsemError(
      "bad-option",
      `--format ${quoted(options.format)} is unknown. Use ${listed(CORPUS_FORMATS)}.`,
    );
  }
  return new CorpusReading(listings, options).batches();
}

/** What is tallied over the files of one input that are one document each. */
interface TextTally {
  bad: BadRecords;
  hash: Hash;
  documents: number;
}

const TEXT_EXTENSIONS = [".txt", ".text", ".md"];
const NOT_TEXT = /^\.(pdf|docx?|pptx?|od[tsp]|rtf|zip|tar|png|jpe?g|gif|tiff?|dcm|md5)$/;

class CorpusReading {
  readonly #files: CorpusFile[];
  readonly #bytesTotal: number;
  #bytesRead: number = 0;
  #severalPlainFiles?: boolean;
  readonly #listings: CorpusFile[][];
  readonly #options: CorpusOptions;

  constructor(listings: CorpusFile[][], options: CorpusOptions) {
    this.#listings = listings;
    this.#options = options;
    this.#files = listings.flat();
    this.#bytesTotal = this.#files.reduce((sum, file) => sum + (file.size ?? 0), 0);
  }

  async *batches(): AsyncGenerator<Batch> {
    for (const files of this.#listings) yield* this.#readListing(files);
  }

  async *#readListing(files: CorpusFile[]): AsyncGenerator<Batch> {
    const { onWarning, onInput } = this.#options;
    const name = files[0].folder ?? sourceName(files[0].path);
    const texts: TextTally = {
      bad: new BadRecords(name, this.#options),
      hash: createHash("sha256"),
      documents: 0,
    };
    const passedOver: string[] = [];
    let firstRefusal: MedsemError | undefined;
    for (const file of files) {
      const hash = onInput && createHash("sha256");
      const input = await this.#open(file, hash);
      try {
        const format = await this.#formatOf(file, input);
        if (format === undefined) {
          passedOver.push(file.path);
          firstRefusal ??= unreadDocuments(headText(input), input.file);
        } else if (format === "text") yield* this.#readText(file, input, texts);
        else yield* this.#readRecords(input, format, file.folder !== undefined);
        if (!hash || format === undefined) continue;
        // A reader may have taken only the parts of the file that it needs.
        for await (const _ of input.chunks);
        const sha256 = hash.digest("hex");
        if (format === "text" && file.folder) texts.hash.update(`${sha256} ${file.id}\n`);
        else onInput({ file: input.file, format, sha256, bytes: file.size });
      } finally {
        await input.close();
      }
    }
    if (passedOver.length === files.length)
      throw (
        firstRefusal ??
        badInput("The folder holds no text file. Save the documents as plain text.", { file: name })
      );
    if (passedOver.length > 0)
      onWarning?.(
        `${name}: Left out ${counted(passedOver.length, "file")} in formats that are not read, such as ${passedOver[0]}.`,
      );
    texts.bad.finish(files.length > 1 ? texts.documents + files.length - 1 : 1);
    if (files[0].folder && texts.documents > 0)
      onInput?.({ file: name, format: "text", sha256: texts.hash.digest("hex") });
  }

  #open(file: CorpusFile, hash: Hash | undefined): Promise<Input> {
    const onBytes = (chunk: Buffer) => {
      this.#options.signal?.throwIfAborted();
      hash?.update(chunk);
      this.#bytesRead += chunk.length;
      this.#options.onProgress?.(this.#bytesRead, this.#bytesTotal);
    };
    return openInput(file.path, { encoding: this.#options.encoding, onBytes });
  }

  /** Undefined for a file in a folder that is no corpus, such as a picture. */
  async #formatOf(file: CorpusFile, input: Input): Promise<CorpusFormat | undefined> {
    if (this.#options.format) return this.#options.format;
    if (file.folder && (NOT_TEXT.test(input.extension) || unreadDocuments(headText(input), input.file)))
      return undefined;
    const shown = detectFormat(input, this.#options);
    if (shown) return shown;
    if (NOT_TEXT.test(input.extension)) {
      const message = `A ${input.extension} file cannot be read. Save it as plain text.`;
      throw new MedsemError("unsupported", message, { file: input.file });
    }
    if (file.folder)
      return input.head.includes(0) && !TEXT_EXTENSIONS.includes(input.extension) ? undefined : "text";
    this.#severalPlainFiles ??= await this.#hasOtherPlainFile(file);
    if (this.#severalPlainFiles && file.id !== undefined) return "text";
    if (hasHeader(input)) return "csv";
    if (input.head.length > 0) {
      refuseBinary(input);
      this.#options.onWarning?.(
        `${input.file}: Each line is read as one document. For one document a file, use --format text.`,
      );
    }
    return "lines";
  }

  async #hasOtherPlainFile(file: CorpusFile): Promise<boolean> {
    for (const other of this.#files) {
      if (other === file || other.folder || other.size === undefined) continue;
      if (await withInput(other.path, this.#options, async (input) => !detectFormat(input, this.#options)))
        return true;
    }
    return false;
  }

  async *#readText(file: CorpusFile, input: Input, texts: TextTally): AsyncGenerator<Batch> {
    this.#refuseColumns(input, "text");
    const document = await readWholeText(input, file.id).catch((error) => texts.bad.add(error));
    if (!document || !passes(document, texts.bad, this.#options)) return;
    texts.documents++;
    yield [document];
  }

  async *#readRecords(input: Input, format: keyof typeof READERS, inFolder: boolean): AsyncGenerator<Batch> {
    const options = this.#options;
    const { load, hasColumns } = READERS[format];
    if (!hasColumns) this.#refuseColumns(input, format);
    const read = await load();
    const count =
      input.head.length === 0
        ? 0
        : yield* checkedRecords(input.file, options, (bad) => read(input, bad, options));
    if (count > 0) return;
    // Exports in many parts often have an empty one.
    if (inFolder) options.onWarning?.(`${input.file}: The file holds no document.`);
    else
      throw badInput(
        input.head.length === 0
          ? "The file is empty."
          : `The file holds no document in the format ${format}.`,
        { file: input.file },
      );
  }

  #refuseColumns({ file }: Input, format: CorpusFormat): void {
    const { groupBy, orderColumn, dateColumn } = this.#options;
    const flags = { "--group-by": groupBy, "--order-column": orderColumn, "--date-column": dateColumn };
    const [flag] = Object.entries(flags).find(([, column]) => column !== undefined) ?? [];
    if (flag)
      throw new MedsemError("bad-option", `${flag} needs columns, and the format ${format} has none.`, {
        file,
      });
  }
}

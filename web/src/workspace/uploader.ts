import { useEffect, useMemo, useState } from "preact/hooks";
import { LIMITS, tooLarge } from "../../../src/server/limits.js";
import { ask, Failure, sendFile } from "../api.js";

export interface Sending {
  file: string;
  done: number;
}

/** Sends each file once, and again if the server has used it up or erased it. */
class Uploader {
  readonly #ids = new Map<File, string>();
  readonly #onProgress: (sending: Sending | undefined) => void;
  #stop = new AbortController();

  constructor(onProgress: (sending: Sending | undefined) => void) {
    this.#onProgress = onProgress;
  }

  /** Makes a request that names the files' uploads. */
  async withIds<Answer>(
    files: readonly File[],
    request: (ids: string[]) => Promise<Answer>,
  ): Promise<Answer> {
    try {
      return await request(await this.#send(files));
    } catch (failure) {
      if ((failure as Failure).code !== "missing-file") throw failure;
      this.discard();
      return request(await this.#send(files));
    }
  }

  /** Stops any sending, and has the server erase what it holds. */
  readonly discard = (): void => {
    this.#stop.abort();
    this.#stop = new AbortController();
    const files = [...this.#ids.values()];
    this.#ids.clear();
    // If this fails, the server erases them later by itself.
    if (files.length > 0) ask("workspace/discard", { body: { files }, keepalive: true }).catch(() => {});
  };

  async #send(files: readonly File[]): Promise<string[]> {
    const large = files.find(({ size }) => size > LIMITS.fileBytes);
    if (large) throw new Failure("over-limit", tooLarge(large.name));
    if (files.length > LIMITS.files)
      throw new Failure("over-limit", `Choose up to ${LIMITS.files} files at a time.`);
    const { signal } = this.#stop;
    try {
      for (const file of files.filter((file) => !this.#ids.has(file))) {
        const onSent = (bytes: number): void =>
          this.#onProgress({ file: file.name, done: bytes / file.size });
        this.#onProgress({ file: file.name, done: 0 });
        this.#ids.set(file, await sendFile(file, onSent, signal));
      }
    } finally {
      this.#onProgress(undefined);
    }
    return files.map((file) => this.#ids.get(file) as string);
  }
}

/** What has been sent and not used is erased when the view is left. */
export function useUploader(): [Uploader, Sending | undefined] {
  const [sending, setSending] = useState<Sending>();
  const uploader = useMemo(() => new Uploader(setSending), []);
  useEffect(() => {
    addEventListener("pagehide", uploader.discard);
    return () => {
      removeEventListener("pagehide", uploader.discard);
      uploader.discard();
    };
  }, []);
  return [uploader, sending];
}

import type { Corpus } from "../../model/stored/corpus.js";
import { TOKEN_FLAG_BITS } from "../../model/tokens.js";
import { containsHan } from "../../text/chinese.js";
import { hashLimit } from "./contexts.js";

/** The tokens of some documents, end to end in the order of their hashes. */
export class TokenSample {
  /** Each token's word in the vocabulary. */
  readonly words: Uint32Array;
  /** As the segments store them. */
  readonly tokens: Uint32Array;
  /** Where each document's tokens start, and last their total. */
  readonly starts: Uint32Array;
  readonly #corpus: Corpus;
  readonly #segments: number[];

  constructor(corpus: Corpus, share: number) {
    const chosen = corpus.segments.flatMap((segment, number) => {
      const [hashes, offsets] = [segment.hashes.all(), segment.tokenOffsets.all()];
      const inSample = [...hashes.keys()].filter((at) => hashes[at] < hashLimit(share));
      return inSample.map((at) => ({
        segment: number,
        hash: hashes[at],
        from: offsets[at],
        size: offsets[at + 1] - offsets[at],
        start: 0,
      }));
    });
    const ordered = chosen.toSorted((a, b) => a.hash - b.hash || a.size - b.size);
    this.starts = new Uint32Array(ordered.length + 1);
    for (const [at, document] of ordered.entries()) {
      document.start = this.starts[at];
      this.starts[at + 1] = document.start + document.size;
    }
    this.#corpus = corpus;
    this.#segments = ordered.map(({ segment }) => segment);
    this.tokens = new Uint32Array(this.starts[ordered.length]);
    this.words = new Uint32Array(this.tokens.length);
    let next = 0;
    for (const [number, segment] of corpus.segments.entries()) {
      const [tokens, wordOf] = [segment.tokens.read(), corpus.wordsOfForms(number)];
      for (; chosen[next]?.segment === number; next++) {
        const { from, size, start } = chosen[next];
        this.tokens.set(tokens.subarray(from, from + size), start);
        for (let at = 0; at < size; at++)
          this.words[start + at] = wordOf[tokens[from + at] >>> TOKEN_FLAG_BITS];
      }
    }
  }

  /** Tokens of a document as they were written. */
  written(document: number, position: number, length: number): string {
    const { forms } = this.#corpus.segments[this.#segments[document]];
    const words: string[] = [];
    for (let at = position; at < position + length; at++)
      words.push(forms.at(this.tokens[at] >>> TOKEN_FLAG_BITS));
    return words.join(words.every(containsHan) ? "" : " ");
  }
}

import { passageOf } from "../../text/analyser.js";
import type { ContextReader } from "../../text/context/context.js";
import type { Passage } from "../../text/context/passage.js";
import type { Tokeniser } from "../../text/tokeniser.js";
import type { NoteReading } from "./finder.js";

/** Splits a note at once, and makes the rest on first use. It holds only until the tokeniser splits another text. */
export class LazyReading implements NoteReading {
  readonly text: string;
  readonly tokens: Tokeniser;
  readonly #readContext: (passage: Passage) => ContextReader;
  #passage: Passage | undefined;
  #context: ContextReader | undefined;

  constructor(text: string, tokens: Tokeniser, readContext: (passage: Passage) => ContextReader) {
    tokens.tokenise(text);
    this.text = text;
    this.tokens = tokens;
    this.#readContext = readContext;
  }

  get passage(): Passage {
    this.#passage ??= passageOf(this.text, this.tokens);
    return this.#passage;
  }

  get context(): ContextReader {
    this.#context ??= this.#readContext(this.passage);
    return this.#context;
  }
}

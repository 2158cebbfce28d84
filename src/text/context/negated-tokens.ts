import { passageOf } from "../analyser.js";
import type { Tokeniser } from "../tokeniser.js";
import { ContextReader } from "./context.js";
import type { ContextOptions } from "./options.js";

/** Gives 1 for each negated token of the text that the tokeniser has just split. */
export function negatedTokens(text: string, tokens: Tokeniser, options: ContextOptions = {}): Uint8Array {
  const reader = new ContextReader(passageOf(text, tokens), options);
  return Uint8Array.from({ length: tokens.count }, (_, token) => Number(reader.isNegated(token)));
}

import { passageOf } from "../analyser.js";
import type { Tokeniser } from "../tokeniser.js";
import { type ContextOptions, ContextReader } from "./context.js";

/** Gives 1 for each negated token of the text that the tokeniser has just split. */
export function negatedTokens(text: string, tokens: Tokeniser, options: ContextOptions = {}): Uint8Array {
  // Negation is the same whomever a text is about.
  const reader = new ContextReader(passageOf(text, tokens), { ...options, subject: "patient" });
  return Uint8Array.from({ length: tokens.count }, (_, token) => Number(reader.isNegated(token)));
}

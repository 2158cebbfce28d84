import { passageOf } from "../../src/text/analyser.js";
import { ContextReader } from "../../src/text/context/context.js";
import { Tokeniser } from "../../src/text/tokeniser.js";

const tokeniser = new Tokeniser();

export function passage(text) {
  tokeniser.tokenise(text);
  return passageOf(text, tokeniser);
}

/** The context of the mention whose words are in ⟦brackets⟧ or, in a text without those, in [brackets]. */
export function read(marked, options = {}, usualSubject = undefined) {
  const brackets = marked.includes("⟦") ? /⟦(.*?)⟧/gs : /\[(.*?)\]/gs;
  const spans = [...marked.matchAll(brackets)].map((found, at) => {
    const start = found.index - 2 * at;
    return { start, end: start + found[1].length };
  });
  const analysed = passage(marked.replace(brackets, "$1"));
  const own = analysed.tokens.flatMap((token, at) =>
    spans.some(({ start, end }) => token.start < end && token.end > start) ? [at] : [],
  );
  return new ContextReader(analysed, options, usualSubject).read(own);
}

/** The analysed corpus, so that another model can train on the same tokens. */

import type { StoredDocument } from "../../model/counts.js";
import type { Model } from "../../model/model.js";
import type { Content } from "./options.js";

/** One document a line: its normalised content words, with each concept's id before the words that name it. */
export function exportTokens(model: Model): Content {
  async function* chunks(): AsyncGenerator<string> {
    for await (const batch of model.text.scan())
      yield batch.map((document) => `${lineOf(model, document)}\n`).join("");
  }
  return { terms: model.text.size, chunks: chunks() };
}

function lineOf({ analyser }: Model, document: StoredDocument): string {
  const { tokens, mentions } = analyser.analyse(document);
  const line: string[] = [];
  let next = 0;
  for (const [at, { form }] of tokens.entries()) {
    while (mentions[next]?.firstToken === at) line.push(mentions[next++].concept.id.replace(/\s+/g, "_"));
    // In a corpus of ids, each word is its concept over again.
    if (form.content && !document.verbatim) line.push(form.word);
  }
  return line.join(" ");
}

import { crc32 } from "node:zlib";
import type { GivenMention } from "../formats/records.js";
import { extrasOf, type SegmentDocument, TOKEN_FLAG_BITS, UNCOUNTED } from "../model/segment.js";
import { IntList } from "../numeric/int-list.js";
import { mix32 } from "../numeric/random.js";
import type { Arrays } from "../storage/array-file.js";
import { stringArrays } from "../storage/string-table.js";
import type { Analyser } from "../text/analyser.js";
import type { Tokeniser } from "../text/tokeniser.js";
import { FieldBuilder } from "./field-builder.js";

/** Gives 1 for each of the text's tokens that is to be left out of the counts. */
export type TokenFilter = (text: string, tokens: Tokeniser) => Uint8Array;

/**
 * The arrays that `Segment` reads. Everything is numbered by first appearance in these documents,
 * so the result owes nothing to what the analyser has met before.
 */
export function segmentArrays(
  analyser: Analyser,
  documents: readonly SegmentDocument[],
  leaveOut?: TokenFilter,
): Arrays {
  const builder = new SegmentBuilder(analyser, leaveOut);
  for (const document of documents) builder.add(document);
  const texts = stringArrays(
    "texts",
    documents.map(({ text }) => text),
  );
  const [offsets, bytes] = [texts["texts.offsets"], texts["texts.bytes"] as Uint8Array];
  return {
    ...stringArrays(
      "ids",
      documents.map(({ id }) => id),
    ),
    anonymous: Uint8Array.from(documents, ({ anonymous }) => Number(anonymous === true)),
    hashes: Uint32Array.from(documents, (_, at) =>
      mix32(crc32(bytes.subarray(offsets[at], offsets[at + 1]))),
    ),
    ...builder.finish(),
    ...stringArrays("extras", documents.map(extrasOf)),
    ...texts,
  };
}

class SegmentBuilder {
  readonly #analyser: Analyser;
  readonly #leaveOut: TokenFilter | undefined;
  readonly #words = new FieldBuilder();
  readonly #concepts = new FieldBuilder();
  readonly #tokens = new IntList(2 ** 16);
  readonly #tokenOffsets = new IntList();
  /** From the tokeniser's numbers for forms to this segment's, plus one. */
  readonly #localForms = new IntList();
  readonly #forms: string[] = [];
  readonly #formWords = new IntList();
  readonly #formCounts = new IntList();
  /** From a dictionary's number, or an id that the input gave, to this segment's number. */
  readonly #localConcepts = new Map<number | string, number>();
  readonly #conceptNames: string[] = [];
  readonly #conceptTypes: string[] = [];

  constructor(analyser: Analyser, leaveOut: TokenFilter | undefined) {
    this.#analyser = analyser;
    this.#leaveOut = leaveOut;
    this.#tokenOffsets.push(0);
  }

  add(document: SegmentDocument): void {
    const { tokens } = this.#analyser;
    this.#analyser.split(document);
    const leftOut = document.verbatim ? undefined : this.#leaveOut?.(document.text, tokens);
    this.#addTokens(tokens, leftOut);
    this.#analyser.findMentions(document, (firstToken, _length, concept) => {
      if (!leftOut?.[firstToken]) this.#concepts.count(this.#localConcept(concept));
    });
    this.#words.endDocument();
    this.#concepts.endDocument();
    this.#tokenOffsets.push(this.#tokens.length);
  }

  finish(): Arrays {
    return {
      ...this.#words.finish("words"),
      ...this.#concepts.finish("concepts"),
      ...stringArrays("conceptNames", this.#conceptNames),
      ...stringArrays("conceptTypes", this.#conceptTypes),
      ...stringArrays("forms", this.#forms),
      formWords: this.#formWords.view(),
      formCounts: this.#formCounts.view(),
      tokenOffsets: this.#tokenOffsets.view(),
      tokens: this.#tokens.view(),
    };
  }

  #addTokens({ count, forms, formIds, flags }: Tokeniser, leftOut: Uint8Array | undefined): void {
    this.#localForms.reserve(forms.length);
    this.#tokens.reserve(count);
    const localForms = this.#localForms.values;
    const stored = this.#tokens.values;
    const first = this.#tokens.length;
    for (let token = 0; token < count; token++) {
      const formId = formIds[token];
      if (localForms[formId] === 0) {
        const { text, word, content } = forms[formId];
        localForms[formId] = this.#forms.push(text);
        this.#formWords.push(this.#words.number(word, content));
        this.#formCounts.push(0);
      }
      const form = localForms[formId] - 1;
      const uncounted = leftOut?.[token] ? UNCOUNTED : 0;
      stored[first + token] = (form << TOKEN_FLAG_BITS) | flags[token] | uncounted;
      this.#formCounts.values[form]++;
      if (!uncounted) this.#words.count(this.#formWords.values[form]);
    }
    this.#tokens.length += count;
  }

  #localConcept(concept: number | GivenMention): number {
    const key = typeof concept === "number" ? concept : concept.concept;
    let local = this.#localConcepts.get(key);
    if (local === undefined) {
      const { id, name, types } = this.#analyser.describe(concept);
      local = this.#concepts.number(id, true);
      this.#localConcepts.set(key, local);
      this.#conceptNames[local] ??= name;
      this.#conceptTypes[local] ??= types.join("\t");
    }
    return local;
  }
}

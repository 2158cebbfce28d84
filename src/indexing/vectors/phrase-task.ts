/** Finds the frequent phrases in one segment, once, so that no query has to scan its tokens for them. */

import { Segment } from "../../model/stored/segment.js";
import { TOKEN_FLAG_BITS, UNCOUNTED } from "../../model/tokens.js";
import { IntList } from "../../numeric/int-list.js";
import { KeyTable, probe } from "../../numeric/key-table.js";
import { groupPositions } from "../../numeric/sparse.js";
import { type FileRef, withArrayFile, writeArrayFile } from "../../storage/array-file.js";
import { PAUSE } from "../../text/boundaries.js";
import type { Phrase } from "./phrases.js";

/** Nodes are numbered from 1. */
export interface PhraseTree {
  /** For each word, the node that it leads to as a first word, or 0. */
  roots: Uint32Array;
  /** A `KeyTable` from a node and a word to the next node. */
  slots: Uint32Array;
  /** For each node, the phrase that ends there, or -1. */
  endings: Int32Array;
  size: number;
}

export interface PhraseJob {
  folder: string;
  name: string;
  segment: FileRef;
  /** From the segment's forms to the vocabulary's words. */
  wordOf: Uint32Array;
  tree: PhraseTree;
}

export function phraseTree(phrases: readonly Phrase[], vocabularySize: number): PhraseTree {
  const roots = new Uint32Array(vocabularySize);
  const table = new KeyTable();
  const endings = [-1];
  for (const [number, { words }] of phrases.entries()) {
    roots[words[0]] ||= endings.push(-1) - 1;
    let node = roots[words[0]];
    for (const word of words.slice(1)) {
      if (table.get(node, word) === 0) table.set(node, word, endings.push(-1) - 1);
      node = table.get(node, word);
    }
    endings[node] = number;
  }
  return { roots, slots: table.slots, endings: Int32Array.from(endings), size: phrases.length };
}

export function findPhrases({ folder, name, segment, wordOf, tree }: PhraseJob): FileRef {
  const { roots, slots, endings, size } = tree;
  const [tokens, starts] = withArrayFile(folder, segment, (file) => {
    const stored = new Segment(file);
    return [stored.tokens.all(), stored.tokenOffsets.all()];
  });
  const [phrases, documents] = [new IntList(), new IntList()];
  const lastDocument = new Int32Array(size).fill(-1);
  for (let document = 0; document + 1 < starts.length; document++) {
    const end = starts[document + 1];
    for (let first = starts[document]; first < end; first++) {
      let node = tokens[first] & UNCOUNTED ? 0 : roots[wordOf[tokens[first] >>> TOKEN_FLAG_BITS]];
      for (let at = first + 1; node !== 0 && at < end && !(tokens[at] & PAUSE); at++) {
        node = probe(slots, node, wordOf[tokens[at] >>> TOKEN_FLAG_BITS]);
        const phrase = endings[node];
        if (phrase < 0 || lastDocument[phrase] === document) continue;
        lastDocument[phrase] = document;
        phrases.push(phrase);
        documents.push(document);
      }
    }
  }
  const { offsets, positions } = groupPositions(phrases.view(), size);
  const postings = new Uint16Array(positions.map((at) => documents.values[at]));
  return writeArrayFile(folder, name, {
    "phrases.postingOffsets": offsets,
    "phrases.postingDocuments": postings,
  });
}

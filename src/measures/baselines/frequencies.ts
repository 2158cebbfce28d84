/** How often documents hold terms, where the other measures ask only whether they do. */

import type { Model } from "../../model/model.js";
import type { SparseMatrix } from "../../numeric/product.js";
import { accumulate } from "../../numeric/sparse.js";

const TERMS_AT_ONCE = 2000;

/** For each document, how often it holds each of the model's contexts, by rising id. */
export async function documentRows({ contexts, text }: Model): Promise<SparseMatrix> {
  const forEachCell = async (visit: (document: number, id: number, count: number) => void): Promise<void> => {
    const terms = [...contexts.content.all().keys()].filter((id) => contexts.content.at(id));
    for (let first = 0; first < terms.length; first += TERMS_AT_ONCE) {
      const some = terms.slice(first, first + TERMS_AT_ONCE);
      for (const [term, { ids, values }] of (
        await text.postings(some.map((id) => contexts.unit(id)))
      ).entries())
        for (let at = 0; at < ids.length; at++) visit(ids[at], some[term], values[at]);
    }
  };
  const offsets = new Uint32Array(text.size + 1);
  await forEachCell((document) => offsets[document + 1]++);
  const next = accumulate(offsets).slice();
  const [ids, values] = [new Uint32Array(offsets[text.size]), new Float32Array(offsets[text.size])];
  await forEachCell((document, id, count) => {
    ids[next[document]] = id;
    values[next[document]++] = count;
  });
  return { columns: contexts.size, offsets, ids, values };
}

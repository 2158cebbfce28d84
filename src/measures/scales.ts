/** The constants that put the two sides of `te` on one scale: their means over pairs that share a document. */

import type { Scales } from "../model/manifest.js";
import type { Model } from "../model/model.js";
import { resolveUnits } from "../model/terms.js";
import { topPositions } from "../numeric/order.js";
import { mix32 } from "../numeric/random.js";
import type { TermPair } from "./measure.js";
import { countPairs } from "./pair-counts.js";
import { paraValues } from "./para.js";
import { ppmi } from "./ppmi.js";

const ANCHORS = 32;
const PARTNERS = 3;

export async function measureScales(model: Model): Promise<Scales> {
  const pairs = await samplePairs(model);
  const counts = await countPairs(model, pairs);
  return { para: meanOrOne(await paraValues(model, pairs, counts)), ppmi: meanOrOne(counts.map(ppmi)) };
}

/** The choice rests on the terms' keys and counts alone, so a rebuild or a cluster makes the same. */
async function samplePairs(model: Model): Promise<TermPair[]> {
  const { contexts } = model;
  const [hashes, documents, content] = [
    contexts.hashes.all(),
    contexts.documents.all(),
    contexts.content.all(),
  ];
  const chances = new Float64Array(contexts.size);
  // A term shares documents with more others the commoner it is, roughly by the root of its count.
  for (let id = 0; id < chances.length; id++)
    chances[id] = (content[id] * Math.sqrt(documents[id])) / (hashes[id] + 1);
  const anchors = topPositions(chances, ANCHORS, 0).map((id) => contexts.unit(id));
  const rows = await model.counts.rows(anchors, contexts.field);
  const units = anchors.flatMap((anchor, at) => {
    const others = rows[at].ids.filter((id) => id !== anchor.ids[0]);
    const draws = others.map((id) => mix32(hashes[id] + mix32(hashes[anchor.ids[0]])));
    return topPositions(draws, PARTNERS).flatMap((partner) => [anchor, contexts.unit(others[partner])]);
  });
  const terms = await resolveUnits(model, units);
  return Array.from({ length: terms.length / 2 }, (_, at) => [terms[2 * at], terms[2 * at + 1]]);
}

function meanOrOne(values: readonly (number | null)[]): number {
  return values.reduce<number>((sum, value) => sum + (value ?? 0), 0) / values.length || 1;
}

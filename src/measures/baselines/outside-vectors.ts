/** The cosine of vectors that another program made. */

import type { Warn } from "../../errors.js";
import { readVectors } from "../../formats/word2vec/read.js";
import type { Model } from "../../model/model.js";
import type { Term } from "../../model/terms.js";
import type { Measure, PairScore } from "../measure.js";

/** A file of up to this many numbers is read once. A larger one is read again for each batch of pairs. */
const HELD_NUMBERS = 2 ** 26;

/** Ways to find a term, best first. A way is a list of parts, and a part is the keys that it may have. */
type Ways = string[][][];

export function outsideVectorsMeasure(model: Model, file: string, onWarning?: Warn): Measure {
  let whole: Map<string, Float32Array> | undefined;
  const load = async (wanted: ReadonlySet<string>): Promise<Map<string, Float32Array>> => {
    const vectors = new Map<string, Float32Array>();
    let numbers = 0;
    for await (const batch of readVectors(file, { onWarning })) {
      for (const { key, vector } of batch) {
        numbers += vector.length;
        if (numbers <= HELD_NUMBERS || wanted.has(key)) vectors.set(key, vector);
      }
    }
    if (numbers <= HELD_NUMBERS) whole = vectors;
    return vectors;
  };
  return {
    name: "vectors",
    async score(pairs): Promise<PairScore[]> {
      const ways = new Map(
        [...new Set(pairs.flat())].map((resolved) => [resolved, waysOf(model, resolved.term)]),
      );
      const vectors = whole ?? (await load(new Set([...ways.values()].flat(3))));
      const found = new Map([...ways].map(([resolved, own]) => [resolved, unitVector(own, vectors)]));
      return pairs.map((pair) => {
        const [a, b] = pair.map((resolved) => found.get(resolved));
        if (!a || !b) return { score: null };
        return {
          score: Math.max(
            -1,
            Math.min(
              1,
              a.reduce((sum, value, at) => sum + value * b[at], 0),
            ),
          ),
        };
      });
    },
  };
}

/** The whole term as typed, its id and its name; then the words of what was typed, and those of its name. */
function waysOf({ analyser }: Model, { input, id, name, match }: Term): Ways {
  const typed = input.trim();
  const spellings = (text: string): string[] =>
    [text, text.toLowerCase()].map((key) => key.replace(/\s+/g, "_"));
  const words = (text: string): string[][] =>
    analyser
      .forms(text)
      .filter(({ content }) => content)
      .map((form) => [...spellings(form.text), form.word]);
  const ids = match === "concept" ? [id, id.replace(/^(UMLS|MESH):/, "")] : spellings(id);
  // A concept's own vector pools all its names, so it comes before that of one spelling.
  const whole = [[...(match === "concept" ? ids : []), ...spellings(typed), ...ids, ...spellings(name)]];
  return [whole, ...(ids.includes(typed) ? [name] : [typed, name]).map(words)];
}

/** The direction of the mean of the parts, by the first way that finds any. */
function unitVector(ways: Ways, vectors: ReadonlyMap<string, Float32Array>): Float64Array | undefined {
  for (const parts of ways) {
    const found = parts.flatMap((keys) => keys.flatMap((key) => vectors.get(key) ?? []).slice(0, 1));
    if (found.length === 0) continue;
    const sum = Float64Array.from(found[0], (_, at) =>
      found.reduce((total, vector) => total + vector[at], 0),
    );
    const length = Math.hypot(...sum);
    return length === 0 ? undefined : sum.map((value) => value / length);
  }
  return undefined;
}

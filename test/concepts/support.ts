import { modelOf } from "../support/models.js";

/** A model without vectors, whose dictionary is given in memory, as each concept's terms by its id. */
export function conceptModel(concepts, options = {}, texts = ["word"]) {
  const entries = Object.entries(concepts).flatMap(([id, terms]) => terms.map((term) => ({ id, term })));
  return modelOf(texts, { dictionaries: [entries], vectors: false, ...options });
}

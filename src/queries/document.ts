import { MedsemError } from "../errors.js";
import type { StoredDocument } from "../model/counts.js";
import type { Model } from "../model/model.js";
import { quoted } from "../wording.js";

/**
 * The document with this id, as the model holds it: its text, kept columns, date and, for a group, its notes.
 *
 * @example
 * const { hits } = await search(model, "chest pain");
 * const { text } = await getDocument(model, hits[0].document);
 */
export async function getDocument(model: Model, id: string): Promise<StoredDocument> {
  const [found] = await model.text.numbersOf([id]);
  if (found < 0) {
    const message = `this model has no document with the id ${quoted(id)}. Ids must match exactly, letter case included.`;
    throw new MedsemError("not-found", message, { file: model.folder });
  }
  const [{ number, ...document }] = await model.text.read([found]);
  return document;
}

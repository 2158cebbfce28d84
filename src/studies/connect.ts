/** Opens a model for a study. The heavy parts load when they are first needed. */

import type { Progress } from "../documents/inputs.js";
import { MedsemError } from "../errors.js";
import type { List, Proposer } from "../lists/entry.js";
import type { SentenceLearner } from "../lists/propose/sentences/learner.js";
import type { Model } from "../model/model.js";
import { VERSION } from "../package.js";
import { quoted } from "../wording.js";
import { KINDS } from "./kinds/all.js";
import { removalsOf } from "./model-link.js";
import { groupBy, offer } from "./names.js";
import type { ModelDescription, Quote } from "./records.js";
import type { StudySettings } from "./settings.js";
import type { MatchedCorpus, StudyModel } from "./study-model.js";

const WORDS_TO_FIND_A_QUOTE = 30;
const DOCUMENTS_TO_FIND_A_QUOTE = 200;

export async function connectModel(
  folder: string,
  settings: StudySettings,
  onProgress?: (progress: Progress) => void,
): Promise<StudyModel> {
  const model = await (await import("../open-model.js")).openModel(folder);
  let proposer: Promise<Proposer> | undefined;
  let learner: Promise<SentenceLearner> | undefined;
  return {
    id: model.id,
    description: describe(model),
    context: model.context,
    removals: removalsOf(model.manifest),
    proposer: () => (proposer ??= KINDS[settings.kind].entries.createProposer(model, settings, onProgress)),
    sentenceLearner: () =>
      (learner ??= import("../lists/propose/sentences/learner.js").then((found) =>
        found.createSentenceLearner(model),
      )),
    withConcepts: async (list) => (await import("../lists/concepts.js")).withConcepts(list, model),
    match: (list) => matchCorpus(model, list),
    checkFilter: (where) => checkFilter(model, where),
    read: async (documents) =>
      (await model.text.read(documents)).map(({ id, text }) => ({ document: id, text })),
    locate: (quotes) => locate(model, quotes),
    dictionaryRows: async (pairs) => {
      const { dictionaryRows, dictionaryTable } = await import("../synonyms/review.js");
      return dictionaryTable(await dictionaryRows(model, pairs));
    },
    writtenForms: (words) => writtenForms(model, words),
    close: () => model.close(),
  };
}

function describe({
  manifest: { documents, tokens, inputs, dictionaries },
  fingerprint,
}: Model): ModelDescription {
  const hashes = inputs.map(({ sha256 }) => ({ sha256 }));
  return { version: VERSION, documents, tokens, inputs: hashes, dictionaries, fingerprint };
}

/** By the same call that makes the user's table. */
async function matchCorpus(model: Model, list: List): Promise<MatchedCorpus> {
  const matching = await (await import("../lists/match/match.js")).match(list, model);
  const matched = new Map(list.accepted.map(({ category }) => [category, new Set<number>()]));
  let document = 0;
  for await (const { matches } of matching) {
    for (const { category } of matches) matched.get(category)?.add(document);
    document++;
  }
  const mentions = matching
    .summary()
    .patterns.map((found) => found.matches + found.negated + found.hypothetical + found.other);
  return { hashes: await model.text.hashes(), matched, mentions };
}

async function checkFilter(
  { text }: Model,
  { column, value }: { column: string; value: string },
): Promise<void> {
  const names = new Set<string>();
  for await (const batch of text.scanAll([])) {
    for (const { columns = {} } of batch) {
      if (columns[column] === value) return;
      for (const name in columns) names.add(name);
    }
  }
  if (names.has(column))
    throw new MedsemError(
      "not-found",
      `No document has ${quoted(value)} in the column ${quoted(column)}. Check --where.`,
    );
  const advice = names.size > 0 ? offer([...names]) : "Keep it when you index the documents.";
  throw new MedsemError("not-found", `The model has no column ${quoted(column)}. ${advice}`);
}

/** A model that was built again may hold the same text under other ids, and then no quote need be lost. */
async function locate(model: Model, quotes: Quote[]): Promise<(string | undefined)[]> {
  const { text } = model;
  // An example that was cut starts or ends with an ellipsis.
  const bare = (written: string): string => written.replace(/[\s…]/g, "");
  const found = new Map<Quote, string>();
  const search = async (documents: number[], wanted: (id: string) => Quote[]): Promise<void> => {
    for await (const batch of text.scan(documents)) {
      for (const { id, text: whole } of batch) {
        const letters = bare(whole);
        for (const quote of wanted(id)) if (letters.includes(bare(quote.text))) found.set(quote, id);
      }
    }
  };
  const byDocument = groupBy(quotes, ({ document }) => document);
  const own = (await text.numbersOf([...byDocument.keys()])).filter((number) => number >= 0);
  await search(
    own.sort((a, b) => a - b),
    (id) => byDocument.get(id) ?? [],
  );
  for (const quote of quotes.filter((one) => !found.has(one))) {
    const words = model.analyser.forms(quote.text).map(({ word }) => model.words.keys.indexOf(word));
    const known = [...new Set(words.filter((word) => word >= 0))].slice(0, WORDS_TO_FIND_A_QUOTE);
    const others = known.length > 0 ? await text.withWords([known]) : [];
    await search([...others.slice(0, DOCUMENTS_TO_FIND_A_QUOTE)], () => (found.has(quote) ? [] : [quote]));
  }
  return quotes.map((quote) => found.get(quote));
}

async function writtenForms(model: Model, words: string[]): Promise<string[][]> {
  const numbers = words.map((word) => model.words.keys.indexOf(word));
  const known = numbers.filter((number) => number >= 0);
  const forms = await model.text.writtenForms(known);
  const byNumber = new Map(known.map((number, at) => [number, forms[at]]));
  return numbers.map((number) => byNumber.get(number) ?? []);
}

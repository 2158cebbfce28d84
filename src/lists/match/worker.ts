import { workerData } from "node:worker_threads";
import type { StoredDocument } from "../../model/counts.js";
import { type Outcome, outcomeOf } from "../../thread-outcome.js";
import type { List } from "../entry.js";
import { type Findings, Matcher, type MatcherOptions } from "./matcher.js";

// Tinypool puts its own data first.
const { list, options }: { list: List; options: MatcherOptions } = workerData[1];
const matcher = new Matcher(list, options);

export default function work(documents: StoredDocument[]): Promise<Outcome<Findings[]>> {
  return outcomeOf(() => documents.map((document) => matcher.find(document)));
}

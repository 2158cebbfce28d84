import { MedsemError, systemCode } from "../errors.js";
import type { Outcome } from "../indexing/worker.js";
import { type Order, perform } from "./tasks.js";

export default async function work(order: Order): Promise<Outcome> {
  try {
    return { result: await perform(order) };
  } catch (error) {
    return { error: error as Error, code: systemCode(error), isOurs: error instanceof MedsemError };
  }
}

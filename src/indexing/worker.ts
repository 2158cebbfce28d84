import { MedsemError, systemCode } from "../errors.js";
import { type Order, perform } from "./tasks.js";

/** An error loses its class and its code between threads, so they travel beside it. */
export type Outcome = { result: unknown } | { error: Error; code: string | undefined; isOurs: boolean };

export default async function work(order: Order): Promise<Outcome> {
  try {
    return { result: await perform(order) };
  } catch (error) {
    return { error: error as Error, code: systemCode(error), isOurs: error instanceof MedsemError };
  }
}

import { type Outcome, outcomeOf } from "../thread-outcome.js";
import { type Order, perform } from "./tasks.js";

export default function work(order: Order): Promise<Outcome> {
  return outcomeOf(() => perform(order));
}

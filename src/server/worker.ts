import { type Outcome, outcomeOf } from "../thread-outcome.js";
import { perform, type TaskMessage } from "./tasks.js";

export default function work(message: TaskMessage): Promise<Outcome> {
  return outcomeOf(() => perform(message));
}

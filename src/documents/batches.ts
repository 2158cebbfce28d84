import { setImmediate as nextTurn } from "node:timers/promises";

const BATCH_CHARACTERS = 2 ** 20;
const BATCH_ITEMS = 2000;

/** Items that are at hand, in batches. Between batches other work may run, such as whatever aborts this. */
export async function* inBatches<Item>(
  items: Iterable<Item>,
  characters: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let batch: Item[] = [];
  let size = 0;
  for (const item of items) {
    batch.push(item);
    size += characters(item);
    if (size < BATCH_CHARACTERS && batch.length < BATCH_ITEMS) continue;
    yield batch;
    await nextTurn();
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}

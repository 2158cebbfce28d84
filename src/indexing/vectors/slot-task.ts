import { fitSlotVectors } from "../../measures/windows/slot-vectors.js";
import { Model } from "../../model/model.js";
import type { Arrays } from "../../storage/array-file.js";
import type { MiningJob } from "./phrases.js";

export async function fitSlots({ folder, manifest }: MiningJob): Promise<Arrays> {
  await using model = new Model(folder, manifest);
  return await fitSlotVectors(model);
}

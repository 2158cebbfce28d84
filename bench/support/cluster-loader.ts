/** One load of the cluster benchmark, in a process of its own so that its memory can be told. */

import { buildModel } from "../../src/index.js";

export interface LoadCosts {
  /** From the first document read to the last batch stored. */
  loadingSeconds: number;
  loadingCpuSeconds: number;
  loadingMegabytes: number;
  finishingSeconds: number;
  megabytes: number;
}

function costsSoFar(): { seconds: number; cpuSeconds: number; megabytes: number } {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return {
    seconds: performance.now() / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: maxRSS / 1024,
  };
}

const { folder, input, dictionary, shards } = JSON.parse(process.argv[2]);
const starts: Record<string, ReturnType<typeof costsSoFar>> = {};
await buildModel(folder, [input], {
  dictionaries: [dictionary],
  cluster: { shards },
  onProgress: ({ stage }) => {
    starts[stage] ??= costsSoFar();
  },
});
const [reading, counting, end] = [starts.Reading, starts["Counting on the cluster"], costsSoFar()];
process.send?.({
  loadingSeconds: counting.seconds - reading.seconds,
  loadingCpuSeconds: counting.cpuSeconds - reading.cpuSeconds,
  loadingMegabytes: counting.megabytes,
  finishingSeconds: end.seconds - counting.seconds,
  megabytes: end.megabytes,
} satisfies LoadCosts);

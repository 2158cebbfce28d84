import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

/** Faults and the upgrade are of real servers alone. */
const ON_THE_ENGINE = ["answers", "loading", "removing", "text"];

if (process.env.CI && !process.env.MEDSEM_CHDB) throw new Error("Set MEDSEM_CHDB; see docs/cluster.md.");

const project = (name, suites, env = {}) => ({
  test: {
    ...base.test,
    maxWorkers: 1,
    name,
    include: suites.map((suite) => `test/cluster/${suite}.suite.ts`),
    env,
  },
});

/** The suites that start servers. `npm test` leaves them out. */
export default defineConfig({
  test: {
    fileParallelism: false,
    projects: [
      project("server", ["*"]),
      ...(process.env.MEDSEM_CHDB ? [project("engine", ON_THE_ENGINE, { MEDSEM_ON_ENGINE: "1" })] : []),
    ],
  },
});

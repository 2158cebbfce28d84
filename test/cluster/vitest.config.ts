import { defineConfig } from "vitest/config";
import base from "../../vitest.config.js";

/** The suites that start servers. `npm test` leaves them out. */
export default defineConfig({
  test: { ...base.test, include: ["test/cluster/*.suite.ts"], fileParallelism: false },
});

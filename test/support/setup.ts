import fc from "fast-check";

fc.configureGlobal({ seed: 20120101, numRuns: 50 });

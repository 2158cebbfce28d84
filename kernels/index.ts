// AssemblyScript: the inner loops, in WebAssembly SIMD. Pointers are byte offsets into one shared memory.
// Each loop adds in a fixed order, so results never vary.

export { sumBags, takeRow } from "./rows";
export { findRuns } from "./text";
export { addBags, addRows, scanRows, sumByteRows, weighRow } from "./vectors";

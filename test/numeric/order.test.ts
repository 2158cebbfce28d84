import fc from "fast-check";
import { expect, it } from "vitest";
import { topPositions } from "../../src/numeric/order.js";

it("picks the same top positions as a full stable sort", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -3, max: 9 }), { size: "large" }), fc.nat(12), (scores, count) => {
      const sorted = [...scores.keys()].filter((at) => scores[at] > 0).sort((a, b) => scores[b] - scores[a]);
      expect(topPositions(scores, count, 0)).toEqual(sorted.slice(0, count));
    }),
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { StringSet } from "../../src/storage/string-set.js";
import { stringArrays } from "../../src/storage/string-table.js";

const strings = fc.array(fc.string({ unit: fc.constantFrom(..."ab\né医𝐀"), maxLength: 6 }), {
  maxLength: 1500,
  size: "max",
});

it("numbers strings as a list without repeats does, whether they come singly or in a table", () => {
  fc.assert(
    fc.property(strings, strings, (singly, inTable) => {
      const [set, distinct] = [new StringSet(), [...new Set([...singly, ...inTable])]];
      const table = stringArrays("t", inTable);
      const numbers = [
        ...singly.map((text) => set.add(text)),
        ...set.addTable(table["t.offsets"], table["t.bytes"]),
      ];
      expect(numbers).toEqual([...singly, ...inTable].map((text) => distinct.indexOf(text)));
      expect(set.all()).toEqual(distinct);
      expect(set.arrays("t", Uint32Array.from(numbers.slice(singly.length)))).toEqual(table);
    }),
    { numRuns: 20 },
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { outermost, tokensIn } from "../../src/text/analyser.js";
import { boundary, commonBoundary } from "../../src/text/boundaries.js";
import { withoutOverlaps } from "../../src/text/concepts/overlaps.js";

it("tells the common gaps as the full rules do", () => {
  const marks = ["", ..." -/.,:;()\n?"];
  let told = 0;
  for (const previous of ["a", "Dr", "approx", "fevers", "asthmatic", "U.S.A.B", "1234567"])
    for (const gap of marks.flatMap((first) => marks.map((second) => first + second)))
      for (const next of ["cough", "Cough", "12"]) {
        const text = previous + gap + next;
        const codes = Uint16Array.from(text, (character) => character.charCodeAt(0));
        const places = [0, previous.length, previous.length + gap.length];
        const flags = commonBoundary(codes, ...places);
        if (flags < 0) continue;
        told++;
        expect(flags, JSON.stringify(text)).toBe(boundary(text, ...places));
      }
  expect(told).toBeGreaterThan(200);
});

it("chooses the outermost mentions as the choice among all of them does", () => {
  const mention = fc
    .tuple(fc.nat(20), fc.integer({ min: 1, max: 4 }))
    .map(([firstToken, length]) => ({ firstToken, endToken: firstToken + length }));
  fc.assert(
    fc.property(fc.array(mention, { maxLength: 12 }), (mentions) => {
      const sorted = mentions.toSorted((a, b) => a.firstToken - b.firstToken);
      const positions = (kept) => kept.map((one) => mentions.indexOf(one));
      expect(positions(outermost(mentions))).toEqual(positions(withoutOverlaps(sorted, tokensIn)));
    }),
    { numRuns: 1000 },
  );
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { findRuns } from "../../src/text/runs.js";

const RUN = /(?:[A-Za-z0-9'`\u0080-\uffff]|(?<=\d)[.,](?=\d))+/g;

function runsOf(text) {
  const { count, edges, hashes } = findRuns(text);
  return Array.from({ length: count }, (_, run) => ({
    start: edges[2 * run],
    written: text.slice(edges[2 * run], edges[2 * run + 1]),
    hash: hashes.slice(2 * run, 2 * run + 2).join(),
  }));
}

it("finds the runs that a regular expression does", () => {
  const units = fc.oneof(
    fc.nat(0x101).map((code) => String.fromCharCode(code)),
    fc.constantFrom(..."1.,a \u0130\u8000\uffff"),
  );
  fc.assert(
    fc.property(fc.string({ unit: units, maxLength: 300, size: "max" }), (text) => {
      expect(runsOf(text).map(({ start, written }) => [start, written])).toEqual(
        [...text.matchAll(RUN)].map((match) => [match.index, match[0]]),
      );
    }),
    { numRuns: 500 },
  );
});

it.each([63, 64, 65, 65_536, 200_000])("ends a run with a text of %i units", (length) => {
  expect(runsOf("a".repeat(length)).map(({ written }) => written.length)).toEqual([length]);
});

it("hashes a run by all its units, and by nothing around it", () => {
  const words = Array.from({ length: 40 }, (_, length) =>
    Array.from({ length: length + 1 }, (_, at) =>
      ["b", "\u0162"].map((odd) => odd.padStart(at + 1, "a").padEnd(length + 1, "a")),
    ),
  ).flat(2);
  const [spaced, stopped] = [" ", ". "].map((gap) => runsOf(words.join(gap)).map(({ hash }) => hash));
  expect(new Set(spaced).size).toBe(words.length);
  expect(stopped).toEqual(spaced);
});

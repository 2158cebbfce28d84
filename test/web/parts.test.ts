import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { placeLabels, ticksFor } from "../../web/src/explore/layout.js";
import { percent } from "../../web/src/format.js";
import { fromSeedText, toSeedText } from "../../web/src/review/seed-text.js";
import { Sitting } from "../../web/src/review/sitting.js";
import { cutAtMarks } from "../../web/src/try/marks.js";

describe("a sitting", () => {
  const sit = (verdicts) => {
    const saved = [];
    return { saved, sitting: new Sitting(verdicts, (...change) => saved.push(change)) };
  };

  it("resumes at the first open question, and comes back for one that was skipped", () => {
    const { sitting } = sit(["yes", null, null]);
    expect(sitting.at).toBe(1);
    sitting.moveTo(5);
    sitting.give("no");
    expect(sitting.at).toBe(1);
    sitting.give("unsure");
    sitting.give("yes");
    expect(sitting).toMatchObject({ at: 3, verdicts: ["yes", "unsure", "no"] });
  });

  it("undoes a change to the verdict before it, and then withdraws that", () => {
    const { sitting, saved } = sit(["yes", null]);
    sitting.undo();
    sitting.moveTo(0);
    sitting.give("no");
    sitting.undo();
    sitting.undo();
    expect(saved).toEqual([
      [0, "no"],
      [0, "yes"],
      [0, null],
    ]);
  });
});

describe("the box of seeds", () => {
  it("reads lines, bars, and cells pasted from a spreadsheet", () => {
    expect(
      fromSeedText("Seed\tCategory\r\nlost job\tWork\t\r\n\r\n diabetes, type 2 \nson sick|Family"),
    ).toEqual([
      { seed: "lost job", category: "Work" },
      { seed: "diabetes, type 2" },
      { seed: "son sick", category: "Family" },
    ]);
    expect(fromSeedText(toSeedText([{ seed: "a|b", category: "c" }]))).toEqual([
      { seed: "a b", category: "c" },
    ]);
  });

  it.each(["a\nb | c | d", "a\n| Work", "\ncategory\tseed\nWork\tlost job"])(
    "names the line that it cannot read in %j",
    (text) => {
      expect(() => fromSeedText(text)).toThrow(/^Line 2 /);
    },
  );
});

it("cuts a text so that each character has just the marks that cover it", () => {
  const text = "0123456789abcdef";
  const mark = fc
    .tuple(fc.nat(12), fc.integer({ min: 1, max: 4 }))
    .map(([start, size]) => ({ start, end: start + size }));
  fc.assert(
    fc.property(fc.array(mark), (marks) => {
      marks.sort((a, b) => a.start - b.start);
      const byCharacter = cutAtMarks(text, marks).flatMap((piece) =>
        [...piece.text].map((one) => [one, piece.marks]),
      );
      expect(byCharacter).toEqual(
        [...text].map((one, at) => [one, marks.filter(({ start, end }) => start <= at && at < end)]),
      );
    }),
  );
});

it("gives the plot round ticks, even for one value", () => {
  expect(ticksFor([0.41, 0.82])).toEqual([0.4, 0.5, 0.6, 0.7, 0.8, 0.9]);
  expect(ticksFor([0, 0])).toEqual([0, 0.2]);
});

it("moves a label aside, and leaves out one that has no room", () => {
  const point = { x: 50, y: 10, width: 30 };
  const places = placeLabels([point, point, point], { left: 0, right: 100, top: 0, bottom: 20 });
  expect(places.map((box) => box?.left)).toEqual([57, 13, undefined]);
});

it("rounds no share to nothing or to all", () => {
  expect([0, 0.001, 0.5, 0.999, 1, null].map(percent)).toEqual(["0%", "<1%", "50%", ">99%", "100%", "–"]);
});

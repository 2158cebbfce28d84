import { describe, expect, it } from "vitest";
import { placeLabels, ticksFor } from "../../web/src/explore/layout.js";
import { percent } from "../../web/src/format.js";
import { JudgingSession } from "../../web/src/review/judging-session.js";
import { fromSeedText, toSeedText } from "../../web/src/review/seed-text.js";

describe("a judging session", () => {
  const begin = (verdicts, canWithdraw = true) => {
    const saved = [];
    const set = (at, verdict) => {
      saved.push([at, verdict]);
      verdicts[at] = verdict;
    };
    return {
      saved,
      session: new JudgingSession(verdicts.length, { at: (at) => verdicts[at], set, canWithdraw }),
    };
  };

  it("resumes at the first open question, and comes back for one that was skipped", () => {
    const { session } = begin(["yes", null, null]);
    expect(session.at).toBe(1);
    session.moveTo(5);
    session.give("no");
    expect(session.at).toBe(1);
    session.give("unsure");
    session.give("yes");
    expect([session.at, session.verdicts]).toEqual([3, ["yes", "unsure", "no"]]);
  });

  it("undoes a change to the verdict before it, and then withdraws that", () => {
    const { session, saved } = begin(["yes", null]);
    session.undo();
    session.moveTo(0);
    session.give("no");
    session.undo();
    session.undo();
    expect(saved).toEqual([
      [0, "no"],
      [0, "yes"],
      [0, null],
    ]);
  });

  it("only goes back to a verdict that cannot be withdrawn", () => {
    const { session, saved } = begin([null], false);
    session.give("yes");
    session.undo();
    expect([session.at, saved]).toEqual([0, [[0, "yes"]]]);
  });
});

describe("the box of seeds", () => {
  it("reads lines, bars, and cells pasted from a spreadsheet", () => {
    expect(
      fromSeedText('Seed\tCategory\r\nlost job\tWork\t\r\n\r\n "diabetes, type 2" \nson sick|Family'),
    ).toEqual([
      { seed: "lost job", category: "Work" },
      { seed: "diabetes, type 2" },
      { seed: "son sick", category: "Family" },
    ]);
    expect(fromSeedText(toSeedText([{ seed: "a|b", category: "c" }]))).toEqual([
      { seed: "a|b", category: "c" },
    ]);
  });

  it.each([
    "a\nb | c | d",
    "a\n| Work",
    "a\nhusband left, Family",
    "a\nson sick|family",
    "\ncategory\tseed\nWork\tlost job",
  ])("names the line that it cannot read in %j", (text) => {
    expect(() => fromSeedText(text)).toThrow(/^Line 2 /);
  });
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

import { describe, expect, it } from "vitest";
import { readCues } from "../../src/formats/cues.js";
import { checkContextOptions } from "../../src/text/context/options.js";
import { scratchFile } from "../support/files.js";
import { read } from "./support.js";

const cue = (words, effect, scope) => ({ cue: words, effect, scope });

describe("a user's cue", () => {
  it.each([
    ["Zero [fever] or cough.", [cue("zero", "negated")], { context: "negated", cue: "Zero" }],
    ["Zero fever, but a [cough].", [cue("zero", "negated")], { context: "affirmed" }],
    ["[Stroke] NAD.", [cue("nad", "negated", "backward")], { context: "negated" }],
    ["[Stroke]: n/a", [cue("N/A", "negated", "backward")], { context: "negated", cue: "n/a" }],
    ["[Warfarin] on hold.", [cue("on hold", "ended", "backward")], { context: "affirmed", status: "ended" }],
    ["Kin:\n[Gout]\n\nRash.", [cue("Kin", "other", "section")], { context: "other", section: "Kin" }],
    ["Kin:\nGout\n\n[Rash].", [cue("Kin", "other", "section")], { context: "affirmed" }],
    [
      "Family history:\nGout\nWard round:\n[Rash]",
      [cue("ward round", "none", "section")],
      { context: "affirmed", section: "Ward round" },
    ],
    ["Risks: [obesity]", [cue("risks", "none", "section")], { context: "affirmed" }],
    ["Possible [gout].", [cue("possible", "none")], { context: "affirmed" }],
    ["Possible [gout].", [cue("possible", "none"), cue("possible", "negated")], { context: "negated" }],
    ["Possible [gout].", [cue("possible", "negated"), cue("possible", "none")], { context: "affirmed" }],
    ["No fever versus [cough].", [cue("versus", "stop")], { context: "affirmed" }],
    ["Flag these:\n- [fever]", [cue("flag", "hypothetical")], { context: "hypothetical" }],
    ["暂不考虑[肺炎]。", [cue("暂不考虑", "negated")], { context: "negated", cue: "暂不考虑" }],
  ])("reads %j", (marked, cues, expected) => expect(read(marked, { cues })).toMatchObject(expected));

  it("is taken as text, not as a pattern", () => {
    expect(read("Ok [fever].", { cues: [cue("@any | ok?", "negated")] }).context).toBe("affirmed");
  });
});

describe("a table of cues", () => {
  it("is read in any letter case, with or without scopes", async () => {
    expect(await readCues(scratchFile("cues.csv", "Cue;Effect\nnil acute; Negated\n"))).toEqual([
      cue("nil acute", "negated", "forward"),
    ]);
  });

  it.each([
    ["cue,effect\nnil,absent\n", /line 2: The effect of "nil" must be negated, /],
    [
      "cue,effect,scope\nnil,negated,left\n",
      /line 2: The scope of "nil" must be forward, backward or section/,
    ],
    ["cue,effect\n(-),negated\n", /line 2: The cue has no word/],
    ["word,effect\nnil,negated\n", /no column "cue"/],
  ])("is refused for %j", (text, message) =>
    expect(readCues(scratchFile("cues.csv", text))).rejects.toThrow(message),
  );

  it("must be read before it is passed", () => {
    expect(() => checkContextOptions({ cues: "cues.csv" })).toThrow(/readCues/);
  });
});

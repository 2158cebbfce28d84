import { expect, it } from "vitest";
import { read } from "./support.js";

it.each([
  ["(-) [fever]", "negated", "(-)"],
  ["Skin: (-) [rash] (+) itching", "negated", "(-)"],
  ["Skin: (-) rash (+) [itching]", "affirmed", null],
  ["Joints: (+) [knee pain] (-) stiffness", "affirmed", null],
  ["Joints: (+) knee pain (–) morning [stiffness]", "negated", "(–)"],
  ["[Fever] (-), cough (+)", "negated", "(-)"],
  ["Fever (-) [cough] (+)", "affirmed", null],
  ["Fever (+) [cough](-).", "negated", "(-)"],
  ["Fever (-)\n[Cough] for a week", "affirmed", null],
  ["Given (-)-[menthol] daily", "affirmed", null],
  ["Given (-)[norepinephrine] daily", "affirmed", null],
  ["Leg cramps (?[claudication]) on walking", "hypothetical", "?"],
  ["?[CHF]", "hypothetical", "?"],
  ["History: ulcer, ?old [stroke], gout", "hypothetical", "?"],
  ["History: ulcer, ?stroke, [gout]", "affirmed", null],
  ["What happened?[Fever] set in.", "affirmed", null],
])("reads %j as %s", (marked, context, cue) => expect(read(marked)).toMatchObject({ context, cue }));

/** Lists that come with medsem, to apply as they are or to start a study from. */

import type { Seed } from "../formats/seeds.js";
import { oneOf } from "../options.js";
import { LIFE_EVENTS } from "./starters/life-events.js";

export const STARTERS = ["life-events"] as const;

export type StarterName = (typeof STARTERS)[number];

export interface StarterEntry extends Seed {
  category: string;
  whose: "own" | "anyone";
  /** The part of life that the category belongs to. */
  area: string;
}

/** Written beside every entry of a starter's file. */
export const STARTER_SOURCE = "model-written";

/**
 * A starter list. A language model wrote its patterns, and no person has judged them.
 *
 * @example const results = await match(starterList("life-events"), "posts.csv");
 */
export function starterList(name: StarterName): StarterEntry[] {
  oneOf("The starter list", name, STARTERS);
  return LIFE_EVENTS.flatMap(({ category, area, patterns }) =>
    patterns
      .split(/[,\n]/)
      .map((pattern) => pattern.trim())
      .filter(Boolean)
      .map((seed): StarterEntry => ({ seed, category, whose: "own", area })),
  );
}

/** A starter list as the rows of its file, with the header first. */
export function starterRows(name: StarterName): string[][] {
  return [
    ["category", "pattern", "whose", "area", "source"],
    ...starterList(name).map(({ category, seed, whose, area }) => [
      category,
      seed,
      whose,
      area,
      STARTER_SOURCE,
    ]),
  ];
}

/** Trees as text, one a line: the questions, such as `topic>0.41`, then a bar and the leaves. */

import type { Tree } from "../numeric/boosted-trees.js";
import { FEATURE_NAMES, type FeatureName } from "./features.js";

export function treesToText(trees: readonly Tree[]): string {
  return trees
    .map(({ questions, leaves }) => {
      const asked = questions.map(
        ([feature, threshold]) => `${FEATURE_NAMES[feature]}>${+threshold.toPrecision(3)}`,
      );
      return [...asked, "|", ...leaves.map((leaf) => +leaf.toFixed(3))].join(" ");
    })
    .join("\n");
}

export function treesFromText(text: string): Tree[] {
  return text.split("\n").map((line) => {
    const [questions, leaves] = line.split("|").map((part) => part.split(" ").filter(Boolean));
    return {
      questions: questions.map((question) => {
        const [name, threshold] = question.split(">");
        return [FEATURE_NAMES.indexOf(name as FeatureName), Number(threshold)];
      }),
      leaves: leaves.map(Number),
    };
  });
}

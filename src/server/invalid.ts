/** Says in plain words why a request failed its schema. The validator's own messages are for programmers. */

import type { z } from "zod";
import { counted, formatCount, listed, quoted } from "../wording.js";

type Issue = z.core.$ZodIssue;

const EXPECTED: Readonly<Record<string, string>> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
};

/** "Round size must be at least 1." */
export function describeIssue(issue: Issue): string {
  if (issue.code === "unrecognized_keys")
    return `There is no option ${listed(issue.keys.map(quoted))}. /api/openapi.json lists the options.`;
  return `${subjectOf(issue.path)} ${ruleOf(issue)}.`;
}

/** `["seeds", 2, "seed"]` is "Seed number 3". */
function subjectOf(path: Issue["path"]): string {
  const name = path.findLast((step) => typeof step === "string") ?? "the request";
  const words = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const index = path.findLast((step) => typeof step === "number");
  return `${words[0].toUpperCase()}${words.slice(1)}${index === undefined ? "" : ` number ${index + 1}`}`;
}

function ruleOf(issue: Issue): string {
  switch (issue.code) {
    case "too_big": {
      const most = Number(issue.maximum);
      if (issue.origin === "string") return `is too long. Use up to ${counted(most, "character")}`;
      if (issue.origin === "array") return `may have up to ${counted(most, "entry", "entries")}`;
      return `must be ${issue.inclusive ? "at most" : "below"} ${formatCount(most)}`;
    }
    case "too_small": {
      const least = Number(issue.minimum);
      if (issue.origin === "string" || issue.origin === "array")
        return least === 1 ? "cannot be empty" : "is too short";
      return `must be ${issue.inclusive ? "at least" : "above"} ${formatCount(least)}`;
    }
    case "invalid_type":
      return issue.expected in EXPECTED
        ? `must be given, as ${EXPECTED[issue.expected]}`
        : "is not of the right form";
    case "invalid_value":
      return `must be ${listed(issue.values.map(String))}`;
    default:
      return "is not of the right form";
  }
}

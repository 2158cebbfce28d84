export { counted, formatCount, listed } from "../../src/wording.js";

export function decimal(value: number | null | undefined, digits: number = 2): string {
  return value === null || value === undefined ? "–" : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export function percent(share: number | null): string {
  if (share === null) return "–";
  const rounded = Math.round(100 * share);
  return rounded === 0 && share > 0 ? "<1%" : rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The library's messages name flags of the command line. This is what each is to a user of the page. */
const CONTROLS: Readonly<Record<string, string>> = {
  "--score-column": "“Column of ratings”",
  "--distance": "“The ratings are distances”",
  "--encoding": "“Encoding”",
  "--model": "`medsem patterns configure STUDY --model FOLDER`",
};

export function inPageWords(message: string): string {
  return message.replace(/--[a-z-]+/g, (flag) => CONTROLS[flag] ?? flag);
}

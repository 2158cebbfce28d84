/** Reads the markup that exports leave in a text: HTML, HL7 and RTF escapes, links and de-identification marks. */

import { decodeHTMLStrict } from "entities/decode";
import { PAD, padded, space } from "./padding.js";

interface Markup {
  /** A text without any of these has none of this markup. They are far quicker to look for than the pattern. */
  signs: readonly string[];
  pattern: RegExp;
  /** What the markup reads as. It is padded to the markup's length. */
  read(found: string, inner: string): string;
}

const LINE_TAGS = "br|div|tr|li|ul|ol|dl|dt|table|tbody|thead|hr|pre|blockquote|html|body|item|list";
const PARAGRAPH_TAGS = "p|h[1-6]|section|paragraph|title";
const INLINE_TAGS = "a|b|i|u|em|strong|span|font|sub|small|big|mark|code|content|img|meta|o:p";
const HL7_CHARACTERS: Readonly<Record<string, string>> = { T: "&", F: "|", S: "^", R: "~", E: "\\" };

/** A run of tags with these names. An attribute needs a value, so that "<a year and b>" is text. */
function tags(names: string): RegExp {
  const tag = `</?(?:${names})(?:\\s+[\\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\\s"'<>]+))*\\s*/?>`;
  return new RegExp(`${tag}(?:\\s*${tag})*`, "gi");
}

const as = (text: string) => (): string => text;
const asSpace = (found: string): string => space(found.length);
/** Two `<br>` in a row make an empty line, and the items of a list keep their bullets. */
const asLines = (found: string): string =>
  ((found.match(/<br/gi)?.length ?? 0) > 1 ? "\n\n" : "\n") +
  (/<(?:li|item)\b[^>]*>$/i.test(found) ? "- " : "");

const MARKUP: readonly Markup[] = [
  {
    signs: ["{\\rtf"],
    pattern: /\{\\(?:\*|fonttbl|colortbl|stylesheet|info)(?:[^{}]|\{[^{}]*\})*\}|\r?\n/g,
    read: as(""),
  },
  { signs: ["{\\rtf"], pattern: /\\(?:par|line|row)\b ?/g, read: as("\n") },
  { signs: ["{\\rtf"], pattern: /\\(?:tab|cell)\b ?/g, read: as("\t") },
  {
    signs: ["{\\rtf"],
    pattern: /\\'([\da-f]{2})|\\[a-z]+-?\d* ?|[{}]/g,
    read: (_, code) => (code ? String.fromCharCode(Number.parseInt(code, 16)) : ""),
  },
  {
    signs: ["<!--", "<style", "<script"],
    pattern: /<!--[^<>]*-->|<(style|script)\b[^<]*<\/\1>/g,
    read: asSpace,
  },
  { signs: ["<"], pattern: tags(INLINE_TAGS), read: as("") },
  { signs: ["<"], pattern: tags("sup"), read: asSpace },
  { signs: ["<"], pattern: tags("td|th|dd"), read: as("\t") },
  { signs: ["<"], pattern: tags(LINE_TAGS), read: asLines },
  { signs: ["<"], pattern: tags(PARAGRAPH_TAGS), read: as("\n\n") },
  {
    signs: ["&"],
    pattern: /&(?:amp;)?(#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,30});/gi,
    read: (found, name) => {
      const character = decodeHTMLStrict(`&${name};`);
      if (character.startsWith("&") && character.length > 1) return found;
      return /^[^\S\n]$/.test(character) ? space(found.length) : character;
    },
  },
  {
    signs: ["\\", "_x000"],
    pattern: /\\\.(?:br|sp)\d?\\|\\X0D\\\\X0A\\|\\X(?:0D0A|0[AD])\\|(?:\\r)?\\n(?!u\b|eq\b|abla)|_x000D_\n?/g,
    read: as("\n"),
  },
  { signs: ["\\"], pattern: /\\([TFSREHN])\\/g, read: (_, name) => HL7_CHARACTERS[name] ?? "" },
  { signs: ["://", "www."], pattern: /\b(?:https?:\/\/|www\.)[^\s<>")\]]*[^\s<>")\].,;:!?]/g, read: asSpace },
  // A masked date stays, since it tells the time. Any other mask reads as a blank to be filled in.
  {
    signs: ["[**"],
    pattern: /\[\*\*([^*\]]{0,80})\*\*\]/g,
    read: (_, inner) => (/^[\d/-]+$/.test(inner) ? inner : "___"),
  },
  { signs: ["MS. "], pattern: /\bMS(?=\. \u00ad*(?:___|[A-Z]{2,} (?:IS|WAS|HAS) ))/g, read: as("Ms") },
  { signs: ["RB-", "SB-"], pattern: /-([LR])[RS]B-/g, read: (_, side) => (side === "L" ? "(" : ")") },
];

/** Most texts have no sign at all, which one pass tells. */
const ANY_SIGN = new RegExp(
  [...new Set(MARKUP.flatMap(({ signs }) => signs))]
    .map((sign) => sign.replace(/[\\.*[{]/g, "\\$&"))
    .join("|"),
);

export function withoutMarkup(original: string): string {
  if (!ANY_SIGN.test(original)) return original;
  let text = original;
  for (const { signs, pattern, read } of MARKUP) {
    if (!signs.some((sign) => original.includes(sign))) continue;
    text = text.replace(pattern, (found: string, inner: string, ...rest: unknown[]) => {
      const reading = read(found, inner);
      const offset = (typeof inner === "number" ? inner : rest[0]) as number;
      const opensWord = /^\p{L}/u.test(reading) && !/[\p{L}\u00ad;]/u.test(text[offset - 1] ?? "");
      return opensWord ? reading.padEnd(found.length, PAD) : padded(reading, found.length);
    });
  }
  return text;
}

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SENTENCE_START } from "../../src/text/boundaries.js";
import { readable } from "../../src/text/layout/readable.js";
import { Tokeniser } from "../../src/text/tokeniser.js";

const tokens = new Tokeniser();

/** The words as read, with | before each sentence but the first. */
function sentences(text) {
  tokens.tokenise(text);
  return Array.from(
    { length: tokens.count },
    (_, at) => (at > 0 && tokens.flags[at] & SENTENCE_START ? "| " : "") + tokens.formAt(at).text,
  ).join(" ");
}

function wrap(text, width, lineBreak) {
  return text
    .replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, "g"), "$1\n")
    .replaceAll("\n", lineBreak);
}

const NOTE = `HISTORY: This is a woman in her sixties who is known to the clinic for heart failure and COPD, and who came in with a swollen knee. She denies any fever, chills or recent falls, and has had no chest pain since the stent was placed. Her sister had breast cancer.

MEDICATIONS:
1. Furosemide 40 mg by mouth in the morning, with a second dose at noon if her weight is up by more than a kilogram.
2. Aspirin

Lungs: clear
Legs: no edema

PLAN: She will return if the knee becomes hot or if she develops a fever, and will otherwise be seen in a month.`;

describe("hard wrapping", () => {
  it.each(["\n", "\r\n", " \n"])("changes no sentence at any width, with %j", (lineBreak) => {
    for (let width = 24; width <= 200; width++)
      expect(sentences(wrap(NOTE, width, lineBreak)), `at ${width}`).toBe(sentences(NOTE));
  });

  it("is undone in a note in capitals", () => {
    const note = NOTE.split("\n")[0].toUpperCase();
    expect(sentences(wrap(note, 60, "\n"))).toBe(sentences(note));
  });

  it.each([
    ["The patient denies\nfever or cough.", "The patient denies fever or cough"],
    ["no fever\ncough for a week", "no fever | cough for a week"],
    ["Fever: no\ncough: yes", "Fever no | cough yes"],
    ["Hello everyone,\nI lost my job.", "Hello everyone | I lost my job"],
    [
      "metformin 500 mg twice a day with main meals\naspirin 81 mg once a day\nlisinopril 10 mg",
      "metformin 500 mg twice a day with main meals | aspirin 81 mg once a day | lisinopril 10 mg",
    ],
    [
      "The film taken on the day of arrival showed pneu-\nmonia.",
      "The film taken on the day of arrival showed pneumonia",
    ],
    [
      "The fever that she had on arrival was drug-\ninduced.",
      "The fever that she had on arrival was drug induced",
    ],
    [
      "He was seen on the ward and he denies\n\nPage 1 of 2   MRN 123\n\f\nfever.",
      "He was seen on the ward and he denies fever",
    ],
    ["No fever.\nPage 1 of 2\nCough.", "No fever | Cough"],
  ])("reads %j", (text, expected) => expect(sentences(text)).toBe(expected));
});

describe("markup", () => {
  it.each([
    ["He doesn&#39;t&nbsp;cough &amp;amp; caf&eacute;", "He doesn't cough café"],
    ["<p>No <b>fe</b>ver</p><p>Cough</p>", "No fever | Cough"],
    ["BP <a year ago and b> 90", "BP a year ago and b 90"],
    ["One\\.br\\two\\X0D\\\\X0A\\Three\\nFour", "One | two | Three | Four"],
    ["{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\\b Fi\\'e8vre\\b0\\par Toux}", "Fièvre | Toux"],
    ["See [this](https://example.org/asthma-and-gout). Then rest", "See this | Then rest"],
    ["Dr. [**Last Name 12**] came on [**2101-3-4**]", "Dr came on 2101 3 4"],
    ["Has C.O.P.D. and diabetes¹², 2 m²", "Has COPD and diabetes 2 m²"],
  ])("reads %j", (text, expected) => expect(sentences(text)).toBe(expected));

  it("leaves a word at its place in the user's text", () => {
    const text = "<li>caf&eacute; <i>au</i>&nbsp;lait</li>";
    tokens.tokenise(text);
    expect([0, 1, 2].map((at) => text.slice(tokens.starts[at], tokens.ends[at]))).toEqual([
      "caf&eacute;",
      "au",
      "lait",
    ]);
  });
});

it("keeps the length of any text", () => {
  const pieces =
    `<br> <li> <p> <td> <b> </b> &lt; &#x1F600; &nGt; &amp; \\n \\.br\\ \\T\\ {\\rtf1 \\par \\'e9 [** **] -LRB- www.a.org
    Page 1 of MRN and no fever- 中文 , .`.split(/\s+/);
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...pieces, " ", "\n", "\r\n", "\f", "x".repeat(40)), { maxLength: 30 }),
      (parts) => {
        expect(readable(parts.join("")).length).toBe(parts.join("").length);
      },
    ),
    { numRuns: 2000 },
  );
});

import { execFileSync } from "node:child_process";
import fc from "fast-check";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { withModel } from "../../src/open-model.js";
import { search } from "../../src/search/search.js";
import { findCue } from "../../src/server/marks.js";
import { cutAtMarks } from "../../web/src/components/cut-at-marks.js";
import { inPageWords } from "../../web/src/format.js";
import { quoteFor } from "../../web/src/shell.js";
import { clientOf, MARKUP, mixedModel, RATED_PAIRS, serving } from "../server/support.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { byKeyboard, describeInBrowser, downloaded, eventually, sees, visit } from "./browser.js";

it("cuts a text so that each character keeps the marks that cover it", () => {
  const text = "abcdefghijkl";
  const place = fc.nat(text.length);
  const mark = fc
    .tuple(place, place)
    .filter(([start, end]) => start < end)
    .map(([start, end]) => ({ start, end }));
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

it.each([
  ["no rash, no nodes or FEVER", "no", 9],
  ["no cough, rash or FEVER. no pain", "no", 0],
  ["FEVER ruled\nout", "ruled out", 6],
  ["FEVER (-)", "(-)", 6],
  ["患者无FEVER", "无", 2],
])("finds the cue in %j", (text, cue, start) => {
  const mention = { start: text.indexOf("FEVER"), end: text.indexOf("FEVER") + 5 };
  expect(findCue(text, mention, cue)).toEqual({ start, end: start + cue.length });
});

it("writes commands whose words a shell passes on unchanged", () => {
  const words = [
    "plain.csv",
    "",
    "two words",
    "it's",
    '"$HOME"',
    "`pwd`",
    "a;b|c&",
    "*",
    "~",
    "#",
    "=x",
    "a\nb",
    "back\\slash",
    "心衰",
  ];
  const command = `printf '%s\\0' ${words.map((word) => quoteFor("posix", word)).join(" ")}`;
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" }).split("\0")).toEqual([...words, ""]);
  expect(["it's", "it’s", "a,b", "@x"].map((word) => quoteFor("powershell", word))).toEqual([
    "'it''s'",
    "'it’’s'",
    "'a,b'",
    "'@x'",
  ]);
});

it("names the page's field where a message names a flag", () => {
  expect(inPageWords("Use --text-column NAME, or --force.")).toBe("Use “Text”, or --force.");
});

describeInBrowser("Search, Try and Evaluate", () => {
  let page: Page;
  let url: string;
  let model: string;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const hits = () => page.locator(".hits li").getByRole("button").allTextContents();

  beforeAll(async () => {
    model = await mixedModel({}, [{ id: "denial", text: "Seen today.\nNo heart attack." }]);
    ({ url } = await serving(model, { studies: scratchPath("studies") }));
    await (await clientOf(url)).ask("studies", {
      study: "drugs",
      kind: "terms",
      seeds: [{ seed: "aspirin" }],
    });
    page = await visit(url);
  });

  it("asks for the link, and remembers a lone user's in a new tab", async () => {
    await page.getByRole("link", { name: "Search" }).waitFor();
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await page.getByRole("link", { name: "Search" }).waitFor();
    await sees(await visit(`${url}#/?secret=wrong`), "Open the link that the server printed");
  });

  it("searches, and switches an added term off and on", async () => {
    const scores = () => page.locator(".hits .spread > small").allTextContents();
    const expected = (without) =>
      withModel(model, async (opened) =>
        (await search(opened, "asthma", { expand: "te", without })).hits.map(
          ({ score }) => `score ${score.toFixed(2)}`,
        ),
      );
    await page.goto(`${url}#/search`);
    await page.getByLabel("Query").fill("asthma");
    await page.keyboard.press("Enter");
    await eventually(scores).toEqual(await expected([]));
    await byKeyboard(page.getByRole("checkbox", { name: "wheezing" }), "Space");
    expect(await expected(["wheezing"])).not.toEqual(await expected([]));
    await eventually(scores).toEqual(await expected(["wheezing"]));
    await page.keyboard.press("Space");
    await eventually(scores).toEqual(await expected([]));
  });

  it("tells a hit that denies the term, filters by that, and opens the whole document", async () => {
    await page.goto(`${url}#/search?query=heart+attack&expand=none`);
    await sees(page.locator(".hits li", { hasText: "denial" }), "Denied: myocardial infarction");
    await page.getByLabel("Show").selectOption("negated");
    await eventually(hits).toEqual(["denial"]);
    await byKeyboard(button("denial"));
    const note = page.getByRole("dialog").locator("article");
    expect(await note.textContent()).toBe("Seen today.\nNo heart attack.");
    expect(await note.locator("mark.negated, .cue").allTextContents()).toEqual(["No", "heart attack"]);
    await page.keyboard.press("Escape");
  });

  it("offers the nearest concept for a phrase that no document has", async () => {
    await page.goto(`${url}#/search?query=myocardal+infraction`);
    await page.locator(".linked").getByRole("link", { name: "myocardial infarction" }).click();
    await eventually(hits).toContain("note0-1");
  });

  it("marks pasted text by context and status, and shows no mark of an earlier text", async () => {
    const text = `😀 ${MARKUP} Stopped aspirin. Denies angina. Her mother has asthma. Return if chest pain.`;
    await page.goto(`${url}#/try`);
    await page.getByLabel("Study").waitFor();
    await page.getByRole("textbox").fill(text);
    const marked = page.getByLabel("Marked text").locator("p");
    expect(await marked.textContent()).toBe(text);
    expect(
      await marked
        .locator("mark")
        .evaluateAll((marks) => marks.map((mark) => `${mark.textContent}: ${mark.dataset.label}`)),
    ).toEqual(["aspirin: ended", "angina: denied", "asthma: somebody else", "chest pain: hypothetical"]);
    expect(await marked.locator(".match").allTextContents()).toEqual(["aspirin"]);
    await sees(page, "because of “Denies”");
    expect(page.url()).not.toContain("aspirin");
    await page.route("**/marks", (route) => route.abort());
    await page.getByRole("textbox").fill("Has angina.");
    await sees(page, "cannot be reached");
    expect(await marked.count()).toBe(0);
    await page.unroute("**/marks");
  });

  it("evaluates an upload, draws again for another correlation, and keeps the results", async () => {
    const figures = () =>
      page
        .locator("figure img")
        .evaluateAll((images) => images.map(({ src }) => decodeURIComponent(src)).join());
    await page.goto(`${url}#/evaluate`);
    const twoColumns = RATED_PAIRS.replace("score", "doctors,nurses").replace(/[\d.]+$/gm, "1$&,$&");
    await page.getByLabel("Choose rated pairs").setInputFiles(scratchFile("pairs.csv", twoColumns));
    await button("Evaluate").click();
    await sees(page.locator(".faulty").getByRole("alert"), "“Column of ratings”");
    await page.getByLabel("Column of ratings").fill("nurses");
    await page.keyboard.press("Enter");
    await sees(page.getByRole("table"), "5 of 6");
    expect(await figures()).toContain("Pearson");
    await page.getByLabel("Correlation in the figures").selectOption("spearman");
    await eventually(figures).toContain("Spearman");
    expect(await figures()).not.toContain("Pearson");
    await page.getByLabel("Column of ratings").fill("absent");
    await button("Evaluate").click();
    await page.getByRole("alert").waitFor();
    await page.getByRole("link", { name: "Try" }).click();
    await page.goBack();
    await sees(page.getByRole("table"), "5 of 6");
    expect(await downloaded(button("Download the full report"))).toMatch(/^<!doctype html>/);
  });

  it("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    for (const [view, text] of [
      ["evaluate", "5 of 6"],
      ["search?query=asthma", "What you typed"],
      ["try", "Found as"],
    ]) {
      await page.goto(`${url}#/${view}`);
      await sees(page, text);
      await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

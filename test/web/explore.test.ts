import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { type Model, search, similar } from "../../src/index.js";
import { MARKUP, mixedModel, RATED_PAIRS, serving } from "../server/support.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { open } from "../support/models.js";
import { byKeyboard, describeInBrowser, downloaded, eventually, sees, visit } from "./browser.js";

describeInBrowser("the page, on one machine", () => {
  let url: string;
  let model: Model;
  let page: Page;
  beforeAll(async () => {
    const folder = await mixedModel();
    model = await open(folder);
    ({ url } = await serving(folder, { studies: scratchPath("studies") }));
    page = await visit(url);
  });
  const button = (name) => page.getByRole("button", { name });
  const shown = () => page.getByRole("table").getByRole("link").allTextContents();
  const expected = async (options) =>
    (await similar(model, "MI", { top: 20, ...options })).neighbours.map(({ name }) => name);

  it("explores by keyboard: completion, γ, a filter and the plot", async () => {
    await byKeyboard(page.getByRole("combobox", { name: "Term" }), "h");
    await page.keyboard.type("eart a");
    await eventually(() => page.getByRole("option").allTextContents()).toEqual([
      expect.stringContaining("myocardial infarction"),
    ]);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await eventually(shown).toEqual(await expected());

    await byKeyboard(page.getByRole("slider"), "Home");
    expect(await expected({ gamma: 0 })).not.toEqual(await expected());
    await eventually(shown).toEqual(await expected({ gamma: 0 }));
    await byKeyboard(page.getByLabel("Type"), "End");
    const drugs = await expected({ gamma: 0, types: ["drug"] });
    await eventually(shown).toEqual(drugs);
    expect(await page.locator(".plot circle").count()).toBe(drugs.length);
  });

  it("compares at a click, shows markup as text, and has an address for it all", async () => {
    await byKeyboard(page.getByRole("table").getByRole("link", { name: "aspirin" }));
    await page.reload();
    const panel = page.getByRole("dialog");
    await sees(panel, "They are together in 9 documents");
    await sees(panel.locator(".sentences"), MARKUP);
    expect(await panel.locator("mark").allTextContents()).toEqual(
      expect.arrayContaining(["Heart attack", "aspirin"]),
    );
    await page.keyboard.press("Escape");
    await eventually(() => page.url()).toBe(`${url}#/explore?term=MI&type=drug&gamma=0`);
    await eventually(shown).toContain(`=heparin ${MARKUP}`);
    expect(await page.locator("main img").count()).toBe(0);
  });

  it("keeps chosen neighbours as a term list, and as a study", async () => {
    await byKeyboard(page.getByRole("checkbox", { name: "Choose aspirin" }), "Space");
    expect(await downloaded(button("Download term list"))).toBe(
      "term,category\nmyocardial infarction,myocardial infarction\nheart attack,myocardial infarction\naspirin,myocardial infarction\n",
    );
    await byKeyboard(button("Start a study"));
    await page.getByLabel("Name", { exact: true }).fill("heart");
    await page.keyboard.press("Enter");
    await sees(page, "A term list from 2 seeds");
  });

  it("judges a term by its relation, and undoes that", async () => {
    await byKeyboard(page.getByRole("link", { name: "Judge myocardial infarction" }));
    await sees(page, "Proposed:");
    const verdicts = () =>
      page.getByRole("list", { name: "Your verdicts" }).locator(".verdict").allTextContents();
    for (const key of "1z2") await page.keyboard.press(key);
    await sees(page, "All saved");
    expect(await verdicts()).toEqual(["Narrower"]);
  });

  it("offers near spellings, and never takes one by itself", async () => {
    await page.goto(`${url}#/explore?term=asprin`);
    await sees(page, "No document holds “asprin”");
    await page.getByRole("link", { name: "aspirin" }).click();
    await sees(page, "Concept AS");
  });

  it("searches, and switches an added term off and on", async () => {
    const hits = () =>
      page
        .locator(".hits li")
        .evaluateAll((items) => items.map((item) => item.querySelector("small").textContent));
    const scores = async (without) =>
      (await search(model, "asthma", { expand: "te", without })).hits.map(
        ({ score }) => `score ${score.toFixed(2)}`,
      );
    await page.goto(`${url}#/search`);
    await page.getByLabel("Query").fill("asthma");
    await page.keyboard.press("Enter");
    await eventually(hits).toEqual(await scores([]));
    await byKeyboard(page.getByRole("checkbox", { name: "wheezing" }), "Space");
    expect(await scores(["wheezing"])).not.toEqual(await scores([]));
    await eventually(hits).toEqual(await scores(["wheezing"]));
    await page.keyboard.press("Space");
    await eventually(hits).toEqual(await scores([]));
  });

  it("marks concepts and a study's terms in pasted text, with the cue of a denial", async () => {
    const text = `😀 ${MARKUP} Takes aspirin. Denies angina.`;
    await page.goto(`${url}#/try`);
    await page.getByLabel("Study").waitFor();
    await page.getByRole("textbox").fill(text);
    await byKeyboard(button("Mark the text"));
    const marked = page.locator(".document");
    expect(await marked.textContent()).toBe(text);
    expect(await marked.locator(".match").allTextContents()).toEqual(["aspirin"]);
    expect(await marked.locator(".concept-aside").allTextContents()).toEqual(["angina"]);
    await sees(page, "because of “Denies”");
    expect(page.url()).not.toContain("aspirin");
  });

  it("evaluates an upload, and names the page's control where the library names a flag", async () => {
    await page.goto(`${url}#/evaluate`);
    const twoColumns = RATED_PAIRS.replace("score", "doctors,nurses").replace(/[\d.]+$/gm, "1$&,$&");
    await page.getByLabel("Rated pairs").setInputFiles(scratchFile("pairs.csv", twoColumns));
    await button("Evaluate").click();
    await sees(page.getByRole("alert"), "“Column of ratings”");
    await page.getByLabel("Column of ratings").fill("nurses");
    await page.keyboard.press("Enter");
    await sees(page.getByRole("table"), "5 of 6");
    const widths = () =>
      page.locator("figure img").evaluateAll((images) => images.map((image) => image.naturalWidth > 0));
    await eventually(widths).toEqual([true, true, true]);
    expect(await downloaded(button("Download the full report"))).toMatch(/^<!doctype html>/);
  });

  it("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    for (const [view, text] of [
      ["explore?term=MI", "Tick terms"],
      ["search?query=asthma", "What you typed"],
      ["review/heart/accepted", "Remove"],
    ]) {
      await page.goto(`${url}#/${view}`);
      await page.getByText(text).last().waitFor();
      await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        360,
      );
    }
  });

  it("says that Search and new studies are not available on a cluster's model", async () => {
    await page.route("**/api/info", async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), cluster: true } }),
    );
    await page.goto(`${url}#/search`);
    await page.reload();
    await sees(page, "Search is not available on a cluster's model");
    await page.goto(`${url}#/start`);
    await sees(page, "Starting a study is not available on a cluster's model");
  });
});

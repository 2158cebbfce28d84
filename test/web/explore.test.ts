import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { addDocuments, type Model, similar } from "../../src/index.js";
import { MARKUP, mixedModel, serving } from "../server/support.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { open } from "../support/models.js";
import { byKeyboard, describeInBrowser, downloaded, eventually, sees, visit } from "./browser.js";

/** The server's test model, with a drug class, and one note that misspells a drug. */
async function smallModel() {
  const parents = [scratchFile("parents.tsv", "id\tparent\nAS\tAT\nHE\tAT\n")];
  const concepts = {
    MI: ["myocardial infarction", "heart attack"],
    AS: ["aspirin"],
    HE: [`=heparin ${MARKUP}`, "heparin"],
    AL: ["albuterol"],
    AN: ["angina"],
    CP: ["chest pain"],
    AZ: ["asthma"],
    AT: ["antithrombotic"],
  };
  const folder = await mixedModel({ concepts, parents });
  await addDocuments(folder, [{ id: "slip", text: "Seen at home. Takes albuteroll." }], { threads: 1 });
  return folder;
}

describeInBrowser("the page, on one machine", () => {
  let url: string;
  let model: Model;
  let page: Page;
  beforeAll(async () => {
    const folder = await smallModel();
    model = await open(folder);
    ({ url } = await serving(folder, { studies: scratchPath("studies") }));
    page = await visit(url);
  });
  const button = (name) => page.getByRole("button", { name });
  const shown = () => page.getByRole("table", { name: "Related terms" }).getByRole("link").allTextContents();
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

  it("lists only what was ticked, and keeps the ticks through an empty filter, a failure and Back", async () => {
    await byKeyboard(page.getByRole("checkbox", { name: "Choose aspirin" }), "Space");
    await page.getByLabel("Found in at least").selectOption("1000");
    await sees(page, "No related terms");
    await page.route("**/api/similar*", (route) => route.abort(), { times: 1 });
    await page.getByLabel("Found in at least").selectOption("1");
    await sees(page.getByRole("alert"), "cannot be reached");
    await page.getByRole("link", { name: "Search" }).click();
    await page.goBack();
    expect(await downloaded(button("Download term list"))).toBe(
      "term,category\naspirin,Related to myocardial infarction\n",
    );
  });

  it("shows other names apart, with a sentence that opens its document, and gives them as dictionary rows", async () => {
    await page.goto(`${url}#/explore?term=albuterol`);
    const row = page
      .getByRole("table", { name: "Other names" })
      .getByRole("row")
      .filter({ hasText: "albuteroll" });
    await row.getByText("a rare spelling").click();
    await row.getByRole("button", { name: "slip" }).click();
    await sees(page.getByRole("dialog"), "Seen at home.");
    await page.keyboard.press("Escape");
    await row.getByRole("checkbox").check();
    expect(await downloaded(button("Download dictionary rows"))).toBe("id,term,type\nAL,albuteroll,drug\n");
  });

  it("ticks a concept with everything under it", async () => {
    await page.goto(`${url}#/explore?term=antithrombotic`);
    await page.getByRole("checkbox", { name: "everything under it" }).check();
    const list = await downloaded(button("Download term list"));
    for (const term of ["antithrombotic", "aspirin", "heparin"])
      expect(list).toContain(`\n${term},antithrombotic\n`);
  });

  it("starts a study from the ticked terms", async () => {
    await page.goto(`${url}#/explore?term=heart attack`);
    await page.getByRole("checkbox", { name: "itself" }).check();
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

  it("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    for (const [view, text] of [
      ["explore?term=MI", "Related terms"],
      ["review/heart/accepted", "Remove"],
    ]) {
      await page.goto(`${url}#/${view}`);
      await page.getByText(text).last().waitFor();
      await eventually(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        360,
      );
    }
  });
});

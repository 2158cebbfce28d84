import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { expect, it } from "vitest";
import { MARKUP } from "../server/support.js";
import { CLI } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { filesUnder, holding, NOTES_CSV, newWorkspace } from "../workspace/support.js";
import { byKeyboard, describeInBrowser, downloaded, eventually, sees, visit } from "./browser.js";

const PHONE = { viewport: { width: 360, height: 720 } };

describeInBrowser("the whole job, by keyboard alone on a phone", () => {
  let page: Page;
  let folder: string;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const link = (name) => page.getByRole("link", { name }).first();
  const expectFit = async () =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const typeInto = async (field, text) => {
    await byKeyboard(field, "ControlOrMeta+a");
    await page.keyboard.type(text);
  };
  const chooseFile = async (label, name, content) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      byKeyboard(page.getByLabel(label), "Space"),
    ]);
    await chooser.setFiles(scratchFile(name, content));
  };
  const cells = (table) =>
    page
      .getByRole("table", { name: table })
      .locator("tbody tr")
      .allInnerTexts()
      .then((rows) => rows.map((row) => row.replace(/\s+/g, " ").trim()));

  it("previews a spreadsheet, and shows a fault beside the field that mends it", async () => {
    const workspace = await newWorkspace();
    folder = workspace.folder;
    page = await visit(workspace.server.link, PHONE);
    await sees(page, "Try the demo");
    await expectFit();
    const unclearDates = NOTES_CSV.replace("2020-11-30", "2020-11-03")
      .replace("2021-01-15", "2021-01-05")
      .replace(/(\d{4})-(\d\d)-(\d\d)/g, "$3/$2/$1")
      .replace("Walks daily", MARKUP.replaceAll('"', ""));
    await chooseFile("Choose a file", "ward's notes.csv", unclearDates);
    expect(await page.getByLabel("Patient or author").inputValue()).toBe("patient_id");
    expect(await cells("The first rows")).toHaveLength(5);
    await expectFit();
    await typeInto(page.getByLabel("Name of the model"), "Ward");
    await page.keyboard.press("Enter");
    await sees(
      page.locator(".faulty", { hasText: "Order of dates" }).getByRole("alert"),
      /^ward's notes\.csv.*“Order of dates”/,
    );
    expect(filesUnder(folder)).toEqual(["links.key"]);
  });

  it("builds the model, through a reload", async () => {
    await eventually(() => page.evaluate(() => document.activeElement.tagName)).toBe("SELECT");
    await page.keyboard.press("ArrowDown");
    await byKeyboard(button("Build the model"));
    await sees(page, "Building “Ward”");
    await page.reload();
    await byKeyboard(link("Ward"));
    await sees(page, "4 documents, one for each “patient_id”");
    await expectFit();
  });

  it("starts from a seed, and audits the list", async () => {
    await byKeyboard(link("A condition or a drug"));
    await typeInto(page.getByLabel("Name", { exact: true }), "Heart");
    await typeInto(page.getByRole("textbox", { name: "Seeds" }), "heart failure");
    await byKeyboard(button("Start the study"));
    await byKeyboard(page.getByLabel("Parts of the study").getByRole("link", { name: "Table" }));
    await sees(page, "Nobody has checked yet");
    await byKeyboard(link("Audit it"));
    await byKeyboard(button("Draw an audit"));
    const shown = page.locator("main .document");
    // The judge takes the mother's illness for the patient's, so recall is 2 of 3.
    for (let answered = 0; answered < 4; answered++) {
      const text = await shown.textContent();
      await page.keyboard.press(text.includes("No heart failure") ? "n" : "y");
      await eventually(() => shown.allTextContents()).not.toEqual([text]);
    }
    await sees(page, "All saved");
    await byKeyboard(button("Finish the audit and see the results"));
    await page.getByRole("table", { name: "Results of the audit" }).waitFor();
  });

  it("gives the table with its precision, recall and methods, and opens a cell's document", async () => {
    await byKeyboard(link("Table"));
    await eventually(() => cells("Categories")).toEqual([
      expect.stringMatching(/^heart failure 2 50% 100% .* 67% /),
    ]);
    expect(await cells("Mentions by")).toEqual([
      "ann 2 for heart failure in ann 2020-11-03 to 2021-03-04",
      "di 1 for heart failure in di 2021-07-09",
    ]);
    await sees(page.locator(".methods"), /precision/i);
    await expectFit();
    const cell = page.getByRole("button", { name: "for heart failure in di" });
    await byKeyboard(cell);
    const dialog = page.getByRole("dialog");
    await sees(dialog, "2021-07-09 · n5");
    expect(await dialog.locator("article mark").getAttribute("data-label")).toBe("past");
    expect(await dialog.locator("img").count()).toBe(0);
    await page.keyboard.press("Escape");
    expect(await cell.evaluate((element) => element === document.activeElement)).toBe(true);
  });

  it("hides the audit's figures from a table that it did not measure, and downloads what the command writes", async () => {
    await byKeyboard(page.getByRole("checkbox", { name: "Past" }), "Space");
    await eventually(() => cells("Categories")).toEqual(["heart failure 1 25%"]);
    await sees(page, "describe the table without these filters");
    await byKeyboard(page.getByLabel("Format"), "ArrowDown");
    const table = await downloaded(button("Download"));
    expect(table).toMatch(/^ann,2,.*2020-11-03,2021-03-04/m);
    const command = await page.locator(".command code").textContent();
    const cwd = dirname(scratchPath("table"));
    execFileSync("sh", ["-c", `medsem() { "$0" "${CLI}" "$@"; }; ${command}`, process.execPath], {
      cwd,
      stdio: "pipe",
    });
    expect(readFileSync(join(cwd, "Heart.csv"), "utf8")).toBe(table);
  });

  it("removes a patient, renames the model, and deletes it after a confirmation", async () => {
    await byKeyboard(link("Documents"));
    await byKeyboard(button("Choose documents to remove"));
    await typeInto(page.getByLabel("Values of"), "cy");
    await byKeyboard(button("Remove them"));
    await sees(page, "Removed 1 document.");
    expect(holding(folder, "zebrafinch")).toEqual([]);
    await byKeyboard(button("Rename"));
    await typeInto(page.getByLabel("New name"), "Ward 7");
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: "Ward 7" }).waitFor();
    await byKeyboard(button("Delete"));
    await sees(page.getByRole("dialog"), "“Heart”");
    await byKeyboard(button("Delete the model"));
    await sees(page, "Try the demo");
    expect(filesUnder(folder)).toEqual(["links.key"]);
  });

  it("offers the demo, whose builds can be cancelled", async () => {
    await byKeyboard(button("Try the demo"));
    await byKeyboard(page.getByRole("region", { name: "Building “Demo glossary”" }).getByRole("button"));
    await byKeyboard(link("Table of Demo life events"));
    await eventually(() => cells("Categories")).toContainEqual(expect.stringMatching(/^Work [1-9]/));
    expect(filesUnder(folder).filter((file) => file.includes("glossary"))).toEqual([]);
  });
});

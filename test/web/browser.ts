import { readFile } from "node:fs/promises";
import { type Browser, chromium } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { ownSecret } from "../server/support.js";
import { describeNeeding, findProgram } from "../support/needs.js";

const executablePath = findProgram("chromium", "chromium-browser");
const faults = [];
let browser: Promise<Browser> | undefined;

afterAll(async () => (await browser)?.close());
afterEach(() => expect(faults.splice(0)).toEqual([]));

export function describeInBrowser(title, suite) {
  return describeNeeding(executablePath, "Chromium", title, suite);
}

/** A page in a profile of its own. An error, a breach of the policy or a request to elsewhere fails the test. */
export async function visit(address, options = {}) {
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage(options);
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().startsWith("Failed to load"))
      faults.push(message.text());
  });
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(new URL(address).origin))
      faults.push(request.url());
  });
  page.on("dialog", (dialog) => dialog.accept());
  const secret = address.includes("secret=") ? undefined : ownSecret(address);
  const joiner = address.includes("?") ? "&" : address.includes("#") ? "?" : "#/?";
  await page.goto(secret ? `${address}${joiner}secret=${secret}` : address);
  return page;
}

export const sees = (page, text) => page.getByText(text).first().waitFor();

export const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** Reaches a control by the Tab key alone, and presses a key on it. */
export async function byKeyboard(control, key = "Enter") {
  const { keyboard } = control.page();
  await control.waitFor();
  for (
    let presses = 0;
    !(await control.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    if (presses === 80) throw new Error(`Tab never reaches ${control}.`);
    await keyboard.press("Tab");
  }
  await keyboard.press(key);
}

export async function downloaded(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), byKeyboard(button)]);
  return readFile(await download.path(), "utf8");
}

import { join } from "node:path";
import { afterEach, beforeAll, expect, it } from "vitest";
import { openStudy, startStudy } from "../../src/index.js";
import { serving } from "../server/support.js";
import { fakeModel } from "../studies/fake-model.js";
import { forumModel, SEEDS } from "../studies/forum.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { describeInBrowser, eventually, visit as openPage, sees } from "./browser.js";

describeInBrowser("a verdict is what the judge meant", () => {
  const studies = scratchPath("studies");
  let model: string;
  let server: Awaited<ReturnType<typeof serving>>;
  beforeAll(async () => {
    model = await forumModel();
    server = await serving(model, { studies });
  });

  // An open page goes on asking the server.
  const pages = [];
  afterEach(() => Promise.all(pages.splice(0).map((page) => page.close())));
  async function visit(address, options = {}) {
    pages.push(await openPage(address, options));
    return pages.at(-1);
  }

  /** A study with its first round open, and a page on it. The first round's candidates are the fake's. */
  async function begin(name, options = {}, view = "judge", pageOptions = {}) {
    const path = join(studies, `${name}.study`);
    const all = { model, seeds: [SEEDS[0]], roundSize: 4, connect: fakeModel().connect, ...options };
    const study = await startStudy(path, all);
    const { candidates } = await study.next(study.seeds[0].seed);
    const address = `${server.url}#/review/${name}/${view}`;
    const stored = (judge) => candidates.map(({ id }) => study.verdictsOf(judge)[id]?.[0] ?? "-").join("");
    return { study, path, candidates, stored, page: await visit(address, pageOptions) };
  }
  const ownList = (page) => page.getByRole("list", { name: "Your verdicts" });
  const shown = async (page) =>
    (await ownList(page).locator(".verdict").allTextContents()).map((text) => text[0].toLowerCase()).join("");
  const press = async (page, keys) => {
    await ownList(page).waitFor();
    for (const key of keys) await page.keyboard.press(key);
  };
  const button = (page, name) => page.getByRole("button", { name });
  const tab = (page, name) =>
    page.getByRole("navigation", { name: "Parts of the study" }).getByRole("link", { name });
  const cutOff = (page) => page.route("**/api/studies/*/judge", (route) => route.abort());

  it("shows what was queued, though an older answer arrives after the queue is saved", async () => {
    const { page, stored } = await begin("slow");
    await press(page, "n");
    await sees(page, "All saved");
    await cutOff(page);
    await press(page, ["ArrowLeft", ..."yyu"]);
    await sees(page, "3 verdicts are not saved");
    await page.unrouteAll();
    // The reads are answered before the writes are let through, and arrive after them.
    let read = () => {};
    const wasRead = new Promise((resolve) => (read = resolve));
    await page.route("**/api/studies/*/judge", (route) => wasRead.then(() => route.continue()));
    await page.route(
      "**/api/studies/*/verdicts*",
      async (route) => {
        const response = await route.fetch();
        read();
        await eventually(stored).toBe("yyu-");
        await route.fulfill({ response });
      },
      { times: 1 },
    );
    await page.reload();
    await sees(page, "All saved");
    expect([await shown(page), stored()]).toEqual(["yyu", "yyu-"]);
  });

  it("sends a closed tab's verdicts from the next one, and shows a conflict with a newer verdict", async () => {
    const { page, study, candidates, stored } = await begin("tabs");
    await cutOff(page);
    await press(page, "yy");
    await sees(page, "2 verdicts are not saved");
    // A new profile with this one's storage, and without its tab.
    const storageState = await page.context().storageState();
    await page.close();
    study.judge([{ id: candidates[0].id, verdict: "no" }]);
    const next = await visit(`${server.url}#/review/tabs/judge`, { storageState });
    await sees(next.getByRole("alert"), /Conflict: .* changed to “No” .* your “Yes” was not saved/);
    await eventually(() => shown(next)).toBe("ny");
    expect(stored()).toBe("ny--");
    await button(next, "Save “Yes” instead").click();
    await eventually(stored).toBe("yy--");
    study.judge([{ id: candidates[1].id, verdict: "unsure" }]);
    await eventually(() => shown(next)).toBe("yu");
  });

  it("lets Undo change a verdict of a round that has closed, and goes on saving", async () => {
    const { page, study, candidates, stored } = await begin(
      "undo",
      { judges: ["a", "b"], roundSize: 2 },
      "judge?judge=a",
    );
    await press(page, "y");
    await sees(page, "All saved");
    study.judge(candidates.map(({ id }) => ({ id, judge: "b", verdict: "yes" })));
    // The undo is on its way before the page learns that the round has closed.
    await page.route("**/status", () => {});
    await press(page, "yz");
    await sees(page.getByRole("alert"), /undo on .* was refused/);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await press(page, "n");
    await eventually(() => stored("a")).toBe("yn");
    await page.reload();
    await sees(page, "Round 2");
  });

  it("answers once for a double click, and not at all for Space after it", async () => {
    const { page, stored } = await begin("click");
    await button(page, /^Yes/).dblclick();
    await eventually(() => button(page, /^Yes/).isEnabled()).toBe(true);
    await page.keyboard.press("Space");
    await press(page, "n");
    await sees(page, "All saved");
    expect(stored()).toBe("yn--");
  });

  it("keeps large buttons in one place on a phone, and answers once for a double tap", async () => {
    const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
    const { page, stored } = await begin("phone", { kind: "sentences" }, "judge", phone);
    await sees(page, 'report a case of "Work" as a fact');
    const box = await button(page, /^Yes/).boundingBox();
    expect([box.height >= 48, box.width >= 80, box.y + box.height <= 640]).toEqual([true, true, true]);
    await Promise.all([0, 1].map(() => page.touchscreen.tap(box.x + 20, box.y + 20)));
    await sees(page.locator(".asked"), "Private sentence 2");
    await sees(page, "All saved");
    expect([stored(), await button(page, /^Yes/).boundingBox()]).toEqual(["y---", box]);
  });

  it("closes only the round that was in view, and moves on to longer patterns", async () => {
    const { page, study, candidates } = await begin("close", { lengths: [2, 3] }, "progress");
    page.removeAllListeners("dialog");
    page.once("dialog", async (dialog) => {
      study.judge(candidates.map(({ id }) => ({ id, verdict: "no" })));
      await study.next("lost job");
      await dialog.accept();
      page.on("dialog", (next) => next.accept());
    });
    await button(page, "Close the round").click();
    await sees(page, "closed by itself");
    await sees(page, "Round 2, patterns of 2 words");
    await button(page, "Move on to longer patterns").click();
    await eventually(() => study.status().seeds[0].nextLength).toBe(3);
  });

  it("keeps a ruling through a double click, lists everything judged, and lets a later verdict count", async () => {
    const { page, study, candidates } = await begin("judged", { kind: "terms" }, "disagreements");
    study.judge(["unsure", "no"].map((verdict, at) => ({ id: candidates[at].id, verdict })));
    const listed = () => study.accepted().map(({ words }) => words.join(" "));
    await page.reload();
    await button(page, "Same").dblclick({ delay: 60 });
    await sees(page, "Accepted as same, by ruling");
    await tab(page, "Accepted").click();
    await button(page, "Remove lost job").click();
    await page.getByLabel("Add a term").fill("CHF, HFpEF");
    await page.keyboard.press("Enter");
    await button(page, "Add 2 terms").click();
    await eventually(listed).toEqual(["w1", "CHF", "HFpEF"]);
    await tab(page, "Everything judged").click();
    await page.getByLabel("Show").selectOption("rejected");
    await page.getByLabel("Your verdict on w2").selectOption("narrower");
    await page.getByLabel("Ruling on lost job").selectOption("");
    await page.getByLabel("Show").selectOption("");
    await page.getByLabel("Your verdict on w1").selectOption("no");
    await eventually(listed).toEqual(["lost job", "w2", "CHF", "HFpEF"]);
    await tab(page, "Report").click();
    await sees(page, "The list holds 4 terms");
    study.judge([{ id: candidates[2].id, verdict: "yes" }]);
    await sees(page, "The list holds 5 terms");
  });

  it("lets an audit's last key be undone, asks before another is drawn, and keeps the first", async () => {
    const { page, path } = await begin("audit", {}, "audit");
    await using study = openStudy(path);
    await page.getByLabel("that the list found").fill("1");
    await page.getByLabel("did not find").fill("1");
    await button(page, "Draw an audit").click();
    await press(page, "yy");
    await button(page, "Finish the audit").waitFor();
    expect(study.audit().results).toBeNull();
    await press(page, "zn");
    await button(page, "Finish the audit").click();
    await sees(page, "Estimated recall");
    expect(study.audit().results.late).toBe(0);
    const questions = [];
    page.on("dialog", (dialog) => questions.push(dialog.message()));
    await page.getByText("Draw a new audit").click();
    await button(page, "Draw an audit").click();
    await page.getByLabel("Show").selectOption("1");
    await sees(page, "Estimated recall");
    expect(questions).toEqual([expect.stringMatching(/Audit 1 is kept/)]);
  });

  it("starts from one's own list, and takes no comma for part of a seed", async () => {
    const page = await visit(`${server.url}#/start`);
    await page.getByLabel("Name", { exact: true }).fill("own");
    await page.getByRole("textbox", { name: /^Seeds/ }).fill("husband left, Family");
    await button(page, "Start the study").click();
    await sees(page, "Line 1 of the seeds has a comma");
    await page.getByLabel(/^Sentences/).check();
    await page.getByLabel("A list of my own").check();
    await page
      .getByLabel("The list's file")
      .setInputFiles(scratchFile("list.csv", "category,pattern\nWork,lost job\nWork,got sacked\n"));
    await sees(page, "2 entries in 1 category");
    await button(page, "Start the study").click();
    await sees(page, "A study of sentences in 1 category");
    await sees(page, 'The corpus lacks 1 of the 2 entries: "got sacked"');
  });
});

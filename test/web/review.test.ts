import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, expect, it } from "vitest";
import { spawnServer } from "../server/support.js";
import { forumModel } from "../studies/forum.js";
import { medsem, medsemJson } from "../support/cli.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { byKeyboard, describeInBrowser, downloaded, eventually, sees, visit } from "./browser.js";

describeInBrowser("a team of three judges", () => {
  const studies = scratchPath("studies");
  const study = join(studies, "events.study");
  const names = ["ann", "<b>bo</b>", "cy"];
  let model: string;
  let server: Awaited<ReturnType<typeof spawnServer>>;
  let organiser: Page, ann: Page, bo: Page, cy: Page;
  let judges: Page[];
  const start = (port) => spawnServer(model, "--studies", studies, "--host", "127.0.0.1", "--port", port);
  beforeAll(async () => {
    model = await forumModel();
    server = await start(0);
  });

  const tab = (page, name) =>
    page.getByRole("navigation", { name: "Parts of the study" }).getByRole("link", { name });
  const ownList = (page) => page.getByRole("list", { name: "Your verdicts" });
  const verdicts = (page) => ownList(page).locator(".verdict").allTextContents();
  const press = async (page, keys) => {
    await ownList(page).waitFor();
    for (const key of keys) await page.keyboard.press(key);
  };
  const accepted = [];
  const noteAccepted = async (...places) => {
    const words = await ownList(ann).locator("button > :first-child").allTextContents();
    accepted.push(...places.map((at) => words[at]));
  };

  it("lets nobody in without a link", async () => {
    organiser = await visit(server.url);
    await sees(organiser, "needs your secret link");
  });

  it("starts a study from typed and uploaded seeds, and hands out the links", async () => {
    await organiser.goto(server.links.organiser);
    await organiser.getByRole("link", { name: "Review", exact: true }).click();
    await organiser.getByRole("link", { name: "Start a study" }).click();
    await organiser.getByLabel("Name", { exact: true }).fill("events");
    const seeds = organiser.getByRole("textbox", { name: /^Seeds/ });
    await seeds.fill("lost job | Work");
    await organiser
      .getByLabel("from a file")
      .setInputFiles(scratchFile("seeds.csv", "\ufeffcategory,seed\r\nFamily,lost parents\r\n"));
    await eventually(() => seeds.inputValue()).toBe("lost job | Work\nlost parents | Family");
    await organiser.getByRole("textbox", { name: /^Judges/ }).fill(names.join(", "));
    await organiser.getByLabel("Candidates in a round").fill("4");
    await organiser.getByLabel("Rounds for each").fill("2");
    await organiser.getByLabel("Length of a pattern").selectOption("2");
    await organiser.getByRole("button", { name: "Start the study" }).click();

    const links = await Promise.all(
      names.map((name) => organiser.getByLabel(name, { exact: true }).inputValue()),
    );
    judges = await Promise.all(links.map((link) => visit(link)));
    [ann, bo, cy] = judges;
    await sees(bo, "Judging as <b>bo</b>");
    expect(bo.url()).toBe(`${server.url}#/review/events`);
  });

  it("takes verdicts by keyboard, with undo, and shows each judge only their own", async () => {
    for (const judge of judges) await byKeyboard(judge.getByRole("link", { name: "Judge lost job" }));
    await press(ann, "ynzyyn");
    await sees(ann, "Waiting for <b>bo</b> (4 left) and cy (4 left)");
    expect(await verdicts(ann)).toEqual(["Yes", "Yes", "Yes", "No"]);
    await bo.reload();
    await bo.locator(".question mark").first().waitFor();
    await press(bo, "yn");
    await sees(bo, "All saved");
    expect(await verdicts(bo)).toEqual(["Yes", "No"]);
  });

  it("loses nothing when the server is killed, and sends again by itself what could not be saved", async () => {
    await server.stop("SIGKILL");
    await press(bo, "nn");
    await sees(bo.getByRole("alert"), "2 verdicts are not saved");
    await press(cy, "y");
    await sees(cy.getByRole("alert"), "1 verdict is not saved");
    server = await start(new URL(server.url).port);

    await sees(bo, "You have finished this round");
    await cy.reload();
    await sees(cy, "All saved");
    await ann.reload();
    await eventually(() => verdicts(ann)).toEqual(["Yes", "Yes", "Yes", "No"]);
    await press(cy, "yun");
    await sees(cy, "2 of 4 patterns joined “Work”");
    await noteAccepted(0, 1, 2);
  });

  it("goes through the second round", async () => {
    for (const judge of judges) {
      await sees(judge, "The round has closed");
      await judge.keyboard.press("Enter");
      await sees(judge, "Round 2, patterns of 2 words");
      await press(judge, "nnny");
      await sees(judge, "All saved");
    }
    await sees(cy, "That was this seed's last round");
    await noteAccepted(3);
  });

  it("shows precision, agreement and disagreements, and lets the organiser settle a tie", async () => {
    await eventually(() => organiser.locator(".precisions li").allTextContents()).toEqual(["50%", "25%"]);
    await sees(organiser, /^75% of 8 candidates/);
    await byKeyboard(tab(organiser, "Disagreements (1)"));
    const tie = organiser.getByRole("listitem").filter({ hasText: "ann: yes · <b>bo</b>: no · cy: unsure" });
    await byKeyboard(tie.getByRole("button", { name: "Accept" }));
    await sees(tie, "Accepted, by ruling");
    await tab(ann, "Accepted").click();
    const work = ann.getByRole("table", { name: "Work" }).locator("td:first-child");
    await eventually(() => work.allInnerTexts()).toEqual([
      "lost job seed",
      ...accepted.with(2, `${accepted[2]} by a ruling`),
    ]);
  });

  it("audits the list", async () => {
    await tab(organiser, "Audit").click();
    await organiser.getByLabel("that the list found").fill("1");
    await organiser.getByLabel("did not find").fill("0");
    await organiser.keyboard.press("Enter");
    await sees(organiser, "Audit 1");
    for (const judge of judges) {
      await tab(judge, "Audit").click();
      await sees(judge, 'Does the text report a case of "Work" as a fact');
      await press(judge, "yn");
      await sees(judge, "You have answered every document");
    }
    await byKeyboard(cy.getByRole("button", { name: "Finish the audit" }));
    const rows = organiser.getByRole("table").locator("tbody tr");
    await eventually(() => rows.locator("td:nth-child(3)").allTextContents()).toEqual(["1 of 1", "0 of 1"]);
  });

  it("exports what the command line does, with every verdict counted", async () => {
    await tab(cy, "Report").click();
    const file = (name) => downloaded(cy.getByRole("button", { name: `Download ${name}` }));
    expect(await file("Report")).toContain("&lt;b&gt;bo&lt;/b&gt;");
    const csv = await file("CSV");
    expect(csv).toBe(medsem("patterns", "export", study, "--format", "csv").stdout);
    for (const words of accepted) expect(csv).toContain(`Work,${words},`);
    expect(JSON.parse((await file("spaCy")).split("\n")[0])).toMatchObject({ label: "Work" });
    expect(medsemJson("patterns", "report", study).judges).toMatchObject(
      names.map((judge) => ({ judge, verdicts: 10, late: 0 })),
    );
  });
});

import { barX } from "@observablehq/plot";
import { SaxesParser } from "saxes";
import { expect, it } from "vitest";
import { toSvg } from "../../src/reports/svg.js";

it("writes well-formed XML in which a user's text stays text", () => {
  const name = 'a\u00a0& <script>"b"\u0001';
  const svg = toSvg(name, { marks: [barX([{ name, value: 1 }], { x: "value", y: "name" })] });
  const [tags, texts] = [[], []];
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => tags.push(tag));
  parser.on("text", (text) => texts.push(text.trim()));
  parser.write(svg).close();
  expect(tags[0]).toMatchObject({ name: "svg", uri: "http://www.w3.org/2000/svg" });
  expect(tags[0].attributes.viewBox.value).toMatch(/^0 0 640/);
  expect(tags.map((tag) => tag.name)).not.toContain("script");
  // CairoSVG draws nothing under a style sheet.
  expect(tags.map((tag) => tag.name)).not.toContain("style");
  expect(texts).toContain('a\u00a0& <script>"b"');
});

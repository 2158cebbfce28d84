/** Figures as standalone SVG. Plot is slow to load, so import this module only where a figure is drawn. */

import { type PlotOptions, plot } from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** Without what would make Plot wrap the figure in HTML, and without `style`, which linkedom cannot take. */
export type FigureOptions = Omit<
  PlotOptions,
  "title" | "subtitle" | "caption" | "figure" | "document" | "style"
>;

/** Colours that stay distinct to colour-blind readers (Okabe and Ito). */
export const SERIES_COLOURS: readonly string[] = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
];

/**
 * An SVG document that can be saved as a file or placed in a page. `label` is its accessible name.
 * Plot's legends are HTML, so name the series with text marks or facets.
 */
export function toSvg(label: string, options: FigureOptions): string {
  const { document } = parseHTML("<html></html>");
  const svg = plot({ ...options, document });
  // CairoSVG takes the "height: auto" of Plot's style sheet for a height of zero, and draws nothing.
  svg.querySelector("style")?.remove();
  const background = document.createElement("rect");
  for (const [name, value] of Object.entries({ width: "100%", height: "100%", fill: "white" }))
    background.setAttribute(name, value);
  svg.prepend(background);
  svg.setAttribute("color", "#1c2430");
  svg.setAttribute("font-family", "sans-serif");
  svg.setAttribute("font-size", "12");
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", label);
  return serialise(svg);
}

interface SvgNode {
  localName?: string;
  textContent: string | null;
  attributes?: Iterable<{ name: string; value: string }>;
  childNodes: Iterable<SvgNode>;
}

/** linkedom writes HTML, whose bare ampersands and named entities an XML parser refuses. */
function serialise({ localName, textContent, attributes, childNodes }: SvgNode): string {
  if (!attributes) return escapeXml(textContent ?? "");
  const written = Array.from(attributes, ({ name, value }) => ` ${name}="${escapeXml(value)}"`).join("");
  return `<${localName}${written}>${Array.from(childNodes, serialise).join("")}</${localName}>`;
}

function escapeXml(text: string): string {
  return String(text)
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

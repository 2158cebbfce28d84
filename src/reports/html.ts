/** What the reports share: a page that loads nothing and runs nothing. Values put into `html` are escaped. */

import { html, raw } from "hono/html";

export type Markup = ReturnType<typeof html>;

const STYLE = `
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; max-width: 58rem; margin: 2.5rem auto; padding: 0 1.25rem }
h1 { font-size: 1.7rem; margin-bottom: .25rem }
h2 { font-size: 1.2rem; margin-top: 2.25rem; break-after: avoid }
h3 { font-size: 1rem; margin-bottom: .25rem; break-after: avoid }
table { border-collapse: collapse; width: 100%; margin: .75rem 0; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .3rem .9rem .3rem 0; border-bottom: 1px solid #d9dee5 }
th, small, .note { color: #566273; font-size: .85rem }
svg { display: block; max-width: 100%; height: auto }
code { font-size: .8rem; overflow-wrap: anywhere }
.warning { background: #fdf4dc; border-left: 3px solid #c98a00; padding: .5rem .8rem }`;

/** `style` is CSS of the page's own. */
export function htmlPage(title: string, style: string, body: Markup): string {
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${raw(STYLE + style)}</style>
<h1>${title}</h1>
${body}
</html>
`);
}

export function htmlTable(
  header: readonly string[],
  rows: readonly (readonly (Markup | string | number)[])[],
): Markup {
  return html`<table><tr>${header.map((name) => html`<th>${name}</th>`)}</tr>
${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</table>`;
}

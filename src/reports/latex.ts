import type { Cell } from "../formats/table/write.js";

const ESCAPES: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a row's end, either would be read as an argument of \\.
  "[": "{[}",
  "*": "{*}",
  γ: "$\\gamma$",
  ρ: "$\\rho$",
  α: "$\\alpha$",
};

/** Rows, the header first, as a `tabular` that needs no package. Fractions have three decimals. */
export function toLatex([header, ...rows]: readonly (readonly Cell[])[]): string {
  const columns = header.map((_, at) => {
    const values = rows.map((row) => row[at]).filter((cell) => cell !== null && cell !== undefined);
    return {
      numeric: values.every((cell) => typeof cell === "number"),
      whole: values.every(Number.isInteger),
    };
  });
  const line = (row: readonly Cell[]): string =>
    `${row.map((cell, at) => latexCell(cell, columns[at].whole)).join(" & ")} \\\\`;
  return [
    `\\begin{tabular}{${columns.map(({ numeric }) => (numeric ? "r" : "l")).join("")}}`,
    "\\hline",
    line(header),
    "\\hline",
    ...rows.map(line),
    "\\hline",
    "\\end{tabular}\n",
  ].join("\n");
}

function latexCell(cell: Cell, whole: boolean): string {
  if (cell === null || cell === undefined) return "--";
  if (typeof cell === "number") {
    if (!Number.isFinite(cell)) return "--";
    return cell
      .toFixed(whole ? 0 : 3)
      .replace(/^-(?=[0.]+$)/, "")
      .replace("-", "$-$");
  }
  return String(cell)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\\~^<>|[*γρα&%$#_{}]/g, (character) => ESCAPES[character] ?? `\\${character}`);
}

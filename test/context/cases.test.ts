import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { read } from "./support.js";

const FOLDER = new URL("cases/", import.meta.url);

describe.each(readdirSync(FOLDER))("the cases of %s", (file) => {
  const options = file.startsWith("spanish") ? { usualLanguage: "es" } : {};
  for (const group of readFileSync(new URL(file, FOLDER), "utf8").split("\n## ").slice(1)) {
    const [title, ...cases] = group.trim().split("\n");
    const [context, status] = title.split(" ");
    it(`are ${title}`, () => {
      const wrong = cases.filter((marked) => {
        const found = read(marked.replaceAll("¶", "\n"), options);
        return found.context !== context || (status !== undefined && found.status !== status);
      });
      expect(wrong).toEqual([]);
    });
  }
});

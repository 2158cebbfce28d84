/** Lists of ICD codes as the CDC and CMS publish them: a code, spaces, and its title. */

import { type BadRecords, badInput } from "../input/bad-records.js";
import { detached } from "../input/detached.js";
import { mapLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import type { DictionaryEntry, DictionaryRecord } from "./entry.js";

const CODE_LINE = /^([A-Z]\d[\dA-Z.]{1,6}|\d[\dA-Z.]{2,6}) +([^\s,;|].*)$/;
/** The "order" file has a row number, the code, a flag, a title cut to 60 characters and the whole title. */
const ORDER_LINE = /^\d{5} ([\dA-Z]{3,7}) +[01] .{60} (.+)$/;

export function isCodeList(head: string): boolean {
  const lines = head.split(/[\r\n]+/).filter((line) => line.trim());
  const whole = lines.length > 2 ? lines.slice(0, -1) : lines;
  return (
    whole.length > 0 && whole.every((line) => CODE_LINE.test(line.trim()) && !line.trim().includes("\t"))
  );
}

/** A code lies under the longest code of the list that it begins with. */
export async function* readCodeList(input: Input, bad: BadRecords): AsyncGenerator<DictionaryRecord[]> {
  const ids = new Map<string, string>();
  yield* mapLines(input, bad, (text, place): DictionaryEntry => {
    const [, id, term] = ORDER_LINE.exec(text.trim()) ?? CODE_LINE.exec(text.trim()) ?? [];
    if (!id) throw badInput("The line is not a code, spaces and a title. Mend it or remove it.", place);
    const bare = id.replace(".", "");
    ids.set(bare, id);
    const other = id === bare && /^[A-Z]\d\w{2}/.test(id) ? `${id.slice(0, 3)}.${id.slice(3)}` : bare;
    return other === id ? { id, term: detached(term) } : { id, term: detached(term), aliases: [other] };
  });
  yield [...ids].flatMap(([bare, id]) => {
    let length = bare.length - 1;
    while (length > 0 && !ids.has(bare.slice(0, length))) length--;
    return length === 0 ? [] : { id, parent: ids.get(bare.slice(0, length)) as string };
  });
}

/** The fielded output of MetaMap and MetaMapLite. It holds no text, so a document is its concepts' ids in text order. */

import type { Place } from "../../errors.js";
import type { BadRecords } from "../input/bad-records.js";
import { parseLines } from "../input/lines.js";
import type { Input } from "../input/open.js";
import { documentTooLong, LIMITS } from "../limits.js";
import type { GivenMention, SourceDocument } from "../records.js";
import type { CorpusOptions } from "./options.js";

interface ConceptLine {
  id: string;
  score: number;
  concept: Omit<GivenMention, "start" | "end">;
  starts: number[];
}

/** What the tools print for text that came without an id. */
const PLACEHOLDER_ID = /^(0+(\.tx)?|USER|)$/;

export function readMmi(
  input: Input,
  bad: BadRecords,
  options: CorpusOptions,
): AsyncIterable<SourceDocument[]> {
  const { file } = input;
  return parseLines(input, (emit) => {
    let concepts: ConceptLine[] = [];
    let place: Place = { file };
    let size = 0;
    let warned = false;
    function end(): void {
      if (concepts.length > 0) emit(toDocument(concepts, place));
      concepts = [];
      size = 0;
    }
    function line(text: string, number: number): void {
      const fields = text.split("|");
      if (fields[1] !== "MMI") return;
      const next = parseConcept(fields);
      if (!next) {
        bad.report("The MMI line has no concept id or no positions. Check that the file is whole.", number);
        return;
      }
      const last = concepts.at(-1);
      // Each document's concepts come best first, so without ids a rise in the score starts the next.
      const rises = last?.id === next.id && PLACEHOLDER_ID.test(next.id) && next.score > last.score;
      if (rises && !warned)
        options.onWarning?.(`${file}: The documents have no ids, so they are told apart by their scores.`);
      warned ||= rises;
      if (last?.id !== next.id || rises) {
        end();
        place = { file, line: number };
      }
      size += next.starts.length * (next.concept.concept.length + 1);
      if (size > LIMITS.documentCharacters) throw documentTooLong(place);
      concepts.push(next);
    }
    return { line, end };
  });
}

function parseConcept(fields: string[]): ConceptLine | undefined {
  const [id, , score, name, concept = "", types = "", triggers = ""] = fields;
  // The location field may be absent, and the tree codes and a last pipe too.
  const positions = fields.slice(7).findLast((field) => /^\[?\d+\/\d[\d/,;[\]]*$/.test(field.trim()));
  if (positions === undefined || !/^\S+$/.test(concept)) return undefined;
  const type = /\w+/.exec(types)?.[0];
  return {
    id: id.trim().replace(/^'(.*)'$/, "$1"),
    score: Number(score.replace(",", ".")),
    concept: { concept, name, type },
    starts: mentionStarts(positions.trim(), triggers.startsWith("[")),
  };
}

/** For MetaMap a comma joins the pieces of one mention, unless it lies between brackets. For MetaMapLite it parts mentions. */
function mentionStarts(positions: string, commasJoin: boolean): number[] {
  const mentions = positions.split(commasJoin || positions.includes("[") ? /;|\],|,\[/ : /[;,]/);
  const starts = mentions.map((mention) => Number.parseInt(mention.replace("[", ""), 10));
  return [...new Set(starts.filter(Number.isFinite))];
}

function toDocument(concepts: ConceptLine[], place: Place): SourceDocument {
  const found = concepts.flatMap(({ concept, starts }) => starts.map((start) => ({ concept, start })));
  let end = -1;
  const mentions = found
    .sort((a, b) => a.start - b.start)
    .map(({ concept }) => {
      const start = end + 1;
      end = start + concept.concept.length;
      return { start, end, ...concept };
    });
  const { id } = concepts[0];
  const text = mentions.map((mention) => mention.concept).join(" ");
  return { ...(!PLACEHOLDER_ID.test(id) && { id }), text, verbatim: true, mentions, place };
}

import type { Matches, Mentions } from "../answers.js";

type Match = Matches["matches"][number];

/** A concept, or a match of a study's list. */
export interface Mark extends Pick<Match, "start" | "end" | "text" | "context" | "cue"> {
  kind: "concept" | "match";
  name: string;
  detail: string;
  /** Stated as fact or, for a match, counted by its study. */
  holds: boolean;
}

/** `all` has the matches of any context, and `counting` those that count. */
export function toMarks(mentions: Mentions["mentions"], counting: Match[], all: Match[]): Mark[] {
  const isCounted = ({ category, start, end }: Match): boolean =>
    counting.some((other) => other.category === category && other.start < end && start < other.end);
  const ofMatch = (match: Match, holds: boolean): Mark => ({
    ...match,
    kind: "match",
    name: match.category,
    detail: match.pattern,
    holds,
  });
  return [
    ...counting.map((match) => ofMatch(match, true)),
    ...all.filter((match) => !isCounted(match)).map((match) => ofMatch(match, false)),
    ...mentions.map(({ concept, ...mention }): Mark => {
      const detail = [concept.id, ...concept.types].join(", ");
      return {
        ...mention,
        kind: "concept",
        name: concept.name,
        detail,
        holds: mention.context === "affirmed",
      };
    }),
  ].sort((a, b) => a.start - b.start);
}

/** Cuts a text wherever a mark begins or ends, since marks may overlap. They must be in order of their starts. */
export function cutAtMarks(text: string, marks: readonly Mark[]): { text: string; marks: Mark[] }[] {
  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  let open: Mark[] = [];
  let next = 0;
  return cuts.slice(0, -1).map((start, at) => {
    open = open.filter(({ end }) => end > start);
    while (marks[next]?.start === start) open.push(marks[next++]);
    return { text: text.slice(start, cuts[at + 1]), marks: open };
  });
}

/** A judge's verdicts as they stand: what the server holds, with the writes that are newer. */

import { useEffect, useState } from "preact/hooks";
import type { OwnVerdicts, Verdict } from "../answers.js";
import { ask, studyRoute } from "../api.js";
import type { StudyContext } from "./context.js";
import { keyOf, outbox, useOutbox } from "./outbox.js";

export interface Verdicts {
  of(id: string): Verdict | null;
  isUnsaved(id: string): boolean;
  give(id: string, verdict: Verdict | null): void;
}

/** The texts of questions that this tab has shown, by id, for remarks about them. They are never stored. */
export const labels: Map<string, string> = new Map();

const POLL_MS = 3000;

interface Fetched {
  judge: string;
  verdicts: Map<string, Verdict>;
  /** The outbox's count when the request left. Later acknowledgements may be missing from the answer. */
  since: number;
}

/** Undefined until the server has answered once. It follows other tabs and sheets. */
export function useVerdicts(
  { name: study, status }: StudyContext,
  judge: string | undefined,
): Verdicts | undefined {
  const [fetched, setFetched] = useState<Fetched>();
  const studyId = status.id;
  useOutbox();
  useEffect(() => {
    if (judge === undefined) return;
    const leaving = new AbortController();
    let timer: number | undefined;
    const load = async (): Promise<void> => {
      const since = outbox.acknowledgements;
      // The study's own status reports a server that is away.
      const answer = await ask<OwnVerdicts>(studyRoute(study, "verdicts"), {
        query: { judge },
        signal: leaving.signal,
      }).catch(() => {});
      if (leaving.signal.aborted) return;
      if (answer)
        setFetched({
          judge,
          since,
          verdicts: new Map(answer.verdicts.map(({ id, verdict }) => [id, verdict])),
        });
      timer = window.setTimeout(load, POLL_MS);
    };
    load();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [studyId, judge]);
  if (judge === undefined || fetched?.judge !== judge) return undefined;

  // Two keys may be pressed before the view is drawn again, so nothing here is taken from the time of drawing.
  const unsaved = (id: string): { verdict: Verdict | null } | undefined =>
    outbox.waiting.findLast((write) => write.id === id && write.judge === judge && write.studyId === studyId);
  const of = (id: string): Verdict | null => {
    const saved = outbox.saved.get(keyOf({ studyId, judge, id }));
    const newer = unsaved(id) ?? (saved && saved.acknowledgement > fetched.since ? saved : undefined);
    return newer ? newer.verdict : (fetched.verdicts.get(id) ?? null);
  };
  return {
    of,
    isUnsaved: (id) => unsaved(id) !== undefined,
    give: (id, verdict) => outbox.add({ study, studyId, judge, id, verdict, replaces: of(id) }),
  };
}

/** Hooks that tie a request's state to a view. */

import { useEffect, useState } from "preact/hooks";
import { readAddress } from "./address.js";
import { ask, type Failure, type Request } from "./api.js";

export interface Asked<Answer> {
  /** The latest answer. It stays while the next one loads, so the page does not jump. */
  answer?: Answer;
  failure?: Failure;
  loading: boolean;
  reload(): void;
}

interface Settled<Answer> {
  key?: string;
  answer?: Answer;
  failure?: Failure;
}

const POLL_MS = 4000;

/** Asks again whenever the request changes; with no path, asks nothing. `live` follows what others do. */
export function useAnswer<Answer>(
  path: string | undefined,
  { live = false, ...request }: Omit<Request, "signal"> & { live?: boolean } = {},
): Asked<Answer> {
  const [settled, setSettled] = useState<Settled<Answer>>({});
  const [attempt, setAttempt] = useState(0);
  const key = JSON.stringify([readAddress().model, path, request, attempt]);
  useEffect(() => {
    if (path === undefined) return setSettled({});
    const leaving = new AbortController();
    const { signal } = leaving;
    let timer: number | undefined;
    const load = async (): Promise<void> => {
      const outcome = await ask<Answer>(path, { ...request, signal }).then(
        (answer) => ({ answer }),
        (failure: Failure) => ({ failure }),
      );
      if (signal.aborted) return;
      // A live view stays up while its server is away, so that work in it can go on.
      setSettled((before) => ({ key, answer: live ? before.answer : undefined, ...outcome }));
      if (live) timer = window.setTimeout(load, POLL_MS);
    };
    load();
    return () => {
      leaving.abort();
      clearTimeout(timer);
    };
  }, [key]);
  const loading = path !== undefined && settled.key !== key;
  return {
    answer: path === undefined ? undefined : settled.answer,
    failure: loading || path === undefined ? undefined : settled.failure,
    loading,
    reload: () => setAttempt((count) => count + 1),
  };
}

export interface Action {
  /** Does nothing while an earlier job runs. */
  run(job: () => Promise<unknown>): Promise<void>;
  busy: boolean;
  /** The latest job succeeded. */
  done?: boolean;
  failure?: Failure;
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  const run = async (job: () => Promise<unknown>): Promise<void> => {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await job();
      setState({ busy: false, done: true });
    } catch (failure) {
      setState({ busy: false, failure: failure as Failure });
    }
  };
  return { ...state, run };
}

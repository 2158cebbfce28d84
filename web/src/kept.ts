import { useReducer } from "preact/hooks";
import { readAddress } from "./address.js";

const kept = new Map<string, unknown>();

/**
 * State that outlasts its view, for each model. It is in memory alone, never in the address or the browser's
 * storage, so it may hold a patient's text.
 *
 * @example
 * const [ticked, setTicked] = useKept<string[]>(`ticked ${term}`, []);
 */
export function useKept<Value>(name: string, initial: Value): [Value, (value: Value) => void] {
  const key = JSON.stringify([readAddress().model, name]);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const keep = (value: Value): void => {
    kept.set(key, value);
    redraw();
  };
  return [kept.has(key) ? (kept.get(key) as Value) : initial, keep];
}

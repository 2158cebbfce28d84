import { useLayoutEffect, useRef } from "preact/hooks";

/** Single-key shortcuts, by the key's name in lower case. Typing in a box, and holding a letter down, set none off. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = latest.current[event.key?.toLowerCase()];
      const typing = (event.target as Element).matches("input, select, textarea");
      const held = event.repeat && event.key.length === 1;
      if (!action || typing || held || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

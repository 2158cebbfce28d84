import { useLayoutEffect, useRef } from "preact/hooks";

/** Single-key shortcuts, by the key's name in lower case. None applies in a box or a dialog, or to a letter that is held down. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = latest.current[event.key?.toLowerCase()];
      const typing = (event.target as Element).matches("input, select, textarea, dialog, dialog *");
      const held = event.repeat && event.key.length === 1;
      if (!action || typing || held || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

import { useEffect, useRef, useState } from "preact/hooks";

/** Longer than the gap in a double tap, and shorter than reading anything takes. */
const PAUSE_MS = 450;

interface SinglePress {
  /** True for a moment after a click or tap. Disable the buttons then. */
  pausing: boolean;
  /** The handlers of a button that must act once for a double click, a double tap or a key that is held down. */
  on(action: () => void): { onClick(event: MouseEvent): void; onKeyDown(event: KeyboardEvent): void };
}

/** For buttons under which the next question appears. */
export function useSinglePress(): SinglePress {
  const [pausing, setPausing] = useState(false);
  const lastPress = useRef(-Infinity);
  useEffect(() => {
    if (!pausing) return;
    const timer = setTimeout(() => setPausing(false), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [pausing]);
  return {
    pausing,
    on: (action) => ({
      onClick(event) {
        // A click that a key made has a count of 0.
        if (event.detail === 0) return action();
        // With the focus, the button would also take the Space that was meant to scroll.
        (event.currentTarget as HTMLElement).blur();
        if (event.timeStamp - lastPress.current < PAUSE_MS || event.detail === 2) return;
        lastPress.current = event.timeStamp;
        setPausing(true);
        action();
      },
      onKeyDown(event) {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      },
    }),
  };
}

import { type ComponentChildren, createPortal, type VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface DialogProps {
  title: string;
  onClose(): void;
  /** For a question or a short form. */
  small?: boolean;
  children: ComponentChildren;
}

/** A modal window, open for as long as it is rendered. Escape closes it, and focus returns to where it was. */
export function Dialog({ title, onClose, small, children }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return createPortal(
    <dialog ref={dialog} class={small ? "small" : undefined} aria-labelledby={heading} onClose={onClose}>
      <header class="spread unbroken">
        <h2 id={heading}>{title}</h2>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </header>
      <div class="stack">{children}</div>
    </dialog>,
    document.body,
  );
}

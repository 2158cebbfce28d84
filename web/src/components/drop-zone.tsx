import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface DropZoneProps {
  /** The button's text. */
  label: string;
  small?: boolean;
  /** The endings of the one file that is wanted. Without it, any files are taken. */
  accept?: string;
  onFiles(files: File[]): void;
  children?: ComponentChildren;
}

/** Takes files that are dropped on it, or chosen with its button. */
export function DropZone({ label, small, accept, onFiles, children }: DropZoneProps): VNode {
  const [over, setOver] = useState(false);
  const take = (files: FileList | null | undefined): void => {
    if (files?.length) onFiles([...files]);
  };
  return (
    <label
      class={`drop ${small ? "small" : ""} ${over ? "over" : ""}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        take(event.dataTransfer?.files);
      }}
    >
      {children}
      <input
        type="file"
        multiple={accept === undefined}
        accept={accept}
        class="unseen"
        aria-label={label}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Choosing the same file again, after mending it, must count as a change.
          currentTarget.value = "";
        }}
      />
      <span class={small ? "button" : "button primary"}>{label}</span>
    </label>
  );
}

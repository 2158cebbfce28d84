import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../requests.js";
import { Field, Form, PRIVATE } from "./controls.js";
import { Dialog } from "./dialog.js";
import { Problem } from "./states.js";

interface AskDialogProps {
  /** The text of the button that opens the dialog. */
  label: string;
  title: string;
  /** The text of the button that does the deed. */
  confirm: string;
  /** The deed cannot be undone. */
  danger?: boolean;
  /** The dialog closes when this succeeds, and shows its failure otherwise. */
  onConfirm(values: FormData): Promise<unknown>;
  children: ComponentChildren;
}

/** A button that asks before it acts. */
export function AskDialog({ label, ...props }: AskDialogProps): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <Question {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function Question({
  title,
  confirm,
  danger,
  onConfirm,
  onClose,
  children,
}: Omit<AskDialogProps, "label"> & { onClose(): void }): VNode {
  const acting = useAction();
  return (
    <Dialog small title={title} onClose={onClose}>
      <Form class="stack" onSubmit={(values) => acting.run(() => onConfirm(values).then(onClose))}>
        {children}
        <Problem failure={acting.failure} />
        <div>
          <button type="submit" class={danger ? "primary danger" : "primary"} aria-disabled={acting.busy}>
            {confirm}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

export function RenameDialog({
  name,
  onRename,
}: {
  name: string;
  onRename(name: string): Promise<unknown>;
}): VNode {
  return (
    <AskDialog
      label="Rename"
      title={`Rename “${name}”`}
      confirm="Save the name"
      onConfirm={(values) => onRename(String(values.get("name")).trim())}
    >
      <Field label="New name">
        <input {...PRIVATE} type="text" name="name" required autofocus maxLength={60} defaultValue={name} />
      </Field>
    </AskDialog>
  );
}

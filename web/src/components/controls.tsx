import type { ComponentChildren, VNode } from "preact";

interface FieldProps {
  label: string;
  hint?: string;
  /** The control. */
  children: ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps): VNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span class="label">{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

interface SelectProps extends Omit<FieldProps, "children"> {
  value: string;
  options: readonly (readonly [value: string, text: string])[];
  onChange(value: string): void;
}

/** A value from the address is offered too, even if it is none of the usual ones. */
export function Select({ value, options, onChange, ...field }: SelectProps): VNode {
  const all = options.some(([known]) => known === value) ? options : [...options, [value, value]];
  return (
    <Field {...field}>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Form(props: { onSubmit(): void; class?: string; children: ComponentChildren }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

/** What is typed may be about a patient, and a browser's spelling service may be on another machine. */
export const PRIVATE = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

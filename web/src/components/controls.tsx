import type { ComponentChildren, VNode } from "preact";
import { Problem } from "./states.js";

interface FieldProps {
  label: string;
  hint?: string;
  /** What went wrong, if this is the field that mends it. */
  failure?: Error;
  /** The control. */
  children: ComponentChildren;
}

export function Field({ label, hint, failure, children }: FieldProps): VNode {
  return (
    <div class={failure ? "field faulty" : "field"}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child. */}
      <label class="field">
        <span class="label">{label}</span>
        {children}
        {hint && <small>{hint}</small>}
      </label>
      <Problem failure={failure} />
    </div>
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

export function Form(props: {
  onSubmit(values: FormData): void;
  class?: string;
  children: ComponentChildren;
}): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit(new FormData(event.currentTarget as HTMLFormElement));
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

/** What is typed may be about a patient, and a browser's spelling service may be on another machine. */
export const PRIVATE = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

interface NumberFieldProps extends Omit<FieldProps, "children"> {
  name: string;
  initial: number;
  least?: number;
}

export function NumberField({ name, initial, least = 1, ...field }: NumberFieldProps): VNode {
  return (
    <Field {...field}>
      <input type="number" name={name} required min={least} defaultValue={String(initial)} />
    </Field>
  );
}

interface OptionProps extends Omit<FieldProps, "children"> {
  name: string;
  value?: string;
  initial?: boolean;
  radio?: boolean;
  onChosen?(value: string): void;
}

/** A tick box, or one of several choices. */
export function Option({ label, hint, name, value, initial, radio, onChosen }: OptionProps): VNode {
  const shared = { name, value, defaultChecked: initial, onChange: () => onChosen?.(value ?? "") };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: both branches are controls.
    <label class="option">
      {radio ? <input type="radio" {...shared} /> : <input type="checkbox" {...shared} />}
      <span>
        {label} {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

/** A tick box whose state its owner holds. */
export function Tick(props: {
  label: string;
  hint?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}): VNode {
  return (
    <label class="option">
      <input
        type="checkbox"
        checked={props.checked}
        disabled={props.disabled}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>
        {props.label} {props.hint && <small>{props.hint}</small>}
      </span>
    </label>
  );
}

export const TABLE_FILES: string = ".csv,.tsv,.txt,.xlsx";

export function EncodingSelect(
  props: Pick<SelectProps, "value" | "onChange" | "failure"> & { label?: string },
): VNode {
  const options = [
    ["", "UTF-8 (usual)"],
    ["windows-1252", "windows-1252 (older Excel)"],
    ["utf-16", "utf-16 (Excel's Unicode text)"],
    ["gb18030", "gb18030 (simplified Chinese)"],
    ["big5", "big5 (traditional Chinese)"],
  ] as const;
  return <Select label="Encoding" options={options} {...props} />;
}

export function LanguageSelect(props: Pick<SelectProps, "value" | "onChange" | "failure">): VNode {
  const options = [
    ["", "Tell from the text"],
    ["en", "English"],
    ["es", "Spanish"],
    ["zh", "Chinese"],
    ["none", "Another: read no denials"],
  ] as const;
  return <Select label="Language" options={options} {...props} />;
}

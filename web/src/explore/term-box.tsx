import type { VNode } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { LIMITS } from "../../../src/server/limits.js";
import type { Completions } from "../answers.js";
import { Form, PRIVATE } from "../components/controls.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";

interface TermBoxProps {
  label: string;
  placeholder: string;
  action: string;
  /** What it shows until the user types. */
  value?: string;
  main?: boolean;
  onChoose(term: string): void;
}

/** How to ask for exactly this term again: a name may belong to several concepts. */
export function handleOf({ match, id, name }: { match: string; id: string; name: string }): string {
  return match === "concept" ? id : name;
}

/** A box that offers terms as the user types. Enter takes what was typed, unless an offer was picked. */
export function TermBox({ label, placeholder, action, value = "", main, onChoose }: TermBoxProps): VNode {
  const id = useId();
  const [text, setText] = useState(value);
  const [open, setOpen] = useState(false);
  const [picked, setPicked] = useState(-1);
  useEffect(() => {
    if (!open) setText(value);
  }, [value]);
  const { answer } = useAnswer<Completions>(open && text.trim() ? "complete" : undefined, {
    query: { text },
  });
  const offers = answer?.completions ?? [];

  const close = (): void => {
    setOpen(false);
    setPicked(-1);
  };
  const choose = (at: number): void => {
    const offer = offers[at];
    close();
    if (offer) setText(offer.name);
    if (text.trim()) onChoose(offer ? handleOf(offer) : text.trim());
  };
  const steer = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!step || event.isComposing) return;
    event.preventDefault();
    setOpen(true);
    setPicked(((picked + 1 + step + offers.length + 1) % (offers.length + 1)) - 1);
  };

  return (
    <Form class={main ? "query main" : "query"} onSubmit={() => choose(picked)}>
      <div class="completing">
        <input
          {...PRIVATE}
          type="text"
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={offers.length > 0}
          aria-controls={id}
          aria-activedescendant={offers[picked] && `${id}-${picked}`}
          placeholder={placeholder}
          maxLength={LIMITS.term}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setOpen(true);
            setPicked(-1);
          }}
          onKeyDown={steer}
          onBlur={close}
        />
        <div id={id} role="listbox" aria-label="Terms of this corpus" hidden={offers.length === 0}>
          {offers.map((offer, at) => (
            <div
              key={offer.match + offer.id}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === picked}
              onMouseDown={(event) => {
                event.preventDefault();
                choose(at);
              }}
            >
              <span>
                {offer.text} {offer.text !== offer.name && <small>{offer.name}</small>}
              </span>
              <small>{counted(offer.documents, "document")}</small>
            </div>
          ))}
        </div>
      </div>
      <button type="submit" class={main ? "primary" : undefined}>
        {action}
      </button>
    </Form>
  );
}

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Query } from "../address.js";
import type { Info } from "../answers.js";
import { Select } from "../components/controls.js";
import { counted, decimal } from "../format.js";

export const DEFAULT_TOP: string = "20";

export type FilterValues = { type?: string; gamma?: string; minDocuments?: string; top?: string };

interface FiltersProps {
  filters: FilterValues;
  types: Info["types"];
  /** The γ of each pair shown, which the measure chooses until the slider is moved. */
  ownGammas: readonly number[];
  onChange(changes: Query): void;
}

export function Filters({ filters, types, ownGammas, onChange }: FiltersProps): VNode {
  const [dragged, setDragged] = useState<string>();
  useEffect(() => setDragged(undefined), [filters.gamma]);
  const gamma = dragged ?? filters.gamma;
  const typical = ownGammas.toSorted((a, b) => a - b)[ownGammas.length >> 1] ?? 0.5;
  return (
    <div class="filters card">
      <div class="field balance">
        <span class="spread">
          <label class="label" for="gamma">
            Balance (γ): {gamma === undefined ? "automatic" : decimal(Number(gamma))}
          </label>
          {filters.gamma !== undefined && (
            <button type="button" class="link" onClick={() => onChange({ gamma: undefined })}>
              Make automatic
            </button>
          )}
        </span>
        <input
          id="gamma"
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={gamma ?? typical}
          onInput={(event) => setDragged(event.currentTarget.value)}
          onChange={(event) => onChange({ gamma: event.currentTarget.value })}
        />
        <span class="spread">
          <small class="key goes">Goes with</small>
          <small class="key stands">Same kind</small>
        </span>
      </div>
      {types.length > 0 && (
        <Select
          label="Type"
          value={filters.type ?? ""}
          options={[["", "Any"], ...types.map(({ name }) => [name, name] as const)]}
          onChange={(type) => onChange({ type })}
        />
      )}
      <Select
        label="Found in at least"
        value={filters.minDocuments ?? ""}
        options={[
          ["", "A few documents"],
          ...[1, 10, 30, 100, 1000].map((least) => [String(least), counted(least, "document")] as const),
        ]}
        onChange={(minDocuments) => onChange({ minDocuments })}
      />
      <Select
        label="Show"
        value={filters.top ?? DEFAULT_TOP}
        options={["10", DEFAULT_TOP, "50", "100"].map((top) => [top, `${top} terms`])}
        onChange={(top) => onChange({ top })}
      />
    </div>
  );
}

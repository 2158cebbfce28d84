/** Reads a file of seeds or a whole list, and shows how it was read. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Seed, Seeds } from "../answers.js";
import { ask, toUpload } from "../api.js";
import { EncodingSelect, Field, TABLE_FILES } from "../components/controls.js";
import { Problem, Warnings } from "../components/states.js";
import { Table } from "../components/table.js";
import { counted, formatCount } from "../format.js";
import { useAction } from "../requests.js";
import { groupedBy } from "./words.js";

interface SeedFileProps {
  label: string;
  hint: string;
  /** Called without seeds as soon as another file is chosen. */
  onRead(seeds: Seed[] | undefined, file: string): void;
}

export function SeedFile({ label, hint, onRead }: SeedFileProps): VNode {
  const [file, setFile] = useState<File>();
  const [encoding, setEncoding] = useState("");
  const [warnings, setWarnings] = useState<string[]>();
  const reading = useAction();
  const read = (chosen: File | undefined, readAs: string): void => {
    setFile(chosen);
    setEncoding(readAs);
    onRead(undefined, "");
    if (!chosen) return;
    reading.run(async () => {
      const answer = await ask<Seeds>("seeds", { body: { file: await toUpload(chosen, readAs) } });
      setWarnings(answer.warnings);
      onRead(answer.seeds, chosen.name);
    });
  };
  return (
    <>
      <Field label={label} hint={hint}>
        <input
          type="file"
          accept={TABLE_FILES}
          onChange={(event) => read(event.currentTarget.files?.[0], "")}
        />
      </Field>
      <Problem failure={reading.failure} />
      {reading.failure?.message.includes("--encoding") && (
        <EncodingSelect value={encoding} onChange={(chosen) => read(file, chosen)} />
      )}
      <Warnings warnings={warnings} />
    </>
  );
}

const MOST_CATEGORIES_SHOWN = 15;
const EXAMPLES = 2;

export function ListSummary({ seeds }: { seeds: readonly Seed[] }): VNode {
  const categories = groupedBy(seeds, ({ seed, category }) => category ?? seed);
  const shortest = (own: Seed[]): string[] =>
    own
      .map(({ seed }) => seed)
      .sort((a, b) => a.length - b.length)
      .slice(0, EXAMPLES);
  return (
    <div class="stack">
      <small>
        {counted(seeds.length, "entry", "entries")} in {counted(categories.length, "category", "categories")}
        {categories.length > MOST_CATEGORIES_SHOWN &&
          `, of which these are the first ${MOST_CATEGORIES_SHOWN}`}
      </small>
      <Table
        label="The list's categories"
        rows={categories.slice(0, MOST_CATEGORIES_SHOWN)}
        columns={[
          { title: "Category", cell: ([category]) => category },
          { title: "Entries", cell: ([, own]) => formatCount(own.length), class: "number" },
          { title: "Such as", cell: ([, own]) => shortest(own).join("; "), class: "wide wraps" },
        ]}
      />
    </div>
  );
}

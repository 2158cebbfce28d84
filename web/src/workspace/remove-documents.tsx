import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Contents } from "../answers.js";
import { ask } from "../api.js";
import { AskDialog } from "../components/ask-dialog.js";
import { Command, MODEL, type Word } from "../components/command.js";
import { Field, PRIVATE, Select } from "../components/controls.js";
import { modelRoute } from "./contents.js";

type Model = Contents["models"][number];

/** A way to say what goes. */
interface Selector {
  column: string;
  body(values: string[]): object;
  flag(value: string): Word;
}

function selectorsOf({ columns = {} }: Model): Selector[] {
  const { groupBy, idColumn = "id", keepColumns = [] } = columns;
  const ofNotes: Selector = { column: idColumn, body: (notes) => ({ notes }), flag: (id) => ["--note", id] };
  return [
    { column: groupBy ?? idColumn, body: (ids) => ({ ids }), flag: (id) => ["--id", id] },
    ...(groupBy === undefined ? [] : [ofNotes]),
    ...keepColumns
      .filter((column) => column !== groupBy && column !== idColumn)
      .map(
        (column): Selector => ({
          column,
          body: (values) => ({ where: { [column]: values } }),
          flag: (value) => ["--where", `${column}=${value}`],
        }),
      ),
  ];
}

export function RemoveDocuments({ model, onStarted }: { model: Model; onStarted(): void }): VNode {
  const [chosen, setChosen] = useState("0");
  const [typed, setTyped] = useState("");
  const selectors = selectorsOf(model);
  const selector = selectors[Number(chosen)];
  const values = typed
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const remove = (): Promise<void> =>
    ask(modelRoute(model.model, "remove"), { body: selector.body(values) }).then(onStarted);
  return (
    <AskDialog
      danger
      label="Choose documents to remove"
      title="Remove documents"
      confirm="Remove them"
      onConfirm={remove}
    >
      {selectors.length > 1 && (
        <Select
          label="Find them by"
          value={chosen}
          options={selectors.map(({ column }, at) => [String(at), column])}
          onChange={setChosen}
        />
      )}
      <Field label={`Values of “${selector.column}”`} hint="One on each line. This cannot be undone.">
        <textarea
          {...PRIVATE}
          rows={4}
          required
          autofocus
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </Field>
      <Command
        words={[
          "remove",
          MODEL,
          values.map(selector.flag),
          model.studies.map((study) => ["--study", { study }]),
        ]}
      />
    </AskDialog>
  );
}

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TablePage } from "../answers.js";
import { download, studyRoute } from "../api.js";
import { Command, flag, MODEL } from "../components/command.js";
import { Form, Select } from "../components/controls.js";
import { Loading, Problem } from "../components/states.js";
import { useAction } from "../requests.js";
import type { Filters } from "./table-view.js";

export function Downloads({
  study,
  table,
  filters,
}: {
  study: string;
  table: TablePage;
  filters: Filters;
}): VNode {
  const [by, setBy] = useState("document");
  const [format, setFormat] = useState("xlsx");
  const saving = useAction();
  const file = `${study}${by === "mention" ? " mentions" : ""}.${format}`;
  const save = (): Promise<void> =>
    download(file, studyRoute(study, "table/file"), { query: { ...filters, by, format } });
  return (
    <Form class="card stack" onSubmit={() => saving.run(save)}>
      <h2>Take the table</h2>
      <Select
        label="One row for each"
        hint={by === "document" ? "Those without a mention are included." : undefined}
        value={by}
        options={[
          ["document", table.groupBy ?? "Document"],
          ["mention", "Mention, with its sentence"],
        ]}
        onChange={setBy}
      />
      <div class="finish">
        <Select
          label="Format"
          value={format}
          options={[
            ["xlsx", "Excel"],
            ["csv", "CSV"],
            ["parquet", "Parquet"],
          ]}
          onChange={setFormat}
        />
        <button type="submit" class="primary" aria-disabled={saving.busy}>
          Download
        </button>
      </div>
      {saving.busy && <Loading>Writing the table…</Loading>}
      <Problem failure={saving.failure} />
      <Command
        words={[
          ["patterns", "match", { study }, "--in", MODEL, "--by", by],
          flag("--status", filters.status.join(",")),
          flag("--from", filters.from),
          flag("--to", filters.to),
          ["--out", file],
        ]}
      />
    </Form>
  );
}

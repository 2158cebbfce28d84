import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { z } from "zod";
import type * as schemas from "../../../src/server/schemas/explore.js";
import type { Term } from "../answers.js";
import { Command, MODEL } from "../components/command.js";
import { Sentences } from "../components/sentences.js";
import { Answered } from "../components/states.js";
import { Table } from "../components/table.js";
import { decimal, formatCount } from "../format.js";
import { useAnswer } from "../requests.js";
import { type Choice, type Chosen, Tick } from "./chosen.js";
import { handleOf } from "./term-box.js";

type Synonyms = z.infer<typeof schemas.Synonyms>;
type Synonym = Synonyms["synonyms"][number];

const MOST_SHOWN = 20;
/** Candidates below this score are mostly wrong, so they are shown only on request. */
const LIKELY = 0.15;
const LIKELY_WITH_CAUTION = 0.4;

const CAUTIONS: Readonly<Record<NonNullable<Synonym["caution"]>, string>> = {
  opposite: "may be the opposite",
  sibling: "may be another of its kind",
  narrower: "may be narrower",
  broader: "may be broader",
  ambiguous: "also names another concept",
};

export function AlsoCalled({ term, chosen }: { term: Term; chosen: Chosen }): VNode {
  const asked = useAnswer<Synonyms>("synonyms", { query: { term: term.input, top: MOST_SHOWN } });
  const [showsAll, setShowsAll] = useState(false);
  return (
    <section class="stack also-called">
      <h3>Also called</h3>
      <Answered
        asked={asked}
        waiting="Finding other names. The first look-up in a large model can take a minute…"
      >
        {({ synonyms }) => {
          const likely = synonyms.filter(
            ({ score, caution }) => score >= (caution ? LIKELY_WITH_CAUTION : LIKELY),
          );
          const shown = showsAll ? synonyms : likely;
          return (
            <>
              {shown.length > 0 && <SynonymTable term={term} synonyms={shown} chosen={chosen} />}
              <p class="row">
                {likely.length === 0 && <span class="quiet">No other name is likely in this corpus.</span>}
                {likely.length < synonyms.length && (
                  <button type="button" class="link" onClick={() => setShowsAll(!showsAll)}>
                    {showsAll ? "Hide the" : "Show"} {synonyms.length - likely.length} less likely
                  </button>
                )}
              </p>
            </>
          );
        }}
      </Answered>
      <Command words={["synonyms", MODEL, term.input, "--top", MOST_SHOWN]} />
    </section>
  );
}

function SynonymTable({
  term,
  synonyms,
  chosen,
}: {
  term: Term;
  synonyms: readonly Synonym[];
  chosen: Chosen;
}): VNode {
  const choiceFor = ({ text }: Synonym): Choice => ({ kind: "spelling", handle: text, name: text });
  return (
    <div class="card flush">
      <Table
        label="Other names"
        rows={synonyms}
        columns={[
          {
            title: <Tick chosen={chosen} choices={synonyms.map(choiceFor)} label="Choose all other names" />,
            cell: (one) => (
              <Tick chosen={chosen} choices={[choiceFor(one)]} label={`Choose the name ${one.text}`} />
            ),
            class: "tick",
          },
          {
            title: "Name",
            cell: ({ text, caution }) => (
              <>
                <b>{text}</b> {caution && <small>{CAUTIONS[caution]}</small>}
              </>
            ),
          },
          {
            title: "Evidence",
            cell: ({ text, evidence, example }) => (
              <details key={text}>
                <summary>{evidence[0].text}</summary>
                {evidence.slice(1).map((reason) => (
                  <p key={reason.kind}>{reason.text}</p>
                ))}
                {example && <Sentences examples={[example]} terms={[handleOf(term), text]} />}
              </details>
            ),
            class: "evidence",
          },
          { title: "Score", cell: ({ score }) => decimal(score), class: "number wide" },
          { title: "Documents", cell: ({ documents }) => formatCount(documents), class: "number wide" },
        ]}
      />
    </div>
  );
}

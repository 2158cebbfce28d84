import type { VNode } from "preact";
import type { z } from "zod";
import type * as schemas from "../../../src/server/schemas/explore.js";
import { go, href, replace } from "../address.js";
import type { Info, Neighbours, Term } from "../answers.js";
import { Command, flag, MODEL, type Word } from "../components/command.js";
import { Answered, Empty, Warnings } from "../components/states.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";
import { AlsoCalled } from "./also-called.js";
import { type Chosen, ChosenList, choiceOf, Tick, useChosen } from "./chosen.js";
import { ComparisonPanel } from "./comparison.js";
import { DEFAULT_TOP, Filters, type FilterValues } from "./filters.js";
import { NeighbourList } from "./neighbours.js";
import { type LinkTo, Offers } from "./offers.js";
import { SidesPlot } from "./plot.js";
import { handleOf, TermBox } from "./term-box.js";

const PATH = ["explore"];

type Understood = z.infer<typeof schemas.Understood>;

export function Explore({ query, info }: { query: URLSearchParams; info: Info }): VNode {
  const { term, type, gamma, minDocuments, top, compare } = Object.fromEntries(query);
  const filters = { type, gamma, minDocuments, top };
  const asked = useAnswer<Understood>(term ? "term" : undefined, { query: { term } });
  const found = asked.answer?.term;
  const linkTo: LinkTo = (changes) => href(PATH, { term, ...filters, ...changes });
  return (
    <>
      <header class="intro">
        <h1>Explore</h1>
        <p>
          Look up a term to see what else this corpus calls it, what goes with it, and what is of its kind.
        </p>
      </header>
      <TermBox
        main
        label="Term"
        placeholder="A word, a phrase or a concept's id"
        action="Look up"
        value={found?.input === term && term === found?.id ? found?.name : term}
        onChoose={(chosen) => go(PATH, { ...filters, term: chosen })}
      />
      {!term && <Introduction />}
      <Answered asked={asked} waiting="Looking it up…">
        {(answer) => (
          <LookUp key={answer.term.id} {...answer} info={info} filters={filters} linkTo={linkTo} />
        )}
      </Answered>
      {term && compare && (
        <ComparisonPanel
          a={term}
          b={compare}
          gamma={gamma}
          linkTo={linkTo}
          onClose={() => replace(PATH, { term, ...filters })}
        />
      )}
    </>
  );
}

interface ViewProps {
  term: Term;
  info: Info;
  filters: FilterValues;
  linkTo: LinkTo;
}

function LookUp({ narrower, ...props }: ViewProps & Understood): VNode {
  const { term, info, linkTo } = props;
  const chosen = useChosen(term);
  if (term.match === "unknown")
    return (
      <NoEvidence term={term}>
        <Offers term={term} info={info} linkTo={linkTo} />
      </NoEvidence>
    );
  const kind = {
    concept: `Concept ${term.id}`,
    phrase: "Found in the text",
    parts: "Only its words were found",
  };
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">{term.name}</h2>
          <p class="quiet">
            {kind[term.match]} · in {counted(term.documents, "document")}
          </p>
        </div>
        <TermBox
          label="Term to compare with"
          placeholder="Compare with any term"
          action="Compare"
          onChoose={(compare) => location.assign(linkTo({ compare }))}
        />
      </div>
      <Offers term={term} info={info} linkTo={linkTo} />
      <p class="row own-ticks">
        <Tick chosen={chosen} choices={[choiceOf(term)]}>
          Choose “{term.name}” itself
        </Tick>
        {narrower > 0 && (
          <Tick chosen={chosen} choices={[choiceOf(term, "under")]}>
            Choose it and everything under it <small>({counted(narrower, "concept")} in this corpus)</small>
          </Tick>
        )}
      </p>
      <AlsoCalled term={term} chosen={chosen} />
      <RelatedTerms {...props} chosen={chosen} />
      <ChosenList term={term} chosen={chosen} />
    </>
  );
}

function RelatedTerms({ term, info, filters, linkTo, chosen }: ViewProps & { chosen: Chosen }): VNode {
  const { type, gamma, minDocuments } = filters;
  const top = filters.top || DEFAULT_TOP;
  const asked = useAnswer<Neighbours>("similar", {
    query: { term: term.input, types: type, gamma, minDocuments, top },
  });
  if (asked.failure?.code === "unknown-term") return <NoEvidence term={term} />;
  const compareLink = (neighbour: Neighbours["neighbours"][number]): string =>
    linkTo({ compare: handleOf(neighbour) });
  const flags: Word[] = [
    flag("--type", type),
    flag("--gamma", gamma),
    flag("--min-documents", minDocuments),
    flag("--top", top),
  ];
  return (
    <section class="stack">
      <h3>Related terms</h3>
      <Filters
        filters={filters}
        types={info.types}
        ownGammas={asked.answer?.neighbours.map((neighbour) => neighbour.gamma ?? 0.5) ?? []}
        onChange={(changes) => replace(PATH, { term: term.input, ...filters, ...changes })}
      />
      <Answered asked={asked} waiting="Finding related terms…">
        {({ neighbours, warnings }) => (
          <>
            <Warnings warnings={warnings} />
            {neighbours.length === 0 ? (
              <Empty title="No related terms">
                <p>Nothing passes these filters. Allow any type, or rarer terms.</p>
              </Empty>
            ) : (
              <div class="neighbours">
                <NeighbourList neighbours={neighbours} chosen={chosen} linkFor={compareLink} />
                <SidesPlot neighbours={neighbours} linkFor={compareLink} />
              </div>
            )}
          </>
        )}
      </Answered>
      <Command words={["similar", MODEL, term.input, flags]} />
    </section>
  );
}

function NoEvidence({ term, children }: { term: Term; children?: VNode }): VNode {
  const { match, input, name, missingWords } = term;
  return (
    <Empty title={`No document holds “${match === "concept" ? name : input}”`}>
      <p>
        {match === "concept" && "It is in the dictionary, but not in this corpus. "}
        {missingWords && `The corpus lacks “${missingWords.join("”, “")}”. `}
        With no evidence there is no score, which is not the same as being unrelated.
      </p>
      {children}
    </Empty>
  );
}

function Introduction(): VNode {
  return (
    <div class="cards">
      <section class="card">
        <h2>Also called</h2>
        <p>
          Other names for the same thing: wordings, abbreviations and misspellings, each with its evidence.
        </p>
      </section>
      <section class="card">
        <h2 class="key goes">Goes with</h2>
        <p>
          The two terms are in the same documents, or in documents on one subject, as a disease is with its
          treatment.
        </p>
      </section>
      <section class="card">
        <h2 class="key stands">Same kind</h2>
        <p>
          The two terms stand beside the same words, as two drugs of one class do. They need not mean the
          same.
        </p>
      </section>
    </div>
  );
}
